#include <string>
#include <string_view>

#include "core/base/strings.h"
#include "core/views/kit/keys.h"
#include "core/views/learning/source.h"
#include "core/views/learning/structure_frame.h"
#include "core/views/learning/test_counts.h"

// Structure: a graph from the rows, by one of three methods, or a test of the graph that is open.
namespace bayesball {
namespace {

constexpr Key kStructureKeys[] = {{"method", Key::Type::Choice, "hill-climbing|pc|chow-liu|test"},
                                  kSampledFromKey,
                                  kRowsKey,
                                  kMissingKey,
                                  kUnseenKey,
                                  kSeedKey,
                                  kLevelKey,
                                  {"tests", Key::Type::Choice, "data|exact"},
                                  {.name = "attempt", .asked = false}};

/// Where the question names none.
std::string_view impliedStructureMethod(const Params& question) {
  return param(question, "level").empty() && param(question, "tests").empty() ? "hill-climbing" : "pc";
}

OpenedView openStructure(const ViewContext& context) {
  std::string method = lowered(trim(param(context.question, "method")));
  if (method.empty()) method = impliedStructureMethod(context.question);
  const auto open = method == "hill-climbing" ? openHillClimbing
                    : method == "chow-liu"    ? openChowLiu
                    : method == "pc"          ? openPcMode
                    : method == "test"        ? openTestMode
                                              : nullptr;
  if (open == nullptr) return fail(ErrorCode::InvalidQuestion, "structure.unknown-method", {method});
  return withData(context, kUsualStructureRows,
                  [&](const DataSource& source) { return open(context, source); });
}

}  // namespace

extern const View kStructureView{.id = "structure",
                                 .chapter = Chapter::Learning,
                                 .keys = kStructureKeys,
                                 .open = openStructure,
                                 .readsTable = true};

}  // namespace bayesball
