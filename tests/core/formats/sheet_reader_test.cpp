#include "core/formats/sheet_reader.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/strings.h"
#include "core/model/dataset.h"
#include "core/model/sheet.h"

namespace bayesball {
namespace {

/// Commas and line ends stand for the separators, so there are no quotes to undo.
Result<DataSheet> sheetFrom(std::string text) {
  std::ranges::replace(text, ',', kBetweenCells);
  std::ranges::replace(text, '\n', kAfterRow);
  SheetReader reader;
  reader.addRows(text);
  return reader.finish();
}

std::string messageCode(const Message& message) { return message.key + " " + join(message.arguments, "/"); }

/// "a: x y; b: z _", where _ is a missing cell. Or else the error.
std::string sheetText(const std::string& text) {
  const Result<DataSheet> sheet = sheetFrom(text);
  if (!sheet) return messageCode(sheet.error().message);
  std::vector<std::string> columns;
  for (const SheetColumn& column : sheet->columns) {
    columns.push_back(column.name + ":");
    for (std::size_t row = 0; row < sheet->rowCount; ++row)
      columns.back() +=
          " " + std::string(column.code(row) == kNoValue ? "_" : column.value(column.code(row)));
  }
  return join(columns, "; ");
}

std::string sheetNotes(const std::string& text) {
  std::vector<std::string> notes;
  for (const Message& note : sheetFrom(text).value_or(DataSheet()).notes) notes.push_back(messageCode(note));
  return join(notes, "; ");
}

std::string timesOver(std::string_view text, std::size_t count) {
  std::string all;
  for (std::size_t i = 0; i < count; ++i) all += text;
  return all;
}

constexpr const char* kSkyRows = "sun,no\nrain,yes\nsun,no\nrain,no\n";
constexpr const char* kSkyTable = "sky: sun rain sun rain; wet: no yes no no";

TEST(SheetReader, PassesOverWhatStandsAboveTheHeader) {
  for (const std::string above :
       {"", "\n\n", "Weather\n", "Weather,\n,\n", ",Weather\n", "# by us, in May\n# more\n", "#c\n",
        "Weather, 2024\n\n", "Weather, May, 2024\n", "Weather\nSource:,us,\n\n", "1\n"}) {
    EXPECT_EQ(sheetText(above + "sky,wet\n" + kSkyRows), kSkyTable) << above;
  }
  EXPECT_EQ(sheetNotes(std::string("Weather\n\nsky,wet\n") + kSkyRows), "csv.title 3/Weather");
  EXPECT_EQ(sheetText("By:,us,\nOn:,Monday,\na,b,c\nx,1,u\nx,2,u\n"), "a: x x; b: 1 2; c: u u");
}

TEST(SheetReader, KeepsAHeaderThatLooksLikeACommentOrLikeNumbers) {
  EXPECT_EQ(sheetText(std::string("# sky,wet\n") + kSkyRows), kSkyTable);
  EXPECT_EQ(sheetText("#,name\n1,x\n2,y\n"), "#: 1 2; name: x y");
  EXPECT_EQ(sheetText("land,2019,2020\nx,1,2\ny,3,4\n"), "land: x y; 2019: 1 3; 2020: 2 4");
  EXPECT_EQ(sheetText("y,x\ny,1\nn,2\n"), "y: y n; x: 1 2");
  EXPECT_EQ(sheetNotes("y,x\ny,1\nn,2\n"), "csv.doubtful-header 1/y, x");
}

TEST(SheetReader, PassesOverRowNumbers) {
  for (const std::string corner : {",", "Unnamed: 0,", "...1,", ""}) {
    const std::string text = corner + "sky,wet\n1,sun,no\n2,rain,yes\n5,sun,no\n9,rain,no\n";
    EXPECT_EQ(sheetText(text), kSkyTable) << corner;
    EXPECT_EQ(sheetNotes(text), "csv.row-labels 1/1");
    EXPECT_EQ(sheetText(corner + "sky\n1,sun\n2,rain\n"), "sky: sun rain") << corner;
  }
  EXPECT_EQ(sheetText(",gears\nMazda,4\nFiat,4\n"), "gears: 4 4");
  EXPECT_EQ(sheetText(",Unnamed: 0,a\n0,0,x\n1,1,y\n"), "a: x y");
  EXPECT_EQ(sheetText(",a\n1,x\n2,x\n3,x\n,a\n1,y\n2,y\n3,y\n"), "a: x x x y y y");
}

TEST(SheetReader, PassesOverEmptyRowsAndColumnsAndKeepsTheRowNumbers) {
  const std::string text =
      ",sky,,wet,,\n,sun,,no,,\n\n,,,,,\n,rain,,yes\n# a remark\n,sky,,wet,,\n,sun,,no,,\n";
  EXPECT_EQ(sheetText(text), "sky: sun rain sun; wet: no yes no");
  EXPECT_EQ(sheetNotes(text), "csv.repeats 7/1; csv.comments 6/1");
  EXPECT_EQ(*sheetFrom(text)->fileRows, (std::vector<std::uint32_t>{2, 5, 8}));
}

TEST(SheetReader, PassesOverTotalsAndRemarksOnlyAtTheEnd) {
  const std::string table = std::string("sky,wet\n---,:---\n") + kSkyRows;
  for (const std::string below : {"Total,4\n", "합계,\n", "Source: us,\n", "\nBy us\nin May\n"}) {
    EXPECT_EQ(sheetText(table + below), kSkyTable) << below;
  }
  EXPECT_EQ(sheetNotes(table + "Total,4\n"), "csv.footer 7/Total, 4");
  EXPECT_EQ(sheetText("a,b\nx,1\ntotal,2\nx,3\ntotal,4\n"), "a: x total x total; b: 1 2 3 4");
  EXPECT_EQ(sheetText("a,b\nx,1\n\nremark\nx,3\n"), "csv.ragged 4/1/2/1");
  EXPECT_EQ(sheetText("a,b\nx,1\ny,\n"), "a: x y; b: 1 _");
}

TEST(SheetReader, WarnsOfATitleThatCouldBeTheHeader) {
  EXPECT_EQ(sheetNotes("Weather, May\nsky,wet\n" + timesOver(kSkyRows, 2)), "csv.second-header 2/sky, wet");
}

TEST(SheetReader, TidiesCells) {
  EXPECT_EQ(sheetText(" a\t,\xEF\xBB\xBF\"b\"\n\xC2\xA0x\xE3\x80\x80, \"say \"\"y\"\"\"\nx\ty,'tis\n"),
            "a: x x y; b: say \"y\" 'tis");
  EXPECT_EQ(sheetText("'=a,b\n'+,x;'-1\n'NA,'?\n"), "=a: + NA; b: x;-1 ?");
}

TEST(SheetReader, TellsMissingCellsFromStates) {
  EXPECT_EQ(sheetText("a,b\n,None\n?,null\nNA,Na\n N/A ,-\nNaN,none\n#N/A,NULL\n"),
            "a: _ _ _ _ _ _; b: None null Na - none NULL");
}

TEST(SheetReader, ReadsOneColumn) {
  EXPECT_EQ(sheetText("coin\nh\nt\n\n?\nh\n"), "coin: h t _ h");
  EXPECT_EQ(sheetText("Tosses\n\ncoin\nh\nt\nt\nh\n"), "coin: h t t h");
  EXPECT_EQ(sheetText("h\nt\nh\n"), "csv.no-header 1/h");
  EXPECT_EQ(sheetText("coin\nh\nt\nt\nh,t\nh\n"), "csv.ragged 5/2/1/1");
}

TEST(SheetReader, NamesTheRowOfWhatItWouldHaveToGuess) {
  EXPECT_EQ(sheetText("a,b\nx,y\n\nx\nx,y\n"), "csv.ragged 4/1/2/1");
  EXPECT_EQ(sheetText("a,b\nx,y\nx,y,z\n"), "csv.ragged 3/3/2/1");
  EXPECT_EQ(sheetText("a,b\nx,y,z\nu,v,w\n"), "csv.ragged 2/3/2/1");
  EXPECT_EQ(sheetText("a,b\n1,y,z\n1,v,w\n"), "csv.ragged 2/3/2/1");
  EXPECT_EQ(sheetText("a,b,a\nx,y,z\n"), "csv.same-name 1/a/1/3");
  EXPECT_EQ(sheetText("a,,c\nx,y,z\n"), "csv.unnamed 1/2");
  EXPECT_EQ(sheetText("a,b,\nx,y,z\n"), "csv.unnamed 1/3");
  EXPECT_EQ(sheetText(",b,c\n0,y,z\n1,y,z\n0,y,z\n1,y,z\n"), "csv.unnamed 1/1");
  EXPECT_EQ(sheetText(kSkyRows), "csv.no-header 1/sun, no");
  EXPECT_EQ(sheetText("5.1,3.5,rose\n4.9,3.0,iris\n"), "csv.no-header 1/5.1, 3.5, rose");
  EXPECT_EQ(sheetText("a,b\nx, \"y\n"), "csv.space-before-quote 2/\"y");
  EXPECT_EQ(sheetText("a,b\n"), "csv.no-rows 1/a, b");
  EXPECT_EQ(sheetText("\n,\n"), "csv.empty 0");
}

TEST(SheetReader, RefusesPastItsLimits) {
  EXPECT_EQ(sheetText(timesOver("a,", kMaxDataColumns + 2)), "csv.many-columns 1/1000");
  EXPECT_EQ(sheetText("a\n" + timesOver("x", kMaxCellBytes + 1)), "csv.long-cell 2/10000");
  EXPECT_EQ(sheetText("a" + timesOver(",", 2 * kMaxDataColumns) + "\nx\n"), "a: x");
}

TEST(SheetReader, WidensTheCodesPastOneByte) {
  for (const std::size_t values : {kMaxDataStates, kMaxDataStates + 1, std::size_t{700}}) {
    std::string text = "id\n?\n";
    for (std::size_t i = 0; i < 2 * values; ++i) text += "v" + std::to_string(i % values) + "\n";
    const DataSheet sheet = sheetFrom(text).value();
    const SheetColumn& column = sheet.columns[0];
    EXPECT_EQ(column.narrow != nullptr, values == kMaxDataStates);
    ASSERT_EQ(column.valueCount(), values);
    EXPECT_EQ(column.code(0), kNoValue);
    EXPECT_EQ(column.missing, 1U);
    for (std::size_t i = 0; i < 2 * values; ++i) {
      ASSERT_EQ(column.value(column.code(i + 1)), "v" + std::to_string(i % values));
    }
  }
}

TEST(SheetReader, MakesASheetOfADataset) {
  const Dataset data{.rowCount = 2,
                     .columns = {dataColumn({.name = "a", .states = {"NA", "y"}}, {1, kMissingCell})}};
  const SheetColumn column = sheetOf(data).columns[0];
  EXPECT_EQ(column.value(0), "NA");
  EXPECT_EQ(column.value(column.code(0)), "y");
  EXPECT_EQ(column.code(1), kNoValue);
}

}  // namespace
}  // namespace bayesball
