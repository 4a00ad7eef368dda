#include "core/lessons/lesson_entries.h"

#include <algorithm>
#include <span>
#include <utility>

#include "core/base/strings.h"
#include "core/lessons/lessons.h"
#include "core/lessons/stated_terms.h"
#include "core/practice/kinds.h"
#include "core/practice/work.h"

namespace bayesball::lessons {
namespace {

constexpr std::string_view kLessonHeading = "bayesball-lesson";

constexpr int kNewestVersion = 2;
constexpr std::string_view kKeywords =
    "title summary model use step show at reveal panels text math try ask right wrong why choice-order check "
    "exercise recap";
// Version 2 brought these. In version 1 an indented line may begin with any of them.
constexpr std::string_view kAssignmentKeywords =
    "problem points attempts tolerance hints solutions partial-credit hint draw seed ask-id";

bool isHeading(std::string_view line) {
  const std::string words = lowered(trim(line));
  if (!words.starts_with(kLessonHeading)) return false;
  const std::string_view version = trim(std::string_view(words).substr(kLessonHeading.size()));
  return version.empty() || parseDouble(version);
}

std::string keywordOf(std::string_view line) {
  const std::size_t colon = line.find(':');
  return colon == kNowhere ? "" : lowered(trim(line.substr(0, colon)));
}

std::string_view indentOf(std::string_view line) { return line.substr(0, line.find_first_not_of(" \t")); }

/// Tabs are not weighed against spaces, since their width is anybody's guess.
bool isIndentedUnder(std::string_view line, std::string_view upper) {
  return indentOf(line).size() > indentOf(upper).size() && line.starts_with(indentOf(upper));
}

/// Whether the lines that are indented under an entry are its own words, even where they begin with a
/// keyword. They are entries instead if its value is not prose, or if the file is laid out as an outline: a
/// step's paragraphs under its heading, a question's choices under it, and so on. `lines` begin with the
/// entry's.
bool wrapsOn(std::span<const std::string_view> lines) {
  constexpr std::pair<std::string_view, std::string_view> kParts[] = {{"title", "step exercise problem"},
                                                                      {"summary", "step exercise problem"},
                                                                      {"problem", "exercise"},
                                                                      {"step", "text math try ask"},
                                                                      {"ask", "right wrong"},
                                                                      {"right wrong", "why"}};
  const std::string keyword = keywordOf(lines[0]);
  const auto* whole =
      std::ranges::find_if(kParts, [&](const auto& row) { return isAmong(keyword, row.first); });
  if (whole == std::end(kParts)) return isAmong(keyword, "text math try why recap hint");
  for (const std::string_view line : lines.subspan(1)) {
    if (isIndentedUnder(line, lines[0])) continue;
    const std::string later = keywordOf(line);
    if (isAmong(later, whole->second)) return true;
    if (isAmong(later, whole->first) || isAmong(later, "step exercise")) break;
  }
  return false;
}

/// Whether a line is an entry however it is indented, because no prose reads like it.
bool cannotBeProse(std::string_view keyword, std::string_view value) {
  const std::string kind = lowered(value.substr(0, value.find(' ')));
  return isTerm(keyword) ? !value.contains(' ')
                         : keyword == "exercise" && (kind == kChoiceKind || findKind(kind) != nullptr);
}

/// Of a line that `isHeading`.
double versionIn(std::string_view heading) {
  return parseDouble(trim(trim(heading).substr(kLessonHeading.size()))).value_or(1);
}

std::string keywordList(int version) {
  std::string all(kKeywords);
  if (version > 1) all.append(" ").append(kAssignmentKeywords);
  const std::vector<std::string_view> words = split(all, ' ');
  return join({words.begin(), words.end()}, ", ");
}

}  // namespace

bool isAmong(std::string_view keyword, std::string_view words) {
  return std::ranges::count(split(words, ' '), keyword) > 0;
}

std::string normalised(std::string_view text) {
  constexpr std::pair<std::string_view, std::string_view> kChanges[] = {
      {"\r\n", "\n"}, {"\r", "\n"}, {"\uFEFF", ""}, {"\u00A0", " "}};
  std::string result;
  while (!text.empty()) {
    const auto* change =
        std::ranges::find_if(kChanges, [&](const auto& c) { return text.starts_with(c.first); });
    result += change == std::end(kChanges) ? text.substr(0, 1) : change->second;
    text.remove_prefix(change == std::end(kChanges) ? 1 : change->first.size());
  }
  return result;
}

int versionOf(std::string_view text) {
  const std::string clean = normalised(text);
  const std::vector<std::string_view> lines = split(clean, '\n');
  const auto heading = std::ranges::find_if(lines, isHeading);
  return heading != lines.end() && versionIn(*heading) == kNewestVersion ? kNewestVersion : 1;
}

Result<std::vector<Entry>> readEntries(std::string_view text) {
  const std::string clean = normalised(text);
  const std::vector<std::string_view> lines = split(clean, '\n');
  auto line = std::ranges::find_if(lines, isHeading);
  const auto number = [&] { return static_cast<int>(line - lines.begin()) + 1; };
  if (line == lines.end()) return fail(ErrorCode::Syntax, "lessons.no-heading", {}, 1);
  if (versionIn(*line) != 1 && versionIn(*line) != kNewestVersion)
    return fail(ErrorCode::Unsupported, "lessons.newer", {}, number());
  const auto version = static_cast<int>(versionIn(*line));

  std::vector<Entry> entries;
  std::string_view entryLine;
  std::string_view latestLine;  // That of the entry, or of its translation.
  bool wraps = false;
  while (++line != lines.end()) {
    const std::string_view content = trim(*line);
    if (content.empty() || content.starts_with('#')) continue;
    const std::string keyword = keywordOf(content);
    Prose* last = entries.empty() ? nullptr : &entries.back().value;

    const std::string value(trim(content.substr(content.find(':') + 1)));
    const bool ofAssignment = isAmong(keyword, kAssignmentKeywords);
    const bool known = keyword == "ko" || isAmong(keyword, kKeywords) || (ofAssignment && version > 1);
    const bool translates = keyword == "ko" && last != nullptr && last->koreanLine == 0;
    const bool setsUpStep = (last != nullptr && isAmong(entries.back().keyword, "step problem") &&
                             isAmong(keyword, "use show at reveal panels")) ||
                            (version > 1 && cannotBeProse(keyword, value));
    const bool continues = known ? wraps && !translates && !setsUpStep && isIndentedUnder(*line, entryLine) &&
                                       isIndentedUnder(*line, latestLine)
                                 : indentOf(*line).size() > indentOf(latestLine).size();
    if (!known && ofAssignment && (last == nullptr || !continues || entries.back().keyword == "exercise"))
      return fail(ErrorCode::Syntax, "lessons.needs-version", {keyword}, number());
    if (last != nullptr && continues) {
      entries.back().lastLine = number();
      std::string& continued = last->koreanLine == 0 ? last->words.text : last->words.korean;
      continued.append(continued.empty() ? "" : " ").append(content);
      continue;
    }
    if (!known) return fail(ErrorCode::Syntax, "lessons.unknown-line", {keywordList(version)}, number());
    latestLine = *line;
    if (translates) {
      last->words.korean = value;
      entries.back().lastLine = last->koreanLine = number();
      continue;
    }
    if (keyword == "ko") return fail(ErrorCode::Syntax, "lessons.stray-korean", {}, number());
    entries.push_back({keyword, {{value, {}}, number()}, {}, number()});
    entryLine = *line;
    wraps = wrapsOn({line, lines.end()});
    if (keyword != "model") continue;
    while (++line != lines.end() && lowered(trim(*line)) != "end") entries.back().model.append(*line) += '\n';
    if (line == lines.end()) return fail(ErrorCode::Syntax, "lessons.no-end", {}, entries.back().value.line);
    entries.back().lastLine = number();
  }
  return entries;
}

bool isLesson(std::string_view text) {
  constexpr std::size_t kOpening = 4000;
  const std::string opening = normalised(text.substr(0, kOpening));
  return std::ranges::any_of(split(opening, '\n'), isHeading);
}

}  // namespace bayesball::lessons
