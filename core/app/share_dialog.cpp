#include "core/app/share_dialog.h"

#include <string_view>
#include <utility>

#include "core/app/attributes.h"
#include "core/app/coursework.h"
#include "core/app/document.h"
#include "core/app/original.h"
#include "core/app/own_data.h"
#include "core/app/views.h"
#include "core/base/strings.h"
#include "core/export/file_name.h"
#include "core/lessons/lessons.h"
#include "core/lessons/standing.h"
#include "core/model/column_choice.h"
#include "core/model/own_table.h"
#include "core/practice/course.h"
#include "core/practice/practice_view.h"
#include "core/teaching/drafts.h"

namespace bayesball {
namespace {

using Style = Paragraph::Style;

/// A longer text is offered only through its Copy button.
constexpr std::size_t kLongestShown = 100'000;
/// Mail programs and course systems are known to cut links that are longer.
constexpr std::size_t kLongLink = 8'000;

/// Leaves ">" alone, so that the arrows of a model stay readable.
std::string htmlText(std::string_view text, bool inAttribute) {
  std::string out;
  for (const char c : text) {
    out += c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '"' && inAttribute ? "&quot;" : std::string{c};
  }
  return out;
}

std::string attribute(std::string_view name, std::string_view value) {
  return " " + std::string(name) + "=\"" + htmlText(value, true) + "\"";
}

/// A question may come from someone's link, and its keys must not become event handlers.
bool isSafeAttribute(std::string_view name) {
  return !name.empty() && !name.starts_with("on") &&
         name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == std::string_view::npos;
}

/// Empty unless an instructor's own lesson is on screen.
std::string_view ownLessonOf(const Document& document) {
  return document.view == lessons::kView.id ? param(document.question, lessons::kOwnTextKey) : "";
}

/// Emits "offline-file" with a name and a page, to which the script is still to be added.
void saveOfflineFile(Session& session, std::string_view table) {
  const std::string_view lesson = ownLessonOf(session.document);
  const std::string title = lesson.empty() ? nameOfModel(session.document, session.language)
                                           : teaching::titleOf(lesson, session.language);
  const std::string name =
      lesson.empty() ? "bayesball-" + session.document.view + ".html" : fileNameOf({title}, "html");
  const std::string page =
      "<!doctype html>\n<html" + attribute("lang", languageTag(session.language)) +
      ">\n<meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>" +
      (title.empty() ? "Bayesball" : htmlText(title, false)) + "</title>\n<noscript>" +
      htmlText(sayPlain(session.language, "keeping.needs-script"), false) + "</noscript>\n" +
      elementFor(forReaders(session.document), session.language, true, table) + "\n";
  session.effects.push_back({"offline-file", {{"name", name}, {"page", page}}});
}

struct Dialog {
  Language language;
  std::vector<Block> blocks;

  void write(std::string_view key, Style style, Tone tone = Tone::Plain,
             std::initializer_list<Text> arguments = {}) {
    blocks.emplace_back(Paragraph{say(language, key, arguments), style, tone});
  }

  /// The text, read-only, and a button that copies it.
  void offer(const std::string& id, std::string_view nameKey, std::string_view copyKey,
             const std::string& text) {
    Control area = field("share-" + id, {}, text, {});
    if (text.contains('\n')) area.kind = Control::Kind::TextArea;
    area.spoken = sayPlain(language, nameKey);
    Control copy =
        button("share-copy-" + id, say(language, copyKey), [text](Session& session, std::string_view) {
          session.effects.push_back({"copy", {{"text", text}}});
          session.notice = say(session.language, "keeping.copied");
        });
    copy.primary = id == "link";
    if (text.size() <= kLongestShown) blocks.emplace_back(Controls{{}, {std::move(area)}});
    blocks.emplace_back(Controls{{}, {std::move(copy)}});
  }

  /// Says whether the table goes along, and lets the user decide. The page is asked for the addresses again.
  void offerTable(const Document& document, const Params& provided) {
    const OwnTable& table = *document.table;
    const bool included = provided.contains("table");
    std::vector<std::string> leftOut;
    for (const ColumnChoice& choice : table.choices) {
      if (choice.use == ColumnUse::LeftOut) leftOut.push_back(choice.name);
    }
    const int columns = static_cast<int>(table.choices.size() - leftOut.size());
    write("table.share", Style::Heading);
    if (columns > 0) {
      const Text label = say(language, "table.share-include", {describeTable(table, language)});
      Control tick = toggle("share-table", (included ? "☑ " : "☐ ") + label, included,
                            emitting("share", included ? Params() : Params{{"table", ""}}));
      tick.spoken = plainText(label);
      blocks.emplace_back(Controls{{}, {std::move(tick)}});
    }
    if (provided.contains("table-limit"))
      write("table.share-too-large", Style::Callout, Tone::Focus, {param(provided, "table-limit")});
    if (!included)
      return write(showsItsTable(document) ? "table.share-asks" : "table.share-unneeded", Style::Note);
    write("table.share-included", Style::Callout, Tone::Focus, {columns});
    if (!leftOut.empty()) write("table.share-left-out", Style::Note, Tone::Plain, {join(leftOut, ", ")});
  }
};

}  // namespace

bool mayShareTable(const Document& document) {
  return document.table && !declarationOf(document.view).ownModel;
}

std::string elementFor(const Document& document, Language language, bool full, std::string_view table) {
  std::string html =
      std::string("<bayes-ball") + (full ? " full role=\"main\"" : "") + attribute("view", document.view);
  // The model's text holds its own question.
  const bool implied = showsItsModel(document) && document.question == document.model->question;
  for (const auto& [key, value] : implied ? Params() : questionOf(document.question)) {
    // The attribute "lesson" would choose the view.
    if (isSafeAttribute(key) && (key != lessons::kIdKey || document.view == lessons::kView.id))
      html += attribute(key, value);
  }
  // The page is to keep its problems when there is a newer generator.
  if (document.view == kPracticeView.id && !document.question.contains("generator"))
    html += attribute("generator", std::to_string(kGeneratorVersion));
  if (document.step > 0) html += attribute("step", std::to_string(document.step));
  html +=
      attribute("lang", languageTag(language)) + (table.empty() ? "" : attribute("data-table", table)) + ">";
  if (!showsItsModel(document)) return html + "</bayes-ball>";
  const std::string model = htmlText(writeDocumentModel(modelUnderItsName(document)), false);
  // In Markdown, a blank line would end the element.
  for (const std::string_view line : split(model, '\n')) {
    if (!line.empty()) html += "\n  " + std::string(line);
  }
  return html + "\n</bayes-ball>";
}

// Provided: "script", the script's address; "link" and "frame", addresses that are absent for too large a
// model; and "local" or "embedded", present where the addresses need a word of warning. If the user has
// asked for the table: "table", its packed text, or else "table-limit", in kilobytes.
std::vector<Block> shareDialog(const Session& session, const Params& provided) {
  Dialog dialog{session.language, {}};
  if (!provided.contains("script")) {
    dialog.write("keeping.preparing", Style::Note);
    return std::move(dialog.blocks);
  }
  // The link that an instructor hands out must open on the first problem, without their own answers.
  const Params& question = session.document.question;
  const bool practice = session.document.view == kPracticeView.id;
  const bool forClass =
      practice && !isForStudents(question) && (fixesSet(question) || param(question, "page") == "set");
  const std::string link(
      param(provided, forClass || session.document.view == lessons::kView.id ? "frame" : "link"));
  if (mayShareTable(session.document)) dialog.offerTable(session.document, provided);
  const std::string table(param(provided, "table"));
  dialog.write("keeping.link", Style::Heading);
  if (link.empty()) {
    dialog.write("keeping.no-link", Style::Callout, Tone::Focus);
  } else {
    dialog.write(forClass                                ? "practice.link-about"
                 : practice                              ? "practice.link-with-answers"
                 : ownLessonOf(session.document).empty() ? "keeping.link-about"
                                                         : "builder.link-about",
                 Style::Note);
    dialog.offer("link", "keeping.link", "keeping.copy-link", link);
    if (link.size() > kLongLink) dialog.write("keeping.long-link", Style::Callout, Tone::Focus);
    if (provided.contains("local")) dialog.write("keeping.local", Style::Note, Tone::Focus);
    if (provided.contains("embedded")) dialog.write("keeping.embedded", Style::Note);
  }

  dialog.write("keeping.element", Style::Heading);
  // It would show a student the assignment's text, with its key.
  if (!question.contains(lessons::kPreviewKey) && lessons::assignmentOf(session.document, session.language)) {
    dialog.write("assignment.element-elsewhere", Style::Note);
  } else if (!showsItsModel(session.document) || fitsInDocument(*session.document.model)) {
    dialog.write("keeping.element-about", Style::Note);
    dialog.offer("element", "keeping.element", "keeping.copy-element",
                 "<script" + attribute("src", param(provided, "script")) + "></script>\n" +
                     elementFor(forReaders(session.document), session.language, false, table));
  } else {
    dialog.write("keeping.no-element", Style::Note);
  }

  if (provided.contains("frame")) {
    dialog.write("keeping.frame", Style::Heading);
    dialog.write("keeping.frame-about", Style::Note);
    dialog.offer(
        "frame", "keeping.frame", "keeping.copy-frame",
        "<iframe" + attribute("src", param(provided, "frame")) +
            R"( title="Bayesball" width="100%" height="720" style="border: 0" allow="clipboard-write; fullscreen"></iframe>)");
  }

  dialog.write("keeping.file", Style::Heading);
  dialog.write("keeping.file-about", Style::Note);
  const Action save = [table](Session& later, std::string_view) { saveOfflineFile(later, table); };
  dialog.blocks.emplace_back(
      Controls{{}, {button("share-file", say(session.language, "keeping.save-file"), save)}});
  return std::move(dialog.blocks);
}

}  // namespace bayesball
