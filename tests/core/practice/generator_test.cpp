#include "core/practice/generator.h"

#include <gtest/gtest.h>

#include <cmath>
#include <fstream>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/strings.h"
#include "core/practice/problem_set.h"
#include "core/scene/numbers.h"
#include "tests/support/kind_checks.h"
#include "tests/support/models.h"

namespace bayesball {
namespace {

/// As tests/api does it: kind, level, seed, edges, question and key.
std::string pinOf(const Exercise& exercise) {
  const Network& network = *exercise.network;
  const Question& question = exercise.question;
  const auto names = [&](const NodeSet& nodes) { return join(namesOf(network, nodes), ""); };
  const auto pairs = [&](const std::vector<Edge>& edges) {
    std::vector<std::string> pieces;
    for (const Edge edge : edges) pieces.push_back(names({edge.from, edge.to}));
    return join(pieces, ",");
  };
  std::vector<std::string> cells;
  for (const double value : question.joint) cells.push_back(std::to_string(std::lround(1000 * value)));
  const auto findings = [&](const Evidence& evidence) {
    std::string text;
    for (const Finding& finding : evidence)
      text += network.name(finding.variable) + std::to_string(finding.state);
    return text;
  };
  std::vector<std::string> counts;
  for (const CountedRow& row : question.counts)
    counts.push_back(std::to_string(row.count) + findings(row.states));
  const std::map<std::string_view, std::string> members{
      {"counts", join(counts, ",")},
      {"prior", decimalText(question.prior)},
      {"stage", question.stage},
      {"x", names(question.x)},
      {"y", names(question.y)},
      {"exposure", names(question.x)},
      {"outcome", names(question.y)},
      {"do", findings(question.settings)},
      {"given", names(question.given)},
      {"targets", names(question.targets)},
      {"hidden", names(question.hidden)},
      {"eliminate", names(question.eliminate)},
      {"node", question.node == kNoNode ? "" : names({question.node})},
      {"event", findings(question.event)},
      {"evidence", findings(question.evidence)},
      {"edges", pairs(question.edges)},
      {"joint", join(cells, ",")}};
  const Recipe& recipe = exercise.recipe;
  std::string line = recipe.kind + " " + std::to_string(recipe.level) + " " + std::to_string(recipe.seed) +
                     " " + pairs(network.dag.edges());
  for (const std::string_view key : exercise.questionKeys)
    line += " " + std::string(key) + "=" + members.at(key);
  // The number stands for the tables and the numbers of states.
  const std::string number = keyOf(exercise).number;
  return number.empty() ? line : line + " number=" + std::to_string(std::lround(std::stod(number) * 1e4));
}

// If this fails, links and worksheets that are in use would change. Add a generator version instead.
TEST(Generator, EachVersionGivesTheProblemsThatItAlwaysGave) {
  for (int generator = 1; generator <= kGeneratorVersion; ++generator) {
    std::ifstream fixture("tests/fixtures/exercises-" + std::to_string(generator) + ".txt");
    std::set<std::string> kinds;
    for (std::string line; std::getline(fixture, line);) {
      if (line.starts_with('#')) continue;
      const std::vector<std::string_view> fields = split(line, ' ');
      EXPECT_EQ(pinOf(exerciseOf(fields[0], parseInt(fields[1]).value(), seedOf(fields[2]), generator)),
                line);
      kinds.emplace(fields[0]);
    }
    EXPECT_EQ(kinds.size(), generator < 3 ? 17U : allKinds().size());
  }
}

TEST(Generator, SetsOfVersionTwoKeepTheirProblems) {
  std::ifstream fixture("tests/fixtures/sets-2.txt");
  int sets = 0;
  for (std::string line; std::getline(fixture, line);) {
    if (line.starts_with('#')) continue;
    const std::vector<std::string_view> fields = split(line, '|');
    Params keys{{"generator", "2"}, {"network", fields[0].empty() ? "" : "own"}};
    for (int field = 1; const char* key : {"kinds", "level", "count", "seed"}) keys[key] = fields[field++];
    const ProblemSet set =
        orAbort(readProblemSet(keys, fields[0].empty() ? nullptr : shared(example(fields[0]))));
    std::vector<std::string> recipes;
    for (int place = 0; place < 2 * set.count; ++place) {
      const Recipe recipe = recipeAt(set, place % set.count, place / set.count);
      recipes.push_back(recipe.kind + " " + std::to_string(recipe.level) + " " + std::to_string(recipe.seed));
    }
    EXPECT_EQ(join(recipes, ","), fields[5]);
    ++sets;
  }
  EXPECT_EQ(sets, 4);
}

TEST(Generator, SetsOfVersionOneKeepTheirProblems) {
  const ProblemSet set =
      orAbort(readProblemSet({{"count", "3"}, {"seed", "week 3"}, {"generator", "1"}}, nullptr));
  std::string recipes;
  for (const Recipe& recipe : {recipeAt(set, 0), recipeAt(set, 1), recipeAt(set, 2), recipeAt(set, 2, 1)})
    recipes += recipe.kind + " " + std::to_string(recipe.level) + " " + std::to_string(recipe.seed) + "; ";
  EXPECT_EQ(recipes,
            "separation 1 4121326564; smallest-separator 2 3516567073; elimination 3 3400210095; "
            "elimination 3 2370818507; ");
  const auto asia = shared(example("asia"));
  EXPECT_EQ(
      pinOf(exerciseOf("separation", 2, 1, 1, asia)),
      "separation 2 1 asiatub,smokelung,smokebronc,lungeither,tubeither,eitherxray,broncdysp,eitherdysp "
      "x=either y=bronc given=lung");
  EXPECT_EQ(pinOf(exerciseOf("posterior", 2, 1, 1, asia)),
            "posterior 2 1 asiatub event=asia0 evidence=tub0 number=481");
  EXPECT_EQ(seedOf("a"), 0xE40C292CU);  // FNV-1a's published value.
  EXPECT_EQ(seedOf(" 4294967295 "), 4294967295U);
}

TEST(Generator, RefusesWhatItCannotPose) {
  const auto keyOfError = [](const Recipe& recipe) { return makeExercise(recipe).error().message.key; };
  EXPECT_EQ(keyOfError({"separations"}), "practice.unknown-kind");
  EXPECT_EQ(keyOfError({"blanket", 4}), "practice.bad-level");
  EXPECT_EQ(keyOfError({"blanket", 1, 1, 0}), "practice.bad-generator");
  EXPECT_EQ(keyOfError({"blanket", 1, 1, kGeneratorVersion + 1}), "practice.bad-generator");
  EXPECT_EQ(keyOfError({"blanket", 1, 1, 1, shared(model("a -- b"))}), "practice.needs-dag");
  EXPECT_EQ(keyOfError({"blanket", 1, 1, 1, shared({})}), "practice.cannot-pose");
  EXPECT_EQ(keyOfError({"order", 1, 1, 1, shared(model("a -> b"))}), "practice.cannot-pose");
  EXPECT_EQ(keyOfError({"counterfactual", 1, 1, 3, shared(example("asia"))}), "worlds.not-a-function");
  EXPECT_EQ(exerciseOf("adjustment", 1, 1, 3, shared(example("napkin"))).network->size(), 6);
  EXPECT_EQ(exerciseOf(" Blanket ", 1, 1, 2).recipe.kind, "blanket");
}

}  // namespace
}  // namespace bayesball
