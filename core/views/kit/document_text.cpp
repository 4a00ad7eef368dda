#include "core/views/kit/document_text.h"

#include <algorithm>
#include <utility>

#include "core/base/strings.h"
#include "core/formats/formats.h"

namespace bayesball {
namespace {

constexpr std::string_view kHeading = "bayesball-document ";
/// Each of these is written as a backslash and the letter below it.
constexpr std::string_view kEscaped = "\\\n\r ";
constexpr std::string_view kLetters = "\\nrs";

std::string escaped(std::string_view text, bool spaces = false) {
  std::string out;
  for (const char c : text) {
    const std::size_t special = c == ' ' && !spaces ? std::string_view::npos : kEscaped.find(c);
    out += special == std::string_view::npos ? std::string{c} : std::string{'\\', kLetters[special]};
  }
  return out;
}

std::string unescaped(std::string_view text) {
  std::string out;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::size_t special =
        text[i] == '\\' && i + 1 < text.size() ? kLetters.find(text[++i]) : std::string_view::npos;
    out += special == std::string_view::npos ? text[i] : kEscaped[special];
  }
  return out;
}

/// Removes the text up to `separator`, and the separator.
std::string_view takeUntil(std::string_view& text, char separator) {
  const std::string_view taken = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), taken.size() + 1));
  return taken;
}

std::string_view takeLine(std::string_view& text) {
  const std::string_view line = takeUntil(text, '\n');
  return line.substr(0, line.find('\r'));
}

std::string questionLines(const std::string& start, const Params& question) {
  std::string text;
  for (const auto& [key, value] : question)
    text += start + " " + escaped(key, true) + (value.empty() ? "" : " " + escaped(value)) + "\n";
  return text;
}

void readKey(std::string_view line, Params& question) {
  const std::string key = unescaped(takeUntil(line, ' '));
  question[key] = unescaped(line);
}

}  // namespace

std::string placeText(const Document& document, std::string_view moreLines) {
  std::string text = std::string(kHeading) + std::to_string(kDocumentVersion) + "\nview " +
                     escaped(document.view) + "\nstep " + std::to_string(document.step) + "\n";
  if (!document.pick.empty()) text += "pick " + escaped(document.pick) + "\n";
  return text + questionLines("question", document.question) + std::string(moreLines) + "\n";
}

std::string fileLine(std::string_view fileName) {
  return fileName.empty() ? "" : "file " + escaped(fileName) + "\n";
}

std::string otherQuestionLines(const OtherQuestions& others) {
  std::string text = questionLines("common", others.common);
  for (const auto& [view, question] : others.byView)
    text += questionLines("other " + escaped(view, true), question);
  for (const auto& [view, step] : others.steps)
    text += "other-step " + escaped(view, true) + " " + std::to_string(step) + "\n";
  return text;
}

std::string writeDocumentModel(const Network& model) {
  return model.size() == 0 && model.comments.empty()
             ? ""
             : writeModel(model, "bayesball").value_or(WrittenModel()).text;
}

Result<Document> parseDocument(std::string_view text, std::shared_ptr<const Network> model) {
  if (text.size() > kMaxDocumentBytes) return fail(ErrorCode::TooLarge, "keeping.document-too-large");
  const std::string_view heading = takeLine(text);
  const int version =
      heading.starts_with(kHeading) ? parseInt(heading.substr(kHeading.size())).value_or(0) : 0;
  if (version < 1) return fail(ErrorCode::Syntax, "keeping.not-a-document");
  if (version > kDocumentVersion) return fail(ErrorCode::Unsupported, "keeping.newer");

  Document document{std::move(model), "factorize", {}, 0, {}};
  // A line that starts with another word is skipped, so that a later release may add one.
  for (std::string_view line = takeLine(text); !line.empty(); line = takeLine(text)) {
    const std::string_view word = takeUntil(line, ' ');
    if (word == "view") document.view = unescaped(line);
    if (word == "step") document.step = std::max(0, parseInt(line).value_or(0));
    if (word == "pick") document.pick = unescaped(line);
    if (word == "file") document.identity.fileName = unescaped(line);
    if (word == "question") readKey(line, document.question);
    if (word == "other") {
      Params& question = document.others.byView[unescaped(takeUntil(line, ' '))];
      readKey(line, question);
    }
    if (word == "other-step") {
      const std::string view = unescaped(takeUntil(line, ' '));
      document.others.byView.try_emplace(view);  // An empty question has no line of its own.
      document.others.steps[view] = std::max(0, parseInt(line).value_or(0));
    }
    if (word == "common") readKey(line, document.others.common);
  }
  document.others.model = document.model;
  if (document.model) return document;
  Result<ReadModel> read = text.empty() ? ReadModel() : readModel(text);
  if (!read) return std::unexpected(std::move(read.error()));
  setModel(document, std::move(read->network));
  document.others.model = document.model;
  return document;
}

}  // namespace bayesball
