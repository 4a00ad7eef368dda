#include <gtest/gtest.h>

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "core/graph/drawing.h"
#include "core/model/own_table.h"
#include "core/views/kit/workspace.h"
#include "core/views/learning/learned_numbers.h"
#include "core/views/learning/structure_story.h"
#include "tests/support/models.h"
#include "tests/support/read_scene.h"
#include "tests/support/shapes.h"
#include "tests/support/view_checks.h"

namespace bayesball {
namespace {

/// Each row comes so many times. "?" is a missing cell.
SharedTable repeatedRows(const std::vector<std::string>& names,
                         const std::vector<std::pair<std::string, int>>& counted) {
  std::vector<std::vector<std::string>> rows{names};
  for (const auto& [letters, times] : counted) {
    std::vector<std::string> row;
    for (const char letter : letters) row.emplace_back(1, letter);
    rows.insert(rows.end(), times, row);
  }
  return makeOwnTable("mine", std::make_shared<const DataSheet>(sheetOfRows(rows)));
}

/// a and b agree in 80 of 100 rows, and c is independent of both: I(a; b) = ln 2 − H(0.2) = 0.192745.
SharedTable agreeingRows() {
  return repeatedRows(
      {"a", "b", "c"},
      {{"xxx", 20}, {"xxy", 20}, {"xyx", 5}, {"xyy", 5}, {"yxx", 5}, {"yxy", 5}, {"yyx", 20}, {"yyy", 20}});
}

std::unique_ptr<Walkthrough> structureOf(Network network, Params question, SharedTable table = nullptr,
                                         Language language = Language::English) {
  auto walkthrough = orAbort(openView("structure", {.model = shared(std::move(network)),
                                                    .question = std::move(question),
                                                    .language = language,
                                                    .table = std::move(table)}));
  finishWork(*walkthrough);
  return walkthrough;
}

/// A step below 0 counts from the end.
std::string structurePage(Walkthrough& walkthrough, int step) {
  return reading::read(finishedScene(walkthrough, step < 0 ? walkthrough.stepCount() + step : step)).text;
}

TEST(StructureView, ClimbsWithTheNumbersThatAHandGets) {
  const auto climb = structureOf({}, {}, agreeingRows());
  ASSERT_EQ(climb->stepCount(), 4);
  // −300 ln 2 − 3 (ln 100) / 2
  EXPECT_TRUE(says(structurePage(*climb, 0), "−207.94 − 3 × 2.303 ≈ −214.85"));
  const std::string move = structurePage(*climb, 1);
  EXPECT_TRUE(says(move, "Adding a → b pays best: it gains 19.27 in fit, for a price of 2.30."));
  EXPECT_TRUE(says(move, "scores exactly the same"));
  EXPECT_TRUE(says(move, "s(a) + s(b | a) + s(c)"));
  EXPECT_TRUE(says(move, "−197.88"));
  EXPECT_TRUE(says(structurePage(*climb, 2), "would change the score by −2.30. This is a local maximum"));
  EXPECT_TRUE(says(structurePage(*climb, 3), "a class of 2 graphs"));
  EXPECT_FALSE(says(structurePage(*climb, 3), "true class"));
}

TEST(StructureView, TheTreeSkipsThePairThatClosesACycle) {
  // a, b and c are nearly copies of one another, and d is independent of them.
  std::vector<std::pair<std::string, int>> rows;
  for (const char* d : {"x", "y"}) {
    for (const auto& [abc, times] : {std::pair{"xxx", 20}, {"yyy", 20}, {"xxy", 3}, {"xyy", 2}})
      rows.emplace_back(std::string(abc) + d, times);
  }
  const auto tree = structureOf({}, {{"method", "chow-liu"}}, repeatedRows({"a", "b", "c", "d"}, rows));
  EXPECT_TRUE(says(structurePage(*tree, 2), "No pair is heavier than a − b"));
  EXPECT_TRUE(says(structurePage(*tree, 4), "Skip a − c"));
  EXPECT_TRUE(says(structurePage(*tree, 5), "weak enough to be chance"));
  const Scene rooted = tree->scene(6, "root-2");
  EXPECT_TRUE(says(reading::read(rooted).text, "P(c) P(b | c) P(a | b)"));
  EXPECT_EQ(plainText(rooted.formula), plainText(tree->scene(6, {}).formula));
  EXPECT_TRUE(says(structurePage(*tree, -1), "a class of 4 graphs"));
}

TEST(StructureView, SaysWhichRowsItLeavesOutAndRefusesIfThatIsAll) {
  const auto some =
      structureOf({}, {}, repeatedRows({"a", "b"}, {{"xx", 6}, {"yy", 6}, {"x?", 3}, {"?y", 1}}));
  EXPECT_TRUE(says(structurePage(*some, 0), "12 of 16. “b” is missing most often, in 3 rows"));
  EXPECT_NE(findControl(some->scene(0, {}), "to-data"), nullptr);

  const auto none =
      structureOf({}, {}, repeatedRows({"a", "b"}, {{"x?", 2}, {"y?", 2}, {"?x", 2}, {"?y", 2}}));
  ASSERT_TRUE(none->problem());
  EXPECT_NE(findControl(none->scene(0, {}), "use-pc"), nullptr);
}

TEST(StructureView, ComparesASampleWithTheTrueClass) {
  const auto right = structureOf(example("lateness"), {{"rows", "5000"}});
  EXPECT_TRUE(says(structurePage(*right, -2), "The two are the same."));
  EXPECT_TRUE(says(structurePage(*right, -1), "exactly the true class"));

  // The tree has the three edges, but cannot direct the two of the v-structure.
  const auto tree = structureOf(example("lateness"), {{"rows", "5000"}, {"method", "chow-liu"}});
  EXPECT_TRUE(says(structurePage(*tree, -2), "They agree on 1 edge, and differ on 2."));
  EXPECT_TRUE(says(structurePage(*tree, -2), "X2 − X4, X3 − X4; in truth X2 → X4, X3 → X4"));
  EXPECT_TRUE(says(structurePage(*tree, -2), "no number of rows"));

  const std::string rare = structurePage(*structureOf(example("asia"), {}), -2);
  EXPECT_TRUE(says(rare, "Rare states leave little to go on: asia − tub is missing"));

  const std::string hidden = structurePage(*structureOf(example("student"), {{"unseen", "I"}}), -2);
  EXPECT_TRUE(says(hidden, "The rows do not show I."));
}

TEST(StructureView, TheSliderSetsTheRowsAndStaysOnItsStep) {
  reading::Student student(example("lateness"), "structure", {{"rows", "10"}});
  ASSERT_TRUE(student.goToEnd().press("grow-rows", "7"));
  EXPECT_EQ(student.session.document.question["rows"], "2000");
  EXPECT_EQ(student.scene().panels[0].id, "growth");
}

TEST(StructureView, AdoptsAFittedMemberWithItsLabels) {
  reading::Student student(example("lateness"), "structure", {{"rows", "2000"}});
  student.goTo(student.goToEnd().session.document.step - 2);
  ASSERT_TRUE(student.press("to-equivalence"));
  const Network& adopted = *student.session.document.model;
  EXPECT_EQ(student.session.document.view, "equivalence");
  EXPECT_TRUE(says(student.goToEnd().page(), "The class has 2 members"));
  EXPECT_EQ(adopted.variables[1].label.korean, "늦잠");
  EXPECT_EQ(adopted.variables[2].position, (Point{136, 100}));
  EXPECT_NEAR(adopted.tables[2]->values[1], 0.2, 0.03);
  EXPECT_TRUE(says(adopted.title.text, "2,000 rows"));
}

TEST(StructureView, NoEdgeOfTheCompleteGraphRunsThroughANode) {
  for (const char* id : {"asia", "lateness", "student", "chain"}) {
    const Figure figure = structureOf(example(id), {{"method", "pc"}, {"rows", "50"}})->scene(0, {}).figure;
    const std::vector<Shape>& shapes = figure.diagram->shapes;
    ASSERT_EQ(drawnEdges(figure).size(), shapes.size() * (shapes.size() - 1) / 2) << id;
    for (const EdgeMark& mark : drawnEdges(figure)) {
      for (NodeId node = 0; node < std::ssize(shapes); ++node) {
        EXPECT_TRUE(node == mark.edge.from || node == mark.edge.to ||
                    !passesNear(shapes[mark.edge.from].at, shapes[mark.edge.to].at, shapes[node].at, 25))
            << id;
      }
    }
  }
}

TEST(StructureView, LongWorkCanBeCancelledAndGoesOnWhereItStopped) {
  const ViewContext context{.model = shared(shapes::chain(200)),
                            .question = {{"rows", "500"}, {"method", "pc"}},
                            .workspace = std::make_shared<Workspace>()};
  const auto first = orAbort(openView("structure", context));
  const double reached = first->progress().value_or(1);
  ASSERT_LT(reached, 1);
  first->cancel();
  EXPECT_FALSE(first->progress());
  EXPECT_NE(findControl(first->scene(0, {}), "go-on"), nullptr);
  EXPECT_GT(orAbort(openView("structure", context))->progress().value_or(1), reached);
}

TEST(StructureView, EveryStepReadsOnOddTables) {
  const std::vector<SharedTable> tables{
      tableOfStates("", {.rowCount = 1, .columns = {dataColumn({"a", {"x"}}, {0})}}),
      tableOfStates(
          "", {.rowCount = 2,
               .columns = {dataColumn({"a", {"x"}}, {0, 0}), dataColumn({"$b*{0}", {"x", "y"}}, {0, 1})}}),
      nullptr};
  for (const SharedTable& table : tables) {
    for (const char* method : {"hill-climbing", "chow-liu"}) {
      const auto walkthrough =
          structureOf(example("sprinkler"), {{"method", method}, {"rows", "1"}}, table, Language::Korean);
      for (int step = 0; step < walkthrough->stepCount(); ++step) {
        const std::string page = structurePage(*walkthrough, step);
        for (const char* fault : {"nan", "inf ", "structure.", "learn."}) EXPECT_FALSE(says(page, fault));
      }
    }
  }
}

TEST(StructureView, TellsALongRunInStretches) {
  for (const char* method : {"hill-climbing", "chow-liu"}) {
    const auto walkthrough = structureOf(shapes::chain(40), {{"method", method}, {"rows", "300"}});
    EXPECT_GE(walkthrough->stepCount(), 16 + 5);
    EXPECT_LE(walkthrough->stepCount(), 16 + 8);
  }
  EXPECT_TRUE(stretchEnds(0).empty());
  EXPECT_EQ(stretchEnds(10), (std::vector{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}));
  EXPECT_EQ(stretchEnds(48), (std::vector{1, 2, 3, 4, 5, 6, 7, 8, 13, 18, 23, 28, 33, 38, 43, 48}));
  EXPECT_EQ(plainText(scoreNumber(-1999.996)), "−2,000.00");
  EXPECT_EQ(plainText(scoreNumber(0.05)), "0.05");
}

INSTANTIATE_TEST_SUITE_P(StructureView, SumViews, testing::Values("structure"));

}  // namespace
}  // namespace bayesball
