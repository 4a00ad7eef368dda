#include "core/formats/gzip.h"

#define ZLIB_CONST
#include <zlib.h>

#include <cstddef>
#include <utility>

#include "core/formats/diagnostics.h"
#include "core/formats/limits.h"

namespace bayesball {
namespace {

constexpr int kGzipOnly = 16 + MAX_WBITS;

}  // namespace

bool isGzip(std::string_view bytes) { return bytes.starts_with("\x1F\x8B"); }

GzipStream::GzipStream()
    : stream_(std::make_unique<z_stream>()), status_(inflateInit2(stream_.get(), kGzipOnly)) {}

GzipStream::~GzipStream() { inflateEnd(stream_.get()); }

bool GzipStream::isComplete() const { return status_ == Z_STREAM_END; }

bool GzipStream::expand(std::string_view piece, std::string& text) {
  constexpr uInt kRoom = 1U << 16U;
  z_stream& stream = *stream_;
  stream.next_in = reinterpret_cast<const Bytef*>(piece.data());
  stream.avail_in = static_cast<uInt>(piece.size());
  for (bool isFull = false; !isPastEnd_ && (stream.avail_in > 0 || isFull);) {
    // A file may be several members, one after another, and may be padded after the last.
    if (isComplete()) {
      isPastEnd_ = *stream.next_in != 0x1F;
      if (isPastEnd_) break;
      status_ = inflateReset(&stream);
    }
    if (status_ != Z_OK) break;
    const std::size_t size = text.size();
    text.resize(size + kRoom);
    stream.next_out = reinterpret_cast<Bytef*>(&text[size]);
    stream.avail_out = kRoom;
    status_ = inflate(&stream, Z_NO_FLUSH);
    if (status_ == Z_BUF_ERROR) status_ = Z_OK;  // It only wants more input.
    text.resize(text.size() - stream.avail_out);
    isFull = stream.avail_out == 0 && !isComplete();
  }
  return status_ == Z_OK || isComplete();
}

Result<std::string> gunzip(std::string_view bytes) {
  constexpr std::size_t kPiece = 1U << 13U;
  GzipStream stream;
  std::string text;
  for (std::size_t at = 0; at < bytes.size() && text.size() <= kMaxModelBytes; at += kPiece) {
    if (!stream.expand(bytes.substr(at, kPiece), text)) break;
  }
  Diagnostics diagnostics({});
  diagnostics.within(static_cast<double>(text.size()), kMaxModelBytes, kNowhere, "formats.too-long");
  if (!stream.isComplete()) diagnostics.syntax(kNowhere, "formats.bad-gzip");
  if (!diagnostics.ok()) return std::unexpected(std::move(*diagnostics.error()));
  return text;
}

}  // namespace bayesball
