#include "web/ui/motion/pairing.h"

#include <algorithm>
#include <span>

namespace bayesball::ui {
namespace {

using Part = std::span<const Mark* const>;

constexpr int kNone = -1;
/// Past this many comparisons, only a common start is matched.
constexpr std::size_t kMostComparisons = 10'000;
/// The share of two parts' marks that must be common for the one to be taken for the other.
constexpr float kLeastResemblance = 0.75F;

std::vector<Part> partsOf(const Marks& marks) {
  std::vector<Part> parts;
  for (std::size_t first = 0, end = 1; first < marks.size(); first = end++) {
    while (end < marks.size() && marks[end]->part == marks[first]->part) ++end;
    parts.push_back(Part(marks).subspan(first, end - first));
  }
  return parts;
}

/// A longest common subsequence, by dynamic programming.
void addCommon(Part from, Part to, std::vector<Pair>& pairs) {
  const auto alike = [&](std::size_t i, std::size_t j) { return from[i]->likeness == to[j]->likeness; };
  for (; !from.empty() && !to.empty() && alike(0, 0); from = from.subspan(1), to = to.subspan(1))
    pairs.push_back({from[0], to[0]});
  if (from.empty() || to.empty() || from.size() * to.size() > kMostComparisons) return;

  std::vector<int> lengths((from.size() + 1) * (to.size() + 1));
  const auto longest = [&](std::size_t i, std::size_t j) -> int& {
    return lengths[(i * (to.size() + 1)) + j];
  };
  for (std::size_t i = from.size(); i-- > 0;) {
    for (std::size_t j = to.size(); j-- > 0;)
      longest(i, j) =
          alike(i, j) ? longest(i + 1, j + 1) + 1 : std::max(longest(i + 1, j), longest(i, j + 1));
  }
  for (std::size_t i = 0, j = 0; i < from.size() && j < to.size();) {
    if (alike(i, j)) {
      pairs.push_back({from[i++], to[j++]});
    } else {
      ++(longest(i + 1, j) >= longest(i, j + 1) ? i : j);
    }
  }
}

float resemblance(Part a, Part b) {
  std::vector<Pair> common;
  addCommon(a, b, common);
  return 2 * static_cast<float>(common.size()) / static_cast<float>(a.size() + b.size());
}

/// For each part of `to`, the part of `from` that it was.
std::vector<int> originsOf(const std::vector<Part>& from, const std::vector<Part>& to) {
  std::vector<int> origins(to.size(), kNone);
  std::vector<bool> taken(from.size());
  const auto assign = [&](std::size_t part, Tag tag, bool shared) {
    for (int old = 0; old < std::ssize(from) && origins[part] == kNone; ++old) {
      if (from[old][0]->part != tag || (taken[old] && !shared)) continue;
      origins[part] = old;
      taken[old] = true;
    }
  };
  for (std::size_t part = 0; part < to.size(); ++part) assign(part, to[part][0]->part, false);
  for (std::size_t part = 0; part < to.size(); ++part) {
    if (to[part][0]->from != 0) assign(part, to[part][0]->from, true);
  }
  for (std::size_t part = 0; part < to.size(); ++part) {
    if (origins[part] != kNone || to[part].size() < 3 || to[part][0]->kind != Mark::Kind::Glyphs) continue;
    float best = kLeastResemblance;
    for (int old = 0; old < std::ssize(from); ++old) {
      const float score = taken[old] ? 0 : resemblance(from[old], to[part]);
      if (score <= best) continue;
      best = score;
      origins[part] = old;
    }
    if (origins[part] != kNone) taken[origins[part]] = true;
  }
  return origins;
}

}  // namespace

std::vector<Pair> pairMarks(const Marks& from, const Marks& to) {
  const std::vector<Part> before = partsOf(from);
  const std::vector<Part> after = partsOf(to);
  const std::vector<int> origins = originsOf(before, after);
  float em = 0;
  for (const Mark* mark : to) em = std::max(em, mark->size);

  std::vector<Pair> pairs;
  int furthest = kNone;  // Of the origins of the terms so far.
  for (std::size_t part = 0; part < after.size(); ++part) {
    if (origins[part] == kNone) continue;
    const std::size_t first = pairs.size();
    addCommon(before[origins[part]], after[part], pairs);
    if (after[part][0]->kind != Mark::Kind::Glyphs) continue;
    for (std::size_t i = first; i < pairs.size() && origins[part] < furthest; ++i) pairs[i].hop = 1.3F * em;
    furthest = std::max(furthest, origins[part]);
  }
  return pairs;
}

}  // namespace bayesball::ui
