#include "core/app/navigation.h"

#include <utility>

#include "core/app/common_question.h"
#include "core/app/coursework.h"
#include "core/app/editor/editor.h"
#include "core/app/other_questions.h"
#include "core/app/roles.h"
#include "core/app/views.h"
#include "core/base/fingerprint.h"
#include "core/lessons/lessons.h"
#include "core/model/question.h"
#include "core/practice/course.h"
#include "core/teaching/pages.h"
#include "core/views/inference/elimination_question.h"
#include "core/views/kit/keys.h"

namespace bayesball {

Document documentFor(Network model, Identity identity, const Document& before) {
  const View& view = declarationOf(before.view);
  Document next{nullptr, before.view, withModelQuestion({}, model), 0, {}, std::move(identity)};
  if (view.ownModel) next.view = viewFor(model).id;
  if (view.editsModel) next.question.clear();
  setModel(next, std::move(model));
  next.table = before.table;
  bringAlong(before, next);
  return next;
}

void rememberLeftView(const Document& before, Document& now) {
  if (now.view == before.view) return;
  std::string view = std::exchange(now.view, before.view);
  Params question = std::exchange(now.question, before.question);
  const int step = std::exchange(now.step, before.step);
  changeView(now, std::move(view), std::move(question), step);
}

void bringAlong(const Document& before, Document& now) {
  const bool anotherModel = now.identity.number != before.identity.number || now.identity.number == 0;
  if (anotherModel) {
    OtherQuestions left = afterLeaving(before);
    for (auto& [view, question] : left.byView) {
      if (view == now.view || showsItsModel({nullptr, view, question, 0, {}})) continue;
      now.others.byView[view] = std::move(question);
      if (left.steps.contains(view)) now.others.steps[view] = left.steps[view];
    }
    const bool isCopy = now.identity.branchOf != 0 && now.identity.branchOf == before.identity.number;
    for (auto& [key, value] : forAnyModel(std::move(left.common), isCopy))
      now.others.common[key] = std::move(value);
    followSource(now.question, declarationOf(now.view), now.others.common, *now.model);
  }
  followNotation(now.question, declarationOf(now.view),
                 anotherModel || now.view != before.view ? now.others.common : before.question);
}

Action switchingView(const Document& before, std::string_view view) {
  // Choosing Lessons again returns to their list.
  if (view == before.view && view != lessons::kView.id) return nullptr;
  const View& declared = declarationOf(view);
  const Network& model = *before.model;
  OtherQuestions others = view == before.view ? otherQuestionsOf(before) : afterLeaving(before);
  Params question = declared.editsModel ? Params() : model.question;
  int step = 0;
  if (const auto remembered = others.byView.find(view); remembered != others.byView.end()) {
    question = std::move(remembered->second);
    step = others.steps[remembered->first];
  }
  // A preview is of a draft as it was then, so it is not come back to.
  if (question.contains(lessons::kPreviewKey) ||
      (!declared.ownModel && !declared.editsModel && !namesAreKnown(question, model))) {
    question.clear();
    step = 0;
  }
  if (follow(question, declared, others.common, model)) step = 0;
  // The targets that come along were chosen for a posterior, so Most probable first explains everything.
  if (findKey(declared, kOverKey.name) != nullptr && !others.byView.contains(view))
    question.emplace(kOverKey.name, "all");
  // The editor's text is to show the roles that were given by clicking.
  const bool writesRoles = declared.editsModel && others.common.contains(kGivenKey.name);
  const bool leavesOut = leavesOutLikelihoods(declared, withModelQuestion(others.common, model));
  return [go = goToView(std::string(view), std::move(question)), step, writesRoles, leavesOut](
             Session& session, std::string_view value) {
    Text warning = editor::unfinishedWork(session.document, session.language);
    if (warning.empty() && leavesOut) warning = say(session.language, "uncertain.left-out");
    if (writesRoles) session.document.model = modelWithRoles(session.document);
    lessons::noteLeaving(session);
    go(session, value);
    session.document.step = step;
    resumePractice(session);
    session.notice = std::move(warning);
  };
}

void goToPlace(Document& document, const Document& place) {
  Params question = withoutTyped(place.view, place.question);
  // The model has been edited since; the view's latest question has followed it.
  if (!declarationOf(place.view).ownModel && !namesAreKnown(question, *document.model))
    question =
        place.view == document.view ? document.question : otherQuestionsOf(document).byView[place.view];
  changeView(document, place.view, std::move(question), place.step);
  document.pick = place.pick;
}

std::string historyStopOf(const Document& document) {
  const std::string_view text = param(document.question, lessons::kOwnTextKey);
  return document.view + " " +
         (text.empty() ? std::string(param(document.question, lessons::kIdKey)) : fingerprint(text));
}

Scene sceneOnScreen(const Walkthrough& walkthrough, int step, const Session& session) {
  Scene scene = walkthrough.scene(step, session.document.pick);
  offerAdjustment(scene, session);
  lessons::addWayBack(scene, session.document.question, session.language);
  if (param(session.document.question, lessons::kWayBackKey)
          .contains("\nview " + std::string(teaching::kViewId) + "\n"))
    scene.controls.front().label = say(session.language, "builder.return");
  return scene;
}

}  // namespace bayesball
