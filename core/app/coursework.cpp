#include "core/app/coursework.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "core/app/original.h"
#include "core/app/own_data.h"
#include "core/app/views.h"
#include "core/base/fingerprint.h"
#include "core/base/strings.h"
#include "core/lessons/answers.h"
#include "core/lessons/lesson_list.h"
#include "core/lessons/lessons.h"
#include "core/practice/course.h"
#include "core/practice/practice_view.h"

namespace bayesball {
namespace {

constexpr const char* kWorkKey = "work";

std::optional<lessons::Lesson> lessonOf(const Document& document) {
  if (document.view != lessons::kView.id || document.question.contains(lessons::kPreviewKey))
    return std::nullopt;
  if (document.question.contains(lessons::kOwnTextKey)) {
    Result<lessons::Lesson> own = lessons::readLesson(param(document.question, lessons::kOwnTextKey));
    return own ? std::optional(std::move(*own)) : std::nullopt;
  }
  const auto found =
      std::ranges::find(lessons::builtInLessons(), lowered(trim(param(document.question, lessons::kIdKey))),
                        &lessons::Lesson::id);
  return found == lessons::builtInLessons().end() ? std::nullopt : std::optional(*found);
}

std::optional<Coursework> lessonWork(const Session& session) {
  const std::optional<lessons::Lesson> lesson = lessonOf(session.document);
  if (!lesson) return std::nullopt;
  const std::string_view text = param(session.document.question, lessons::kOwnTextKey);
  const lessons::Tally tally = lessons::tallyOf(session.progress, *lesson);
  Coursework work{.kind = text.empty() ? Coursework::Kind::Lesson : Coursework::Kind::OwnLesson,
                  .id = text.empty() ? "lesson-" + lesson->id : "own-lesson-" + fingerprint(text),
                  .title = plainText(lessons::titleOf(*lesson, session.language)),
                  .prefix = lessons::answersPrefix(*lesson),
                  .answered = tally.done,
                  .start = forReaders(session.document)};
  work.start.step = tally.resumeAt;
  return work;
}

std::string titleOf(const Course& course, const Params& question, Language language) {
  std::vector<std::string> words{sayPlain(language, course.free ? "keeping.free-practice" : "keeping.set")};
  if (!course.set.name.empty()) words = {course.set.name};
  if (const std::string_view seed = trim(param(question, "seed")); !seed.empty()) words.emplace_back(seed);
  constexpr std::size_t kMostSkillsNamed = 3;
  if (!course.free && course.set.kinds.size() <= kMostSkillsNamed) {
    std::vector<std::string> skills;
    for (const std::string_view kind : course.set.kinds)
      skills.push_back(sayPlain(language, "skill." + std::string(kind)));
    words.push_back(join(skills, ", "));
  }
  // After the model's part, the mode's and the settings', a further part marks a second sheet.
  if (std::ranges::count(course.sheetId, '-') > 2)
    words.push_back(sayPlain(language, "keeping.other-answers"));
  return join(words, " · ");
}

std::optional<Coursework> setWork(const Session& session) {
  const Result<Course> course = readCourse(session);
  if (!course) return std::nullopt;
  Coursework work{.kind = course->free ? Coursework::Kind::FreePractice : Coursework::Kind::Set,
                  .id = "set-" + course->sheetId,
                  .title = titleOf(*course, session.document.question, session.language),
                  .prefix = course->prefix(),
                  .answered = course->tried(),
                  .start = {session.document.model, session.document.view, session.document.question, 0, {}},
                  .needsModel = course->set.model != nullptr};
  for (const char* key : {"page", "show"}) work.start.question.erase(key);
  work.start.question["sheet"] = course->sheetId;
  return work;
}

Params answersOf(const Course& course, const std::vector<Work>& sheet) {
  Params answers;
  for (int index = 0; index < std::ssize(sheet); ++index) {
    if (!sheet[index].recipe.kind.empty()) answers[course.keyOf(index)] = writeRecord(sheet[index]);
  }
  return answers;
}

void takeSheet(Session& session, bool own) {
  Params& question = session.document.question;
  const auto carried = question.extract(kWorkKey);
  if (!own) question.erase("sheet");
  if (!carried) return;
  Result<Course> course = readCourse(session);
  if (!course) return;
  const std::vector<Work> sheet = readWork(carried.mapped(), course->stamp);
  const Params answers = answersOf(*course, sheet);
  if (answers.empty() || answers == answersOf(*course, course->sheet)) return;
  if (Params merged = session.progress; own && mergeAnswers(merged, answers)) {
    session.progress = std::move(merged);
    return;
  }
  question["sheet"] = course->sheetId += "-" + fingerprint(carried.mapped());
  mergeAnswers(session.progress, answersOf(*course, sheet));
}

}  // namespace

std::optional<Coursework> courseworkOf(const Session& session) {
  return session.document.view == kPracticeView.id ? setWork(session) : lessonWork(session);
}

bool showsItsModel(const Document& document) {
  if (document.view == kPracticeView.id) return param(document.question, "network") == "own";
  return !declarationOf(document.view).ownModel;
}

bool showsChangedModel(const Document& document) {
  return document.view != kPracticeView.id && showsItsModel(document) && isChanged(document);
}

Document withAnswers(const Session& session) {
  Document document = session.document;
  if (document.view != kPracticeView.id) return document;
  const Result<Course> course = readCourse(session);
  if (course && !course->sheet.empty()) document.question[kWorkKey] = writeWork(course->sheet, course->stamp);
  document.question.erase("sheet");
  return document;
}

Document forReaders(Document document) {
  lessons::forgetWork(document);
  if (document.view == kPracticeView.id) {
    for (const char* key : {"sheet", "page", "show", "audience", "variants"}) document.question.erase(key);
    document.step = 0;
  }
  if (declarationOf(document.view).editsModel)
    return {document.model,   std::string(defaultView().id), document.model->question, 0, {},
            document.identity};
  return withoutTable(std::move(document));
}

void takeAnswers(Session& session, bool own) {
  if (session.document.view == kPracticeView.id) takeSheet(session, own);
  if (const std::optional<lessons::Lesson> lesson = own ? lessonOf(session.document) : std::nullopt)
    lessons::migrateAnswers(session, *lesson);
}

void resumeCoursework(Session& session, bool own) {
  takeAnswers(session, own);
  resumePractice(session);
}

Document handedOut(Document document) {
  if (document.view == kPracticeView.id && fixesSet(document.question))
    document.question.emplace("audience", "student");
  return document;
}

Document openedFromLink(const Document& link) {
  Document document{link.model, link.view, link.question, link.step, link.pick};
  document.identity.original = exampleTitledAs(*link.model);
  document.table = link.table ? link.table : noTable();
  document.question.erase("audience");
  return handedOut(std::move(document));
}

}  // namespace bayesball
