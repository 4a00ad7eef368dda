#include "core/app/document.h"

#include <utility>
#include <vector>

#include "core/app/other_questions.h"
#include "core/base/strings.h"
#include "core/lessons/lessons.h"
#include "core/practice/kit/exercise.h"
#include "core/practice/practice_view.h"

namespace bayesball {
namespace {

/// A stored set says which generator made its problems. Those from before there were two do not.
Params withGenerator(std::string_view view, Params question, int generator) {
  if (view == kPracticeView.id && trim(param(question, "generator")).empty())
    question["generator"] = std::to_string(generator);
  return question;
}

std::string storedPlace(const Document& document, std::string_view moreLines) {
  return placeText(
      {nullptr, document.view, withGenerator(document.view, document.question, kGeneratorVersion),
       document.step, document.pick},
      moreLines);
}

}  // namespace

bool fitsInDocument(const Network& model) {
  double cells = 4.0 * (model.size() + static_cast<double>(edgesOf(model).size()));
  for (const SharedFactor& factor : factorsOf(model)) cells += static_cast<double>(factor->values.size());
  for (const Comment& comment : model.comments) cells += static_cast<double>(comment.text.size()) / 8;
  return cells <= kMaxDocumentCells;
}

std::string writePlace(const Document& document) { return storedPlace(document, {}); }

std::string writeOwnPlace(const Document& document) {
  OtherQuestions others = otherQuestionsOf(document);
  for (auto& [view, question] : others.byView)
    question = withGenerator(view, std::move(question), kGeneratorVersion);
  // Of a lesson, only the id: its answers are in the progress, and one's own is a piece of work by itself.
  if (const auto lesson = others.byView.find(lessons::kView.id); lesson != others.byView.end()) {
    Params& question = lesson->second;
    if (question.contains(lessons::kOwnTextKey)) {
      question.clear();
      others.steps.erase(lesson->first);
    }
    std::erase_if(question, [](const auto& entry) { return entry.first != lessons::kIdKey; });
  }
  return storedPlace(document, fileLine(document.identity.fileName) + otherQuestionLines(others));
}

Result<Document> readDocument(std::string_view text, std::shared_ptr<const Network> model) {
  Result<Document> document = parseDocument(text, std::move(model));
  if (document) document->question = withGenerator(document->view, std::move(document->question), 1);
  return document;
}

Version1Place inspectVersion1(std::string_view place) {
  // The names are spelled out: they are those of that version, whatever becomes of the views.
  Version1Place found;
  std::vector<std::string> kept;
  for (const std::string_view line : split(place, '\n')) {
    const std::vector<std::string_view> words = split(line, ' ');
    const std::string_view key = words.size() > 2 && words[0] == "question" ? words[1] : "";
    found.ofCoursework |= line == "view practice" || line == "view lessons";
    found.hasTyped |= key == "text" || key == "joint" || key.starts_with("draft-");
    if (key != "work" && !key.starts_with("exercise-")) kept.emplace_back(line);
  }
  found.withoutAnswers = join(kept, "\n");
  return found;
}

}  // namespace bayesball
