#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "core/base/error.h"

struct z_stream_s;

namespace bayesball {

bool isGzip(std::string_view bytes);
/// Stops, and refuses, as soon as the output passes the limit on a model's text.
Result<std::string> gunzip(std::string_view bytes);

/// Expands a file a piece at a time. A piece may grow a thousandfold, so keep them small.
class GzipStream {
 public:
  GzipStream();
  GzipStream(const GzipStream&) = delete;
  GzipStream& operator=(const GzipStream&) = delete;
  ~GzipStream();

  /// Adds to `text`. False if the file is damaged.
  bool expand(std::string_view piece, std::string& text);
  /// Whether the pieces so far are a whole file.
  bool isComplete() const;

 private:
  std::unique_ptr<z_stream_s> stream_;
  int status_;
  bool isPastEnd_ = false;
};

}  // namespace bayesball
