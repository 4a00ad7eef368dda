#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_set>

#include "core/base/error.h"
#include "core/model/sheet.h"

// A sheet as bytes: the form in which it leaves the worker, is stored, and goes into a link.
// docs/reference/stored-formats.md describes it; every released version must stay readable.
namespace bayesball {

std::string packSheet(const DataSheet& sheet);

/// Reads any bytes, a few milliseconds' worth at a call. It holds them to all that sheet.h promises, and to
/// its limits.
class SheetUnpacker {
 public:
  explicit SheetUnpacker(std::string bytes);

  double progress() const { return static_cast<double>(at_) / static_cast<double>(bytes_.size() + 1); }
  /// False once there is nothing left to do.
  bool work();
  /// Does what is left. The sheet has the fingerprint of the bytes.
  Result<DataSheet> finish();

 private:
  // At the first fault these set `damaged_`, and from then on give zeros and empty texts.
  void require(bool holds) { damaged_ = damaged_ || !holds; }
  std::size_t number(std::size_t most);
  std::string_view take(std::size_t length);
  std::string_view text(std::size_t longest);

  void readFileRows();
  void readNotes();
  void startColumn();
  void readValues();
  void readCodes();

  std::string bytes_;
  std::size_t at_ = 0;
  bool damaged_ = false;
  bool isNewer_ = false;

  DataSheet sheet_;
  std::size_t columnCount_ = 0;
  std::size_t valuesInAll_ = 0;
  std::size_t valueBytesInAll_ = 0;
  std::unordered_set<std::string> names_;

  // Of the column at hand. Its name is empty between two columns.
  std::string name_;
  std::size_t valueCount_ = 0;
  SheetColumnBuilder values_;
};

}  // namespace bayesball
