#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/lessons/assignment.h"
#include "core/lessons/lessons.h"
#include "core/views/kit/view.h"

// The scenes of a lesson. What the student has done is kept in the document's question:
//   choice-STEP, exercise-STEP   the prediction made, and the work on an exercise
//   try, try-step                the view as the student has changed it, and the step in which they did
namespace bayesball::lessons {

/// The view of the step that was shown last. It is kept, since a scene may set it to work.
struct StepView {
  int step = -1;
  std::shared_ptr<Walkthrough> view;
};

struct OpenLesson {
  std::shared_ptr<const Lesson> lesson;
  ViewContext context;
  std::shared_ptr<const Assignment> assignment;  ///< Null unless it is one.
  std::string student;                           ///< Of an assignment; empty until they have given an ID.
  mutable StepView shown;

  /// Such a page has nowhere else to go.
  bool inCourseSystem() const { return context.question.contains(kScormKey); }
};

/// `page` is an index of the lesson's pages, or their count for the closing page.
Scene pageScene(const OpenLesson& open, int page, std::string_view pick);
void clickOnPage(const OpenLesson& open, int page, Session& session, NodeId node);

// What the pages share.
Action goToPage(int page);
/// The lesson's menu, which begins with `items`.
Control lessonMenu(const OpenLesson& open, std::vector<Control> items);
/// Makes the scene keep the view open, since its actions and tables may refer to it.
void holdView(Scene& scene, const std::shared_ptr<const Walkthrough>& view);

// exercise_page.cpp
Scene exerciseScene(const OpenLesson& open, int page, std::string_view pick);
void clickOnExercise(const OpenLesson& open, int step, Session& session, NodeId node);

// assignment_pages.cpp
Scene coverScene(const OpenLesson& open);
Scene handInScene(const OpenLesson& open);
/// To the cover, to each part and to the last page.
std::vector<Control> assignmentItems(const OpenLesson& open);

/// In the place of a lesson that cannot be shown.
Scene faultScene(const Error& error, Language language);

}  // namespace bayesball::lessons
