#pragma once

#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <vector>

#include "core/base/error.h"
#include "core/base/strings.h"

namespace bayesball {

/// A place in the text being read, in bytes.
using Offset = std::size_t;

/// The first fault in a text, and the warnings. After a fault the tokenizer yields only the end of the text
/// and later faults are ignored, so a reader follows its grammar without testing every step.
class Diagnostics {
 public:
  using Arguments = std::initializer_list<std::string_view>;

  explicit Diagnostics(std::string_view text) : text_(text) {}

  std::string_view text() const { return text_; }
  bool ok() const { return !error_; }
  std::optional<Error>& error() { return error_; }
  std::vector<Message>& warnings() { return warnings_; }

  void fail(ErrorCode code, Offset at, std::string_view key, Arguments arguments = {});
  void syntax(Offset at, std::string_view key, Arguments arguments = {});
  void invalid(Offset at, std::string_view key, Arguments arguments = {});
  /// Whether `count` is within `limit`. If not, refuses with the limit as the message's argument.
  bool within(double count, std::size_t limit, Offset at, std::string_view key);
  /// Keeps the first few warnings of each kind.
  void warn(std::string_view key, Arguments arguments = {});

 private:
  std::string_view text_;
  std::optional<Error> error_;
  std::vector<Message> warnings_;
};

/// A message whose arguments, which come from a file, are cut to a readable length and are valid UTF-8.
Message messageOf(std::string_view key, Diagnostics::Arguments arguments = {});
bool isUtf8(std::string_view text);

}  // namespace bayesball
