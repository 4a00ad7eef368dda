#include "core/lessons/lessons.h"

#include <algorithm>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "core/base/strings.h"
#include "core/lessons/lesson_list.h"
#include "core/lessons/lesson_pages.h"
#include "core/views/kit/document_text.h"
#include "core/views/kit/workspace.h"

namespace bayesball::lessons {
namespace {

/// A lesson, and how far the search for faults in it has come.
struct CheckedLesson {
  std::string text;
  std::shared_ptr<const Lesson> lesson;
  std::optional<Error> fault;
  int unchecked = 0;  ///< Steps, the closing page included.
};

class LessonView final : public Walkthrough {
 public:
  LessonView(std::shared_ptr<CheckedLesson> checked, const ViewContext& context)
      : checked_(std::move(checked)), open_{checked_->lesson, context} {}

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
    if (checked_->fault || checked_->unchecked == 0) return std::nullopt;
    return 1 - (static_cast<double>(checked_->unchecked) / stepsToCheck());
  }
  void work() override { checked_->fault = faultIn(*open_.lesson, stepsToCheck() - checked_->unchecked--); }
  void cancel() override { checked_->unchecked = 0; }

 private:
  int stepsToCheck() const { return static_cast<int>(open_.lesson->steps.size()) + 1; }

  std::shared_ptr<CheckedLesson> checked_;
  OpenLesson open_;
};

/// Every click opens the view again, so the workspace keeps the lesson that was read and checked.
std::shared_ptr<CheckedLesson> ownLesson(std::string_view text, Workspace* workspace) {
  std::shared_ptr<CheckedLesson> checked = workspace != nullptr ? workspace->kept<CheckedLesson>() : nullptr;
  if (checked && checked->text == text) return checked;
  checked = std::make_shared<CheckedLesson>();
  checked->text = text;
  if (Result<Lesson> lesson = readLesson(text)) {
    checked->unchecked = static_cast<int>(lesson->steps.size()) + 1;
    checked->lesson = std::make_shared<const Lesson>(std::move(*lesson));
  } else {
    checked->fault = lesson.error();
  }
  if (workspace != nullptr) workspace->keep(checked);
  return checked;
}

/// The tests check these, so they open at once.
std::shared_ptr<CheckedLesson> builtInLesson(const std::string& id) {
  auto checked = std::make_shared<CheckedLesson>();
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
  return std::make_unique<LessonView>(
      text.empty() ? builtInLesson(id) : ownLesson(text, context.workspace.get()), context);
}

constexpr Key kKeys[] = {{kIdKey},
                         {kOwnTextKey},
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
