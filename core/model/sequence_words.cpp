#include "core/model/sequence_words.h"

#include <cstddef>

#include "core/base/strings.h"
#include "core/model/functions.h"

namespace bayesball::sequence_words {
namespace {

constexpr std::string_view kMarks = ",;\t\n()[]{}=:*";

char plainMark(char c) { return ",,,\n()()()==*"[kMarks.find(c)]; }

}  // namespace

std::vector<Token> tokensOf(std::string_view source) {
  if (source.starts_with("\uFEFF")) source.remove_prefix(3);
  std::string text;
  for (std::size_t offset = 0; offset < source.size();) {
    const char32_t c = nextCodePoint(source, offset);
    if (c == U'\r' && source.substr(offset).starts_with('\n')) continue;
    text += encodeUtf8(c == U'×'                ? U'*'
                       : c == U'、'             ? U','
                       : c == U'\r'             ? U'\n'
                       : c == U'\u00A0'         ? U' '
                       : c == U'“' || c == U'”' ? U'"'
                                                : c);
  }
  text = halfWidth(text);
  std::vector<Token> tokens;
  for (std::size_t i = 0; i < text.size();) {
    const char c = text[i++];
    if (c == ' ') continue;
    if (kMarks.contains(c)) {
      tokens.push_back({plainMark(c)});
    } else if (c == '"' || c == '\'') {
      tokens.push_back({.quoted = true});
      // A quote is doubled to stand for itself.
      while (i < text.size()) {
        const char next = text[i++];
        if (next == c && (i == text.size() || text[i] != c)) break;
        if (next == c) ++i;
        tokens.back().word += next;
      }
    } else {
      tokens.push_back({.word = {c}});
      while (i < text.size() && text[i] != ' ' && !kMarks.contains(text[i])) tokens.back().word += text[i++];
    }
  }
  return tokens;
}

int lineEndsBefore(std::span<const Token> tokens, std::size_t index) {
  int count = 0;
  for (; index > 0 && tokens[index - 1].mark == '\n'; --index) ++count;
  return count;
}

bool isDoubleSpaced(std::span<const Token> tokens) {
  int gaps = 0;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const int ends = tokens[i].mark == '\n' ? 0 : lineEndsBefore(tokens, i);
    if (ends == 1) return false;
    if (ends == 2) ++gaps;
  }
  return gaps > 1;
}

std::string inQuotes(const std::string& word) {
  const bool plain = !word.empty() && word != "?" && word.find_first_of(kMarks) == std::string::npos &&
                     word.find_first_of(" \"'") == std::string::npos;
  if (plain) return word;
  std::string text = "\"";
  for (const char c : word) text.append(c == '"' ? 2 : 1, c);
  return text + '"';
}

bool isAmong(const std::string& word, std::string_view words) {
  return (" " + std::string(words) + " ").contains(" " + lowered(word) + " ");
}

std::optional<int> stateCalled(const Variable& variable, const std::string& word) {
  if (const auto exact = findState(variable, word)) return exact;
  const std::string plain = lowered(word);
  for (int state = 0; state < std::ssize(variable.states); ++state) {
    if (lowered(halfWidth(variable.states[state])) == plain) return state;
    if (!variable.koreanStates.empty() && variable.koreanStates[state] == word) return state;
  }
  const std::optional<int> on = onState(variable);
  if (!on) return std::nullopt;
  const bool isSigned = word.size() == 2 && isLetter(word[1]);
  if (isAmong(word, "yes y true t 1") || (isSigned && word[0] == '+')) return on;
  if (isAmong(word, "no n false f 0") || (isSigned && word[0] == '-')) return 1 - *on;
  return std::nullopt;
}

}  // namespace bayesball::sequence_words
