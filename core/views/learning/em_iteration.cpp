// One iteration of EM, slowly: why counting fails, the start, a row split, the counts, and the new table.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/graph/dag.h"
#include "core/scene/numbers.h"
#include "core/views/kit/blocks.h"
#include "core/views/kit/graph_notation.h"
#include "core/views/kit/marks.h"
#include "core/views/kit/model_tables.h"
#include "core/views/kit/sum_notation.h"
#include "core/views/learning/em_story.h"
#include "core/views/learning/fit_tables.h"
#include "core/views/learning/learned_numbers.h"

namespace bayesball {
namespace {

constexpr std::size_t kEmRowsShown = 4;
constexpr std::size_t kEmRowsSearched = 20'000;
constexpr std::size_t kEmMostFactors = 5;
constexpr int kEmMostBars = 4;
constexpr std::size_t kEmMostLit = 64;

constexpr Tag completionTag(std::size_t cell) { return tagOf("completion", static_cast<int>(cell)); }

/// The cells of a table over `scope` that agree with what the row gives, in order.
std::vector<std::size_t> cellsAgreeing(const Dataset& data, std::size_t row, const NodeSet& scope) {
  std::vector<std::size_t> cells{0};
  for (const NodeId node : scope) {
    std::vector<std::size_t> longer;
    const int given = data.at(row, node);
    for (const std::size_t cell : cells) {
      for (int state = 0; state < data.stateCount(node); ++state) {
        if (given == kMissingCell || given == state) longer.push_back(cell * data.stateCount(node) + state);
      }
    }
    cells = std::move(longer);
  }
  return cells;
}

class EmIterationScene {
 public:
  EmIterationScene(Scene& scene, const EmStory& story)
      : scene_(scene),
        story_(story),
        family_(familyOf(story.network, story.node)),
        start_(story.with(story.trace.start)),
        row_(story.row.value_or(0)),
        term_(tableTerm(story.network, story.words, story.node)) {
    if (story.row) gap_ = splitGap(start_, story.data, row_, story.node);
    if (!gap_) return;
    for (const NodeId node : family_) {
      if (contains(gap_->missing, node)) missing_.push_back(node);
    }
    completions_ = cellsAgreeing(story.data, row_, family_);
  }

  void tell(EmStep step) {
    const bool isOfRow = gap_ && (step == EmStep::Split || step == EmStep::Fall);
    ShownRows shown{.family = family_};
    for (std::size_t row = row_ < kEmRowsShown ? 0 : row_ + 1 - kEmRowsShown;
         row < story_.data.rowCount && shown.rows.size() < kEmRowsShown; ++row) {
      shown.rows.push_back(row);
    }
    if (isOfRow) shown = {.rows = {row_}, .family = family_, .lit = row_};
    if (step >= EmStep::Expected) shown.done = shown.rows.size();
    scene_.panels = {panel("rows", describeSource(story_.source, story_.words.language()),
                           {Tables{{dataRowsTable(story_.network, story_.words, story_.data, shown)}}}),
                     panel("numbers", story_.say(step == EmStep::Why        ? "title-counting"
                                                 : step == EmStep::Start    ? "title-start"
                                                 : step == EmStep::Maximise ? "title-m"
                                                                            : "title-e"))};
    if (isOfRow) markRow();
    if (step == EmStep::Why) {
      tellWhy();
    } else if (step == EmStep::Start) {
      tellStart();
    } else if (step == EmStep::Expected) {
      tellExpected(shown.rows);
    } else if (step == EmStep::Maximise) {
      tellMaximise();
    } else if (!gap_) {
      scene_.sentence = story_.say(step == EmStep::Split ? "nothing-to-split" : "nothing-to-add", {term_});
      add(countsOf({.counts = story_.trace.counted[story_.node], .showsTable = false}));
    } else if (step == EmStep::Split) {
      tellSplit();
    } else {
      tellFall();
    }
    // These two steps read no row, and their tables need the room.
    if (step == EmStep::Start || step == EmStep::Maximise) scene_.panels.erase(scene_.panels.begin());
  }

 private:
  void add(Block block) { scene_.panels[1].blocks.push_back(std::move(block)); }
  Text rowNumber() const { return std::to_string(story_.data.rowNumber(row_)); }

  Tables countsOf(ShownFamily shown) const {
    shown.node = story_.node;
    scene_.panels[1].keyBlock = scene_.panels[1].blocks.size();
    return familyTables(story_.network, story_.words, std::move(shown));
  }

  void addLine(Formula left, Formula right) {
    const Equation line{std::move(left), std::move(right)};
    scene_.formula = equationFormula(line);
    add(Derivation{{line}});
  }

  void tellWhy() {
    const std::vector<double>& counted = story_.trace.counted[story_.node];
    const double whole = std::accumulate(counted.begin(), counted.end(), 0.0);
    NodeSet unseen;
    for (const NodeId node : family_) {
      if (story_.data.columns[node].missing == story_.data.rowCount) unseen.push_back(node);
    }
    const Text cases = casesText(caseCount(story_.data));
    scene_.sentence = !gap_            ? story_.say("why-elsewhere", {term_})
                      : unseen.empty() ? story_.say("why-gaps", {term_, casesText(whole), cases})
                                       : story_.say("why-hidden", {term_, story_.words.named(unseen)});
    add(countsOf({.counts = counted, .showsTable = false}));
    add(note(story_.say(unseen.empty() ? "at-random" : "at-random-hidden")));
  }

  void tellStart() {
    const char* key = story_.start == kUniformStart ? "start-uniform"
                      : story_.start != kModelStart ? "start-random"
                      : story_.modelIsTruth         ? "start-truth"
                                                    : "start-model";
    scene_.sentence = then(story_.say("start"), story_.say(key));
    const bool showsAll = gap_ && gap_->families.size() <= kEmMostFactors;
    for (Block& block :
         tablesAsWritten(start_, story_.words, showsAll ? gap_->families : NodeSet{story_.node})) {
      add(std::move(block));
    }
  }

  /// What the row gives, and the posterior of what it does not.
  void markRow() {
    for (NodeId node = 0; node < story_.data.size(); ++node) {
      const int state = story_.data.at(row_, node);
      NodeMark& mark = scene_.figure.nodes[node];
      if (story_.network.variables[node].isFixed()) continue;
      if (state != kMissingCell) {
        mark.shaded = true;
        mark.caption = story_.words.stateName(node, state);
        continue;
      }
      mark.caption = "?";
      const int states = story_.network.stateCount(node);
      if (!contains(missing_, node) || states > kEmMostBars) continue;
      mark.caption.clear();
      std::vector<double> shares(states);
      for (std::size_t cell = 0; cell < gap_->shares[node].size(); ++cell) {
        shares[cell % states] += gap_->shares[node][cell];
      }
      for (int i = 0; i < states; ++i) {
        mark.bars.push_back({story_.words.stateName(node, i), shares[i], 0, math::decimal(shares[i], 3)});
      }
    }
    scene_.figure.subject = unionOf(missing_, family_);
  }

  /// The row's factors multiplied out for one completion, where they are few and nothing else is summed.
  std::vector<Text> products() const {
    std::vector<Text> lines;
    if (missing_.size() < gap_->missing.size() || gap_->families.size() > kEmMostFactors ||
        completions_.size() > kEmMostLit) {
      return lines;
    }
    std::vector<int> states(story_.data.size());
    for (NodeId node = 0; node < story_.data.size(); ++node) states[node] = story_.data.at(row_, node);
    for (std::size_t i = 0; i < completions_.size(); ++i) {
      const std::vector<int> filled = statesOfCell(sizesOf(start_, missing_), i);
      for (std::size_t k = 0; k < filled.size(); ++k) states[missing_[k]] = filled[k];
      std::vector<Formula> factors;
      double product = 1;
      for (const NodeId node : gap_->families) {
        const double entry = start_.tables[node]->values[cellAt(*start_.tables[node], states)];
        factors.push_back(math::decimal(entry));
        product *= entry;
      }
      Formula line = math::joined(std::move(factors), math::op("·"));
      if (gap_->families.size() > 1) line += math::equalsDecimal(product);
      lines.emplace_back(std::move(line));
    }
    return lines;
  }

  Table completionsTable(std::vector<Text> lines) const {
    std::vector<Cell> headings{textCell(story_.say("share"))};
    if (!lines.empty()) headings.insert(headings.begin(), textCell(story_.say("product")));
    Table table = stateTable(
        story_.network, story_.words, missing_, std::move(headings),
        [lines = std::move(lines), cells = completions_, shares = gap_->shares[story_.node]](std::size_t i) {
          std::vector<Cell> row;
          if (!lines.empty()) row.push_back(textCell(lines[i]));
          row.push_back({.text = math::decimal(shares[cells[i]]),
                         .bar = {static_cast<float>(shares[cells[i]])},
                         .tag = completionTag(cells[i])});
          return row;
        });
    table.caption = story_.say("row", {rowNumber()});
    table.tone = Tone::Asked;
    table.tag = tagOf("completions");
    return table;
  }

  void tellSplit() {
    scene_.sentence = story_.say("split", {rowNumber(), story_.words.named(missing_)});
    Formula right = math::row({math::relation("∝")});
    append(right, summed(start_, story_.words, difference(gap_->missing, missing_),
                         tableProduct(start_, story_.words, gap_->families)));
    addLine(math::probability(story_.words.values(missing_),
                              math::word(plainText(story_.say("row", {rowNumber()})))),
            std::move(right));
    scene_.panels[1].keyBlock = 1;
    add(Tables{{completionsTable(products())}});
    const std::size_t next = nextGapRow(story_.network, story_.data, story_.node, row_ + 1)
                                 .value_or(*story_.trace.gapRows[story_.node]);
    if (next == row_) return;
    add(Controls{.controls = {lockable(
                     button("another-row", story_.say("another-row"),
                            adjust({{"shown-row", std::to_string(story_.data.rowNumber(next))}})))}});
  }

  void tellFall() {
    const double weight = story_.data.weight(row_);
    scene_.sentence = story_.say(weight == 1 ? "fall" : "fall-weighted", {rowNumber(), casesText(weight)});
    ShownFamily shown{.counts = gap_->shares[story_.node], .expected = true, .showsTable = false};
    for (double& count : shown.counts) count *= weight;
    if (completions_.size() <= kEmMostLit) shown.lit = completions_;
    shown.from = [cells = completions_](std::size_t cell) {
      return std::ranges::binary_search(cells, cell) ? std::vector{completionTag(cell)} : std::vector<Tag>();
    };
    Tables tables = countsOf(std::move(shown));
    tables.tables[0].joiner = "→";
    tables.tables.insert(tables.tables.begin(), completionsTable({}));
    add(std::move(tables));
  }

  void tellExpected(const std::vector<std::size_t>& rows) {
    scene_.sentence = story_.say(gap_ ? "expected" : "expected-plain");
    const Formula values = story_.words.values(unionOf({story_.node}, family_));
    const Formula row = math::word(plainText(story_.say("any-row")));
    Formula right = math::row({math::relation("="), math::bigOperator("∑", row)});
    if (!story_.data.weights.empty()) right += math::script(math::symbol("w"), row);
    right += math::probability(values, row);
    addLine(math::apply(math::symbol("N"), values), std::move(right));

    ShownFamily shown{
        .counts = story_.trace.first[0].counts[story_.node], .expected = true, .showsTable = false};
    std::vector<std::vector<std::size_t>> cells;
    for (const std::size_t one : rows) {
      cells.emplace_back();
      if (isShared(one)) cells.back() = cellsAgreeing(story_.data, one, family_);
    }
    shown.from = [rows, cells, node = story_.node](std::size_t cell) {
      std::vector<Tag> tags;
      for (std::size_t i = 0; i < rows.size(); ++i) {
        if (std::ranges::binary_search(cells[i], cell)) tags.push_back(dataCellTag(rows[i], node));
      }
      return tags;
    };
    const double cases = std::accumulate(shown.counts.begin(), shown.counts.end(), 0.0);
    add(countsOf(std::move(shown)));
    const double leftOut = caseCount(story_.data) - cases;
    if (leftOut > 1e-6 * (1 + cases)) {
      add(note(story_.say("barren", {casesText(leftOut), story_.words.variable(story_.node)})));
    }
  }

  bool isShared(std::size_t row) const {
    for (const NodeId node : setOf(withDescendants(story_.network.dag, {story_.node}))) {
      if (story_.data.at(row, node) != kMissingCell) return true;
    }
    return false;
  }

  void tellMaximise() {
    scene_.sentence = story_.say(story_.prior > 0 ? "maximise-prior" : "maximise");
    const std::vector<double>& counts = story_.trace.first[0].counts[story_.node];
    const std::size_t cell = gap_ ? completions_[0] : std::ranges::max_element(counts) - counts.begin();
    const std::size_t states = story_.network.stateCount(story_.node);
    double total = 0;
    for (std::size_t i = 0; i < states; ++i) total += counts[cell - cell % states + i] + story_.prior;
    if (total > 0) {
      const double count = counts[cell] + story_.prior;
      const bool isRound = showsExactly(count, 5) && showsExactly(total, 5);
      addLine(
          entryTerm(story_.network, story_.words, story_.node, cell),
          math::row({equalsSign(isRound), math::fraction(math::decimal(count, 5), math::decimal(total, 5)),
                     math::equalsDecimal(count / total)}));
    }
    add(countsOf({.counts = counts, .expected = true, .prior = story_.prior, .lit = {cell}}));
  }

  Scene& scene_;
  const EmStory& story_;
  NodeSet family_;
  Network start_;
  std::size_t row_;
  Formula term_;
  std::optional<SplitGap> gap_;
  NodeSet missing_;                       ///< Of the family, in the row.
  std::vector<std::size_t> completions_;  ///< The cells of the family's table that the row may fall into.
};

}  // namespace

std::optional<std::size_t> nextGapRow(const Network& network, const Dataset& data, NodeId node,
                                      std::size_t first) {
  const NodeSet family = familyOf(network, node);
  const NodeSet below = setOf(withDescendants(network.dag, {node}));
  for (std::size_t row = first; row < std::min(data.rowCount, first + kEmRowsSearched); ++row) {
    const auto isMissing = [&](NodeId column) { return data.at(row, column) == kMissingCell; };
    if (data.weight(row) > 0 && std::ranges::any_of(family, isMissing) &&
        !std::ranges::all_of(below, isMissing)) {
      return row;
    }
  }
  return std::nullopt;
}

void tellEmIteration(Scene& scene, const EmStory& story, EmStep step) {
  EmIterationScene(scene, story).tell(step);
}

}  // namespace bayesball
