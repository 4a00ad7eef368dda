#include "core/learning/alignment.h"

#include <gtest/gtest.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/edits.h"
#include "tests/support/models.h"
#include "tests/support/own_tables.h"
#include "tests/support/view_checks.h"

namespace bayesball {
namespace {

Result<Alignment> alignTyped(std::string_view modelText, std::string_view tableText) {
  const SharedTable table = typedTable(tableText);
  return alignTo(model(modelText), *table->data, table.get());
}

std::string alignmentNotes(const Alignment& alignment) {
  std::string text;
  for (const Message& message : alignment.notes) text += describe(message, Language::English) + "\n";
  return text;
}

TEST(Alignment, PutsColumnsAndStatesInTheModelsOrder) {
  const SharedTable table = typedTable("b;extra;a|yes;1;u|no;1;?|yes;2;v");
  const Alignment alignment = orAbort(alignTo(model("a {u, v, w}; b {no, yes}; a -> b"), *table->data));
  EXPECT_EQ(*alignment.data.columns[1].cells, (std::vector<std::uint8_t>{1, 0, 1}));
  EXPECT_EQ(statesDown(alignment.data, 0), "u ? v");
  EXPECT_EQ(alignment.data.stateCount(0), 3);
  EXPECT_EQ(alignment.data.columns[0].cells, table->data->columns[2].cells);
  EXPECT_EQ(alignmentNotes(alignment), "The model has no variable for this column: extra.\n");
}

TEST(Alignment, ReportsEveryLooseMatch) {
  Network network = model("PlayTennis {no, yes}; k {0, 1}; R {no, yes}");
  network.variables[2].label = {"Rain", "비"};
  network.variables[2].koreanStates = {"아니요", "예"};
  const Alignment alignment =
      orAbort(alignTo(network, *typedTable("play_tennis;k;비|YES;1.0;예|no;0.0;아니요")->data));
  EXPECT_EQ(statesDown(alignment.data, 0) + statesDown(alignment.data, 1) + statesDown(alignment.data, 2),
            "yes no1 0yes no");
  for (const char* words : {"“play_tennis” is taken for the variable “PlayTennis”", "YES → yes", "1.0 → 1",
                            "“비” is taken for the variable “R”", "예 → yes"})
    EXPECT_TRUE(says(alignmentNotes(alignment), words));
}

TEST(Alignment, NeverChoosesBetweenTwoThatCouldBeMeant) {
  EXPECT_EQ(orAbort(alignTyped("Ab, aB, c {x}", "AB;c|x;x")).hidden, (NodeSet{0, 1}));
  EXPECT_EQ(orAbort(alignTyped("ab, c {x}", "AB;a b;c|x;x;x")).hidden, NodeSet{0});
  EXPECT_EQ(alignTyped("g {Aa, aa}", "g|AA").error().message.key, "align.stray-value");
  EXPECT_EQ(alignTyped("g {\"1.5\", \"-2\"}", "g|15|2").error().message.key, "align.stray-value");
}

TEST(Alignment, HidesAVariableWithoutAColumnAndGivesStatesToOneWithout) {
  const Alignment alignment =
      orAbort(alignTyped("h -> a; Smoker {no, yes}; fixed k; k -> a", "a;Smokr|x;no|y;no"));
  EXPECT_EQ(alignment.hidden, (NodeSet{0, 2}));
  EXPECT_EQ(alignment.model.variables[1].states, (std::vector<std::string>{"x", "y"}));
  EXPECT_EQ(alignment.data.stateCount(0), 2);
  EXPECT_EQ(statesDown(alignment.data, 2), "? ?");
  EXPECT_EQ(alignment.data.columns[3].missing, 0U);
  EXPECT_TRUE(says(alignmentNotes(alignment), "are hidden: h, Smoker."));
  EXPECT_EQ(alignTyped("a -> b", "c|x").error().message.key, "align.nothing-shared");
}

TEST(Alignment, NamesAValueThatTheModelLacks) {
  const SharedTable table = typedTable("a|no|maybe|yes|maybe|perhaps");
  const Network network = model("a {no, yes}");
  EXPECT_EQ(describe(alignTo(network, *table->data).error(), Language::English),
            "The column “a” has “maybe” in row 3, which is not a state of “a”. Its states are no, yes.");
  const Alignment lenient = orAbort(alignLeniently(network, *table->data));
  ASSERT_EQ(lenient.strays.size(), 2U);
  EXPECT_EQ(lenient.strays[0].rows, 2U);
  EXPECT_EQ(lenient.strays[1].firstRow, 6U);
  EXPECT_EQ(lenient.data.columns[0].missing, 3U);
}

TEST(Alignment, KeepsApartWhatTheModelTellsApart) {
  EXPECT_EQ(statesDown(orAbort(alignTyped("g {AA, Aa, aa}", "g|Aa|aa|AA|Aa")).data, 0), "Aa aa AA Aa");
  EXPECT_EQ(statesDown(orAbort(alignTyped("g {1, 5, 10, 20, 50, 100}", "g|1|5|100|10|20|50")).data, 0),
            "1 5 100 10 20 50");
}

TEST(Alignment, CutsANewFileByTheIntervalsOfASavedModel) {
  SharedTable first = typedTable("age|-3.5|12|25|31|44|58|70");
  first = orAbort(withChoice(*first, 0, {ColumnUse::Intervals, "age", {-1, 30.5}}));
  Network learned = networkOfColumns(*first->data);
  ASSERT_TRUE(completeNumbers(learned));
  for (const char* format : {"bayesball", "bif", "net", "xmlbif", "xdsl"}) {
    SCOPED_TRACE(format);
    const Network reopened = orAbort(readModel(orAbort(writeModel(learned, format)).text)).network;
    EXPECT_EQ(*orAbort(alignTo(reopened, *first->data, first.get())).data.columns[0].cells,
              (std::vector<std::uint8_t>{0, 1, 1, 2, 2, 2, 2}));
    // So few values are proposed as states.
    const SharedTable second = typedTable("age|30.5|-2|-1");
    const Alignment alignment = orAbort(alignTo(reopened, *second->data, second.get()));
    EXPECT_EQ(*alignment.data.columns[0].cells, (std::vector<std::uint8_t>{2, 0, 1}));
    EXPECT_TRUE(says(alignmentNotes(alignment), "the model’s own intervals"));
  }
}

}  // namespace
}  // namespace bayesball
