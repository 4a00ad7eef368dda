#pragma once

#include <memory>
#include <optional>

#include "core/inference/traced/elimination.h"
#include "core/views/kit/view.h"

// From the keys of Marginalize to a trace, and back.
namespace bayesball {

inline constexpr Key kPruneKey{"prune", Key::Type::Choice, "on|off"};
inline constexpr Key kExpandKey{"expand", Key::Type::Choice, "on|off"};
/// A copy of `order` as the view's buttons wrote it. They list every variable that is summed, so while the
/// two agree, the order is no wish to keep a node that has become barren since.
inline constexpr Key kArrangedKey{.name = "arranged", .type = Key::Type::Groups, .asked = false};

/// Whether Most probable explains every unobserved variable, or only the targets.
inline constexpr Key kOverKey{"over", Key::Type::Choice, "all|targets"};

/// What the two keys say, or else what the notation's course does.
bool prunes(const Params& question);
bool expands(const Params& question);

struct WorkedQuestion {
  EliminationTrace trace;
  std::optional<Error> problem;  ///< Why the trace has no numbers, where that is a fault.
  /// What the key `do` sets. The trace is of the truncated product, in which those variables are constants.
  Evidence settings;
  std::shared_ptr<const Network> truncated;  ///< That product as a network; null if nothing is set.
};

/// Where no target is given, asks about the deepest variable whose tables can be shown.
Result<WorkedQuestion> workQuestion(const Network& network, const Params& question);

/// `withModelQuestion`, with `over` settled. By default, targets count only if they are the asker's own:
/// those that a model opens with were chosen for a posterior.
Params maximumQuestion(const Params& question, const Network& network);
/// The same trace for the greatest probability, from such a question. If it is too large, that is its
/// `problem`, and it holds at least the query and the first step.
Result<WorkedQuestion> workMaximum(const Network& network, const Params& question);

/// The keys that hold a query. A variable without states has no finding to write, so it goes in `observed`.
Params keysOf(const Network& network, const NodeSet& targets, const Evidence& evidence);

NodeSet flattened(const GroupedOrder& order);
/// Whether the sum has numbers, and few enough terms to be written out.
bool isShortSum(const Network& network, const EliminationTrace& trace);
/// The barren nodes that would be dropped but for the order.
NodeSet keptByOrder(const Network& network, const EliminationTrace& trace);

}  // namespace bayesball
