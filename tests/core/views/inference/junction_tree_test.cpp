#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "tests/support/read_scene.h"
#include "tests/support/shapes.h"
#include "tests/support/view_checks.h"

namespace bayesball {
namespace {

using reading::Student;

INSTANTIATE_TEST_SUITE_P(JunctionTreeView, EngineViews, testing::Values("junction-tree"));

TEST(JunctionTreeView, StepsThroughAsia) {
  Student student(shapes::asia(), "junction-tree", {{"node", "lung"}, {"evidence", "xray=yes"}});
  const std::string pages = student.allPages();
  EXPECT_TRUE(says(pages, "That adds 2 edges"));
  EXPECT_TRUE(says(pages, "takes 1 fill edge"));
  EXPECT_TRUE(says(pages, "6 maximal cliques; the largest holds 3"));
  EXPECT_TRUE(says(student.goToEnd().page(), "yes ▇ 0.4887"));
  ASSERT_TRUE(student.press("observe-xray-none"));
  EXPECT_TRUE(says(student.page(), "yes ▇ 0.055"));
  EXPECT_EQ(Student(shapes::asia(), "junction-tree", {{"evidence", "either=no, tub=yes"}})
                .open()
                .value()
                ->problem()
                ->nodes,
            (NodeSet{5, 1}));
  EXPECT_EQ(Student(shapes::chain(41), "junction-tree").open().value()->problem()->code, ErrorCode::TooLarge);
}

TEST(JunctionTreeView, VariablesGatherIntoCliquesAndEachMessageTravelsAsTheSumOfItsProducts) {
  Student student(shapes::asia(), "junction-tree", {{"node", "lung"}, {"evidence", "xray=yes"}});
  std::set<Tag> sent;
  for (int step = 0; step < student.open().value()->stepCount(); ++step) {
    const Scene scene = student.goTo(step).scene();
    EXPECT_EQ(scene.panels.size(), 1);
    if (!scene.figure.ball) continue;
    EXPECT_TRUE(scene.figure.ball->isMessage);
    for (const Shape& clique : scene.figure.diagram->shapes) {
      for (const std::string& name : clique.from) EXPECT_TRUE(says(clique.label.text, name));
      EXPECT_GE(clique.from.size(), 2);
    }
    const std::vector<Table>& tables = std::get<Tables>(scene.panels[0].blocks[1]).tables;
    for (std::size_t input = 1; input + 1 < tables.size(); ++input)
      EXPECT_TRUE(sent.contains(tables[input].tag));
    sent.insert(tables.back().tag);

    std::multiset<Tag> rows;
    std::multiset<Tag> sources;
    for (std::size_t row = 0; row < tables[0].rowCount; ++row) rows.insert(tables[0].row(row).back().tag);
    std::vector<double> numbers;
    std::vector<double> bars;
    for (std::size_t row = 0; row < tables.back().rowCount; ++row) {
      const Cell cell = tables.back().row(row).back();
      sources.insert(cell.from.begin(), cell.from.end());
      numbers.push_back(std::stod(plainText(cell.text)));
      bars.push_back(std::accumulate(cell.bar.begin(), cell.bar.end(), 0.0));
    }
    EXPECT_EQ(sources, rows);
    for (std::size_t row = 0; row < bars.size(); ++row)
      EXPECT_NEAR(bars[row], numbers[row] / std::max(1.0, std::ranges::max(numbers)), 1e-3) << step;
  }
  EXPECT_EQ(sent.size(), 10);  // Each way along the five edges between six cliques.
}

TEST(JunctionTreeView, AClickOnTheGraphAsksAboutTheNodeButOneOnACliqueDoesNot) {
  Student student(shapes::asia(), "junction-tree", {{"node", "lung"}});
  student.click("smoke");
  student.goToEnd().click("asia");
  EXPECT_TRUE(says(student.page(), "P(smoke)"));
  EXPECT_TRUE(says(student.page(), "yes ▇ 0.5\n"));
}

}  // namespace
}  // namespace bayesball
