#include "tests/support/kind_checks.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/random.h"
#include "core/base/strings.h"
#include "core/lessons/lesson.h"
#include "core/model/question.h"
#include "core/practice/generator.h"
#include "core/practice/problem_set.h"
#include "core/practice/progress.h"
#include "core/practice/worked_trace.h"
#include "tests/support/brute_force.h"
#include "tests/support/models.h"
#include "tests/support/pupil.h"
#include "tests/support/read_scene.h"
#include "tests/support/small_graphs.h"

namespace bayesball {
namespace {

Answer disturbed(const TestedKind& kind, const Exercise& exercise, Answer answer) {
  Random random(exercise.recipe.seed);
  const int size = exercise.network->size();
  const NodeId node = random.below(size);
  const NodeId other = (node + 1 + random.below(size - 1)) % size;
  kind.disturb(answer, {node, other, &random});
  return answer;
}

void assertWellPosed(const Exercise& exercise) {
  const Network& network = *exercise.network;
  const Question& question = exercise.question;
  ASSERT_TRUE(findCycle(network.dag).empty());
  NodeSet roles;
  for (const NodeSet* nodes :
       {&question.x, &question.y, &question.given, &question.hidden, &question.eliminate})
    roles.insert(roles.end(), nodes->begin(), nodes->end());
  if (question.node != kNoNode) roles.push_back(question.node);
  for (const Evidence* findings : {&question.event, &question.evidence, &question.settings}) {
    for (const Finding& finding : *findings) {
      if (findings != &question.evidence || !findKind(exercise.recipe.kind)->twoWorlds)
        roles.push_back(finding.variable);
      ASSERT_LT(finding.state, network.stateCount(finding.variable));
    }
  }
  ASSERT_EQ(std::popcount(oracle::setOfNodes(roles)), std::ssize(roles)) << "a node has two roles";
  ASSERT_LT(oracle::setOfNodes(roles), 1U << network.size());
  for (const Variable& variable : network.variables) ASSERT_TRUE(variable.position);
  if (!question.edges.empty()) {
    ASSERT_TRUE(findCycle(Dag(network.size(), question.edges)).empty());
  }
  if (!question.joint.empty()) {
    ASSERT_NEAR(std::accumulate(question.joint.begin(), question.joint.end(), 0.0), 1, 1e-12);
    ASSERT_GT(std::ranges::min(question.joint), 0);
  }
  if (question.evidence.empty() || findKind(exercise.recipe.kind)->content != Content::Tables) return;
  ASSERT_GT(oracle::mass(network, {}, question.evidence)[0], 0);
}

Network ownNetwork(const TestedKind& kind, Network usual) {
  if (!kind.ownExample.empty()) return example(kind.ownExample);
  return findKind(kind.id)->twoWorlds ? example("firing-squad") : std::move(usual);
}

struct Tally {
  int yes = 0;
  int none = 0;
  int rejected = 0;
  std::map<Mistake, int> diagnosed;
};

/// Words cost far more than verdicts, so only `inWords` asks for them.
void examine(const TestedKind& kind, const Exercise& exercise, Tally& tally,
             std::optional<Language> inWords) {
  ASSERT_NO_FATAL_FAILURE(assertWellPosed(exercise));
  const auto problem = openProblem(exercise, inWords.value_or(Language::English));
  const Answer key = problem->answerBy(kNoMistake);
  ASSERT_TRUE(kind.isRight(exercise, key));
  ASSERT_TRUE(problem->accepts(key, kNoMistake));
  tally.yes += key.yes == true ? 1 : 0;
  tally.none += key.none ? 1 : 0;

  std::vector<Answer> tried{key, disturbed(kind, exercise, key)};
  const bool stillRight = exercise.form != AnswerForm::YesNo && kind.isRight(exercise, tried[1]);
  ASSERT_EQ(problem->accepts(tried[1], kNoMistake), stillRight);
  tally.rejected += stillRight ? 0 : 1;
  for (const Mistake rule : problem->rules()) {
    const Answer slip = problem->answerBy(rule);
    if (problem->accepts(slip, kNoMistake)) continue;
    ASSERT_FALSE(kind.isRight(exercise, slip)) << rule.id;
    ASSERT_EQ(std::ranges::count(problem->diagnose(slip), rule), 1) << rule.id;
    ++tally.diagnosed[rule];
    if (!inWords) continue;
    ASSERT_EQ(std::ranges::count(problem->grade(slip)->mistakes, rule.id), 1);
  }
  if (!inWords) return;
  std::string words = plainText(problem->asPosed().prompt);
  for (const Text& hint : problem->hints()) words += plainText(hint);
  for (const Answer& answer : tried) words += plainText(problem->grade(answer).value().feedback);
  for (const char* gap : {"{0", "{1", "{2", "nan", "inf", "(으)", "(가)", "(는)", "(를)", "(와)", "범위"})
    ASSERT_FALSE(words.contains(gap)) << words;
}

/// The networks here have names of one letter, which a factor writes in lower case.
NodeSet nodesIn(std::string_view text, const Network& network) {
  NodeSet nodes;
  for (const char letter : lowered(text)) {
    for (NodeId node = 0; node < network.size(); ++node) {
      if (lowered(network.name(node)) == std::string(1, letter)) nodes.push_back(node);
    }
  }
  return nodes;
}

std::vector<NodeSet> groupsIn(std::string_view text, char separator, const Network& network) {
  std::vector<NodeSet> groups;
  for (const std::string_view piece : split(text, separator)) groups.push_back(nodesIn(piece, network));
  std::erase(groups, NodeSet());
  return groups;
}

/// What a student copies from the sentence "Answer: …."
Answer copiedFrom(const std::string& sentence, const Exercise& exercise) {
  const Network& network = *exercise.network;
  std::string text = sentence.substr(sentence.find(": ") + 2);
  text.pop_back();
  Answer answer;
  if (exercise.form == AnswerForm::YesNo) {
    if (text == "yes" || text == "예") answer.yes = true;
    if (text == "no" || text == "아니요") answer.yes = false;
  } else if (text == "No such set exists" || text == "그런 집합은 없음") {
    answer.none = true;
  } else if (exercise.form == AnswerForm::Factors || exercise.form == AnswerForm::Edges) {
    answer.groups = groupsIn(text, exercise.form == AnswerForm::Edges ? ',' : ')', network);
  } else if (exercise.form == AnswerForm::Elimination) {
    const std::vector<std::string_view> parts = split(text, ';');
    for (const NodeSet& table : groupsIn(parts[0], ')', network)) answer.factors.push_back(table[0]);
    answer.nodes = nodesIn(parts[1], network);
  } else if (exercise.form == AnswerForm::Statement) {
    const std::vector<std::string_view> sides = split(std::string_view(text).substr(text.find("⫫")), '|');
    answer.nodes = nodesIn(sides[0], network);
    if (sides.size() > 1) answer.factors = nodesIn(sides[1], network);
  } else if (exercise.form == AnswerForm::Choice) {
    for (const Language language : {Language::English, Language::Korean}) {
      for (const auto& [number, label] : openProblem(exercise, language)->options()) {
        if (plainText(label) == text) answer.choice = number;
      }
    }
  } else if (exercise.form == AnswerForm::States) {
    for (const Finding finding : orAbort(readEvidence(network, text)))
      answer.cells.push_back(std::to_string(finding.state));
  } else if (exercise.form != AnswerForm::Number) {
    answer.nodes = nodesIn(text, network);
  }
  if (exercise.form == AnswerForm::Number || exercise.form == AnswerForm::Elimination)
    answer.number = text.substr(text.rfind(' ') + 1);
  return answer;
}

/// Show me must end on something that a student can copy into the answer and be graded right.
void expectToEndOnTheAnswer(const TestedKind& kind, const Recipe& recipe, Language language) {
  const Exercise exercise = orAbort(makeExercise(recipe));
  const auto trace = orAbort(openTrace(*openProblem(exercise, language)));
  const int last = trace->stepCount() - 1;
  ASSERT_GE(last, 2);
  const std::string sentence = plainText(trace->scene(last, {}).sentence);
  SCOPED_TRACE(recipe.kind + " " + std::to_string(recipe.seed) + ": " + sentence);
  const Answer copied = copiedFrom(sentence, exercise);
  EXPECT_TRUE(orAbort(grade(exercise, copied, language)).correct);
  EXPECT_TRUE(kind.isRight(exercise, copied));

  // The view neither announces another answer before that, nor lights another cell.
  const Scene before = trace->scene(last - 1, {});
  if (language == Language::English) {
    EXPECT_FALSE(plainText(before.sentence).contains("the answer"));
  }
  if (!kind.choosesCell || exercise.question.event.empty() || !exercise.question.settings.empty()) return;
  EXPECT_TRUE(reading::read(before).text.contains("{" + copied.number + "}")) << reading::read(before).text;
}

}  // namespace

void flipVerdict(Answer& answer, const Dice& /*dice*/) { answer.yes = !*answer.yes; }

void toggleNode(Answer& answer, const Dice& dice) { answer.nodes = toggled(answer.nodes, dice.node); }

void nudgeProbability(Answer& answer, const Dice& /*dice*/) {
  const double value = std::stod(answer.number);
  answer.number = std::to_string(value + (value > 0.5 ? -0.002 : 0.002));
}

bool isNear(const std::string& typed, double value) {
  return std::abs(std::stod(typed) - value) < 0.001 + 1e-9;
}

Exercise exerciseOf(std::string_view kind, int level, std::uint32_t seed, int generator,
                    std::shared_ptr<const Network> own) {
  return orAbort(makeExercise({std::string(kind), level, seed, generator, std::move(own)}));
}

Posed::Posed(std::string_view kind, Network network, const Params& keys) {
  exercise.recipe.kind = kind;
  exercise.form = findKind(kind)->form;
  exercise.network = std::make_shared<const Network>(std::move(network));
  Question& question = exercise.question;
  question.x = nodes(param(keys, "x"));
  question.y = nodes(param(keys, "y"));
  question.given = nodes(param(keys, "given"));
  question.hidden = nodes(param(keys, "hidden"));
  question.eliminate = nodes(param(keys, "eliminate"));
  if (keys.contains("node")) question.node = nodes(param(keys, "node"))[0];
  question.event = orAbort(readEvidence(*exercise.network, param(keys, "event")));
  question.evidence = orAbort(readEvidence(*exercise.network, param(keys, "evidence")));
  for (const NodeSet& ends : groups(param(keys, "edges"))) question.edges.push_back({ends[0], ends[1]});
}

NodeSet Posed::nodes(std::string_view names) const {
  NodeSet found;
  for (const std::string_view name : split(names, ' ')) {
    if (!name.empty()) found.push_back(findVariable(*exercise.network, name).value());
  }
  return found;
}

std::vector<NodeSet> Posed::groups(std::string_view text) const {
  std::vector<NodeSet> found;
  for (const std::string_view group : split(text, ',')) {
    if (!group.empty()) found.push_back(nodes(group));
  }
  return found;
}

Result<Grade> Posed::graded(std::string_view text) const {
  Answer answer;
  if (exercise.form == AnswerForm::YesNo) {
    answer.yes = text == "yes";
  } else if (exercise.form == AnswerForm::Number) {
    answer.number = text;
  } else if (exercise.form == AnswerForm::Factors || exercise.form == AnswerForm::Edges) {
    answer.groups = groups(text);
  } else if (exercise.form == AnswerForm::Elimination) {
    const std::vector<std::string_view> parts = split(text, ';');
    answer = {{}, false, nodes(parts[1]), nodes(parts[0]), {}, std::string(trim(parts[2]))};
  } else if (exercise.form == AnswerForm::Statement) {
    const std::vector<std::string_view> sides = split(text, '|');
    answer = {.nodes = nodes(sides[0]), .factors = nodes(sides[1])};
  } else if (text == "none") {
    answer.none = true;
  } else {
    answer.nodes = nodes(text);
  }
  return grade(exercise, answer, Language::English);
}

std::string Posed::operator()(std::string_view text) const {
  const Result<Grade> result = graded(text);
  if (!result) return result.error().message.key;
  if (result->correct) return "right";
  return result->mistakes.empty() ? "wrong" : std::string(result->mistakes[0]);
}

std::string Posed::feedback(std::string_view text) const { return plainText(graded(text)->feedback); }

// Every test program is linked with this suite, and most have no kind to run it on.
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(EachKind);

TEST_P(EachKind, ManySeedsAgreeWithTheOracle) {
  const TestedKind& kind = GetParam();
  Tally tally;
  const auto seeds = static_cast<std::uint32_t>(kind.seeds);
  const double spread = std::sqrt(kind.seeds / 1000.0);
  for (std::uint32_t seed = 0; seed < seeds; ++seed) {
    const auto language = seed % 50 == 0 ? std::optional(static_cast<Language>(seed / 50 % 2)) : std::nullopt;
    const int generator = seed < seeds / 4 ? findKind(kind.id)->since : kGeneratorVersion;
    ASSERT_NO_FATAL_FAILURE(
        examine(kind, exerciseOf(kind.id, 1 + static_cast<int>(seed % 3), seed, generator), tally, language))
        << "seed " << seed;
  }
  const Exercise sample = exerciseOf(kind.id, 1, 0, kGeneratorVersion);
  EXPECT_GT(tally.rejected, 0.45 * kind.seeds);
  if (sample.form == AnswerForm::YesNo) {
    EXPECT_NEAR(tally.yes, kind.seeds / 2.0, 50 * spread);
  }
  if (sample.form == AnswerForm::NodesOrNone) {
    EXPECT_NEAR(tally.none, kind.seeds / 6.0, 40 * spread);
  }
  for (const Mistake rule : openProblem(sample, Language::English)->rules()) {
    if (rule == kind.rareMistake) continue;
    EXPECT_GE(tally.diagnosed[rule], kind.seeds / 50) << rule.id;
  }
}

TEST_P(EachKind, CanBePosedOnTheInstructorsNetwork) {
  const TestedKind& kind = GetParam();
  Random random(7);
  Network chain = oracle::randomVariables(random, 200, 2);
  for (NodeId node = 1; node < chain.size(); ++node) chain.dag.addEdge(node - 1, node);
  static const std::vector models{shared(example("lateness")), shared(example("asia")), shared(chain),
                                  shared(oracle::randomNetwork(random, 16, 0.2, 3, 0.2)),
                                  shared(model("알람 -> 늦잠 -> 지각 <- 지하철; 날씨"))};
  static const std::vector functional{shared(example("firing-squad")), shared(example("mediation"))};
  std::vector suited = findKind(kind.id)->twoWorlds ? functional : models;
  if (!kind.ownExample.empty()) suited = {shared(example(kind.ownExample))};
  Tally tally;
  for (const auto& own : suited) {
    for (int level = 1; level <= kHardestLevel; level += 2) {
      const int generator = level == 1 ? findKind(kind.id)->since : kGeneratorVersion;
      const Exercise exercise = exerciseOf(kind.id, level, 5, generator, own);
      ASSERT_NO_FATAL_FAILURE(
          examine(kind, exercise, tally, level == 1 ? std::nullopt : std::optional(Language::Korean)))
          << own->name(0);
      if (!kind.keepsOwnGraph) continue;
      // The part keeps each node's parents, and its numbers if it has any.
      const Network& part = *exercise.network;
      for (NodeId node = 0; node < part.size(); ++node) {
        const NodeId same = findVariable(*own, part.name(node)).value();
        EXPECT_EQ(namesOf(part, part.dag.parents(node)), namesOf(*own, own->dag.parents(same)));
        if (part.tables[node] && own->tables[same]) {
          EXPECT_EQ(part.tables[node]->values, own->tables[same]->values);
        }
      }
    }
  }
}

TEST_P(EachKind, EvenTheLastQuestionsOfASmallNetworkAreSound) {
  const ProblemSet set =
      orAbort(readProblemSet({{"kinds", std::string(GetParam().id)}, {"count", "15"}, {"network", "own"}},
                             shared(ownNetwork(GetParam(), example("lateness")))));
  Tally tally;
  for (int index = 0; index < set.count; ++index) {
    ASSERT_NO_FATAL_FAILURE(examine(GetParam(), orAbort(makeExercise(recipeAt(set, index))), tally,
                                    static_cast<Language>(index % 2)))
        << index;
  }
}

TEST_P(EachKind, ShowMeEndsOnAnAcceptedAnswerAtEveryLevelAndGeneratorAndInTheLessons) {
  const TestedKind& kind = GetParam();
  for (int level = 1; level <= kHardestLevel; ++level) {
    for (int generator = findKind(kind.id)->since; generator <= kGeneratorVersion; ++generator) {
      for (std::uint32_t seed = 0; seed < 6; ++seed) {
        expectToEndOnTheAnswer(kind, {std::string(kind.id), level, seed + 10 * level, generator},
                               static_cast<Language>(seed % 2));
      }
    }
  }
  for (const lessons::Lesson& lesson : lessons::builtInLessons()) {
    for (const lessons::Step& step : lesson.steps) {
      if (step.exercise && !step.exercise->model && findKind(step.exercise->kind) == findKind(kind.id))
        expectToEndOnTheAnswer(kind, *step.exercise, Language::English);
    }
  }
}

TEST_P(EachKind, ShowMeEndsOnAnAcceptedAnswerOnTheInstructorsNetwork) {
  const Network own = ownNetwork(GetParam(), model("A {low, mid, high}\nA -> B -> D <- C\nA -> C\nD -> E"));
  const ProblemSet set = orAbort(readProblemSet(
      {{"kinds", std::string(GetParam().id)}, {"count", "4"}, {"network", "own"}}, shared(own)));
  for (int index = 0; index < set.count; ++index)
    expectToEndOnTheAnswer(GetParam(), recipeAt(set, index), Language::English);
}

TEST_P(EachKind, CanBeSolvedAndShownInThePracticeView) {
  const std::string_view kind = GetParam().id;
  const auto turn = std::ranges::find(allKinds(), kind, &Kind::id) - allKinds().begin();
  Pupil pupil({{"kinds", std::string(kind)}, {"level", "2"}, {"count", "2"}}, model("p -> q"),
              turn % 2 == 0 ? Language::Korean : Language::English);
  EXPECT_TRUE(pupil.scene().waits);
  pupil.solve();
  ASSERT_EQ(pupil.session.effects.size(), 1U);
  EXPECT_EQ(pupil.lastEffect().at("correct"), "true");
  EXPECT_FALSE(pupil.scene().waits);

  pupil.press("next-problem");
  const std::string before = pupil.page();
  pupil.press("show-me");
  const auto trace = pupil.open();
  EXPECT_GT(trace->stepCount(), 1);
  pupil.session.document.step = trace->stepCount() - 1;
  pupil.press("back-to-problem");
  EXPECT_EQ(pupil.session.document.step, 1);
  EXPECT_EQ(split(pupil.page(), '\n')[1], split(before, '\n')[1]);
  EXPECT_EQ(pupil.session.document.model->name(0), "p");
  EXPECT_EQ(skillProgress(pupil.session.progress, kind).right, 1);
  EXPECT_EQ(skillProgress(pupil.session.progress, kind).tried, 2);
}

}  // namespace bayesball
