// bench_native FILE EVIDENCE CHANGED_EVIDENCE: the jobs of inference.ts on the native build, as JSON.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <functional>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "core/formats/formats.h"
#include "core/inference/engine/posterior.h"
#include "core/model/question.h"
#include "core/scene/catalogue.h"

namespace bayesball {
namespace {

// As in measure.ts.
constexpr std::size_t kFewestRuns = 5;
constexpr std::size_t kMostRuns = 5001;
constexpr double kEnoughMs = 1000;
constexpr std::size_t kCopiesAtATime = 16;  // As in inference.ts.

double now() {
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now().time_since_epoch())
      .count();
}

/// `run` returns the milliseconds of the part that counts.
double median(const std::function<double()>& run) {
  std::vector<double> times;
  const double start = now();
  while (times.size() < kFewestRuns || (times.size() < kMostRuns && now() - start < kEnoughMs))
    times.push_back(run());
  std::ranges::sort(times);
  return times[times.size() / 2];
}

template <class T>
void require(const Result<T>& result) {
  if (result) return;
  std::fprintf(stderr, "%s\n", describe(result.error(), Language::English).c_str());
  std::exit(EXIT_FAILURE);
}

template <class T>
T valueOf(Result<T> result) {
  require(result);
  return std::move(*result);
}

void measure(const char* path, const char* evidenceText, const char* changedText) {
  std::ostringstream contents;
  contents << std::ifstream(path, std::ios::binary).rdbuf();
  const std::string bytes = contents.str();
  const Network network = valueOf(readModel(bytes)).network;
  const NodeSet targets = allNodes(network);
  const Evidence evidence = valueOf(readEvidence(network, evidenceText));
  const Evidence changed = valueOf(readEvidence(network, changedText));

  std::vector<Network> unused;
  const double cold = median([&] {
    if (unused.empty())
      while (unused.size() < kCopiesAtATime) unused.push_back(valueOf(readModel(bytes)).network);
    const Network fresh = std::move(unused.back());
    unused.pop_back();
    const double start = now();
    Engine engine;
    require(engine.solve(fresh, targets, evidence));
    return now() - start;
  });
  Engine engine;
  engine.solve(network, targets, evidence);
  const TreeSize size = engine.treeSize();
  const double change = median([&] {
    require(engine.solve(network, targets, changed));
    const double start = now();
    require(engine.solve(network, targets, evidence));
    return now() - start;
  });
  const double slice = median([&] {
    Engine fresh;
    fresh.ask(network, targets, evidence);
    double longest = 0;
    for (bool done = false; !done;) {
      const double start = now();
      done = fresh.work();
      longest = std::max(longest, now() - start);
    }
    return longest;
  });
  std::printf(R"({"cold": %g, "change": %g, "longestSlice": %g, "cells": %.0f})", cold, change, slice,
              size.cells);
}

}  // namespace
}  // namespace bayesball

int main(int count, char** arguments) {
  if (count != 4) {
    std::fputs("Usage: bench_native FILE EVIDENCE CHANGED_EVIDENCE\n", stderr);
    return EXIT_FAILURE;
  }
  bayesball::measure(arguments[1], arguments[2], arguments[3]);
}
