#include "core/lessons/lessons.h"

#include <algorithm>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "core/base/strings.h"
#include "core/lessons/checked_lesson.h"
#include "core/lessons/lesson_list.h"
#include "core/lessons/lesson_pages.h"
#include "core/lessons/standing.h"
#include "core/views/kit/document_text.h"
#include "core/views/kit/workspace.h"

namespace bayesball::lessons {
namespace {

/// Every click opens the view again, so the workspace keeps the lesson that was read and checked, and the
/// problems that it has dealt.
struct KeptLesson : CheckedLesson {
  using CheckedLesson::CheckedLesson;
  std::shared_ptr<const Assignment> assignment;

  std::shared_ptr<const Assignment> assignmentIn(Language language) {
    if (!lesson || !lesson->marked) return nullptr;
    if (!assignment || assignment->language() != language)
      assignment = std::make_shared<const Assignment>(lesson, language);
    return assignment;
  }
};

class LessonView final : public Walkthrough {
 public:
  LessonView(std::shared_ptr<KeptLesson> checked, const ViewContext& context)
      : checked_(std::move(checked)),
        open_{checked_->lesson, context, checked_->assignmentIn(context.language)} {
    if (open_.assignment) open_.student = studentOf(*open_.lesson, context.question, context.progress);
  }

  int stepCount() const override {
    return checked_->fault ? 1 : static_cast<int>(open_.lesson->pages.size()) + 1;
  }
  std::optional<Error> problem() const override { return checked_->fault; }

  Scene scene(int step, std::string_view pick) const override {
    return checked_->fault ? faultScene(*checked_->fault, open_.context.language)
                           : pageScene(open_, step, pick);
  }
  void clickNode(Session& session, NodeId node) const override {
    if (!checked_->fault) clickOnPage(open_, session.document.step, session, node);
  }

  std::optional<double> progress() const override {
    return viewWorks() ? open_.shown.view->progress() : checked_->progress();
  }
  void work() override { viewWorks() ? open_.shown.view->work() : checked_->work(); }
  void cancel() override {
    if (viewWorks()) return open_.shown.view->cancel();
    checked_->unchecked = 0;
  }

 private:
  bool viewWorks() const { return open_.shown.view && open_.shown.view->progress(); }

  std::shared_ptr<KeptLesson> checked_;
  OpenLesson open_;
};

std::shared_ptr<KeptLesson> ownLesson(std::string_view text, const ViewContext& context) {
  const bool preview = context.question.contains(kPreviewKey);
  std::shared_ptr<KeptLesson> kept = context.workspace ? context.workspace->kept<KeptLesson>() : nullptr;
  if (kept && kept->text == text && (!kept->lesson || kept->lesson->preview == preview)) return kept;
  kept = std::make_shared<KeptLesson>(text, preview);
  if (context.workspace) context.workspace->keep(kept);
  return kept;
}

/// The tests check these, so they open at once.
std::shared_ptr<KeptLesson> builtInLesson(const std::string& id) {
  auto checked = std::make_shared<KeptLesson>();
  std::vector<std::string> ids;
  for (const Lesson& lesson : builtInLessons()) {
    if (lesson.id == id) checked->lesson = {std::shared_ptr<void>(), &lesson};
    ids.push_back(lesson.id);
  }
  if (!checked->lesson)
    checked->fault = fail(ErrorCode::UnknownName, "lessons.unknown", {id, join(ids, ", ")}).error();
  return checked;
}

OpenedView openLessons(const ViewContext& context) {
  const std::string id = lowered(trim(param(context.question, kIdKey)));
  const std::string_view text = param(context.question, kOwnTextKey);
  if (id.empty() && text.empty()) return openLessonList(context);
  return std::make_unique<LessonView>(text.empty() ? builtInLesson(id) : ownLesson(text, context), context);
}

constexpr Key kKeys[] = {{kIdKey},
                         {kOwnTextKey},
                         {kStudentKey},
                         {.name = kScormKey, .asked = false},
                         {.name = kPreviewKey, .asked = false},
                         {.name = "choice-*", .asked = false},
                         {.name = "try", .asked = false},
                         {.name = "try-step", .asked = false}};

}  // namespace

const View kView{
    .id = "lessons", .place = 10, .keys = kKeys, .open = openLessons, .ownModel = true, .setsTasks = true};

void addWayBack(Scene& scene, const Params& question, Language language) {
  if (!question.contains(kWayBackKey)) return;
  const Action back = [place = std::string(param(question, kWayBackKey))](Session& session,
                                                                          std::string_view) {
    session.document = parseDocument(place, session.document.model).value_or(session.document);
  };
  scene.controls.insert(scene.controls.begin(),
                        button("lesson-return", say(language, "lessons.return"), back));
}

void forgetWork(Document& document) {
  std::erase_if(document.question, [&](const auto& entry) {
    return document.view == kView.id
               ? entry.first != kIdKey && entry.first != kOwnTextKey && entry.first != kNotationKey.name
               : entry.first == kWayBackKey;
  });
}

}  // namespace bayesball::lessons
