#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <memory>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/params.h"
#include "core/base/random.h"
#include "core/practice/kit/exercise.h"
#include "core/practice/kit/mistake.h"

// The checks that kinds of exercise share. The test file of a kind's source runs them on it, under a prefix
// that no other file has:
//
//   constexpr TestedKind kReach{.id = "reach", .isRight = isReach, .disturb = toggleNode};
//   INSTANTIATE_TEST_SUITE_P(ReachKind, EachKind, testing::Values(kReach));
namespace bayesball {

/// The chance in one change to an answer.
struct Dice {
  NodeId node = kNoNode;
  NodeId other = kNoNode;    ///< Never `node`.
  Random* random = nullptr;  ///< For any further draw.
};

/// What the shared checks need to know of a kind.
struct TestedKind {
  std::string_view id;
  /// A second opinion on an answer, which shares no code with core/practice.
  bool (*isRight)(const Exercise&, const Answer&) = nullptr;
  /// Makes one small change to a right answer. It must mostly spoil it, but `isRight` decides.
  void (*disturb)(Answer&, const Dice&) = nullptr;
  Mistake rareMistake;        ///< One that need not show in one problem in fifty, as the others must.
  bool keepsOwnGraph = true;  ///< Whether a problem on the instructor's network has that network's edges.
  int seeds = 1000;           ///< Fewer where the second opinion is slow.
  bool choosesCell = true;    ///< Whether Show me ends on a chosen cell that reads just as the key does.
  std::string_view
      ownExample;  ///< Stands for every instructor's network, where only special ones carry the kind.

  friend std::ostream& operator<<(std::ostream& out, const TestedKind& kind) { return out << kind.id; }
};

class EachKind : public testing::TestWithParam<TestedKind> {};

// Ways to disturb an answer.
void flipVerdict(Answer& answer, const Dice& dice);
void toggleNode(Answer& answer, const Dice& dice);
/// By twice what `isNear` allows.
void nudgeProbability(Answer& answer, const Dice& dice);

/// Whether a typed probability is within 0.001 of the value.
bool isNear(const std::string& typed, double value);

Exercise exerciseOf(std::string_view kind, int level, std::uint32_t seed, int generator,
                    std::shared_ptr<const Network> own = {});

/// A problem that the test puts itself, so that its right and wrong answers can be worked out by hand.
struct Posed {
  /// The keys are the members of `Question`. Names are separated by spaces, and edges by commas.
  Posed(std::string_view kind, Network network, const Params& keys = {});

  NodeSet nodes(std::string_view names) const;
  std::vector<NodeSet> groups(std::string_view text) const;

  /// The answer is written as "yes", "none", names, groups of names, a number, "factors; scope; number",
  /// or "independent | given".
  Result<Grade> graded(std::string_view text) const;
  /// "right", "wrong", the likeliest mistake, or the key of the refusal.
  std::string operator()(std::string_view text) const;
  std::string feedback(std::string_view text) const;

  Exercise exercise;
};

}  // namespace bayesball
