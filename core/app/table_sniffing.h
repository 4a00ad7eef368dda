#pragma once

#include <cstdint>
#include <string_view>

// Telling a table of data from whatever else is dropped or pasted.
namespace bayesball {

/// What the view on screen leads one to bring.
enum class Expecting : std::uint8_t {
  Anything,
  Table,
  Cells,  ///< A block of a model's probabilities, which looks like a table when it is pasted.
};

/// `opening` is the file's first lines, out of its gzip. Pasted text has no `fileName`. A lesson, and a model
/// with an edge or a number, are never a table.
bool isTableOfData(std::string_view opening, std::string_view fileName, Expecting expecting);

}  // namespace bayesball
