#include "core/formats/gzip.h"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <utility>

#include "core/formats/diagnostics.h"
#include "core/formats/limits.h"

namespace bayesball {

bool isGzip(std::string_view bytes) { return bytes.starts_with("\x1F\x8B"); }

Result<std::string> gunzip(std::string_view bytes) {
  constexpr int kGzipOnly = 16 + MAX_WBITS;
  z_stream stream{};
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  int status = inflateInit2(&stream, kGzipOnly);
  std::string text;
  std::size_t size = 0;
  while (status == Z_OK && size <= kMaxModelBytes) {
    if (size == text.size()) text.resize(std::min(std::max(size, bytes.size()) * 4, kMaxModelBytes + 1));
    stream.next_out = reinterpret_cast<Bytef*>(&text[size]);
    stream.avail_out = static_cast<uInt>(text.size() - size);
    status = inflate(&stream, Z_NO_FLUSH);
    size = text.size() - stream.avail_out;
    // A file may be several members, one after another.
    if (status == Z_STREAM_END && isGzip(bytes.substr(bytes.size() - stream.avail_in)))
      status = inflateReset(&stream);
  }
  inflateEnd(&stream);
  Diagnostics diagnostics({});
  diagnostics.within(static_cast<double>(size), kMaxModelBytes, kNowhere, "formats.too-long");
  if (status != Z_STREAM_END) diagnostics.syntax(kNowhere, "formats.bad-gzip");
  if (!diagnostics.ok()) return std::unexpected(std::move(*diagnostics.error()));
  text.resize(size);
  return text;
}

}  // namespace bayesball
