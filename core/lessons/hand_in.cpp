#include "core/lessons/hand_in.h"

#include <algorithm>
#include <span>
#include <utility>

#include "core/base/fingerprint.h"
#include "core/base/strings.h"
#include "core/export/file_name.h"
#include "core/lessons/lesson_entries.h"

namespace bayesball::lessons {
namespace {

constexpr std::string_view kHandInHeading = "bayesball-hand-in";
constexpr std::string_view kVersion = "1";

/// On one line, with single spaces.
std::string inOneLine(std::string_view text) {
  std::string line;
  for (const char c : text) {
    const bool space = static_cast<unsigned char>(c) <= ' ';
    if (!space || !line.ends_with(' ')) line += space ? ' ' : c;
  }
  return std::string(trim(line));
}

/// The lines that say something, from the heading on.
std::vector<std::string> linesOf(std::string_view text) {
  const std::string clean = normalised(text);
  std::vector<std::string> lines;
  for (const std::string_view raw : split(clean, '\n')) {
    std::string line = inOneLine(raw);
    if (lines.empty() ? lowered(line).starts_with(kHandInHeading) : !line.empty())
      lines.push_back(std::move(line));
  }
  return lines;
}

/// Takes the first word off the line.
std::string_view takeWord(std::string_view& line) {
  const std::string_view word = line.substr(0, line.find(' '));
  line = trim(line.substr(word.size()));
  return word;
}

/// The words after the code are for people.
std::string answerLine(std::string_view keyword, const Problem& problem, const Answer& answer) {
  const std::string words = fits(answer, problem.exercise) ? answerText(problem, answer) : "";
  return "  " + inOneLine(join({std::string(keyword), writeAnswer(answer), "=", words}, " ")) + "\n";
}

/// False if the line cannot be read.
bool addLine(HandIn& handIn, std::string_view line) {
  const std::string_view keyword = takeWord(line);
  if (keyword == "assignment" || keyword == "student") {
    (keyword == "student" ? handIn.student : handIn.title) = line;
    return true;
  }
  if (keyword == "problem") {
    HandIn::Entry& entry = handIn.entries.emplace_back();
    for (std::string* field : {&entry.label, &entry.asked, &entry.worded}) *field = takeWord(line);
    if (entry.worded.empty()) entry.worded = entry.asked;
    return !entry.asked.empty() && std::ssize(handIn.entries) <= kMostParts;
  }
  if (handIn.entries.empty()) return false;
  Response& response = handIn.entries.back().response;
  if (keyword == "hints") response.hints = std::max(0, parseInt(line).value_or(0));
  if (keyword == "solution-seen") response.shown = true;
  if (keyword != "answer" && keyword != "unchecked") return keyword == "hints" || keyword == "solution-seen";
  const std::optional<Answer> answer = readAnswer(takeWord(line));
  if (!answer) return false;
  if (keyword == "answer") response.attempts.push_back(*answer);
  if (keyword == "unchecked") response.draft = answer;
  return std::ssize(response.attempts) <= kMostAttempts;
}

std::string titleKey(std::string_view title) { return lowered(inOneLine(title)); }

}  // namespace

std::string writeHandIn(const Assignment& assignment, std::string_view student, const Params& progress) {
  std::string text(kHandInHeading);
  text.append(" ").append(kVersion);
  text.append("\nassignment ").append(inOneLine(assignment.lesson().title.words.text));
  text.append("\nstudent ").append(tidyStudent(student)).append("\n");
  for (const Part& part : assignment.partsFor(student)) {
    text += "\nproblem " + part.label + " " + part.asked +
            (part.worded == part.asked ? "" : " " + part.worded) + "\n";
    const Response response = responseIn(progress, part.posed);
    for (const Answer& answer : response.attempts) text += answerLine("answer", *part.posed.problem, answer);
    if (response.draft) text += answerLine("unchecked", *part.posed.problem, *response.draft);
    if (response.hints > 0) text += "  hints " + std::to_string(response.hints) + "\n";
    if (response.shown) text += "  solution-seen\n";
  }
  return text + "\nend " + fingerprint(join(linesOf(text), "\n")) + "\n";
}

std::string handInName(const Assignment& assignment, std::string_view student) {
  return fileNameOf({assignment.lesson().title.words.text, tidyStudent(student)}, "txt");
}

bool isHandIn(std::string_view text) {
  constexpr std::size_t kOpening = 1000;
  return !linesOf(text.substr(0, kOpening)).empty();
}

Result<HandIn> readHandIn(std::string_view text) {
  if (text.size() > kMostHandInBytes)
    return fail(ErrorCode::TooLarge, "hand-in.too-long", {std::to_string(kMostHandInBytes / 1000)});
  if (!isHandIn(text)) return fail(ErrorCode::Syntax, "hand-in.not-one");
  std::vector<std::string> lines = linesOf(text);
  const std::string_view version = trim(std::string_view(lines[0]).substr(kHandInHeading.size()));
  if (parseInt(version) > parseInt(kVersion)) return fail(ErrorCode::Unsupported, "hand-in.newer");
  // Whatever follows the end, such as a mail's signature, is no part of it.
  const auto end =
      std::ranges::find_if(lines, [](const std::string& line) { return line.starts_with("end "); });
  if (end == lines.end()) return fail(ErrorCode::Syntax, "hand-in.cut-short");
  const std::string stated = end->substr(4);
  lines.erase(end, lines.end());
  if (stated != fingerprint(join(lines, "\n"))) return fail(ErrorCode::Syntax, "hand-in.changed");

  HandIn handIn;
  bool whole = true;
  for (const std::string& line : std::span(lines).subspan(1)) whole = whole && addLine(handIn, line);
  if (!whole || studentKey(handIn.student).empty()) return fail(ErrorCode::Syntax, "hand-in.changed");
  return handIn;
}

Result<Script> scriptOf(const Assignment& assignment, const HandIn& handIn) {
  Script script;
  for (int index = 0; index < assignment.partCount(); ++index) {
    Result<Part> part = assignment.part(index, handIn.student);
    if (!part) return std::unexpected(part.error());
    script.parts.push_back(std::move(*part));
  }
  std::vector<const HandIn::Entry*> left;
  for (const HandIn::Entry& entry : handIn.entries) left.push_back(&entry);
  std::vector<const HandIn::Entry*> found(script.parts.size());
  // By the question first. Then by the wording, where it tells one part from all the others.
  for (const bool byWording : {false, true}) {
    for (std::size_t index = 0; index < found.size(); ++index) {
      const Part& part = script.parts[index];
      const auto matches = [&](const HandIn::Entry* entry) {
        return byWording ? entry->worded == part.worded : entry->asked == part.asked;
      };
      const bool unique = !byWording || std::ranges::count(script.parts, part.worded, &Part::worded) == 1;
      if (found[index] != nullptr || !unique || std::ranges::count_if(left, matches) != 1) continue;
      found[index] = *std::ranges::find_if(left, matches);
      std::erase(left, found[index]);
    }
  }
  // A revision keeps its title or all its problems.
  const bool sameTitle = titleKey(handIn.title) == titleKey(assignment.lesson().title.words.text);
  const bool sameProblems = left.empty() && handIn.entries.size() == found.size();
  if (!sameTitle && !sameProblems) return fail(ErrorCode::InvalidQuestion, "hand-in.another", {handIn.title});
  if (left.size() == handIn.entries.size())
    return fail(ErrorCode::InvalidQuestion, "hand-in.other-problems", {handIn.title});

  for (const HandIn::Entry* entry : found)
    script.responses.push_back(entry != nullptr ? entry->response : Response());
  for (const HandIn::Entry* entry : left) {
    if (!entry->response.empty()) script.strays.push_back(entry->label);
  }
  return script;
}

}  // namespace bayesball::lessons
