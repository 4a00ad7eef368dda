// Marginalize with its sum written out term by term.
#include <gtest/gtest.h>

#include <string>
#include <variant>

#include "core/base/strings.h"
#include "core/model/question.h"
#include "tests/support/models.h"
#include "tests/support/read_scene.h"
#include "tests/support/shapes.h"
#include "tests/support/view_checks.h"

namespace bayesball {
namespace {

using reading::Student;

std::string lineAt(Student& student, int step) { return plainText(student.goTo(step).scene().formula); }

TEST(WrittenOutSum, FollowsTheLatenessModelAsStudentsFirstReadIt) {
  Student student(example("lateness"), "marginalize", {{"notation", "subscript"}});
  ASSERT_EQ(student.open().value()->stepCount(), 6);
  const std::string late = " × P_(X4 | X2, X3)(x4 | ";
  EXPECT_EQ(lineAt(student, 0),
            "P_X4(x4) = ∑_(x1, x2, x3) P_X1(x1) P_(X2 | X1)(x2 | x1) P_X3(x3) P_(X4 | X2, X3)(x4 | x2, x3)");
  const std::string terms = lineAt(student, 1);
  EXPECT_EQ(split(terms, '+').size(), 8U);
  EXPECT_TRUE(says(terms, "= 0.9 × 0.1 × 0.2" + late + "1, 1) + 0.9 × 0.1 × 0.8" + late + "1, 0)"));
  EXPECT_TRUE(says(terms, "+ 0.1 × 0.3 × 0.8" + late + "0, 0)"));
  EXPECT_EQ(lineAt(student, 2), "P_X4(x4) = 0.032" + late + "1, 1) + 0.128" + late + "1, 0) + 0.168" + late +
                                    "0, 1) + 0.672" + late + "0, 0)");
  EXPECT_EQ(lineAt(student, 3), "P_X4(1) = 0.032 × 0.8 + 0.128 × 0.9 + 0.168 × 0.2 + 0.672 × 0.7");
  EXPECT_EQ(lineAt(student, 4), "P_X4(1) = 0.0256 + 0.1152 + 0.0336 + 0.4704 = 0.6448");
  EXPECT_EQ(lineAt(student, 5), "P_X4(1) = 0.6448");
}

TEST(WrittenOutSum, IsOfferedInAnyNotationAndGivesWayToAnOrder) {
  Student student(example("lateness"), "marginalize");
  const int usual = student.open().value()->stepCount();
  ASSERT_TRUE(student.press("expand"));
  EXPECT_TRUE(says(lineAt(student, 2), "0.032 × P(x4 | X2 = yes, X3 = yes)"));
  for (const Params& question : {Params{{"notation", "subscript"}, {"order", "X1, X2, X3"}},
                                 Params{{"notation", "subscript"}, {"expand", "off"}}})
    EXPECT_EQ(Student(example("lateness"), "marginalize", question).open().value()->stepCount(), usual);

  Student longer(shapes::chain(8), "marginalize", {{"expand", "on"}});
  EXPECT_TRUE(says(longer.page(), "done by elimination"));
  EXPECT_FALSE(longer.press("expand"));
}

/// The value of the first side of a line of numbers, such as "= 0.2 × 0.8 + 0.1 × 0.9".
double valueOf(const Formula& right) {
  std::string text = plainText(math::row({right.children.begin() + 1, right.children.end()}));
  text = text.substr(0, std::min(text.find(" = "), text.find(" ≈ ")));
  double sum = 0;
  for (const std::string_view summand : split(text, '+')) {
    double product = 1;
    for (const std::string_view word : split(summand, ' ')) product *= parseDouble(word).value_or(1);
    sum += product;
  }
  return sum;
}

TEST(WrittenOutSum, EveryLineOfNumbersAddsUpToWhatBruteForceGives) {
  Random random(3);
  int checked = 0;
  for (int trial = 0; trial < 80; ++trial) {
    const Network network = trial % 4 == 3 ? oracle::randomField(random, 4, 0.5, 2)
                                           : oracle::randomNetwork(random, 4, 0.6, 2 + (trial % 2));
    const NodeSet targets = trial % 5 == 0 ? NodeSet() : trial % 5 == 1 ? NodeSet{2, 0} : NodeSet{0};
    const Evidence evidence = targets.empty() || trial % 3 == 0 ? Evidence{{1, 1}} : Evidence();
    const auto walkthrough = Student(network, "marginalize",
                                     {{"targets", writeNodes(network, targets)},
                                      {"evidence", writeEvidence(network, evidence)},
                                      {"prune", trial % 7 == 0 ? "off" : "on"},
                                      {"expand", "on"}})
                                 .open()
                                 .value();
    for (int step = 0; step < walkthrough->stepCount(); ++step) {
      const Scene scene = walkthrough->scene(step, {});
      const Formula right = std::get<Derivation>(scene.panels[0].blocks[0]).lines.back().right;
      const std::string side = plainText(right);
      if (side.find_first_of("(f^") != std::string::npos || !side.contains(" + ")) continue;
      // The left side names the states that the line is about.
      Evidence held = evidence;
      const std::string line = plainText(scene.formula);
      for (const NodeId node : targets) {
        const std::string named = network.name(node) + " = s";
        ASSERT_TRUE(says(line, named));
        held.push_back({node, line[line.find(named) + named.size()] - '0'});
      }
      const double expected = oracle::mass(network, {}, held)[0];
      EXPECT_NEAR(valueOf(right), expected, 2e-3 * expected) << line;
      ++checked;
    }
  }
  EXPECT_GT(checked, 60);
}

}  // namespace
}  // namespace bayesball
