#include "core/learning/em_gaps.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <expected>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "core/base/error.h"
#include "core/graph/dag.h"
#include "core/graph/node.h"
#include "core/inference/engine/ordering.h"
#include "core/inference/engine/task.h"
#include "core/model/dataset.h"
#include "core/model/network.h"

namespace bayesball {
namespace {

/// Once the gaps that are remembered take this much, a new one is kept but not looked for again. By then the
/// common ones are all known.
constexpr double kMostRememberedGapBytes = 3e7;
constexpr double kBytesOfGapEntry = 64;
constexpr std::size_t kEntriesOfGapMap = 1'000'000;

class GapFinder {
 public:
  GapFinder(const Network& network, const Dataset& data, Gaps& gaps)
      : network_(&network),
        data_(&data),
        gaps_(&gaps),
        sum_(network, data),
        cells_(network.size(), Given),
        reached_(network.size()) {
    for (const NodeId node : topologicalOrder(network.dag)) {
      if (data.columns[node].missing > 0) gappy_.push_back(node);
    }
    std::ranges::reverse(gappy_);
    for (NodeId node = 0; node < network.size(); ++node) {
      families_.push_back(familyOf(network, node));
      sizes_.push_back(network.stateCount(node));
    }
    // Growing a large map, like freeing it, would be one long pause.
    places_.reserve(std::min(data.rowCount * gappy_.size() / 4, kEntriesOfGapMap));
  }

  Result<void> addRow(std::size_t row) {
    spent_ += 8 * gappy_.size() + 1;
    if (data_->weight(row) == 0) return {};
    open_.clear();
    for (const NodeId node : gappy_) {
      cells_[node] = Given;
      if (data_->at(row, node) != kMissingCell) continue;
      cells_[node] = Barren;
      for (const NodeId child : network_->dag.children(node)) {
        if (cells_[child] != Barren) cells_[node] = Open;
      }
      if (cells_[node] == Open) open_.push_back(node);
    }
    for (const NodeId node : open_) {
      if (cells_[node] != Open) continue;
      gather(node);
      if (!file(row)) {
        return fail(ErrorCode::TooLarge, "em.entangled",
                    {std::to_string(data_->rowNumber(row)), std::to_string(missing_.size())});
      }
    }
    if (bytes_ > kMostGapBytes || gaps_->lookups > kMostLookupsOfIteration) {
      return fail(ErrorCode::TooLarge, "em.too-many-gaps", {std::to_string(data_->rowNumber(row))});
    }
    return {};
  }

  /// Frees one entry. False once there is none.
  bool forget() {
    if (!places_.empty()) places_.erase(places_.begin());
    return !places_.empty();
  }

  std::size_t takeEffort() { return std::exchange(spent_, 0); }

 private:
  enum CellKind : std::uint8_t { Given, Barren, Open, Gathered };

  /// Finds the gap that holds `first`, going from a missing cell to the others of each family that it is in.
  void gather(NodeId first) {
    cells_[first] = Gathered;
    missing_.assign(1, first);
    touched_.clear();
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile.
    for (std::size_t next = 0; next < missing_.size(); ++next) {
      const NodeId node = missing_[next];
      touch(node);
      for (const NodeId child : network_->dag.children(node)) touch(child);
    }
    for (const NodeId node : touched_) reached_[node] = false;
  }

  void touch(NodeId family) {
    if (reached_[family] || cells_[family] == Barren) return;
    reached_[family] = true;
    touched_.push_back(family);
    for (const NodeId member : families_[family]) {
      if (cells_[member] != Open) continue;
      cells_[member] = Gathered;
      missing_.push_back(member);
    }
  }

  /// Adds the row's weight to the gathered gap. False if the gap is too large to sum over.
  bool file(std::size_t row) {
    key_.clear();
    for (const NodeSet* nodes : {&missing_, &touched_}) {
      for (const NodeId node : *nodes) spell(node + 1);
      spell(0);
    }
    const std::size_t patternLength = key_.size();
    for (const NodeId family : touched_) {
      for (const NodeId member : families_[family]) key_ += static_cast<char>(data_->at(row, member));
    }
    spent_ += 200 + 15 * key_.size();
    if (const auto known = places_.find(key_); known != places_.end()) {
      gaps_->patterns[known->second.pattern].weights[known->second.gap] += data_->weight(row);
      return true;
    }

    const auto [entry, isNew] =
        places_.try_emplace(key_.substr(0, patternLength), Place{gaps_->patterns.size(), 0});
    const std::size_t index = entry->second.pattern;
    if (isNew) addPattern();
    GapPattern& pattern = gaps_->patterns[index];
    if (remembered_ < kMostRememberedGapBytes) {
      places_.try_emplace(key_, Place{index, pattern.rows.size()});
      remembered_ += kBytesOfGapEntry + static_cast<double>(key_.size());
    }
    pattern.rows.push_back(static_cast<std::uint32_t>(row));
    pattern.weights.push_back(data_->weight(row));
    gaps_->lookups += lookups_[index];
    bytes_ += 2 * (sizeof(std::uint32_t) + sizeof(double));
    return lookups_[index] <= kMostLookupsOfGap;
  }

  /// Seven bits a byte, so that no key is the start of another pattern's.
  void spell(unsigned number) {
    for (; number >= 128; number /= 128) key_ += static_cast<char>(128 + number % 128);
    key_ += static_cast<char>(number);
  }

  void addPattern() {
    GapPattern pattern{.missing = missing_, .families = touched_};
    if (missing_.size() > 2) {
      std::vector<NodeSet> scopes;
      for (const NodeId family : touched_) {
        scopes.emplace_back();
        for (const NodeId member : families_[family]) {
          if (cells_[member] == Gathered) scopes.back().push_back(member);
        }
      }
      pattern.missing = greedyOrder(scopes, sizes_, missing_).order;
      spent_ += 1000 * touched_.size() + 20 * sizes_.size();
    }
    lookups_.push_back(sum_.plan(pattern));
    spent_ += static_cast<std::size_t>(4 * std::min(lookups_.back(), kMostLookupsOfGap));
    bytes_ += 3 * kBytesOfGapEntry + 6 * static_cast<double>(missing_.size() + touched_.size());
    gaps_->patterns.push_back(std::move(pattern));
  }

  struct Place {
    std::size_t pattern;
    std::size_t gap;
  };

  const Network* network_;
  const Dataset* data_;
  Gaps* gaps_;
  GapSum sum_;
  std::vector<NodeSet> families_;
  std::vector<int> sizes_;
  NodeSet gappy_;  ///< The columns that miss a cell, children before parents.

  /// A pattern is known by its nodes, and a gap by those and the row's cells in its families.
  std::unordered_map<std::string, Place> places_;
  std::vector<double> lookups_;  ///< By pattern.
  double bytes_ = 0;
  double remembered_ = 0;
  std::size_t spent_ = 0;

  // Of the row in hand.
  std::vector<CellKind> cells_;
  std::vector<bool> reached_;
  NodeSet open_;
  NodeSet missing_;
  NodeSet touched_;
  std::string key_;
};

}  // namespace

Task findGaps(const Network& network, const Dataset& data, Result<Gaps>& gaps, double& progress,
              Effort& effort) {
  Gaps found;
  GapFinder finder(network, data, found);
  for (std::size_t row = 0; row < data.rowCount; ++row) {
    progress = kShareOfFindingGaps * static_cast<double>(row) / static_cast<double>(data.rowCount);
    if (const Result<void> added = finder.addRow(row); !added) {
      gaps = std::unexpected(added.error());
      co_return;
    }
    co_await effort.spend(finder.takeEffort());
  }
  while (finder.forget()) co_await effort.spend(200);
  gaps = std::move(found);
}

}  // namespace bayesball
