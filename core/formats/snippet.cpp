#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "core/base/strings.h"
#include "core/formats/readers.h"

// Finds the graph in a few lines pasted from a script. It is asked only about text that is not in our own
// format, and it claims only what plainly is another notation, so that a slip in ours keeps its own message.
namespace bayesball {
namespace {

constexpr std::string_view kQuotes = "'\"`";

bool isDagittyAttribute(const Token& token) {
  constexpr std::array<std::string_view, 10> kAttributes = {"exposure",   "outcome",  "adjusted", "latent",
                                                            "unobserved", "selected", "source",   "target",
                                                            "pos",        "beta"};
  return std::ranges::any_of(kAttributes, [&](std::string_view word) { return token.isWord(word); });
}

/// Whether the two tokens are a label after a name, or a keyword of ours before one. DAGitty would see two
/// nodes.
bool isOurSyntax(std::string_view text, const Token& first, const Token& second) {
  constexpr std::array<std::string_view, 6> kKeywords = {"latent", "fixed", "continuous",
                                                         "ko",     "plate", "question"};
  if (first.kind != TokenKind::Word || !second.isName() ||
      text.find_first_not_of(" \t", first.at + first.text.size()) != second.at)
    return false;
  return second.kind == TokenKind::Quoted || std::ranges::count(kKeywords, lowered(first.text)) > 0;
}

/// It has DAGitty's attributes, or its groups without commas, and nothing that looks like states or a table.
bool isBareDagitty(std::string_view text) {
  Diagnostics ignored(text);
  Tokenizer tokens(ignored, kDotLexicon);
  bool sign = false;
  std::vector<bool> afterArrow;  // For each open brace.
  for (Token previous; !tokens.atEnd();) {
    const Token token = tokens.next();
    if (token.isSymbol("(") || (token.isSymbol("[") && !isDagittyAttribute(tokens.peek()))) return false;
    if (token.isSymbol("[")) {
      while (!tokens.atEnd() && !tokens.accept("]")) tokens.next();
      sign = true;
    } else if (token.isSymbol("{")) {
      afterArrow.push_back(previous.isArrow());
    } else if (token.isSymbol("}") && !afterArrow.empty()) {
      if (!afterArrow.back() && !tokens.peek().isArrow()) return false;
      afterArrow.pop_back();
    } else if (token.isSymbol(",") || token.isSymbol(":") ||
               (afterArrow.empty() && isOurSyntax(text, previous, token))) {
      return false;
    } else if (!afterArrow.empty() && token.isName() && previous.isName()) {
      sign = true;
    }
    previous = token;
  }
  return sign;
}

/// The notation that the whole text is in, if its opening shows one.
Reader notationOf(std::string_view text) {
  Diagnostics ignored(text);
  Tokenizer tokens(ignored, {.symbols = "(){}[],;=~+|", .lineComments = "#", .cComments = false});
  if (tokens.accept("[")) {
    tokens.phrase();
    const bool closed = tokens.accept("]") && (tokens.atEnd() || tokens.peek().isSymbol("["));
    return closed || tokens.accept("|") ? readModelString : nullptr;
  }
  const Token first = tokens.name();
  const bool graph = first.isWord("dag") || first.isWord("digraph") || first.isWord("pdag") ||
                     first.isWord("mag") || first.isWord("pag");
  if (graph && tokens.accept("{")) return readDot;
  while (tokens.accept("+")) tokens.name();
  return tokens.accept("~") ? readFormulas : nullptr;
}

/// Where the string that opens at `start` closes, or the end of the script.
Offset endOfString(std::string_view script, Offset start) {
  Offset end = start + 1;
  while (end < script.size() && script[end] != script[start]) end += script[end] == '\\' ? 2 : 1;
  return std::min(end, script.size());
}

Offset endOfLine(std::string_view script, Offset at) {
  return std::min(script.find_first_of("\r\n", at), script.size());
}

std::string unescapedString(std::string_view string) {
  std::string plain;
  for (std::size_t i = 0; i < string.size(); ++i) {
    const bool escape = string[i] == '\\' && i + 1 < string.size();
    if (escape) ++i;
    plain += escape && std::string_view("nrt").contains(string[i]) ? ' ' : string[i];
  }
  return plain;
}

/// The arguments from `at` up to the bracket that closes the call, with every string in double quotes.
std::string argumentsFrom(std::string_view script, Offset at) {
  std::string arguments;
  for (int depth = 0; at < script.size() && (depth > 0 || script[at] != ')'); ++at) {
    if (kQuotes.contains(script[at])) {
      const Offset end = endOfString(script, at);
      arguments += inQuotes(unescapedString(script.substr(at + 1, end - at - 1)));
      at = end;
    } else if (script[at] == '#') {
      const Offset end = endOfLine(script, at);
      arguments += script.substr(at, end - at);
      at = end - 1;
    } else {
      depth += int{script[at] == '('} - int{script[at] == ')'};
      arguments += script[at];
    }
  }
  return arguments;
}

bool isCallOf(std::string_view before, std::string_view function) {
  before = trim(before);
  return before.ends_with('(') && trim(before.substr(0, before.size() - 1)).ends_with(function);
}

/// What a string holds, given the script before it.
Reader readerOfString(std::string_view before, std::string_view string) {
  const Reader reader = notationOf(string);
  if (reader == readDot) return reader;
  if (reader == readModelString && (string.contains("][") || isCallOf(before, "model2network")))
    return reader;
  return isCallOf(before, "dagitty") ? readBareDagitty : nullptr;
}

}  // namespace

std::optional<Snippet> findSnippet(std::string_view script) {
  if (const Reader reader = notationOf(script); reader != nullptr && reader != readDot)
    return Snippet{reader, reader == readFormulas ? argumentsFrom(script, 0) : std::string(script)};
  if (isBareDagitty(script)) return Snippet{readBareDagitty, std::string(script)};

  std::optional<Snippet> found;
  for (Offset at = 0; at < script.size() && !(found && found->another); ++at) {
    const Offset start = at + 1;
    Snippet snippet;
    if (script[at] == '#') {
      at = endOfLine(script, at);
    } else if (kQuotes.contains(script[at])) {
      at = endOfString(script, at);
      snippet.text = unescapedString(script.substr(start, at - start));
      snippet.reader = readerOfString(script.substr(0, start - 1), snippet.text);
    } else if (script[at] == '(' && isCallOf(script.substr(0, start), "dagify")) {
      snippet = {readFormulas, argumentsFrom(script, start)};
    }
    if (snippet.reader == nullptr) continue;
    if (found) {
      found->another = true;
    } else {
      found = Snippet{snippet.reader, blanked(script.substr(0, start)) + snippet.text};
    }
  }
  return found;
}

}  // namespace bayesball
