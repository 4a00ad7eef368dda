#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "core/inference/traced/filters.h"
#include "core/scene/narrator.h"
#include "core/scene/scene.h"
#include "core/views/graphs/filter_question.h"

// The test that each of the two sieves makes, with its numbers.
namespace bayesball {

/// One distribution, put through both filters.
struct Trial {
  Factor joint;
  FactorizationTest factorization;
  SeparationTest separation;

  Trial(const Dag& dag, Factor tried)
      : joint(std::move(tried)),
        factorization(factorizationFilter(dag, joint)),
        separation(separationFilter(dag, joint)) {}
  bool agrees() const { return factorization.passes() == separation.passes(); }
};

/// How much of a test its panel shows.
struct TestDetail {
  bool done = false;     ///< It has been made, and has its outcome.
  bool example = false;  ///< One comparison is worked out: the one that is chosen, or that fails.
  bool table = false;    ///< Every comparison is listed.
};

class TestPanels {
 public:
  /// The first three must outlive it. The ids of cells start with `prefix`, and so may `pick`.
  TestPanels(const FilterQuestion& question, const Narrator& words, const Trial& trial, std::string prefix,
             std::string_view pick);

  /// `editable` if the trial is of the question's own table.
  Panel factorization(TestDetail detail, Text caption, bool editable) const;
  Panel separation(TestDetail detail) const;

  /// The product of each variable's conditional given its parents.
  Formula product() const;
  bool picksStatement() const { return pickedStatement_.has_value(); }
  /// These two are of the statement that is picked, or else the first that fails, or else the first. There
  /// must be one. The formula says whether it holds.
  Formula finding() const;
  void markStatement(Figure& figure) const;

 private:
  const Network& graph() const { return *question_->graph; }
  Paragraph rule(Text text, bool done, bool passes) const;
  double total() const;
  bool addsToOne() const;
  Table jointTable(bool tested, bool editable, std::optional<std::size_t> chosen) const;
  Text cellCheck(std::size_t cell) const;
  Formula claim(int index) const;
  Text statementCheck() const;

  const FilterQuestion* question_;
  const Narrator* words_;
  const Trial* trial_;
  std::string prefix_;
  std::optional<int> pickedRow_;
  std::optional<int> pickedStatement_;
  int statement_ = 0;
};

/// The first statement that fails, or else the first.
int leadingStatement(const SeparationTest& test);

}  // namespace bayesball
