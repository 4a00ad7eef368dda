#include "core/formats/formats.h"

#include <array>

#include "core/formats/readers.h"
#include "core/formats/writers.h"

namespace bayesball {

Result<ReadModel> readModel(std::string_view bytes, std::string_view /*fileName*/) {
  ModelBuilder model(bytes);
  readBayesball(model);
  return model.finish();
}

std::span<const WritableFormat> writableFormats() {
  static constexpr std::array<WritableFormat, 1> kFormats = {{{"bayesball", "Bayesball", "bb"}}};
  return kFormats;
}

Result<WrittenModel> writeModel(const Network& network, std::string_view format) {
  if (format != "bayesball")
    return fail(ErrorCode::Unsupported, "formats.unknown-format", {std::string(format), "bayesball"});
  return WrittenModel{writeBayesball(network), {}};
}

}  // namespace bayesball
