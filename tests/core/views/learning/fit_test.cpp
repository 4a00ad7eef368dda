#include <gtest/gtest.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "core/views/kit/workspace.h"
#include "core/views/learning/fit_frame.h"
#include "tests/support/models.h"
#include "tests/support/own_tables.h"
#include "tests/support/read_scene.h"
#include "tests/support/view_checks.h"

namespace bayesball {
namespace {

/// a = x three times, with b = p twice; a = y twice, with b = q; a = z never.
constexpr std::string_view kCountedRows = "a;b|x;p|x;q|y;q|x;p|y;q";
constexpr std::string_view kCountedGraph = "a {x, y, z}; b {p, q}; a -> b";

reading::Student fitter(Params question, std::string_view rows = kCountedRows,
                        std::string_view text = kCountedGraph) {
  reading::Student student(model(text), "fit", std::move(question));
  student.session.document.table = typedTable(rows);
  return student;
}

std::vector<Cell> fitCells(const Scene& scene, std::size_t panel, std::size_t row) {
  return std::get<Tables>(scene.panels[panel].blocks.back()).tables[0].row(row);
}

INSTANTIATE_TEST_SUITE_P(FitView, SumViews, testing::Values("fit"));

TEST(FitCounts, ARowTravelsIntoItsCell) {
  reading::Student student = fitter({});
  EXPECT_TRUE(says(student.goTo(2).page(), "Row 3 has a = x, b = q, so that cell goes up by 1."));
  const Scene scene = student.scene();
  const std::vector<Cell> row = fitCells(scene, 0, 1);
  const std::vector<Cell> counts = fitCells(scene, 1, 0);
  EXPECT_EQ(counts[2].from, (std::vector<Tag>{row[1].tag, row[2].tag}));
  // Only a cell that is new is travelled to, and the others must stay what they were.
  const std::vector<Cell> before = fitCells(student.goTo(1).scene(), 1, 0);
  EXPECT_NE(counts[2].tag, before[2].tag);
  EXPECT_EQ(counts[1].tag, before[1].tag);
}

TEST(FitCounts, DividesAndSaysWhereThereAreNoData) {
  const std::string page = fitter({}).goTo(5).page();
  for (const char* words : {"2/3 ≈ 0.667", "0/2 = 0", "z ¦ no data ¦ no data", "that row has no data"})
    EXPECT_TRUE(says(page, words));
}

TEST(FitCounts, SplitsTheLikelihoodByFamily) {
  reading::Student student = fitter({});
  // (3/5)³ (2/5)² = 0.03456 for a, and (2/3)² (1/3) = 0.148 for b.
  EXPECT_TRUE(says(student.goTo(8).page(), "0.0346 ¦ <0.148> ¦ <0.00512>"));
  EXPECT_TRUE(says(student.goTo(9).page(), "≈ −1.91"));
  EXPECT_TRUE(says(student.goTo(10).page(), "highest at 2/3"));
  ASSERT_TRUE(student.press("entry-2"));
  EXPECT_TRUE(says(student.page(), "With 0 of 2 cases"));
  ASSERT_TRUE(student.press("entry-4"));
  EXPECT_TRUE(says(student.page(), "the likelihood is flat"));
  EXPECT_TRUE(student.open().value()->scene(7, "term-0").figure.nodes[0].ringed);
}

TEST(FitCounts, AClickChoosesTheFamilyAndStaysOnTheStep) {
  reading::Student student = fitter({{"entry", "5"}});
  student.goTo(5).click("a");
  EXPECT_TRUE(says(student.page(), "3/5 = 0.6"));
}

TEST(FitCounts, ShowsTheTrueValuesOfASample) {
  reading::Student student(example("sprinkler"), "fit", {{"node", "R"}});
  EXPECT_TRUE(says(student.goTo(5).page(), " (0.8)"));
  // Here R has no parent, so the example's table is not its true one.
  reading::Student other(model("R; C"), "fit", {{"sampled-from", "sprinkler"}, {"node", "R"}});
  EXPECT_FALSE(says(other.goTo(5).page(), "true value"));
}

TEST(FitCounts, TheLearnedNetworkBecomesTheModel) {
  reading::Student student = fitter({}, kCountedRows, "a -> b");
  ASSERT_TRUE(student.goToEnd().press("adopt"));
  EXPECT_EQ(student.session.document.view, "beliefs");
  EXPECT_EQ(student.session.document.model->tables[0]->values, (std::vector{0.6, 0.4}));
}

TEST(FitCounts, WeightsCountAsCases) {
  reading::Student student = fitter({}, "a;b;count|x;p;30|x;q;10|y;q;2");
  const SharedTable& table = student.session.document.table;
  ColumnChoice weight = table->choices[2];
  weight.use = ColumnUse::Weight;
  student.session.document.table = orAbort(withChoice(*table, 2, weight));
  EXPECT_TRUE(says(student.goTo(1).page(), "weight, 30"));
  EXPECT_TRUE(says(student.goTo(4).page(), "30/40 = 0.75"));
}

TEST(Fit, GapsOpenEmAndCountingSaysWhatItPassesOver) {
  constexpr std::string_view kGaps = "a;b|x;p|?;q|y;q|x;p";
  EXPECT_EQ(plainText(fitter({}, kGaps).scene().controls[0].label), "EM");
  const std::string pages = fitter({{"method", "counts"}}, kGaps).allPages();
  for (const char* words : {"Row 3 does not give the whole family", "Only the 3 of 4 cases", "can be biased"})
    EXPECT_TRUE(says(pages, words));
  EXPECT_FALSE(says(pages, "log-likelihood"));

  reading::Student hidden = fitter({{"method", "prior"}}, kCountedRows, "h -> a -> b");
  EXPECT_TRUE(says(hidden.page(), "never show h, so counting is not enough"));
  EXPECT_TRUE(hidden.press("use-em"));
}

TEST(Fit, ATableAboutSomethingElseHasWaysOut) {
  reading::Student student = fitter({}, kCountedRows, "u -> v");
  ASSERT_TRUE(student.open().value()->problem());
  ASSERT_TRUE(student.press("draw-graph"));
  EXPECT_EQ(student.session.document.model->name(1), "b");
}

TEST(Fit, NamesABadSetting) {
  EXPECT_FALSE(fitter({{"prior", "-1"}}).open());
  EXPECT_TRUE(says(fitter({{"entry", "first"}}).page(), "entry must be a whole number"));
  EXPECT_TRUE(says(fitter({{"seen", "-2"}}).page(), "rows seen must be"));
  EXPECT_TRUE(says(fitter({{"node", "c"}}).page(), "no variable named “c”"));
}

TEST(Fit, ReadsSoundlyAtTheEdges) {
  for (const char* rows : {"a;b|x;p", "a;b|x;p|y;p", "a;b|x;?|?;p|y;q"}) {
    for (const Params& question : std::vector<Params>{{{"method", "counts"}},
                                                      {{"method", "prior"}, {"prior", "0"}},
                                                      {{"method", "prior"}, {"prior", "0.1"}, {"node", "a"}},
                                                      {{"method", "prior"}, {"prior", "1e9"}}}) {
      const std::string pages = fitter(question, rows, "a -> b").allPages();
      for (const char* fault : {"nan", "inf ", "fit."}) EXPECT_FALSE(says(pages, fault));
    }
  }
}

TEST(Fit, ManyRowsAreCountedInSlicesThatCanBeStoppedAndResumed) {
  constexpr std::size_t kRows = 1'000'000;
  ViewContext context{shared(example("asia")), {}, Language::English, {}, std::make_shared<Workspace>()};
  Dataset data{.rowCount = kRows, .weights = std::vector<double>(kRows, 1)};
  const DataColumn cells = dataColumn({}, std::vector<std::uint8_t>(kRows, 1));
  for (const Variable& variable : context.model->variables) data.columns.push_back({variable, cells.cells});
  const DataSource source{std::make_shared<const Dataset>(std::move(data))};

  const auto stopped = openCountsFit({context, source}).value();
  ASSERT_TRUE(stopped->progress());
  stopped->cancel();
  EXPECT_FALSE(stopped->progress());
  EXPECT_NE(findControl(stopped->scene(0, {}), "go-on"), nullptr);
  const auto resumed = openCountsFit({context, source}).value();
  EXPECT_TRUE(says(reading::read(finishedScene(*resumed, 4)).text, "1,000,000"));
  EXPECT_FALSE(openPriorFit({context, source, FitMethod::Prior}).value()->progress());
}

TEST(FitCounts, AsksBeforeEmWhereMostVariablesHaveNoColumn) {
  constexpr std::string_view kChain = "a {x, y}; c {u, v}; d {u, v}; a -> c; c -> d";
  reading::Student student = fitter({}, kCountedRows, kChain);
  EXPECT_TRUE(says(student.page(), "no column for 2 of the model’s 3 observable variables"));
  EXPECT_NE(findControl(student.scene(), "to-structure"), nullptr);
  ASSERT_TRUE(student.press("use-em"));
  EXPECT_FALSE(student.open().value()->problem());

  reading::Student matching = fitter({}, kCountedRows, kChain);
  ASSERT_TRUE(matching.press("match-columns"));
  EXPECT_EQ(matching.session.document.view, "data");
  EXPECT_EQ(param(matching.session.document.question, "look"), "model");

  // Half is not most, and what a sample leaves out was asked for.
  EXPECT_FALSE(fitter({}, kCountedRows, "a {x, y}; c {u, v}; a -> c").open().value()->problem());
  EXPECT_FALSE(
      reading::Student(example("sprinkler"), "fit", {{"unseen", "C, S, R"}}).open().value()->problem());
}

TEST(FitPrior, StartsFromAZeroAndLiftsIt) {
  reading::Student student = fitter({{"method", "prior"}});
  EXPECT_TRUE(says(student.page(), "0 of 2 cases, so counting calls it impossible"));
  EXPECT_TRUE(says(student.goTo(1).page(), "1/4 = 0.25"));
  ASSERT_TRUE(student.press("prior", "4"));
  EXPECT_TRUE(says(student.page(), "4/10 = 0.4"));
  EXPECT_TRUE(says(student.page(), "no data: 0.5"));
  ASSERT_TRUE(student.goToEnd().press("adopt"));
  EXPECT_DOUBLE_EQ(student.session.document.model->tables[1]->values[2], 0.4);
}

TEST(FitPrior, TheCurveFollowsTheRowsThatBearOnIt) {
  reading::Student student = fitter({{"method", "prior"}, {"node", "b"}, {"entry", "2"}});
  EXPECT_TRUE(says(student.goTo(2).page(), "Beta(1, 1)"));
  EXPECT_TRUE(says(student.goTo(3).page(),
                   "Row 4 is the first that bears on this entry, and it does not have b = p"));
  // Beta(1, 3) has the quantiles 1 − (1 − p)^⅓.
  const Scene scene = student.goTo(5).scene();
  EXPECT_EQ(plainText(scene.formula), "θ ∼ Beta(0 + 1, 2 + 1)");
  const std::vector<Plot::Series>& series = std::get<Plots>(scene.panels[0].blocks[0]).plots[0].series;
  EXPECT_EQ(plainText(std::ranges::find(series, Plot::Series::Kind::Band, &Plot::Series::kind)->label),
            "95%: 0.0084 to 0.708");
  ASSERT_TRUE(student.press("seen", "2"));
  EXPECT_TRUE(says(student.page(), "still the prior"));
}

TEST(FitPrior, IsExactAboutTheMeanAndTheMode) {
  const auto sentence = [](const char* node, const char* entry, const char* prior) {
    return plainText(fitter({{"prior", prior}, {"node", node}, {"entry", entry}}).goTo(6).scene().sentence);
  };
  EXPECT_TRUE(says(sentence("b", "0", "1"),
                   "mean, 0.6: the probability for the next case. Its peak, the mode, is at 0.667"));
  EXPECT_TRUE(says(sentence("a", "0", "1"), "mean, 0.5"));  // Beta(3 + 1, 2 + 2)
  EXPECT_TRUE(says(sentence("b", "2", "1"), "highest at 0"));
  EXPECT_TRUE(says(sentence("b", "4", "1"), "flat"));
  EXPECT_TRUE(says(sentence("b", "4", "0.5"), "rises toward both"));
  EXPECT_TRUE(says(sentence("b", "2", "0"), "no proper curve"));
}

}  // namespace
}  // namespace bayesball
