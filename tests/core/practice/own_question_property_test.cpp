// Random questions, sound or not, on random models, against second opinions by brute force.

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/strings.h"
#include "core/model/question.h"
#include "tests/core/practice/causes/second_opinions.h"
#include "tests/support/brute_force.h"
#include "tests/support/own_questions.h"
#include "tests/support/small_graphs.h"

namespace bayesball {
namespace {

using oracle::membersOf;
using oracle::setOfNodes;

bool separated(const Dag& dag, const NodeSet& x, const NodeSet& y, unsigned given) {
  return oracle::separatedByPruning(dag, {x, y, membersOf(given)});
}

/// Deals out the nodes of a random model, and now and then one twice.
struct Dealer {
  explicit Dealer(unsigned seed) : random(seed) {
    network = oracle::randomNetwork(random, 2 + random.below(5), 0.15 + (0.2 * random.below(4)), 3, 0.25);
    deck = oracle::firstNodes(network.size());
    random.shuffle(deck);
  }

  NodeSet deal(int least, int most) {
    NodeSet nodes;
    for (int count = least + random.below(most - least + 1); count > 0 && dealt < deck.size(); --count)
      nodes.push_back(deck[dealt++]);
    sound = sound && std::ssize(nodes) >= least;
    if (dealt > nodes.size() && mayRepeat && random.below(15) == 0) {
      nodes.push_back(deck[0]);
      sound = false;
    }
    return nodes;
  }

  void nodes(const char* key, int least, int most) { keys[key] = writeNodes(network, deal(least, most)); }

  void findings(const char* key, int least, int most) {
    Evidence found;
    for (const NodeId node : deal(least, most))
      found.push_back({node, random.below(network.stateCount(node))});
    keys[key] = writeEvidence(network, found);
  }

  /// Each row of a table with parents becomes sure of one state.
  void makeFunctional() {
    for (NodeId node = 0; node < network.size(); ++node) {
      if (network.dag.parents(node).empty()) continue;
      std::vector<double> values(network.tables[node]->values.size());
      for (std::size_t row = 0; row < values.size(); row += network.stateCount(node))
        values[row + random.below(network.stateCount(node))] = 1;
      setTable(network, node, std::move(values));
    }
  }

  void ask(std::string_view kind) {
    if (kind == "counterfactual") makeFunctional();
    if (kind == "sample-weight" || kind == "gibbs") {  // Every variable has a state.
      const int size = network.size();
      const int drawn = kind == "gibbs" ? 1 : 1 + random.below(size - 1);
      findings("event", drawn, drawn);
      return findings("evidence", size - drawn, size - drawn);
    }
    for (const std::string_view key : split(findKind(kind)->questionKeys, ' ')) {
      const std::string name(key);
      if (key == "x" || key == "y" || key == "targets" || key == "exposure" || key == "outcome")
        nodes(name.c_str(), 1, kind == "ball" ? 1 : 2);
      if (key == "given" || key == "hidden") nodes(name.c_str(), 0, 2);
      if (key == "node") nodes("node", 1, 1);
      if (key == "do") findings("do", 1, 2);
      if (key == "evidence" && kind == "counterfactual") {
        dealt = 0;
        mayRepeat = false;
      }
      if (key == "evidence") findings("evidence", 0, 2);
      if (key == "event") kind == "elimination" ? findings("event", 0, 12) : findings("event", 1, 2);
    }
    // What is left over may be hidden.
    for (; dealt < deck.size() && mayRepeat && findKind(kind)->invent != nullptr; ++dealt) {
      if (network.dag.parents(deck[dealt]).empty()) network.variables[deck[dealt]].type = kLatent;
    }
    if (kind != "equivalence" && kind != "filter") return;
    std::vector<Edge> edges =
        random.below(3) == 0 ? oracle::randomDag(random, network.size(), 0.5).edges() : network.dag.edges();
    if (!edges.empty()) std::swap(edges.back().from, edges.back().to);
    sound = findCycle(Dag(network.size(), edges)).empty();
    keys["edges"] = "";
    for (const Edge edge : edges)
      keys["edges"] += network.name(edge.from) + " -> " + network.name(edge.to) + ", ";
  }

  Random random;
  Network network;
  NodeSet deck;
  std::size_t dealt = 0;
  Params keys;
  bool sound = true;
  bool mayRepeat = true;
};

void expectSeparator(const Problem& problem) {
  const Question& question = problem.question;
  const std::string& kind = problem.exercise.recipe.kind;
  const unsigned allowed =
      problem.graph.all() & ~setOfNodes(question.x) & ~setOfNodes(question.y) & ~setOfNodes(question.hidden);
  std::vector<unsigned> sets;
  for (unsigned set = 0; set <= allowed; ++set) {
    if ((set & ~allowed) == 0 && separated(problem.network.dag, question.x, question.y, set))
      sets.push_back(set);
  }
  EXPECT_EQ(verdictOn(problem, {.none = true}) == "right", sets.empty());
  for (unsigned set = 0; set <= allowed; ++set) {
    if ((set & ~allowed) != 0) continue;
    const bool bettered = std::ranges::any_of(sets, [&](unsigned other) {
      return std::popcount(other) < std::popcount(set) &&
             (kind == "smallest-separator" || (other & ~set) == 0);
    });
    EXPECT_EQ(verdictOn(problem, {.nodes = membersOf(set)}) == "right",
              std::ranges::count(sets, set) == 1 && (kind == "separator" || !bettered));
  }
}

/// By keeping the list of scopes, as one would on paper.
double largestFactor(const Network& network, const Question& question, const NodeSet& order) {
  std::vector<unsigned> scopes;
  for (NodeId node = 0; node < network.size(); ++node) scopes.push_back(setOfNodes(familyOf(network, node)));
  double most = 0;
  for (const NodeId node : order) {
    unsigned merged = 0;
    for (unsigned& scope : scopes) merged |= oracle::holds(scope, node) ? std::exchange(scope, 0) : 0;
    for (const Finding finding : question.evidence) merged &= ~(1U << finding.variable);
    scopes.push_back(merged & ~(1U << node));
    most = std::max(most, cellCount(sizesOf(network, membersOf(scopes.back()))));
  }
  return most;
}

void expectOrder(const Problem& problem, const Answer& key) {
  NodeSet order = problem.question.eliminate;
  std::ranges::sort(order);
  const double best = largestFactor(problem.network, problem.question, key.nodes);
  do {
    const double largest = largestFactor(problem.network, problem.question, order);
    EXPECT_GE(largest, best);
    EXPECT_EQ(problem.accepts({.nodes = order}, kNoMistake), largest == best);
  } while (std::ranges::next_permutation(order).found);
}

void expectTable(const Problem& problem, const Answer& key) {
  const Question& question = problem.question;
  NodeSet scope = question.given;
  scope.insert(scope.end(), question.targets.begin(), question.targets.end());
  const std::vector<double> mass = oracle::mass(problem.network, scope, question.evidence);
  const std::vector<double> totals = oracle::mass(problem.network, question.given, question.evidence);
  std::vector<double> expected;
  for (std::size_t cell = 0; cell < mass.size(); ++cell) {
    const double total = totals[cell / (mass.size() / totals.size())];
    if (total > 0) expected.push_back(mass[cell] / total);
  }
  ASSERT_EQ(key.cells.size(), expected.size());
  for (std::size_t i = 0; i < expected.size(); ++i)
    EXPECT_NEAR(std::stod(key.cells[i]), expected[i], expected[i] / 1000);
}

/// Whether the joint is the product of its own conditionals on the graph.
bool factorizes(const Network& model, const Dag& dag) {
  std::vector<int> states(model.size());
  std::vector<NodeSet> families;
  std::vector<std::vector<double>> above;
  std::vector<std::vector<double>> below;
  for (NodeId node = 0; node < model.size(); ++node) {
    families.push_back(toggled(dag.parents(node), node));
    above.push_back(oracle::mass(model, families.back()));
    below.push_back(oracle::mass(model, dag.parents(node)));
  }
  do {
    double product = 1;
    for (NodeId node = 0; node < model.size(); ++node) {
      const double top = above[node][oracle::indexOf(model, families[node], states)];
      product *= top == 0 ? 0 : top / below[node][oracle::indexOf(model, dag.parents(node), states)];
    }
    if (std::abs(product - oracle::weight(model, states)) > 1e-11) return false;
  } while (oracle::advance(model, states));
  return true;
}

bool implyTheSame(const Dag& first, const Dag& second) {
  for (NodeId a = 0; a < first.size(); ++a) {
    for (NodeId b = 0; b < a; ++b) {
      for (unsigned given = 0; given < 1U << first.size(); ++given) {
        if (!oracle::holds(given, a) && !oracle::holds(given, b) &&
            separated(first, {a}, {b}, given) != separated(second, {a}, {b}, given))
          return false;
      }
    }
  }
  return true;
}

void expectRightKey(const Problem& problem, const Network& model) {
  const std::string& kind = problem.exercise.recipe.kind;
  const Question& question = problem.question;
  const Answer key = problem.answerBy(kNoMistake);
  const unsigned given = setOfNodes(question.given);
  if (kind == "separation" || kind == "ball") {
    EXPECT_EQ(key.yes.value_or(false), separated(model.dag, question.x, question.y, given));
  }
  for (NodeId node = 0; node < model.size(); ++node) {
    if (kind == "reach" && !contains(question.x, node) && !contains(question.given, node)) {
      EXPECT_NE(contains(key.nodes, node), separated(model.dag, question.x, {node}, given));
    }
    if (kind == "blanket" && node != question.node) {
      const unsigned rest = problem.graph.all() & ~setOfNodes({node, question.node});
      EXPECT_NE(contains(key.nodes, node), separated(model.dag, {question.node}, {node}, rest));
    }
  }
  if (kind == "local-markov") {
    EXPECT_TRUE(separated(model.dag, {question.node}, key.nodes, setOfNodes(key.factors)));
  }
  if (kind == "sample-weight") {
    std::vector<int> states(model.size());
    for (const auto [node, state] : question.event) states[node] = state;
    for (const auto [node, state] : question.evidence) states[node] = state;
    double weight = 1;
    for (const auto [node, state] : question.evidence)
      weight *= model.tables[node]->values[oracle::indexOf(model, familyOf(model, node), states)];
    EXPECT_NEAR(std::stod(key.number), weight, weight / 1000);
  }
  if (kind == "marginal" || kind == "posterior" || kind == "gibbs") {
    Evidence both = question.event;
    both.insert(both.end(), question.evidence.begin(), question.evidence.end());
    const double truth = oracle::mass(model, {}, both)[0] / oracle::mass(model, {}, question.evidence)[0];
    EXPECT_NEAR(std::stod(key.number), truth, truth / 1000);
  }
  if (kind == "most-probable") {
    Evidence both = question.evidence;
    for (const Finding finding : problem.chosenStates(key)) both.push_back(finding);
    EXPECT_NEAR(oracle::mass(model, {}, both)[0],
                std::ranges::max(oracle::mass(model, question.targets, question.evidence)), 1e-12);
  }
  if (kind == "equivalence") {
    EXPECT_EQ(key.yes, implyTheSame(model.dag, Dag(model.size(), question.edges)));
  }
  if (kind == "filter") {
    EXPECT_EQ(key.yes, factorizes(model, Dag(model.size(), question.edges)));
  }
  if (kind.starts_with("adjustment")) {
    EXPECT_TRUE(oracle::isAdjustmentAnswer(problem.exercise, key));
  }
  if (kind == "identifiable") {
    EXPECT_NE(key.yes, oracle::hasHedge(model, question));
  }
  if (kind == "causal-effect" || kind == "counterfactual") {
    const double truth =
        (kind == "counterfactual" ? oracle::counterfactualOf : oracle::effectOf)(model, question);
    EXPECT_NEAR(std::stod(key.number), truth, truth / 1000);
  }
  if (kind.ends_with("separator")) expectSeparator(problem);
  if (kind == "order") expectOrder(problem, key);
  if (kind == "table") expectTable(problem, key);
}

class AnyQuestion : public testing::TestWithParam<const char*> {};

TEST_P(AnyQuestion, IsAnsweredRightlyOrRefusedForCause) {
  const std::string_view kind = GetParam();
  const std::map<std::string_view, std::string_view> causes{{"ball", "own.no-walk"},
                                                            {"reach", "own.nothing-to-choose"},
                                                            {"local-markov", "own.no-statement"},
                                                            {"table", "own.many-cells"},
                                                            {"sample-weight", "own.sample-impossible"},
                                                            {"order", "own.nothing-to-eliminate"},
                                                            {"elimination", "own.cell-needs-state"},
                                                            {"filter", "own.large-joint own.joint-rounded"}};
  int posed = 0;
  for (unsigned seed = 0; seed < (findKind(kind)->questionKeys.empty() ? 20U : 80U); ++seed) {
    Dealer dealer(seed);
    dealer.ask(kind);
    SCOPED_TRACE("seed " + std::to_string(seed));
    const Result<Exercise> exercise = makeExercise(ownRecipe(kind, dealer.network, dealer.keys));
    if (!dealer.sound) {
      EXPECT_FALSE(exercise);
      continue;
    }
    const Evidence evidence = orAbort(readEvidence(dealer.network, param(dealer.keys, "evidence")));
    const Evidence settings = orAbort(readEvidence(dealer.network, param(dealer.keys, "do")));
    if (std::isnan(oracle::afterDoing(dealer.network, {}, kind == "counterfactual" ? Evidence() : settings,
                                      evidence)[0])) {
      EXPECT_TRUE(!exercise && (exercise.error().code == ErrorCode::ImpossibleEvidence || kind == "table"));
    } else if (!exercise) {
      EXPECT_TRUE(causes.contains(kind) && causes.at(kind).contains(exercise.error().message.key))
          << describe(exercise.error(), Language::English);
    } else {
      const auto problem = openProblem(*exercise, static_cast<Language>(++posed % 2));
      expectRightKey(*problem, dealer.network);
      allWordsOf(*problem);
      if (posed % 5 != 0 || problem->workedExample().view.empty()) continue;
      EXPECT_GT(stepsOfShowMe(*problem), 1);
    }
  }
  EXPECT_GE(posed, 20);
}

INSTANTIATE_TEST_SUITE_P(OwnQuestion, AnyQuestion,
                         testing::Values("separation", "reach", "ball", "separator", "minimal-separator",
                                         "smallest-separator", "blanket", "non-descendants", "local-markov",
                                         "factorization", "graph", "parameters", "elimination", "order",
                                         "marginal", "posterior", "most-probable", "equivalence", "filter",
                                         "table", "adjustment", "adjustment-set", "identifiable",
                                         "causal-effect", "sample-weight", "gibbs", "counterfactual"));

}  // namespace
}  // namespace bayesball
