#pragma once

#include <string>
#include <string_view>

#include "core/scene/walkthrough.h"
#include "core/views/kit/session.h"

// Going from view to view, and from model to model.
namespace bayesball {

/// The document for a model that is opened: in the view of `before`, or in the nearest one that would show
/// it.
Document documentFor(Network model, Identity identity, const Document& before);

/// If `now` is in another view of the same piece of work, it remembers the place of `before`.
void rememberLeftView(const Document& before, Document& now);
/// Gives `now`, which a student's action has put in the place of `before`, what outlasts a view and a model:
/// the notation, how rows are sampled, and the place in a lesson or a set.
void bringAlong(const Document& before, Document& now);

/// Goes to the view, with the question that the views share, and to the step at which it was left if it still
/// asks the same. Null where that would change nothing.
Action switchingView(const Document& before, std::string_view view);
/// Goes to the view, the question and the step of `place`. The model, and what has been typed, stay.
void goToPlace(Document& document, const Document& place);
/// The browser's Back button moves between documents that differ in this.
std::string historyStopOf(const Document& document);

/// The walkthrough's scene, with the way back to a lesson if the view was opened from one.
Scene sceneOnScreen(const Walkthrough& walkthrough, int step, const Session& session);

}  // namespace bayesball
