#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/network.h"

// The words of a sequence of findings, for sequence.cpp.
namespace bayesball::sequence_words {

/// A word, or one of the marks , ( ) = * and a line's end.
struct Token {
  char mark = 0;
  std::string word;
  bool quoted = false;
};

std::vector<Token> tokensOf(std::string_view source);
/// How many stand right before that token: 2 after one blank line.
int lineEndsBefore(std::span<const Token> tokens, std::size_t index);
/// Whether blank lines part all the lines, of which there are enough to show a habit.
bool isDoubleSpaced(std::span<const Token> tokens);
/// So that it reads back as one word.
std::string inQuotes(const std::string& word);

/// Whether it is one of `words`, which are in lower case with spaces between them.
bool isAmong(const std::string& word, std::string_view words);
/// By its own name or its Korean one, in any letter case; failing that, by another word for yes or no.
std::optional<int> stateCalled(const Variable& variable, const std::string& word);

}  // namespace bayesball::sequence_words
