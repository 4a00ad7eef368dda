// Draws every view on every example, in both languages and at up to three widths.
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "core/app/views.h"
#include "core/formats/examples.h"
#include "tests/web/ui/support/faults.h"

namespace bayesball::ui {
namespace {

void sweep(Params attributes, bool everyStep) {
  std::set<std::string> reported;
  for (const char* language : {"en", "ko"}) {
    attributes["lang"] = language;
    Screen screen(attributes);
    for (const Environment& environment : {kDesktop, kTablet, kPhone}) {
      // The widest screen in one language, and the narrowest in both.
      const bool glanced =
          environment.touch || (environment.width == kDesktop.width && attributes["lang"] == "en");
      if (!everyStep && !glanced) continue;
      screen.environment = environment;
      for (int step = everyStep ? 0 : screen.app.stepCount() - 1; step < screen.app.stepCount(); ++step) {
        screen.app.seek(step);
        for (const std::string& fault : faultsOf(screen)) {
          EXPECT_FALSE(reported.insert(fault).second)
              << testing::PrintToString(attributes) << " step " << step << ", " << language << ", "
              << environment.width << " px: " << fault;
        }
      }
    }
  }
}

std::string testName(const testing::TestParamInfo<std::string_view>& info) {
  std::string name(info.param);
  std::ranges::replace(name, '-', '_');
  return name;
}

/// Where it is not, the last step stands for the rest.
bool isMadeFor(std::string_view example, const View& view) {
  const auto among = [&](const std::set<std::string_view>& examples) { return examples.contains(example); };
  if (example == "asia") return true;
  if (view.id == "most-probable") return among({"best-pair", "burglary", "xor", "four-cycle"});
  if (view.id == "messages") return among({"burglary", "sprinkler", "frustrated"});
  if (view.id == "sample") return among({"sprinkler", "student", "xor"});
  if (view.id == "time") return among({"umbrella-world", "weather", "corridor", "hmm"});
  if (among({"best-pair", "frustrated", "umbrella-world", "weather", "corridor", "candy"})) return false;
  return loadExample(example).value().question.contains("exposure") == (view.chapter == Chapter::Causes);
}

class ExampleSweep : public testing::TestWithParam<std::string_view> {};

TEST_P(ExampleSweep, NothingIsClippedOrOutOfBounds) {
  for (const View* view : views()) {
    if (view->id == "lessons" || view->id == "practice" ||
        (view->id == "gaussian" && GetParam() != "gaussian"))
      continue;
    sweep({{"example", std::string(GetParam())}, {"view", std::string(view->id)}},
          isMadeFor(GetParam(), *view));
  }
}

INSTANTIATE_TEST_SUITE_P(All, ExampleSweep, testing::ValuesIn(exampleIds()), testName);

}  // namespace
}  // namespace bayesball::ui
