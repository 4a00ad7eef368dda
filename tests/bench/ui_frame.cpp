// The CPU time to build one frame, natively: on every step of the examples, and on a network given as a file.
//   bench_ui_frame [FILE]
#include <algorithm>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <sstream>
#include <vector>

#include "core/app/views.h"
#include "core/formats/examples.h"
#include "tests/web/ui/support/screen.h"

namespace bayesball::ui {
namespace {

struct Times {
  std::vector<double> first;  ///< The frame after a step, which makes the scene and lays it out.
  std::vector<double> later;  ///< Any other frame, as of a scroll.
};

double frameMilliseconds(Screen& screen) {
  const std::clock_t start = std::clock();
  screen.frame();
  return 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

void measure(const Params& attributes, Times& times) {
  constexpr int kMostSteps = 40;
  Screen screen(attributes);
  while (screen.app.nextFrameIn() == 0) screen.frame();  // Until long work is done.
  for (int step = 0; step < std::min(screen.app.stepCount(), kMostSteps); ++step) {
    screen.app.seek(step);
    times.first.push_back(frameMilliseconds(screen));
    times.later.push_back(frameMilliseconds(screen));
  }
}

void print(const char* name, const char* frame, std::vector<double> times) {
  std::ranges::sort(times);
  std::printf("| %s | %s | %.2f | %.2f | %.2f |\n", name, frame, times[times.size() / 2],
              times[times.size() * 99 / 100], times.back());
}

void print(const char* name, const Times& times) {
  print(name, "within a step", times.later);
  print(name, "first of a step", times.first);
}

}  // namespace
}  // namespace bayesball::ui

int main(int count, char** arguments) {
  using namespace bayesball;
  std::puts("| Networks | Frame | Median (ms) | 99th percentile | Longest |\n|---|---|--:|--:|--:|");
  ui::Times examples;
  for (const std::string_view id : exampleIds()) {
    for (const View* view : views())
      ui::measure({{"example", std::string(id)}, {"view", std::string(view->id)}}, examples);
  }
  ui::print("examples", examples);
  if (count < 2) return 0;

  std::ostringstream text;
  text << std::ifstream(arguments[1], std::ios::binary).rdbuf();
  ui::Times large;
  for (const char* view : {"factorize", "marginalize", "separate", "beliefs"})
    ui::measure({{"model", text.str()}, {"view", view}}, large);
  ui::print("the file", large);
}
