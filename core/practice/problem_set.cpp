#include "core/practice/problem_set.h"

#include <algorithm>
#include <optional>

#include "core/practice/kind.h"
#include "core/strings.h"

namespace bayesball {
namespace {

/// An absent or empty key reads as `otherwise`.
std::optional<int> numberIn(const Params& keys, std::string_view key, int otherwise, int low, int high) {
  const std::string_view text = trim(param(keys, key));
  const std::optional<int> number = text.empty() ? otherwise : parseInt(text);
  return number && *number >= low && *number <= high ? number : std::nullopt;
}

}  // namespace

Result<ProblemSet> readProblemSet(const Params& keys, const std::shared_ptr<const Network>& model) {
  const auto bad = [&](std::string_view message, std::string_view key) {
    return fail(ErrorCode::InvalidQuestion, message,
                {std::string(param(keys, key)), std::to_string(kMostProblems)});
  };
  const auto level = numberIn(keys, "level", 0, 0, kHardestLevel);
  const auto count = numberIn(keys, "count", 0, 0, kMostProblems);
  const auto generator = numberIn(keys, "generator", 1, 1, kGeneratorVersion);
  const std::string network = lowered(trim(param(keys, "network")));
  if (!level) return bad("practice.bad-level", "level");
  if (!count) return bad("practice.bad-count", "count");
  if (!generator) return bad("practice.bad-generator", "generator");
  if (!network.empty() && network != "own") return bad("practice.bad-network", "network");

  ProblemSet set{{}, *level, *count, 1, *generator, network.empty() ? nullptr : model};
  if (!trim(param(keys, "seed")).empty()) set.seed = seedOf(param(keys, "seed"));
  std::string names = lowered(param(keys, "kinds"));
  std::ranges::replace_if(names, [](char c) { return std::string_view(",;\t\r\n").contains(c); }, ' ');
  for (const std::string_view name : split(names, ' ')) {
    if (name.empty() || name == "all") continue;
    const Kind* kind = findKind(name);
    if (kind == nullptr) return unknownKind(name);
    set.kinds.push_back(kind->id);
  }
  if (!set.kinds.empty()) return set;
  for (const Kind& kind : allKinds()) {
    if (!set.model || canPose(kind, *set.model)) set.kinds.push_back(kind.id);
  }
  // With nothing to ask, the first kind's refusal says why.
  if (set.kinds.empty()) set.kinds.push_back(allKinds().front().id);
  return set;
}

Recipe recipeAt(const ProblemSet& set, int index, int variant) {
  const int kinds = static_cast<int>(set.kinds.size());
  // A short set samples the whole list of kinds, rather than only its beginning.
  const int turn = set.count > 0 && set.count < kinds ? index * kinds / set.count : index;
  const int rising = 1 + (set.count > 0 ? index * kHardestLevel / set.count : index / std::max(kinds, 4));
  Random random((std::uint64_t{set.seed} << 32U) | static_cast<std::uint32_t>(variant * 0x10000 + index));
  return {std::string(set.kinds[turn % kinds]), set.level > 0 ? set.level : std::min(rising, kHardestLevel),
          static_cast<std::uint32_t>(random.next() >> 32U), set.generator, set.model};
}

}  // namespace bayesball
