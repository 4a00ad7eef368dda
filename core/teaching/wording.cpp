#include "core/teaching/wording.h"

#include <algorithm>

#include "core/base/strings.h"
#include "core/lessons/lesson_entries.h"
#include "core/scene/authoring.h"

namespace bayesball::teaching {
namespace {

bool isAlphanumeric(char c) { return isDigit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

/// Where the sign at `open` is closed, by the rule of thumb that Markdown's dialects use.
std::size_t closerOf(std::string_view text, std::size_t open) {
  const char sign = text[open];
  const std::size_t close = text.find(sign, open + 1);
  if (close == kNowhere || close == open + 1 || text[open + 1] == ' ') return kNowhere;
  if (text[close - 1] == ' ' || text[close - 1] == '\\') return kNowhere;
  const char after = close + 1 < text.size() ? text[close + 1] : ' ';
  if (sign == '$') return isDigit(after) ? kNowhere : close;
  return isAlphanumeric(after) || (open > 0 && isAlphanumeric(text[open - 1])) ? kNowhere : close;
}

std::string escapedLoneSigns(std::string_view text) {
  std::string prose;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    const bool expression = text.substr(at).starts_with("[[");
    std::size_t end = c == '$' || c == '*' ? closerOf(text, at) : kNowhere;
    if (expression && text.find("]]", at) != kNowhere) end = text.find("]]", at) + 1;
    if (end == kNowhere) {
      if (expression || c == '$' || c == '*' || c == '\\') prose += '\\';
      prose += c;
      continue;
    }
    prose += c == '*' ? "*" + escapedLoneSigns(text.substr(at + 1, end - at - 1)) + "*"
                      : std::string(text.substr(at, end - at + 1));
    at = end;
  }
  return prose;
}

std::string literal(std::string_view words) {
  std::string prose;
  for (const char c : words) {
    if (std::string_view("$*[\\").contains(c)) prose += '\\';
    prose += c == '\n' || c == '\r' ? ' ' : c;
  }
  return prose;
}

std::string texOf(const Formula& formula) {
  using Kind = Formula::Kind;
  const auto script = [&](char sign, std::size_t child) {
    if (formula.children[child].empty()) return std::string();
    const std::string tex = texOf(formula.children[child]);
    return sign + (codePointCount(tex) == 1 ? tex : "{" + tex + "}");
  };
  if (formula.kind == Kind::Script) return texOf(formula.children[0]) + script('_', 1) + script('^', 2);
  if (formula.kind == Kind::Name || formula.kind == Kind::Word) return "\\text{" + formula.text + "}";
  if (formula.kind == Kind::Relation) return " " + formula.text + " ";
  if (formula.kind == Kind::Punctuation) return formula.text + " ";
  std::string inside;
  for (const Formula& child : formula.children) inside += texOf(child);
  if (formula.kind != Kind::Brackets) return formula.text + inside;
  return formula.text == "{}" ? "\\{" + inside + "\\}" : formula.text.front() + inside + formula.text.back();
}

std::string withoutSpaces(std::string text) {
  std::erase(text, ' ');
  return text;
}

}  // namespace

std::string oneLine(std::string_view typed) {
  std::string line = lessons::normalised(typed);
  std::ranges::replace(line, '\n', ' ');
  return std::string(trim(line));
}

std::string proseOfTyped(std::string_view typed) { return escapedLoneSigns(oneLine(typed)); }

std::string typedOfProse(std::string_view prose) {
  std::string typed;
  bool inMath = false;
  for (std::size_t at = 0; at < prose.size(); ++at) {
    if (!inMath && prose.substr(at).starts_with("[[") && prose.find("]]", at) != kNowhere) {
      const std::size_t end = prose.find("]]", at) + 1;
      typed += prose.substr(at, end - at + 1);
      at = end;
      continue;
    }
    if (prose[at] == '$') inMath = !inMath;
    if (prose[at] == '\\' && !inMath && at + 1 < prose.size()) ++at;
    typed += prose[at];
  }
  return proseOfTyped(typed) == prose ? typed : std::string(prose);
}

std::string proseOf(const Text& text) {
  std::string prose;
  for (const Span& span : text.spans) {
    if (span.formula.empty()) {
      prose += literal(span.words);
      continue;
    }
    const std::string tex(trim(texOf(span.formula)));
    const std::string plain = plainText(span.formula);
    const bool faithful = plain.find_first_of("$\\#[\n\r") == kNowhere &&
                          withoutSpaces(plainText(parseMath(tex))) == withoutSpaces(plain);
    prose += faithful ? "$" + tex + "$" : literal(plain);
  }
  return oneLine(prose);
}

std::string clipped(std::string_view text, std::size_t letters) {
  std::size_t end = 0;
  for (std::size_t count = 0; count < letters && end < text.size(); ++count) nextCodePoint(text, end);
  if (end == text.size()) return std::string(text);
  const std::size_t space = text.rfind(' ', end);
  return std::string(trim(text.substr(0, space != kNowhere && 3 * space > 2 * end ? space : end))) + "…";
}

}  // namespace bayesball::teaching
