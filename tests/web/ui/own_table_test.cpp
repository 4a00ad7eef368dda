// The user's table in the document: its stored form, what it outlasts, and what is shared of it.
#include "core/model/own_table.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstddef>
#include <fstream>
#include <iterator>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/app/coursework.h"
#include "core/app/document.h"
#include "core/app/navigation.h"
#include "core/app/original.h"
#include "core/app/own_data.h"
#include "core/app/packed_sheet.h"
#include "core/app/share_dialog.h"
#include "core/app/table_sniffing.h"
#include "core/formats/examples.h"
#include "core/formats/formats.h"
#include "core/lessons/lessons.h"
#include "core/model/sheet.h"
#include "tests/support/models.h"
#include "web/ui/opening.h"
#include "web/ui/presenter.h"

namespace bayesball::ui {
namespace {

std::string storedSheetSample() {
  std::ifstream file("tests/fixtures/stored/sheet-1.bin", std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

std::vector<std::string> cellsIn(const DataSheet& sheet, std::size_t index) {
  const SheetColumn& column = sheet.columns[index];
  std::vector<std::string> cells;
  for (std::size_t row = 0; row < sheet.rowCount; ++row)
    cells.emplace_back(column.code(row) == kNoValue ? "?" : column.value(column.code(row)));
  return cells;
}

TEST(PackedSheet, VersionOneIsReadAndWrittenAsItIsDescribed) {
  const DataSheet sheet = orAbort(SheetUnpacker(storedSheetSample()).finish());
  EXPECT_EQ(sheet.columns[0].name, "날씨");
  EXPECT_THAT(cellsIn(sheet, 0), testing::ElementsAre("맑음", "비", "?", "비", "맑음", "비"));
  EXPECT_THAT(cellsIn(sheet, 1), testing::ElementsAre("22", "38", "4", "54", "38", "71"));
  EXPECT_EQ(sheet.columns[0].missing, 1U);
  EXPECT_THAT(*sheet.fileRows, testing::ElementsAre(2, 3, 4, 5, 206, 207));
  EXPECT_EQ(sheet.fingerprint, "07b769c5da484213");
  EXPECT_EQ(packSheet(sheet), storedSheetSample());
}

TEST(PackedSheet, ColumnsOfEveryWidthReadBack) {
  const std::vector<int> counts{1, 2, 3, 4, 127, 128, 255, 256, 600};
  std::vector<std::vector<std::string>> rows(701);
  for (const int count : counts) {
    rows[0].push_back("of " + std::to_string(count));
    for (int row = 1; row <= 700; ++row) rows[row].push_back(row == 650 ? "?" : std::to_string(row % count));
  }
  const DataSheet sheet = sheetOfRows(rows);
  const DataSheet again = orAbort(SheetUnpacker(packSheet(sheet)).finish());
  for (std::size_t column = 0; column < counts.size(); ++column) {
    EXPECT_EQ(cellsIn(again, column), cellsIn(sheet, column));
    EXPECT_EQ(again.columns[column].narrow != nullptr, counts[column] <= 255);
  }
}

TEST(PackedSheet, DamageIsRefused) {
  const std::string good = storedSheetSample();
  const auto refusal = [](std::string bytes) {
    const Result<DataSheet> sheet = SheetUnpacker(std::move(bytes)).finish();
    return sheet ? "" : sheet.error().message.key;
  };
  const auto with = [&](std::string_view old, std::string_view changed) {
    return refusal(std::string(good).replace(good.find(old), old.size(), changed));
  };
  for (std::size_t length = 0; length < good.size(); ++length)
    EXPECT_EQ(refusal(good.substr(0, length)), "table.damaged");
  EXPECT_EQ(refusal(good + "x"), "table.damaged");
  EXPECT_EQ(with("sheet\n\x01", "sheet\n\x02"), "keeping.newer");
  EXPECT_EQ(with("wet", "age"), "table.damaged");
  EXPECT_EQ(with("54", "22"), "table.damaged");
  EXPECT_EQ(with("no", "\xFFo"), "table.damaged");
  EXPECT_EQ(with("yes\xA9", "yes\xAB"), "table.damaged");  // A third value, of two.
}

TEST(PackedSheet, WhateverReadsAfterAFlippedBitIsWrittenTheSame) {
  const std::string good = storedSheetSample();
  int accepted = 0;
  for (std::size_t bit = 0; bit < 8 * good.size(); ++bit) {
    std::string bytes = good;
    bytes[bit / 8] = static_cast<char>(bytes[bit / 8] ^ (1 << (bit % 8)));
    const Result<DataSheet> sheet = SheetUnpacker(bytes).finish();
    if (!sheet) continue;
    ++accepted;
    EXPECT_EQ(packSheet(*sheet), bytes) << bit;
  }
  EXPECT_GT(accepted, 0);
}

TEST(TableSniffing, TellsTablesFromModelsLessonsAndProbabilities) {
  for (const char* table : {"a,b\nx,y\nz,y\n", "Survey, 2024\n\na;b;c\r\n1,5;2;x\r\n3;4;y\r\n3;4;y\r\n",
                            "E\tA\n1\t0\n0\t1\n", "name,n\n\"Kim, J\",1\n\"Lee\",2\n"}) {
    EXPECT_TRUE(isTableOfData(table, "DATA.CSV.gz", Expecting::Anything)) << table;
    if (table[0] == 'E') continue;  // Under any other name, that is DAGitty's old format.
    EXPECT_TRUE(isTableOfData(table, "data.txt", Expecting::Anything)) << table;
    EXPECT_TRUE(isTableOfData(table, "", Expecting::Anything)) << table;
    EXPECT_FALSE(isTableOfData(table, "", Expecting::Cells)) << table;
    EXPECT_FALSE(isTableOfData(table, "lists.bb", Expecting::Table)) << table;
  }
  for (const char* block : {"0.25", "0.2\t0.8\n0.3\t0.7\n0.1\t0.9", "yes\t0.2\nno\t0.8\nmaybe\t0", "a, b"})
    EXPECT_FALSE(isTableOfData(block, "", Expecting::Anything)) << block;
  EXPECT_TRUE(isTableOfData("coin\nheads\ntails", "", Expecting::Table));
  EXPECT_TRUE(isTableOfData("coin\nheads\ntails", "coin.csv", Expecting::Anything));

  std::vector<std::string> others{"a -> b, c\nb -> a, c\nc -> a, b",
                                  "bayesball-lesson 1\na,b\nx,y\nx,y\nx,y\nx,y"};
  for (const WritableFormat& format : writableFormats()) {
    const std::string text = orAbort(writeModel(orAbort(loadExample("asia")), format.id)).text;
    others.insert(others.end(), {text, text.substr(0, text.size() / 2)});
    EXPECT_FALSE(isTableOfData(text, "asia.csv", Expecting::Table)) << format.id;
  }
  for (const std::string& other : others) {
    EXPECT_FALSE(isTableOfData(other, "", Expecting::Table)) << other;
    EXPECT_FALSE(isTableOfData(other, "a.txt", Expecting::Anything)) << other;
  }
}

SharedTable passengers(std::string name = "passengers") {
  std::vector<std::vector<std::string>> rows{{"name", "deck"}};
  for (int row = 0; row < 20; ++row)
    rows.push_back({"Secret " + std::to_string(row), row < 5 ? "upper" : "lower"});
  return makeOwnTable(std::move(name), std::make_shared<const DataSheet>(sheetOfRows(rows)));
}

class OwnTableOnScreen : public testing::Test {
 protected:
  void SetUp() override { presenter_.openModel(orAbort(loadExample("sprinkler"))); }
  const Document& now() const { return presenter_.document(); }
  std::string_view asked(std::string_view key) const { return param(now().question, key); }
  SharedTable bring(const SharedTable& table) {
    presenter_.act([&](Session& session, std::string_view) { takeTable(session, table); });
    return table;
  }
  void put(const SharedTable& table) {
    presenter_.act([&](Session& session, std::string_view) { session.document.table = table; });
  }
  std::string said() { return plainText(presenter_.shown()->scene.sentence); }

  Presenter presenter_;
};

TEST_F(OwnTableOnScreen, IsAnEditThatOutlastsModelsLessonsAndReset) {
  presenter_.switchView("fit");
  presenter_.act(ask({{"sampled-from", "asia"}}));
  const int piece = now().identity.number;
  const SharedTable table = bring(passengers());
  EXPECT_EQ(now().view, "data");
  EXPECT_TRUE(now().identity.edited);
  EXPECT_EQ(now().identity.number, piece);
  presenter_.undo();
  EXPECT_EQ(now().table, nullptr);
  presenter_.redo();
  presenter_.switchView("fit");
  EXPECT_TRUE(showsItsTable(now()));

  presenter_.openModel(orAbort(loadExample("asia")));
  presenter_.act([](Session& session, std::string_view) {
    Network changed = *session.document.model;
    changed.variables[0].name = "Travel";
    branchModel(session.document, std::move(changed));
  });
  ASSERT_TRUE(isChanged(now()));
  presenter_.act(resetModel);
  showFromPage(presenter_, {now().model, "lessons", {}, 0, {}}, true);
  EXPECT_EQ(now().table, table);

  // As a lesson's button leads to the tool.
  presenter_.act([](Session& session, std::string_view) {
    session.document = {session.document.model, "fit", {{std::string(lessons::kWayBackKey), ""}}, 0, {}};
  });
  EXPECT_EQ(now().table, table);
  EXPECT_FALSE(showsItsTable(now()));
  showFromLink(presenter_, orAbort(readDocument("bayesball-document 1\nview fit\n\na -> b")));
  EXPECT_EQ(now().table, nullptr);
}

TEST_F(OwnTableOnScreen, OnlyAnotherSheetOrNoneStartsAnotherPiece) {
  const SharedTable first = bring(passengers());
  const int piece = now().identity.number;
  put(orAbort(withChoice(*first, 1, {.name = "level"})));
  EXPECT_EQ(now().identity.number, piece);
  bring(passengers("crew"));
  const int second = now().identity.number;
  EXPECT_NE(second, piece);
  put(nullptr);
  EXPECT_EQ(now().table, nullptr);
  EXPECT_NE(now().identity.number, second);
  presenter_.undo();
  presenter_.undo();
  EXPECT_EQ(now().identity.number, piece);
  EXPECT_EQ(now().table->choices[1].name, "level");
}

TEST_F(OwnTableOnScreen, TheRowsGoAlongWithinTheChapter) {
  presenter_.switchView("sample");
  presenter_.act(ask({{"seed", "3"}}));
  presenter_.switchView("data");
  EXPECT_EQ(asked("seed"), "");
  const std::string hidden = now().model->name(0);
  presenter_.act(ask({{"seed", "8"}, {"rows", "30"}, {"unseen", hidden}}));
  presenter_.switchView("sample");
  EXPECT_EQ(asked("seed"), "3");
  presenter_.switchView("structure");
  EXPECT_EQ(asked("seed"), "8");
  EXPECT_EQ(asked("unseen"), hidden);
  presenter_.act(ask({{"rows", "10"}}));
  presenter_.switchView("data");
  EXPECT_EQ(asked("rows"), "10");
  presenter_.openModel(orAbort(loadExample("sprinkler")));
  EXPECT_EQ(asked("rows"), "10");
  EXPECT_EQ(asked("unseen"), "");
}

TEST_F(OwnTableOnScreen, WhatIsSharedAsksForItOrLeavesOutTheNames) {
  const SharedTable table = bring(passengers());
  presenter_.switchView("structure");
  const Document shared = forReaders(now());
  EXPECT_THAT(elementFor(shared, Language::English, false), testing::HasSubstr("sampled-from=\"table\""));
  showFromLink(presenter_, orAbort(readDocument(writePlace(shared), now().model)));
  EXPECT_EQ(said(), sayPlain(Language::English, "source.no-table"));

  const std::string packed = packSheet(*tableToShare(*table).value_or(*table).sheet);
  EXPECT_TRUE(packed.contains("upper"));
  EXPECT_FALSE(packed.contains("Secret"));
}

}  // namespace
}  // namespace bayesball::ui
