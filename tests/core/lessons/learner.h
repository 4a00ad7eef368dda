#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <memory>
#include <string>
#include <utility>

#include "core/app/views.h"
#include "core/lessons/lesson.h"
#include "core/practice/generator.h"
#include "core/views/kit/workspace.h"
#include "tests/support/models.h"
#include "tests/support/read_scene.h"

namespace bayesball::lessons {

/// A student in a lesson. Unlike `reading::Student`, they keep their progress and wait for a view's work.
struct Learner {
  explicit Learner(Params question, Language language = Language::English) {
    session.document = {nullptr, "lessons", std::move(question), 0, {}};
    setModel(session.document, model("p -> q"));
    session.language = language;
  }

  std::unique_ptr<Walkthrough> open() const {
    const Document& document = session.document;
    auto view = orAbort(openView(
        document.view, {document.model, document.question, session.language, session.progress, workspace}));
    finishWork(*view);
    return view;
  }
  /// A document's step may lie past the view's last, as the app allows.
  Scene sceneOf(const Walkthrough& view) const {
    return view.scene(std::min(session.document.step, view.stepCount() - 1), session.document.pick);
  }
  Scene scene() const { return sceneOf(*open()); }
  std::string page() const { return reading::read(scene()).text; }

  Learner& goTo(int page) {
    session.document.step = page;
    session.document.pick.clear();
    return *this;
  }
  Learner& press(std::string_view id, std::string_view value = {}) {
    const auto view = open();
    const reading::Reading all = reading::read(sceneOf(*view));
    const auto found = std::ranges::find(all.actions, id, &std::pair<std::string, Action>::first);
    if (found == all.actions.end()) {
      ADD_FAILURE() << "no " << id << " in\n" << all.text;
    } else {
      found->second(session, value);
    }
    return *this;
  }
  Learner& click(NodeId node) {
    open()->clickNode(session, node);
    return *this;
  }

  /// Enters the key of the exercise on this page.
  void solve(const Recipe& recipe) {
    const Exercise exercise = orAbort(makeExercise(recipe));
    const Answer key = keyOf(exercise);
    if (key.yes) {
      press(*key.yes ? "answer-yes" : "answer-no");
      return;
    }
    if (key.choice) {
      press("answer-choice-" + std::to_string(*key.choice));
      return;
    }
    if (exercise.form == AnswerForm::Statement) {
      for (const NodeId node : key.factors) click(node).click(node);
    }
    if (key.none) press("answer-none");
    for (const NodeId node : key.nodes) click(node);
    for (const NodeSet& group : key.groups) {
      for (const NodeId node : group) click(node);
      if (exercise.form == AnswerForm::Factors) click(group[0]);
    }
    for (std::size_t i = 0; exercise.form == AnswerForm::States && i < key.cells.size(); ++i)
      press("answer-state-" + std::to_string(exercise.question.targets[i]) + "-" + key.cells[i]);
    if (!key.number.empty()) press("answer-number", key.number);
    if (recipe.kind != "ball") press("check");
  }

  Session session;
  std::shared_ptr<Workspace> workspace = std::make_shared<Workspace>();
};

}  // namespace bayesball::lessons
