#include "core/app/table_sniffing.h"

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/formats/formats.h"
#include "core/lessons/lessons.h"
#include "core/model/network.h"

namespace bayesball {
namespace {

using SniffedLines = std::vector<std::string_view>;

bool isListedWord(std::string_view word, std::string_view list) {
  return std::ranges::count(split(list, ' '), word) > 0;
}

/// The first few that are neither blank nor comments.
SniffedLines linesToSniff(std::string_view text) {
  constexpr std::size_t kEnough = 60;
  SniffedLines lines;
  for (const std::string_view line : split(text, text.contains('\n') ? '\n' : '\r')) {
    if (lines.size() < kEnough && !trim(line).empty() && !line.starts_with('#')) lines.push_back(line);
  }
  return lines;
}

int separatorsIn(std::string_view line, char separator) {
  int count = 0;
  bool quoted = false;
  for (const char c : line) {
    quoted = quoted != (c == '"');
    count += !quoted && c == separator ? 1 : 0;
  }
  return count;
}

/// The lines from the header on, if most of them have as many cells as it has, and else none. A title may
/// stand above the header.
SniffedLines rowsAmong(const SniffedLines& lines) {
  constexpr std::size_t kLongestTitle = 5;
  for (std::size_t header = 0; header <= kLongestTitle && header + 1 < lines.size(); ++header) {
    SniffedLines rows(lines.begin() + static_cast<std::ptrdiff_t>(header), lines.end());
    for (const char separator : std::string_view("\t;,| ")) {
      // Spaces separate only what R writes, which begins with a quoted name.
      const int count = separator == ' ' && !rows[0].starts_with('"') ? 0 : separatorsIn(rows[0], separator);
      std::size_t alike = 0;
      for (const std::string_view row : rows) alike += separatorsIn(row, separator) == count ? 1 : 0;
      if (count > 0 && alike * 5 >= rows.size() * 4) return rows;
    }
  }
  return {};
}

/// How many have signs that even a model with a mistake shows. A table may have them in a few cells.
std::size_t linesOfModel(const SniffedLines& lines) {
  std::size_t marked = 0;
  for (const std::string_view line : lines) {
    bool has = line.starts_with("P(");
    for (const std::string_view sign : {"->", "<-", "→", "←", " -- ", "{", "</", "/>"})
      has = has || line.contains(sign);
    marked += has ? 1 : 0;
  }
  return marked;
}

/// Whether its first words are those of a model's format. Only such a model is read under a table's name.
bool opensAsModel(std::string_view opening) {
  const Result<ReadModel> read = readModel(opening, ".csv");
  return read || !isListedWord(read.error().message.key, "formats.data-file formats.not-text");
}

/// Whether a cell starts with a digit, as one does in a row of probabilities and seldom in a header.
bool hasNumberCell(std::string_view row) {
  bool startsCell = true;
  for (const char c : row) {
    if (startsCell && isDigit(c)) return true;
    startsCell = std::string_view("\t;,|").contains(c) || (startsCell && (c == ' ' || c == '.'));
  }
  return false;
}

}  // namespace

bool isTableOfData(std::string_view opening, std::string_view fileName, Expecting expecting) {
  std::string name = lowered(fileName);
  if (name.ends_with(".gz")) name.resize(name.size() - 3);
  const std::string extension = name.contains('.') ? name.substr(name.rfind('.') + 1) : "txt";
  // The reader of tables says how to save a workbook as text.
  if (isListedWord(extension, "xlsx xls ods numbers")) return true;
  const bool saysTable = isListedWord(extension, "csv tsv tab");
  if (!(saysTable || isListedWord(extension, "txt dat data")) || lessons::isLesson(opening)) return false;

  const SniffedLines lines = linesToSniff(opening);
  const SniffedLines rows = rowsAmong(lines);
  const bool seemsModel = linesOfModel(lines) > (rows.empty() ? 0 : lines.size() / 4);
  if (saysTable) return (!rows.empty() && !seemsModel) || !opensAsModel(opening);
  if (seemsModel || (rows.empty() && expecting != Expecting::Table)) return false;
  if (fileName.empty() && expecting != Expecting::Table &&
      (expecting == Expecting::Cells || rows.size() < 3 || hasNumberCell(rows[0])))
    return false;
  if (opensAsModel(opening)) return false;
  // Rows of words pass for lists of variables in our own format.
  const Result<ReadModel> read = readModel(opening);
  return !read || (edgesOf(read->network).empty() && factorsOf(read->network).empty());
}

}  // namespace bayesball
