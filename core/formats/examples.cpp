#include "core/formats/examples.h"

#include <string>
#include <utility>

#include "core/base/embedded.h"
#include "core/base/strings.h"
#include "core/formats/formats.h"

namespace bayesball {

std::vector<std::string_view> exampleIds() {
  return {"lateness",       "chain",      "fork",       "collider",   "bishop",        "blanket",
          "gaussian",       "regression", "sprinkler",  "burglary",   "asia",          "student",
          "monty-hall",     "xor",        "hmm",        "four-cycle", "kidney-stones", "controls",
          "m-bias",         "front-door", "instrument", "napkin",     "firing-squad",  "mediation",
          "umbrella-world", "weather",    "corridor",   "frustrated", "best-pair",     "candy"};
}

const std::vector<Label>& exampleTitles() {
  // Reading every example for its title is too slow to repeat at each step.
  static const std::vector<Label> titles = [] {
    std::vector<Label> all;
    for (const std::string_view id : exampleIds()) all.push_back(loadExample(id).value_or(Network()).title);
    return all;
  }();
  return titles;
}

Result<Network> loadExample(std::string_view id) {
  const std::string path = "content/examples/" + lowered(trim(id)) + ".bb";
  for (const EmbeddedFile& file : embeddedFiles()) {
    if (file.path != path) continue;
    auto model = readModel(file.text, path);
    if (!model) return std::unexpected(std::move(model.error()));
    // They are notes for whoever maintains the file, in one language, and no part of a student's work.
    model->network.comments.clear();
    return std::move(model->network);
  }
  const std::vector<std::string_view> ids = exampleIds();
  return fail(ErrorCode::UnknownName, "formats.unknown-example",
              {std::string(id), join({ids.begin(), ids.end()}, ", ")});
}

}  // namespace bayesball
