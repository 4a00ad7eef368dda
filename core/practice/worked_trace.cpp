#include "core/practice/worked_trace.h"

#include <algorithm>
#include <memory>
#include <string>
#include <utility>

#include "core/model/question.h"
#include "core/views/chapter_views.h"
#include "core/views/inference/elimination_question.h"
#include "core/views/kit/blocks.h"

namespace bayesball {
namespace {

/// A view answers a question of its own, such as every state's probability, so the last word is the key's.
Scene answerScene(const Problem& problem) {
  ProblemStatement statement = problem.asPosed();
  Solution solution = problem.explained(problem.answerBy(kNoMistake));
  Scene scene;
  scene.sentence = problem.say("practice.answer-is", {solution.answer});
  scene.question = std::move(statement.question);
  scene.figure = std::move(solution.reason.figure);

  Panel answer{"answer", problem.say("practice.the-answer"), std::move(solution.working)};
  answer.blocks.insert(answer.blocks.begin(),
                       callout(then(scene.sentence, solution.reason.text), Tone::Asked));
  Panel asked{"problem", problem.say("practice.the-question"), std::move(statement.blocks)};
  asked.blocks.insert(asked.blocks.begin(), body(std::move(statement.prompt)));
  scene.panels = {std::move(answer), std::move(asked)};
  return scene;
}

class WorkedTrace final : public Walkthrough {
 public:
  WorkedTrace(std::unique_ptr<Walkthrough> view, int viewSteps, std::string lastPick, Scene answer)
      : view_(std::move(view)),
        viewSteps_(viewSteps),
        lastPick_(std::move(lastPick)),
        answer_(std::move(answer)) {}

  int stepCount() const override { return viewSteps_ + 1; }

  Scene scene(int step, std::string_view pick) const override {
    if (step >= viewSteps_) return answer_;
    return view_->scene(step, pick.empty() && step + 1 == viewSteps_ ? lastPick_ : pick);
  }

 private:
  std::unique_ptr<Walkthrough> view_;
  int viewSteps_;
  std::string lastPick_;
  Scene answer_;
};

}  // namespace

void passNotation(const Params& outer, Params& question) {
  if (const auto notation = outer.find(kNotationKey.name); notation != outer.end())
    question.insert(*notation);
}

void passNotationInto(std::string_view view, const Network& model, const Params& outer, Params& question) {
  if (!outer.contains(kNotationKey.name) || question.contains(kNotationKey.name)) return;
  if (view == "marginalize") {
    const Params usual = withModelQuestion(question, model);
    question.emplace(kPruneKey.name, prunes(usual) ? "on" : "off");
    question.emplace(kExpandKey.name, expands(usual) ? "on" : "off");
  }
  passNotation(outer, question);
}

OpenedView openTrace(const Problem& problem, const Params& outer) {
  WorkedExample example = problem.workedExample();
  if (example.view.empty()) return std::make_unique<WorkedTrace>(nullptr, 0, "", answerScene(problem));
  passNotation(outer, example.question);
  OpenedView view = openView(chapterViews(), example.view,
                             {.model = problem.exercise.network,
                              .question = std::move(example.question),
                              .language = problem.narrator.language(),
                              .table = example.table});
  if (!view) return view;
  finishWork(**view);
  // A view that refuses, as it does tables too large to show, has no steps to offer.
  const int available = (*view)->problem() ? 0 : (*view)->stepCount();
  return std::make_unique<WorkedTrace>(std::move(*view),
                                       std::min(available, example.steps.value_or(available)),
                                       std::move(example.pick), answerScene(problem));
}

}  // namespace bayesball
