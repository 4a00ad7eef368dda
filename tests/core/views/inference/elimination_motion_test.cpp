// What the scenes of Marginalize say has become of what.
#include <gtest/gtest.h>

#include <numeric>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "core/base/strings.h"
#include "core/export/exports.h"
#include "tests/support/models.h"
#include "tests/support/read_scene.h"
#include "tests/support/shapes.h"
#include "tests/support/view_checks.h"

namespace bayesball {
namespace {

using reading::Student;

const std::vector<Equation>& linesOf(const Scene& scene) {
  return std::get<Derivation>(scene.panels[0].blocks[0]).lines;
}

std::vector<Table> tablesOf(const Scene& scene) {
  std::vector<Table> all;
  for (const Block& block : scene.panels[1].blocks) {
    if (const auto* tables = std::get_if<Tables>(&block))
      all.insert(all.end(), tables->tables.begin(), tables->tables.end());
  }
  return all;
}

void listTagged(const Formula& formula, std::vector<Formula>& parts) {
  if (formula.tag != 0) parts.push_back(formula);
  for (const Formula& child : formula.children) listTagged(child, parts);
}

Formula partOf(const Equation& line, std::string_view text) {
  std::vector<Formula> parts;
  listTagged(line.right, parts);
  for (const Formula& part : parts) {
    if (plainText(part) == text) return part;
  }
  ADD_FAILURE() << "no " << text << " in " << plainText(line.right);
  return {};
}

std::string linksOf(const Scene& scene) {
  std::set<std::string> links;
  for (const EdgeMark& mark : drawnEdges(scene.figure)) {
    const std::vector<Shape>& shapes = scene.figure.diagram->shapes;
    links.insert(shapes[mark.edge.from].shownName() + (mark.undirected ? "-" : ">") +
                 shapes[mark.edge.to].shownName() + " ");
  }
  return std::accumulate(links.begin(), links.end(), std::string());
}

double lengthOf(const Cell& cell) { return std::accumulate(cell.bar.begin(), cell.bar.end(), 0.0); }

TEST(EliminationMotion, TheInnerSumSplitsOffTheOuterAndTheFactorComesFromTheBrace) {
  Student student(example("lateness"), "marginalize");
  const std::vector<Equation> pushed = linesOf(student.goTo(1).scene());
  EXPECT_EQ(partOf(pushed[1], "∑_x1 ").from, partOf(pushed[0], "∑_(x1, x2, x3) ").tag);
  EXPECT_EQ(partOf(pushed[1], "P(x3)").tag, partOf(pushed[0], "P(x3)").tag);
  EXPECT_EQ(linesOf(student.goTo(2).scene())[1].tag, pushed[1].tag);
  const std::vector<Equation> next = linesOf(student.goTo(4).scene());
  EXPECT_EQ(next[1].tag, pushed[1].tag);
  EXPECT_NE(next[2].tag, pushed[1].tag);
  EXPECT_EQ(partOf(next[2], "f1(x2)").tag, partOf(next[1], "f1(x2)").tag);
}

TEST(EliminationMotion, AFactorHasOneColourInGraphFormulaAndTable) {
  Student student(example("lateness"), "marginalize");
  for (const int step : {3, 4, 5}) {
    const Scene scene = student.goTo(step).scene();
    EXPECT_EQ(scene.figure.nodes[0].tone, seriesTone(1));
    EXPECT_EQ(partOf(linesOf(scene)[1], "f1(x2)").tone, seriesTone(1));
    const Table table = tablesOf(scene).at(step == 3 ? 1 : 0);
    EXPECT_EQ(plainText(table.header.back().text), "f1(x2)");
    EXPECT_EQ(table.tone, seriesTone(1));
    EXPECT_EQ(table.header.back().text.spans[0].formula.tone, seriesTone(1));
  }
}

TEST(EliminationMotion, RowsPairUpAndThenStack) {
  Student student(example("lateness"), "marginalize");
  const std::vector<Table> product = tablesOf(student.goTo(2).scene());
  const Cell awake = product[2].row(1).back();  // The alarm rings, and you do not oversleep.
  EXPECT_EQ(plainText(awake.text), "0.81");
  EXPECT_EQ(awake.from, (std::vector{product[0].row(1).back().tag, product[1].row(2).back().tag}));
  EXPECT_EQ(awake.bar.size(), 1U);

  const std::vector<Table> sum = tablesOf(student.goTo(3).scene());
  EXPECT_EQ(sum[0].tag, product[2].tag);
  const Cell overslept = sum[1].row(1).back();
  EXPECT_EQ(overslept.from, (std::vector{sum[0].row(2).back().tag, sum[0].row(3).back().tag}));
  ASSERT_EQ(overslept.bar.size(), 2U);
  EXPECT_NEAR(overslept.bar[0], 0.07, 1e-6);
  EXPECT_NEAR(overslept.bar[1], 0.09, 1e-6);

  Student many(shapes::chain(7), "marginalize", {{"order", "(x0, x1, x2, x3, x4, x5)"}});
  const Cell total = tablesOf(many.goTo(2).scene()).back().row(0).back();
  EXPECT_EQ(total.bar.size(), 1U);
  EXPECT_TRUE(total.from.empty());
}

TEST(EliminationMotion, EvidenceStrikesRowsOutAndNormalisingStretchesTheBars) {
  Student student(example("lateness"), "marginalize", {{"targets", "X2"}, {"evidence", "X4=yes"}});
  const Scene restriction = student.goTo(1).scene();
  EXPECT_EQ(partOf(linesOf(restriction)[1], "P(X4 = yes | x2, x3)").from,
            partOf(linesOf(restriction)[0], "P(x4 | x2, x3)").tag);
  const std::vector<Table> tables = tablesOf(restriction);
  for (std::size_t row = 0; row < 8; ++row) {
    const std::vector<Cell> cells = tables[0].row(row);
    EXPECT_EQ(cells.back().struck, plainText(cells[2].text) == "no");
    if (!cells.back().struck) {
      EXPECT_EQ(tables[1].row(row / 2).back().from, std::vector{cells.back().tag});
    }
  }

  const int last = student.open().value()->stepCount() - 1;
  const std::vector<Table> division = tablesOf(student.goTo(last - 1).scene());
  const Cell before = division[0].row(1).back();
  const Cell after = division[2].row(1).back();
  EXPECT_EQ(after.from, std::vector{before.tag});
  EXPECT_NEAR(lengthOf(before), 0.1408, 1e-6);
  EXPECT_NEAR(lengthOf(after), 88.0 / 403, 1e-6);
  EXPECT_EQ(std::get<BarChart>(student.goTo(last).scene().panels[1].blocks[0]).bars[1].from, after.tag);
}

TEST(EliminationMotion, ANodeFoldsIntoTheFactorThatItLeaves) {
  Student student(example("lateness"), "marginalize");
  EXPECT_EQ(linksOf(student.goTo(2).scene()), "X1>X2 X2>X4 X3>X4 ");
  EXPECT_EQ(linksOf(student.goTo(3).scene()), "X2>X4 X3>X4 f1-X2 ");
  EXPECT_TRUE(says(printMarkup(toSvg(student.scene().figure, Language::English)), "X1 summed out"));
  const Scene second = student.goTo(6).scene();
  EXPECT_EQ(linksOf(second), "f2-X3 f2-X4 ");
  const Shape& shape = second.figure.diagram->shapes[1];
  EXPECT_EQ(shape.outline, Outline::Block);
  EXPECT_EQ(shape.from, (std::vector<std::string>{"X2", "f1"}));
  EXPECT_TRUE(second.figure.nodes[0].faded);
  EXPECT_FALSE(second.figure.nodes[1].faded);

  Student barren(example("lateness"), "marginalize", {{"targets", "X2"}});
  EXPECT_EQ(linksOf(barren.goTo(2).scene()), "X1>X2 ");
  Student field(model("a -- b -- c -- f1 -- a"), "marginalize", {{"targets", "c"}, {"order", "a"}});
  EXPECT_EQ(linksOf(field.goTo(3).scene()), "b-c c-f1 f_1-b f_1-f1 ");
}

TEST(EliminationMotion, TheFirstStepShowsFewTables) {
  EXPECT_EQ(tablesOf(Student(example("lateness"), "marginalize").scene()).size(), 4U);
  EXPECT_EQ(tablesOf(Student(example("asia"), "marginalize").scene()).size(), 1U);
}

/// The tags and the shapes of a scene, and those that its parts say they come from.
struct Identities {
  std::set<Tag> tags;
  std::set<std::string> shapes;
  std::vector<Tag> sources;
  std::vector<std::string> sourceShapes;

  void add(const Equation& line) {
    EXPECT_TRUE(tags.insert(line.tag).second);
    std::vector<Formula> parts;
    listTagged(line.right, parts);
    std::set<Tag> inLine;
    for (const Formula& part : parts) {
      EXPECT_TRUE(inLine.insert(part.tag).second) << plainText(line.right);
      tags.insert(part.tag);
      if (part.from != 0) sources.push_back(part.from);
    }
  }

  void add(const Table& table) {
    EXPECT_TRUE(tags.insert(table.tag).second);
    for (std::size_t row = 0; row < table.rowCount; ++row) {
      const Cell cell = table.row(row).back();
      EXPECT_TRUE(tags.insert(cell.tag).second);
      EXPECT_LE(lengthOf(cell), 1.0001);
      sources.insert(sources.end(), cell.from.begin(), cell.from.end());
    }
  }

  explicit Identities(const Scene& scene) {
    for (const Equation& line : linesOf(scene)) add(line);
    for (const Table& table : tablesOf(scene)) add(table);
    for (const Block& block : scene.panels[1].blocks) {
      const auto* chart = std::get_if<BarChart>(&block);
      for (const Bar& bar : chart == nullptr ? std::vector<Bar>() : chart->bars) {
        if (bar.from != 0) sources.push_back(bar.from);
      }
    }
    for (const Shape& shape : scene.figure.diagram->shapes) {
      EXPECT_TRUE(shapes.insert(shape.shownName()).second);
      sourceShapes.insert(sourceShapes.end(), shape.from.begin(), shape.from.end());
    }
  }
};

void expectTraceable(const Student& student) {
  const auto walkthrough = student.open().value();
  if (walkthrough->problem()) return;
  Identities before(walkthrough->scene(0, {}));
  for (int step = 0; step < walkthrough->stepCount(); ++step) {
    const Scene scene = walkthrough->scene(step, {});
    SCOPED_TRACE(plainText(scene.sentence));
    const Identities now(scene);
    for (const Tag tag : now.sources) EXPECT_TRUE(now.tags.contains(tag) || before.tags.contains(tag));
    for (const std::string& name : now.sourceShapes) EXPECT_TRUE(before.shapes.contains(name)) << name;
    EXPECT_EQ(scene.figure.diagram->model, student.session.document.model);
    for (const EdgeMark& mark : drawnEdges(scene.figure))
      EXPECT_FALSE(scene.figure.nodes[mark.edge.from].faded || scene.figure.nodes[mark.edge.to].faded);
    before = now;
  }
}

TEST(EliminationMotion, EverySourceIsInItsSceneOrTheOneBefore) {
  for (const std::string_view id : exampleIds()) {
    SCOPED_TRACE(id);
    for (const char* notation : {"standard", "subscript", "cs188"})
      expectTraceable({example(id), "marginalize", {{"notation", notation}}});
  }
  Random random(9);
  for (int trial = 0; trial < 30; ++trial) {
    SCOPED_TRACE(trial);
    const Network network =
        trial % 3 == 0 ? oracle::randomField(random, 5) : oracle::randomNetwork(random, 5);
    expectTraceable({network,
                     "marginalize",
                     {{"targets", trial % 7 == 0 ? "" : "v0"},
                      {"evidence", trial % 2 == 0 ? "v1=s1" : ""},
                      {"order", trial % 4 == 0 ? "(v2, v3)" : ""},
                      {"expand", trial % 5 < 2 ? "on" : "off"}}});
  }
  expectTraceable({shapes::chain(32), "marginalize", {{"targets", "x30"}, {"evidence", "x9=yes"}}});
}

TEST(EliminationMotion, SentencesFitTwoLinesOnTheExamples) {
  for (const std::string_view id : exampleIds()) {
    for (const char* expand : {"off", "on"}) {
      const auto walkthrough = Student(example(id), "marginalize", {{"expand", expand}}).open().value();
      for (int step = 0; step < walkthrough->stepCount(); ++step) {
        const std::string sentence = plainText(walkthrough->scene(step, {}).sentence);
        EXPECT_LT(codePointCount(sentence), 190U) << sentence;
      }
    }
  }
}

}  // namespace
}  // namespace bayesball
