// Draws each kind of exercise in every state that a student can bring it to, and the pages around it.
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "core/practice/course.h"
#include "core/practice/generator.h"
#include "core/practice/kit/problem.h"
#include "tests/web/ui/support/faults.h"

namespace bayesball::ui {
namespace {

class Sitting {
 public:
  explicit Sitting(const Params& attributes)
      : screen(attributes), label_(testing::PrintToString(attributes)) {}

  /// Ends on the desktop, where no control is folded away.
  void inspect(std::string_view state) {
    for (const Environment& environment : {kPhone, kTablet, kDesktop}) {
      screen.environment = environment;
      for (const std::string& fault : faultsOf(screen)) {
        EXPECT_FALSE(reported_.insert(fault).second)
            << label_ << ", " << state << ", " << environment.width << " px: " << fault;
      }
    }
  }

  std::unique_ptr<Problem> problem() const {
    const Document& document = screen.app.session().document;
    const Course course = readCourse(screen.app.session()).value();
    return openProblem(makeExercise(course.recipe(document.step)).value(), Language::English);
  }

  Work work() const {
    const Document& document = screen.app.session().document;
    const std::vector<Work> sheet = readCourse(screen.app.session()).value().sheet;
    return document.step < std::ssize(sheet) ? sheet[document.step] : Work();
  }

  void enter(const Problem& problem, const Answer& answer) {
    const auto click = [&](NodeId node) { screen.click("node-" + problem.network.name(node)); };
    if (answer.yes) screen.click(*answer.yes ? "answer-yes" : "answer-no");
    if (answer.none) screen.click("answer-none");
    const std::string second =
        problem.exercise.form == AnswerForm::Statement ? "answer-given-" : "answer-factor-";
    for (const NodeId node : answer.factors) screen.click(second + std::to_string(node));
    for (const NodeId node : answer.nodes) {
      if (!work().checked) click(node);  // The ball is stopped at its first wrong move.
    }
    for (const NodeSet& group : answer.groups) {
      for (const NodeId node : group) click(node);
      if (problem.exercise.form == AnswerForm::Factors) screen.click("answer-next-factor");
    }
    for (const auto [node, state] : problem.chosenStates(answer))
      screen.click("answer-state-" + std::to_string(node) + "-" + std::to_string(state));
    if (answer.choice) screen.click("answer-choice-" + std::to_string(*answer.choice));
    if (!answer.number.empty()) screen.fill("answer-number", answer.number);
    if (screen.find("check") == nullptr) return;
    inspect("entered");
    screen.click("check");
  }

  Screen screen;

 private:
  std::string label_;
  std::set<std::string> reported_;
};

/// One problem is solved. The next gets a wrong answer if a known mistake gives one, and then all the help.
void sweep(Params attributes, std::string_view kind) {
  attributes.insert({{"view", "practice"}, {"kinds", std::string(kind)}, {"count", "2"}});
  Sitting sitting(attributes);
  Screen& screen = sitting.screen;
  sitting.inspect("fresh");
  EXPECT_EQ(screen.find("player-next"), nullptr);
  std::unique_ptr<Problem> problem = sitting.problem();
  sitting.enter(*problem, problem->answerBy(kNoMistake));
  EXPECT_TRUE(sitting.work().solved);
  sitting.inspect("solved");

  screen.click("next-problem");
  problem = sitting.problem();
  const std::vector<Mistake> rules = problem->rules();
  const auto slip = std::ranges::find_if(rules, [&](Mistake rule) { return problem->exposes(rule); });
  if (slip != rules.end()) {
    sitting.enter(*problem, problem->answerBy(*slip));
    EXPECT_EQ(sitting.work().first, Work::First::Wrong);
  }
  for (int hint = 0; hint < std::ssize(problem->hints()); ++hint) screen.click("hint");
  sitting.inspect("hinted");
  screen.click("reveal");
  sitting.inspect("revealed");
  screen.click("show-me");
  screen.app.seek(screen.app.stepCount() - 1);
  sitting.inspect("worked through");
}

class PracticeSweep : public testing::TestWithParam<std::string_view> {};

TEST_P(PracticeSweep, NothingIsClippedOrOutOfBounds) {
  sweep({{"level", "3"}, {"lang", "en"}}, GetParam());
  const char* example = "asia";
  if (GetParam() == "counterfactual") example = "firing-squad";
  if (GetParam() == "filtering") example = "hmm";
  if (GetParam() == "message") example = "burglary";
  sweep({{"example", example}, {"network", "own"}, {"lang", "ko"}}, GetParam());
}

INSTANTIATE_TEST_SUITE_P(All, PracticeSweep, testing::ValuesIn(exerciseKinds()), [](const auto& test) {
  std::string name(test.param);
  std::ranges::replace(name, '-', '_');
  return name;
});

TEST(PracticePages, NothingIsClippedOrOutOfBounds) {
  for (const char* language : {"en", "ko"}) {
    for (const char* count : {"", "17"}) {
      Sitting sitting(
          {{"view", "practice"}, {"count", count}, {"audience", "instructor"}, {"lang", language}});
      sitting.screen.click("answer-no").click("page-progress");
      sitting.inspect("progress");
      sitting.screen.click("back-to-problem").click("page-set");
      sitting.inspect("instructor");
    }
  }
}

}  // namespace
}  // namespace bayesball::ui
