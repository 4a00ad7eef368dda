#pragma once

#include <gtest/gtest.h>

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "core/practice/course.h"
#include "core/practice/exercise_step.h"
#include "core/practice/generator.h"
#include "tests/support/models.h"
#include "tests/support/read_scene.h"

namespace bayesball {

/// A student at the practice view, or at a lesson's exercise, whose progress is carried along.
struct Pupil {
  explicit Pupil(Params question = {}, Network network = model("p -> q"),
                 Language language = Language::English) {
    session.document.view = "practice";
    session.document.question = std::move(question);
    setModel(session.document, std::move(network));
    session.language = language;
  }

  std::unique_ptr<Walkthrough> open() const {
    const ViewContext context{
        session.document.model, session.document.question, session.language, session.progress, {}};
    if (inLesson) return openExercise(context, {openProblem(exercise(), session.language), "exercise-3"});
    return orAbort(openView("practice", context));
  }
  Scene scene() const { return open()->scene(session.document.step, session.document.pick); }
  std::string page() const { return reading::read(scene()).text; }
  Course course() const { return orAbort(readCourse(session)); }
  Exercise exercise() const {
    return orAbort(makeExercise(inLesson ? *inLesson : course().recipe(session.document.step)));
  }

  void press(std::string_view id, std::string_view value = {}) {
    const reading::Reading all = reading::read(scene());
    EXPECT_TRUE(all.idsAreUnique());
    for (const auto& [own, action] : all.actions) {
      if (own != id) continue;
      action(session, value);
      return;
    }
    ADD_FAILURE() << "no " << id << " in\n" << all.text;
  }
  void click(NodeId node) { open()->clickNode(session, node); }

  void enter(const Answer& answer) {
    const Exercise posed = exercise();
    if (answer.yes) press(*answer.yes ? "answer-yes" : "answer-no");
    if (answer.none) press("answer-none");
    const std::string second = posed.form == AnswerForm::Statement ? "answer-given-" : "answer-factor-";
    for (const NodeId node : answer.factors) press(second + std::to_string(node));
    for (const NodeId node : answer.nodes) click(node);
    for (const NodeSet& group : answer.groups) {
      for (const NodeId node : group) click(node);
      if (posed.form == AnswerForm::Factors) click(group[0]);
    }
    for (std::size_t i = 0; i < answer.cells.size() && posed.form == AnswerForm::States; ++i)
      press("answer-state-" + std::to_string(posed.question.targets[i]) + "-" + answer.cells[i]);
    if (answer.choice) press("answer-choice-" + std::to_string(*answer.choice));
    if (!answer.number.empty()) press("answer-number", answer.number);
    if (!answer.yes && !answer.choice && !openProblem(posed, session.language)->asksForWalk()) press("check");
  }
  void solve() { enter(keyOf(exercise())); }
  const Params& lastEffect() const { return session.effects.back().fields; }

  Session session;
  std::optional<Recipe> inLesson;
};

}  // namespace bayesball
