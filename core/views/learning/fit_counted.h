#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "core/learning/alignment.h"
#include "core/scene/narrator.h"
#include "core/views/learning/fit_frame.h"
#include "core/views/learning/fit_tables.h"

// What the methods `counts` and `prior` share: the counted rows, the chosen family and entry, and the result.
namespace bayesball {

/// The rows, matched to the model and counted family by family.
struct CountedRows {
  std::shared_ptr<const Network> model;
  std::shared_ptr<const Dataset> data;
  Result<Alignment> alignment;  ///< Or why the model cannot be fitted to them.
  FamilyCounts counts;          ///< Of the families that are done.
  Effort effort;
  Task counting;
};
/// The same from one question to the next, and while a node is dragged. The counting may not have begun.
std::shared_ptr<CountedRows> countedRows(const ViewContext& context, const DataSource& source);

/// Says so if most variables have no column, which is likelier a mismatch of names than a wish for EM. Those
/// that are latent, or that a sample was told to leave out, do not count.
std::optional<Error> whyFewColumns(const Alignment& aligned, const DataSource& source);

/// A cell of the chosen family's counts, and the sum of its row.
struct EntryCount {
  double count = 0;
  double total = 0;
};

class CountedFit : public FitWalkthrough {
 public:
  void clickNode(Session& session, NodeId node) const override;

 protected:
  /// With `seeksZero`, what the question leaves open is chosen so as to show a count of 0.
  CountedFit(FitQuestion question, bool seeksZero);

  /// With every node's states.
  const Network& network() const { return network_; }
  const Narrator& words() const { return words_; }
  const Dataset& data() const { return counted_->alignment->data; }
  const FamilyCounts& allCounts() const { return counted_->counts; }
  NodeId node() const { return node_; }
  int states() const { return network_.stateCount(node_); }
  /// The chosen cell of the node's table.
  std::size_t entry() const { return entry_; }

  EntryCount entryIn(const std::vector<double>& counts) const;
  /// The family's counts in the first `rows` rows.
  std::vector<double> countsIn(std::size_t rows) const;
  /// The cell of the family that a row falls into, unless it misses a member.
  std::optional<std::size_t> cellOfRow(std::size_t row, NodeId child) const;
  /// The states of the parents in the chosen entry; empty if there are none.
  Evidence entryGiven() const;
  std::optional<double> trueEntry() const;
  /// P(x | u) = (count + prior) / (total + states × prior) ≈ its value
  Equation entryEquation(double prior) const;

  /// The counts and the table, with the true values, in which a click chooses the entry.
  ShownFamily shownTable(std::vector<double> counts, double prior) const;
  /// The panel `numbers`. It says so if rows were passed over.
  Panel numbersPanel(ShownFamily shown) const;
  /// The same made small, to leave room for a curve or a derivation above it.
  Panel entriesPanel(std::vector<double> counts, double prior) const;
  /// What the reader must know of how the columns were matched.
  void addAlignmentNotes(Panel& panel) const;
  FittedNetwork fitWith(double prior) const;
  /// The last step: every family's share of the log-likelihood, and the button that takes the network.
  void tellLearned(Scene& scene, double prior, std::vector<Control> more) const;

 private:
  void pose(Scene& scene) const override;
  std::optional<double> shareDone() const override;
  void doSlice() override;

  void readNode();
  void chooseEntry();
  Action choosing(NodeId node) const;

  std::shared_ptr<CountedRows> counted_;
  Network network_;
  Narrator words_;
  bool seeksZero_;
  NodeId node_ = kNoNode;
  std::size_t entry_ = 0;
};

}  // namespace bayesball
