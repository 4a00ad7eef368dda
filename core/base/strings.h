#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// All text in the core is UTF-8.
namespace bayesball {

/// The position of what a search of text did not find.
inline constexpr std::size_t kNowhere = std::string_view::npos;

/// Of ASCII only.
constexpr bool isDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool isLetter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

std::string_view trim(std::string_view text);
/// The pieces between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& pieces, std::string_view separator);
/// Lowers ASCII letters only.
std::string lowered(std::string_view text);

/// The code point at `offset`, which moves past it. A malformed byte reads as U+FFFD.
char32_t nextCodePoint(std::string_view text, std::size_t& offset);
std::string encodeUtf8(char32_t codePoint);
std::size_t codePointCount(std::string_view text);

/// With ASCII for the full-width digits and signs that an input method types, and for the minus sign.
std::string halfWidth(std::string_view text);

/// The whole text as a number, half-width or full-width, or nothing. `parseDouble` takes finite values only.
std::optional<int> parseInt(std::string_view text);
std::optional<double> parseDouble(std::string_view text);

}  // namespace bayesball
