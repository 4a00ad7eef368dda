#pragma once

#include <cstdint>
#include <string>
#include <vector>

// What the user has decided about one column of a table, or what was proposed for it.
namespace bayesball {

enum class ColumnUse : std::uint8_t {
  States,     ///< Each value is a state.
  Intervals,  ///< A measurement, cut into intervals.
  Weight,     ///< How many cases each row stands for. At most one column of a table is.
  LeftOut,
};

/// "Read this value as that one."
struct Rereading {
  std::string value;
  std::string meaning;  ///< Empty for a missing cell.
  bool operator==(const Rereading&) const = default;
};

struct ColumnChoice {
  ColumnUse use = ColumnUse::States;
  std::string name;             ///< Of its variable.
  std::vector<double> cuts;     ///< Rising. An interval holds its lower end. Kept while the use is another.
  bool keepsSpellings = false;  ///< `Yes` and `yes` are two states, and so are 22 and 22.0.
  bool decimalComma = false;    ///< 1,234 is a little more than one, and 1.234 is more than a thousand.
  std::vector<Rereading> rereadings;  ///< Of states, by their names.
  bool operator==(const ColumnChoice&) const = default;
};

}  // namespace bayesball
