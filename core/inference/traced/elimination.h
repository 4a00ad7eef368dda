#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/base/error.h"
#include "core/base/rational.h"
#include "core/model/kernels.h"
#include "core/model/likelihoods.h"
#include "core/model/network.h"

// Variable elimination (Zhang and Poole 1994; Koller and Friedman 2009, section 9.3), as a trace. It has two
// stages. `planElimination` works on scopes alone, so it gives every step and its cost on any graph, however
// many cells the tables would have. `evaluate` then fills in the numbers and keeps every table, so its time
// and memory grow exponentially with the variables in the widest product; see `EliminationCost`.
//
// A maximum slides past a non-negative factor as a sum does, so the same steps find the greatest probability
// (section 13.2), and all that is said of sums here holds for maxima. walk_back.h finds the states that have
// it.
namespace bayesball {

/// Groups of variables; each group is summed out at once. A single group is the brute-force sum.
using GroupedOrder = std::vector<NodeSet>;

/// P(targets | evidence). Fixed parameters are constants: they are in no scope and are never summed.
struct EliminationQuery {
  NodeSet targets;
  Evidence evidence;
  /// Variables that need no summing are ignored, and those left out follow in min-fill order. A barren node
  /// that it names is kept, and so are that node's ancestors.
  GroupedOrder order;
  bool prune = true;  ///< Otherwise no barren node is dropped.
  /// In place of the order: write out every term, collect like terms, and only then look up the factors that
  /// mention a target. See `EliminationStep::Stage`.
  bool writtenOut = false;
  /// With `Max`, the question is max P(targets, evidence): the targets are eliminated too, by maxima. Those
  /// come after all the sums whatever the order says, since the two do not commute.
  Reduction reduction = Reduction::Sum;
  Likelihoods likelihoods;  ///< Each is one more factor. They must have no fault.
};

/// The number `value` × 10^`power`, which may be far outside the range of a double.
struct Quantity {
  double value = 0;
  int power = 0;  ///< 0 for every number between 10⁻¹⁰⁰ and 10¹⁰⁰.
  std::optional<Rational> exact;
};

struct TracedFactor {
  enum class Origin : std::uint8_t {
    Table,       ///< P(source | its parents).
    Potential,   ///< The field's potential number `source`; see `potentialScopes`.
    Restricted,  ///< inputs[0], at the evidence.
    Product,     ///< The product of the inputs.
    Sum,         ///< inputs[0], summed over the variables that left its scope.
    Quotient,    ///< inputs[0], divided by the number inputs[1].
    Likelihood,  ///< λ(source).
  };
  Origin origin = Origin::Table;
  int source = 0;           ///< Restricted: as its input. Product and Sum: from 1, each counted on its own.
  std::vector<int> inputs;  ///< Indices into `EliminationTrace::factors`, as all such numbers are.
  int madeAt = 0;           ///< The step that makes it.
  int usedAt = 0;           ///< The step that uses it up; past the last if none does.
  Factor table;             ///< Has no values until the trace is evaluated. Read them with `quantityAt`.
  std::vector<int> powers;  ///< Of ten, by cell; empty where all are 0.
  std::vector<Rational> fractions;       ///< By cell; empty unless the trace is `exact`.
  Reduction reduction = Reduction::Sum;  ///< Of a Sum.
};

struct EliminationStep {
  enum class Kind : std::uint8_t {
    FullSum,     ///< variables: all that are neither asked nor observed.
    DropBarren,  ///< variables: children first. inputs: their tables, which sum to 1.
    Restrict,    ///< Each of the inputs becomes one of the outputs.
    PushSum,     ///< variables: a group. inputs: the factors that mention it.
    Multiply,    ///< variables: the group, or none for the product of all that remains.
    SumOut,      ///< variables: the group.
    Normalise,   ///< outputs: the total, then the quotient.
    Answer,
  };
  /// What the step is to a sum that is written out. Only the first is always there.
  enum class Stage : std::uint8_t {
    None,
    Terms,    ///< Multiplies the factors that mention no target; a PushSum if there are fewer than two.
    Collect,  ///< Sums out the variables that share no factor with a target, which leaves the weights.
    Choose,   ///< Multiplies the weights by the factors that mention a target.
    Add,      ///< Sums out the rest.
  };
  Kind kind = Kind::FullSum;
  NodeSet variables;
  std::vector<int> inputs;
  std::vector<int> outputs;
  double multiplications = 0;  ///< Up to and including this step.
  Stage stage = Stage::None;
  Reduction reduction =
      Reduction::Sum;  ///< `Max` on every step after the last sum, in a query for a maximum.
};

/// A product of k factors costs k − 1 multiplications for each of its cells.
struct EliminationCost {
  double multiplications = 0;
  double largestCells = 0;  ///< Of the largest table that is multiplied out or summed.
  int largestScope = 0;     ///< That table's variables.
  int widestResult = 0;     ///< The most variables in a factor that a sum leaves.
  double allCells = 0;      ///< Of all the tables that are made.
};

struct EliminationTrace {
  EliminationQuery query;  ///< With the complete order.
  NodeSet barren;          ///< Those that are dropped.
  std::vector<TracedFactor> factors;
  std::vector<EliminationStep> steps;
  int answer = -1;  ///< The factor that holds P(targets | evidence); with no targets, P(evidence) or Z; or
                    ///< the maximum.
  int total = -1;   ///< The number that normalising divided by, if it did.
  EliminationCost cost;
  EliminationCost bruteForce;  ///< Of multiplying all the factors over all unobserved variables.
  bool evaluated = false;
  bool exact = false;  ///< Every cell has its fraction.
};

/// The nodes that are neither in `kept` nor ancestors of it, children first. None in a field.
NodeSet barrenNodes(const Network& network, const NodeSet& kept);

/// Needs no tables, and takes two states for a variable that has none. Refuses a target that is observed or
/// fixed.
Result<EliminationTrace> planElimination(const Network& network, EliminationQuery query);

struct EvaluationOptions {
  double mostCells = 1e6;  ///< In one table; all together may hold ten times as many.
  bool fractions = false;  ///< Try exact arithmetic too; `exact` says whether it fitted in 64 bits.
};

/// Fills in the numbers, or gives the reason why not: no tables, a table too large, or impossible evidence
/// with the findings in conflict. The plan stays usable either way.
std::optional<Error> evaluate(EliminationTrace& trace, const Network& network,
                              EvaluationOptions options = {});

/// Both stages.
Result<EliminationTrace> eliminate(const Network& network, EliminationQuery query,
                                   EvaluationOptions options = {});

/// P(targets | evidence), with the scope in the order of `targets`.
Result<Factor> jointMarginal(const Network& network, const NodeSet& targets, const Evidence& evidence = {});

/// The factors whose product is still to be summed after step `step`.
std::vector<int> remainingFactors(const EliminationTrace& trace, int step);

struct TracedCell {
  int factor = 0;
  std::size_t cell = 0;
  bool operator==(const TracedCell&) const = default;
};

Quantity quantityAt(const EliminationTrace& trace, TracedCell at);
/// One cell's arithmetic: the cells that were multiplied, added, divided or copied to make it, as its
/// factor's origin says. None for a cell of the model.
std::vector<TracedCell> sourcesOf(const EliminationTrace& trace, TracedCell at);
/// Whether `value` is as large as `greatest`, to within `kTieTolerance`.
bool attains(const Quantity& value, const Quantity& greatest);
/// The pointers of a maximum's cell: those of its sources that attain it. There are several in a tie.
std::vector<TracedCell> winnersOf(const EliminationTrace& trace, TracedCell at);

}  // namespace bayesball
