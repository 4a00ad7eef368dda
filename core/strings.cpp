#include "core/strings.h"

#include <fast_float/fast_float.h>

#include <charconv>
#include <cmath>

namespace bayesball {

std::string_view trim(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n\f\v";
  const std::size_t first = text.find_first_not_of(kSpace);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kSpace) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    pieces.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  pieces.push_back(text);
  return pieces;
}

std::string join(const std::vector<std::string>& pieces, std::string_view separator) {
  std::string joined;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    if (i > 0) joined += separator;
    joined += pieces[i];
  }
  return joined;
}

std::string lowered(std::string_view text) {
  std::string result(text);
  for (char& c : result) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return result;
}

char32_t nextCodePoint(std::string_view text, std::size_t& offset) {
  constexpr char32_t kReplacement = 0xFFFD;
  const auto lead = static_cast<unsigned char>(text[offset++]);
  if (lead < 0x80) return lead;
  if (lead < 0xC2 || lead > 0xF4) return kReplacement;
  const unsigned tail = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
  char32_t codePoint = lead & (0x3FU >> tail);
  for (unsigned i = 0; i < tail; ++i) {
    if (offset == text.size() || (static_cast<unsigned char>(text[offset]) & 0xC0U) != 0x80)
      return kReplacement;
    codePoint = (codePoint << 6U) | (static_cast<unsigned char>(text[offset++]) & 0x3FU);
  }
  const bool surrogate = codePoint >= 0xD800 && codePoint <= 0xDFFF;
  return codePoint <= 0x10FFFF && !surrogate ? codePoint : kReplacement;
}

std::string encodeUtf8(char32_t codePoint) {
  if (codePoint < 0x80) return {static_cast<char>(codePoint)};
  const unsigned tail = codePoint >= 0x10000 ? 3 : codePoint >= 0x800 ? 2 : 1;
  std::string bytes(tail + 1, '\0');
  for (unsigned i = tail; i > 0; --i, codePoint >>= 6U)
    bytes[i] = static_cast<char>(0x80U | (codePoint & 0x3FU));
  bytes[0] = static_cast<char>((0xFF80U >> tail) | codePoint);
  return bytes;
}

std::size_t codePointCount(std::string_view text) {
  std::size_t count = 0;
  for (std::size_t offset = 0; offset < text.size(); ++count) nextCodePoint(text, offset);
  return count;
}

std::optional<int> parseInt(std::string_view text) {
  int value = 0;
  const auto [stop, problem] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (problem != std::errc() || stop != text.data() + text.size()) return std::nullopt;
  return value;
}

std::optional<double> parseDouble(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const auto [stop, problem] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
  // A number too small for a double is out of range too, and rightly reads as zero.
  if (problem == std::errc::invalid_argument || stop != text.data() + text.size() || !std::isfinite(value))
    return std::nullopt;
  return value;
}

}  // namespace bayesball
