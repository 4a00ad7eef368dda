#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.h"
#include "core/model/network.h"

namespace bayesball {

struct ReadModel {
  Network network;
  std::vector<Message> warnings;
};

/// Reads a model in any supported format, gzipped or not. The content decides the format; `fileName` is a
/// hint. Nodes without a position stay without one: see model/placement.h.
Result<ReadModel> readModel(std::string_view bytes, std::string_view fileName = {});

struct WritableFormat {
  std::string_view id;         ///< As `writeModel` takes it: "bayesball", "bif", …
  std::string_view name;       ///< For a menu: "Hugin NET".
  std::string_view extension;  ///< Without the dot.
};
std::span<const WritableFormat> writableFormats();

struct WrittenModel {
  std::string text;
  std::vector<Message> losses;  ///< What the format cannot hold. Show these before saving.
};

/// Refuses where the file would read back as another model. The format "bayesball" holds everything.
Result<WrittenModel> writeModel(const Network& network, std::string_view format);

}  // namespace bayesball
