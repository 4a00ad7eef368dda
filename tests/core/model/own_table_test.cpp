#include "core/model/own_table.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/random.h"
#include "core/base/sort.h"
#include "core/model/column_reading.h"
#include "core/model/intervals.h"
#include "tests/support/models.h"
#include "tests/support/own_tables.h"
#include "tests/support/view_checks.h"

namespace bayesball {
namespace {

std::string tableWarnings(const SharedTable& table) {
  std::string text;
  for (const Message& message : warningsOf(*table)) text += describe(message, Language::English) + "\n";
  return text;
}

SharedTable withUse(const SharedTable& table, std::size_t column, ColumnUse use) {
  ColumnChoice choice = table->choices[column];
  choice.use = use;
  return orAbort(withChoice(*table, column, choice));
}

std::string statesAcross(const SharedTable& table, NodeId column) {
  return join(table->data->variable(column).states, " ");
}

TEST(OwnTableMaker, ReadsALongMeasurementInPiecesAndByItsLastValuesConvention) {
  std::vector<std::vector<std::string>> rows{{"dose"}, {"1,234"}};
  for (int row = 0; row < 10'500; ++row) rows.push_back({std::to_string(row + 2)});
  rows.push_back({"0,5"});
  OwnTableMaker maker("", std::make_shared<const DataSheet>(sheetOfRows(rows)));
  EXPECT_FALSE(maker.work());
  EXPECT_EQ(maker.progress(), 0);
  SharedTable table;
  while (!table) table = maker.work();
  const ColumnValues& values = *table->readings[0]->values;
  EXPECT_EQ(values.numbers.front(), 1.234);
  EXPECT_EQ(values.least, 0.5);
  EXPECT_EQ(values.most, 10'501);
  EXPECT_FALSE(values.ambiguous);
}

TEST(Numerals, AreReadUnderBothConventions) {
  const auto expect = [](const char* text, std::optional<double> point, std::optional<double> comma) {
    EXPECT_EQ(readNumeral(text).withPoint, point) << text;
    EXPECT_EQ(readNumeral(text).withComma, comma) << text;
  };
  expect("-12", -12, -12);
  expect("1.5", 1.5, {});
  expect("1,5", {}, 1.5);
  expect("1,234", 1234, 1.234);
  expect("1.234", 1.234, 1234);
  expect("0,234", {}, 0.234);
  expect("1,234.5", 1234.5, {});
  expect("1.234.567", {}, 1234567);
  expect("1 234,5", {}, 1234.5);
  expect("１２．５", 12.5, {});
  expect("$5", 5, 5);
  expect("2e3", 2000, 2000);
  for (const char* word : {"inf", "-inf", "1e999", "2020-01-02", "1,23,4", ".", "-", "%", "3+", "1.2.3"})
    expect(word, {}, {});
}

TEST(Cuts, AreReadAsTyped) {
  const std::vector<double> cuts{1.5, 18, 30};
  for (const char* text : {"1.5; 18; 30", "30, 18, 1.5, 18", "1.5,18,30", "1,5; 18; 30", "１．５　１８ 30"})
    EXPECT_EQ(readCuts(text, false).value(), cuts) << text;
  EXPECT_EQ(readCuts("1,5 18 30", true).value(), cuts);
  EXPECT_EQ(readCuts("1.234", true).value(), std::vector{1.234});
  EXPECT_EQ(readCuts("500, 1,000", false).value(), (std::vector<double>{500, 1000}));
  for (const char* text : {"", "18, old", "1,000"}) EXPECT_FALSE(readCuts(text, false)) << text;
}

TEST(Cuts, AreRoundAndNearTheQuantiles) {
  std::vector<double> rising;
  for (int i = 1; i <= 90; ++i) rising.push_back(i + 0.25);
  EXPECT_EQ(proposeCuts(rising, 3), (std::vector<double>{30, 60}));
  EXPECT_EQ(proposeCuts({0, 0, 0, 0, 0, 0, 0, 7, 12}, 3), (std::vector<double>{5, 10}));
  EXPECT_TRUE(proposeCuts({4, 4, 4}, 3).empty());
}

TEST(Cuts, LeaveNoIntervalEmptyAndComeBackFromTheirNames) {
  Random random(3);
  for (int round = 0; round < 300; ++round) {
    const double scale = std::pow(10.0, random.below(17) - 8);
    const int spread = 2 + random.below(200);
    std::vector<double> rising{-scale, scale * spread};
    for (int i = random.below(40); i > 0; --i) rising.push_back(scale * (random.below(spread) - 20));
    for (double& value : rising) value = *parseDouble(cutText(value));
    heapSort(rising);
    const std::vector<double> cuts = proposeCuts(rising, 2 + random.below(6));
    ASSERT_FALSE(cuts.empty()) << cutsText(rising);
    std::vector<int> rows(cuts.size() + 1);
    for (const double value : rising)
      ++rows[std::ranges::count_if(cuts, [&](double cut) { return cut <= value; })];
    EXPECT_EQ(std::ranges::count(rows, 0), 0) << cutsText(cuts) << " of " << cutsText(rising);
    EXPECT_EQ(cutsOfIntervals(intervalNames(cuts)), cuts);
  }
  EXPECT_TRUE(cutsOfIntervals({"<5", "6-12", "12+"}).empty());
  EXPECT_EQ(cutsOfIntervals({"<7.5", ">=7.5"}), std::vector{7.5});
}

TEST(OwnTable, TakesWordsAsStatesWithoutCopyingTheirCells) {
  const SharedTable table = typedTable("pet;size|cat;None|?;big|dog;null|cat;NA");
  EXPECT_EQ(statesDown(*table->data, 0), "cat ? dog cat");
  EXPECT_EQ(statesDown(*table->data, 1), "None big null ?");
  EXPECT_EQ(table->data->columns[0].cells, table->sheet->columns[0].narrow);
  EXPECT_EQ(tableWarnings(table), "");
}

TEST(OwnTable, OrdersSmallNumbersAndMergesTheirSpellings) {
  const SharedTable table = typedTable("class|3|10|1|22.0|3|22|null");
  EXPECT_EQ(statesAcross(table, 0), "1 3 10 22");
  EXPECT_EQ(statesDown(*table->data, 0), "3 10 1 22 3 22 ?");
  EXPECT_EQ(table->data->columns[0].missing, 1U);
  EXPECT_TRUE(says(tableWarnings(table), "“22.0” (row 5) is read as “22”"));
  EXPECT_TRUE(says(tableWarnings(table), "“null” (row 8) counts as missing"));
}

TEST(OwnTable, MergesSpellingsUnlessTheyAreKeptApart) {
  const SharedTable table = typedTable("smokes;other|Yes;a|yes;a|no;b|yes;b");
  EXPECT_EQ(statesDown(*table->data, 0), "yes yes no yes");
  EXPECT_TRUE(says(tableWarnings(table), "In “smokes”, “Yes” (row 2) is read as “yes”."));
  const SharedTable apart = orAbort(withChoice(*table, 0, {.name = "smokes", .keepsSpellings = true}));
  EXPECT_EQ(statesDown(*apart->data, 0), "Yes yes no yes");
  EXPECT_EQ(apart->readings[1], table->readings[1]);
}

TEST(OwnTable, CutsAMeasurementAndNamesItsStrayWords) {
  const SharedTable table = typedTable("height|1,55|1,62|1,7|tall|1,75|1,81|1,9|");
  ASSERT_EQ(table->choices[0].use, ColumnUse::Intervals);
  EXPECT_TRUE(says(tableWarnings(table), "“tall” (row 5) is not a number"));
  ColumnChoice choice = table->choices[0];
  choice.cuts = {1.8, 1.7};
  const SharedTable cut = orAbort(withChoice(*table, 0, choice));
  EXPECT_EQ(statesDown(*cut->data, 0), "<1.7 <1.7 1.7-1.8 ? 1.7-1.8 1.8+ 1.8+ ?");
  EXPECT_EQ(cut->data->columns[0].missing, 2U);
}

TEST(OwnTable, SaysWhenANumberCouldBeReadInTwoWays) {
  const char* const kPrices = "price|1,234|2,500|980|3,100|4,000|5,750|12";
  EXPECT_TRUE(
      says(tableWarnings(typedTable(kPrices)), "“1,234” (row 2) is read as 1234, but it could mean 1.234"));
  const SharedTable settled = typedTable(kPrices + std::string("|0,5"));
  EXPECT_FALSE(says(tableWarnings(settled), "could mean"));
  EXPECT_EQ(settled->readings[0]->values->numbers[0], 1.234);
}

TEST(OwnTable, LeavesOutWhatNothingCanBeLearntFrom) {
  std::string text = "n;PassengerId;who;remark;blank;ticket;sex";
  for (int row = 0; row < 100; ++row) {
    const std::string number = std::to_string(row);
    text += "|" + number + ";" + std::to_string(7 * (row / 2)) + ";p" + number + ";" + std::string(50, 'x') +
            number + ";;t" + std::to_string(row % 70) + (row % 2 == 0 ? ";m" : ";f");
  }
  const SharedTable table = typedTable(text);
  ASSERT_EQ(table->data->size(), 1);
  for (const char* words : {"“n” is left out: it only numbers", "“PassengerId” is left out: with 50",
                            "“who” is left out: with 100", "“remark” is left out: it looks like free text",
                            "“blank” is left out: it has no values", "“ticket” is left out: its 70"})
    EXPECT_TRUE(says(tableWarnings(table), words));
  EXPECT_EQ(withUse(table, 6, ColumnUse::LeftOut)->problem->message.key, "column.none-used");
  EXPECT_EQ(withUse(table, 2, ColumnUse::Intervals)->problem->message.key, "column.no-numbers");
}

TEST(OwnTable, RefusesMoreStatesThanACellHolds) {
  std::string text = "code";
  for (int row = 0; row < 255; ++row) text += "|c" + std::to_string(row);
  EXPECT_EQ(withUse(typedTable(text), 0, ColumnUse::States)->data->stateCount(0), 255);
  EXPECT_EQ(withUse(typedTable(text + "|more"), 0, ColumnUse::States)->problem->code, ErrorCode::TooLarge);
}

TEST(OwnTable, ProposesAWeightOnlyForCountsOfDistinctRows) {
  const SharedTable table = typedTable("a;b;Count|x;u;273|x;v;93|y;u;0|y;v;90");
  EXPECT_EQ(table->data->weights, (std::vector<double>{273, 93, 0, 90}));
  EXPECT_EQ(table->data->size(), 2);
  EXPECT_TRUE(says(tableWarnings(table), "456 in all"));
  EXPECT_EQ(statesAcross(typedTable("face;freq|1;9|2;11|3;8|4;9|5;12|6;11"), 0), "1 2 3 4 5 6");

  for (const char* text : {"id;sex;weight|1;m;80|2;f;62|3;m;75", "sex;weight|m;80.5|f;62",
                           "height;weight|151;50|162;58|170;66|175;80|181;77|190;92", "A;N|x;0|y;1"})
    EXPECT_TRUE(typedTable(text)->data->weights.empty()) << text;
  EXPECT_TRUE(says(tableWarnings(typedTable("a;count|x;2|x;3|y;2")), "make it the weight"));
}

TEST(OwnTable, NamesTheRowOfAWeightThatIsNegativeOrMissing) {
  const SharedTable negative = typedTable("a;count|x;3|y;-2");
  EXPECT_EQ(negative->data, nullptr);
  EXPECT_TRUE(says(describe(*negative->problem, Language::English), "row 3 has “-2”"));
  const SharedTable missing = typedTable("a;count|x;3|y;|z;4");
  EXPECT_EQ(missing->data->weights, (std::vector<double>{3, 0, 4}));
  EXPECT_TRUE(says(tableWarnings(missing), "no weight in 1 row, first in row 3"));
}

TEST(OwnTable, HasOneWeightAndNamesThatAModelTakes) {
  const SharedTable table = withUse(typedTable("a\nb;a b;count|x\r\ny;5;3|z;6;4"), 1, ColumnUse::Weight);
  EXPECT_EQ(table->choices[1].name, "a b 2");
  EXPECT_EQ(table->choices[2].use, ColumnUse::LeftOut);
  EXPECT_EQ(table->data->variable(0).states[0], "x y");
  EXPECT_FALSE(withChoice(*table, 0, {.name = "count"}));
  EXPECT_FALSE(withChoice(*table, 0, {.name = " "}));
}

TEST(OwnTable, StoredChoicesGiveTheSameRowsAndDamagedOnesDoNoHarm) {
  SharedTable table = typedTable("sex;age;count|M;1,5;2|male;20;3|999;41;1|Male;7;5");
  table = orAbort(withChoice(
      *table, 0, {.name = "성별", .keepsSpellings = true, .rereadings = {{"M", "male"}, {"999", ""}}}));
  table = orAbort(withChoice(*table, 1, {ColumnUse::Intervals, "age", {1.234, 18}, false, true}));
  const std::string text = writeChoices(*table);
  EXPECT_EQ(text,
            "states\t성별\tpoint spellings\t-\tM\t=male\t999\t=\n"
            "intervals\tage\tcomma\t1.234; 18\n"
            "weight\tcount\tpoint\t-\n");
  const SharedTable again = makeOwnTable({}, table->sheet, text);
  EXPECT_EQ(again->choices, table->choices);
  EXPECT_EQ(statesDown(*again->data, 0), "male male ? Male");
  EXPECT_EQ(statesDown(*again->data, 1), "1.234-18 18+ 18+ 1.234-18");

  Random random(5);
  for (int round = 0; round < 300; ++round) {
    std::string damaged = text;
    for (int change = 0; change < 4; ++change) {
      const char letter = "\t\n=;,.-e90\x01\xFF"[random.below(12)];
      damaged[random.below(static_cast<int>(damaged.size()))] = letter;
    }
    const SharedTable read = makeOwnTable({}, table->sheet, damaged);
    ASSERT_NE(read->data == nullptr, !read->problem);
    EXPECT_EQ(makeOwnTable({}, table->sheet, writeChoices(*read))->choices, read->choices) << damaged;
  }
}

}  // namespace
}  // namespace bayesball
