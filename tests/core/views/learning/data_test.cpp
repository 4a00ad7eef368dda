#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <vector>

#include "core/base/random.h"
#include "core/views/learning/source.h"
#include "tests/support/models.h"
#include "tests/support/own_tables.h"
#include "tests/support/read_scene.h"
#include "tests/support/view_checks.h"

namespace bayesball {
namespace {

INSTANTIATE_TEST_SUITE_P(DataView, SumViews, testing::Values("data"));

constexpr const char* kPatients =
    "id;smokes;age|1;yes;23|2;no;35|3;Yes;41|4;no;|5;sometimes;58|6;yes;62|7;no;19|8;no;47";

reading::Student withTypedTable(std::string_view table, std::string_view modelText = "smokes {no, yes}") {
  reading::Student student(model(modelText), "data");
  student.session.document.table = typedTable(table);
  return student;
}

TEST(DataView, ListsEveryColumnAndOpensOnTheOneThatNeedsALook) {
  const std::string page = withTypedTable(kPatients).page();
  for (const char* words : {"8 rows, 3 columns", "out: row numbers", "3 intervals", "smokes !",
                            "“Yes” (row 4) is read as “yes”", "1 column is left out", "never leave"})
    EXPECT_TRUE(says(page, words));
}

TEST(DataView, ChangesAColumnsUseSpellingsAndName) {
  reading::Student student = withTypedTable(kPatients);
  const SharedTable& table = student.session.document.table;
  ASSERT_TRUE(student.press("spellings"));
  EXPECT_EQ(table->data->stateCount(0), 4);
  ASSERT_TRUE(student.press("reread-3-missing") && student.press("reread-2-0"));
  EXPECT_EQ(statesDown(*table->data, 0), "yes no yes no ? yes no no");
  ASSERT_TRUE(student.press("column-name", "age"));
  EXPECT_FALSE(student.session.notice.empty());
  ASSERT_TRUE(student.press("column-name", "Smoker") && student.press("use-left-out"));
  EXPECT_EQ(table->choices[1].name, "Smoker");
  EXPECT_EQ(table->data->size(), 1);
  ASSERT_TRUE(student.press("column-2") && student.press("use-left-out"));
  EXPECT_TRUE(says(student.page(), "No column is used"));
  ASSERT_TRUE(student.press("use-states"));
  EXPECT_EQ(statesDown(*table->data, 0), "23 35 41 ? 58 62 19 47");
}

TEST(DataView, TypesDragsAndCountsCuts) {
  reading::Student student = withTypedTable(kPatients);
  const SharedTable& table = student.session.document.table;
  ASSERT_TRUE(student.press("column-2") && student.press("cuts", "50, 30"));
  EXPECT_EQ(statesDown(*table->data, 1), "<30 30-50 30-50 ? 50+ 50+ <30 30-50");
  ASSERT_TRUE(student.press("cut-0", "36.04"));
  EXPECT_EQ(table->choices[2].cuts, (std::vector<double>{36, 50}));
  ASSERT_TRUE(student.press("cut-0", "61"));
  EXPECT_LT(table->choices[2].cuts[0], 50);
  ASSERT_TRUE(student.press("cuts", "old"));
  EXPECT_TRUE(says(plainText(student.session.notice), "“old” is not a number"));
  ASSERT_TRUE(student.press("more-intervals"));
  EXPECT_EQ(table->data->stateCount(1), 4);
  ASSERT_TRUE(student.press("fewer-intervals") && student.press("fewer-intervals"));
  EXPECT_EQ(table->data->stateCount(1), 2);
}

TEST(DataView, MendsAValueThatTheModelLacksInThreeWays) {
  reading::Student start = withTypedTable(kPatients);
  ASSERT_TRUE(start.press("to-fit"));
  EXPECT_TRUE(says(start.page(), "“smokes” has “sometimes” in 1 row, first in row 6"));
  const auto mended = [&](const char* id) {
    reading::Student student = start;
    EXPECT_TRUE(student.press(id));
    EXPECT_TRUE(says(student.page(), "every value is one of its states"));
    const Document& document = student.session.document;
    return statesDown(*document.table->data, 0) + ": " + join(document.model->variables[0].states, " ");
  };
  EXPECT_EQ(mended("stray-0-means-1"), "yes no yes no yes yes no no: no yes");
  EXPECT_EQ(mended("stray-0-missing"), "yes no yes no ? yes no no: no yes");
  EXPECT_EQ(mended("stray-0-add"), "yes no yes no sometimes yes no no: no yes sometimes");
}

TEST(DataView, GivesAMisspeltVariableItsColumn) {
  reading::Student student = withTypedTable("Rain;Wett|no;no|yes;yes", "Rain, Wet {no, yes}");
  ASSERT_TRUE(student.press("look-model") && student.press("match-1-1"));
  EXPECT_TRUE(says(student.page(), "Every variable of the open model has a column"));
}

TEST(DataView, OffersToMatchAbbreviationsThatCanMeanOneVariable) {
  // VT could be either of two, and HIST has a value that HISTORY lacks.
  reading::Student student =
      withTypedTable("HR;LVF;ANES;VT;HIST|no;no;no;no;old|yes;yes;yes;yes;new",
                     "HR, LVFAILURE, INSUFFANESTH, VENTTUBE, VENTALV, HISTORY {no, yes}");
  EXPECT_TRUE(says(student.page(), "Most variables of the open model have no column"));
  ASSERT_TRUE(student.press("to-fit") && student.press("match-guesses"));
  std::vector<std::string> names;
  for (const ColumnChoice& choice : student.session.document.table->choices) names.push_back(choice.name);
  EXPECT_EQ(names, (std::vector<std::string>{"HR", "LVFAILURE", "INSUFFANESTH", "VT", "HIST"}));
  EXPECT_FALSE(student.press("match-guesses"));
}

TEST(DataView, CountsCasesWhereRowsHaveWeights) {
  const std::string page = withTypedTable("a;b;count|x;u;30|x;v;45|y;u;25").page();
  EXPECT_TRUE(says(page, "3 rows, 3 columns, 100 cases"));
  reading::Student student = withTypedTable("a;b;count|x;u;30|x;v;45|y;u;25");
  ASSERT_TRUE(student.press("column-0"));
  EXPECT_TRUE(says(student.page(), "75 (75%)"));
}

TEST(DataView, DownloadsAndKeepsASample) {
  reading::Student student(model("a, b {no, yes}; P(a) = 0, 1; P(b) = 1, 0"), "data");
  ASSERT_TRUE(student.press("rows", "2") && student.press("rows", "many") &&
              student.press("download-sample"));
  EXPECT_EQ(student.session.effects.back().fields.at("text"),
            "\xEF\xBB\xBF\"a\",\"b\"\r\n\"yes\",\"no\"\r\n\"yes\",\"no\"\r\n");
  student.click("a");
  ASSERT_TRUE(student.press("draw-graph"));
  const Document& document = student.session.document;
  EXPECT_EQ(document.view, "edit");
  EXPECT_EQ(document.model->size(), 1);
  EXPECT_EQ(document.model->variables[0].states, (std::vector<std::string>{"no", "yes"}));
  EXPECT_EQ(statesDown(*document.table->data, 0), "no no");
}

TEST(DataView, OffersExamplesWhereTheModelCannotBeSampled) {
  reading::Student student(model("a -> b"), "data");
  EXPECT_TRUE(says(student.page(), "never leave your browser"));
  ASSERT_TRUE(student.press("from-asia"));
  EXPECT_TRUE(says(student.page(), "100 rows sampled from"));
}

TEST(DataView, FindsOneOfAThousandColumns) {
  std::string header = "c0";
  std::string row = "|x";
  for (int column = 1; column < 1000; ++column) {
    header += ";c" + std::to_string(column);
    row += ";x";
  }
  reading::Student student = withTypedTable(header + row);
  ASSERT_TRUE(student.press("find-column", "C987") && student.press("look-rows"));
  EXPECT_TRUE(says(student.page(), "Columns 961 to 1,000"));
}

TEST(DataView, SurvivesEveryPressOnOddTables) {
  Random random(2);
  for (const char* table : {kPatients, "smokes", "smokes;count|no;-1|yes;", "x|1e300|-1e300|1|2|3.5|4|5",
                            "x;y|7;1e-300|7;2e-300", "x;smokes|1.234;?|2.345;?|3;?|4;?|5;?|6;?"}) {
    reading::Student student = withTypedTable(table);
    student.session.language = Language::Korean;
    for (int turn = 0; turn < 60; ++turn) {
      const Document before = student.session.document;
      const reading::Reading page = reading::read(student.scene());
      ASSERT_TRUE(page.idsAreUnique() && !page.text.contains("nan") && !page.text.contains("data."))
          << page.text;
      const Action& action = page.actions[random.below(static_cast<int>(page.actions.size()))].second;
      action(student.session, "3");
      Document& document = student.session.document;
      if (document.view != "data" || !document.table || !sourceKeys(document.question).empty())
        document = before;
    }
  }
}

}  // namespace
}  // namespace bayesball
