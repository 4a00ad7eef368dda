#pragma once

#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/inference/sampling/sample_trace.h"
#include "core/inference/traced/elimination.h"
#include "core/scene/narrator.h"
#include "core/scene/scene.h"
#include "core/views/sampling/sample_question.h"

namespace bayesball {

/// What all the steps of Sample speak of, and the notation that they share.
struct SampleStory {
  std::shared_ptr<const Network> model;
  Narrator words;
  SampleQuestion question;
  SampleTrace trace;  ///< Empty in a race, and where the question has a fault.
  NodeSet columns;    ///< The variables that a table of samples has room for, parents first.
  bool hasMoreColumns = false;

  /// The message "sample." and this.
  Text say(std::string_view key, std::initializer_list<Text> arguments = {}) const;
  Text methodName(std::string_view method) const;
  /// P(R = yes | W = yes)
  Formula asked() const;
  /// For a table.
  Text stateText(Finding finding) const;
  /// Whether the sample has the event whose probability is asked for.
  bool hits(const TracedSample& sample) const;
  /// The model, with the question marked.
  Figure figure() const;
  /// The same, with each node's state. One that has none yet is faded.
  Figure figure(const std::vector<int>& states) const;

  std::vector<Cell> sampleHeader() const;
  /// `fate` is the last cell, for a method that has one: a weight, or whether it is kept.
  std::vector<Cell> sampleRow(Text name, const std::vector<int>& states, Cell fate,
                              NodeId lit = kNoNode) const;
  /// The same for a finished sample of the trace.
  std::vector<Cell> sampleRow(int index) const;
};

/// The target, the findings and then the others, as far as a table's width allows.
NodeSet columnsFor(const Network& network, const SampleQuestion& question);
/// A weight that may have underflowed.
Quantity weightOf(double weight, double logWeight);
/// "= 0.45" or "≈ 0.4762". `ofExact` says whether the numbers that it was worked out from were shown in full.
Formula equalsQuantity(const Quantity& quantity, bool ofExact = true);

}  // namespace bayesball
