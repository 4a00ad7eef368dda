#include "core/views/learning/test_counts.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

#include "core/scene/authoring.h"
#include "core/scene/numbers.h"
#include "core/views/kit/blocks.h"

namespace bayesball {
namespace {

constexpr std::size_t kMostStrataApart = 4;  ///< More of them share one table.
constexpr std::size_t kMostTestRows = 120;
constexpr std::size_t kTermsOfStatistic = 3;

/// One cell of a test's counts.
struct TestCell {
  std::size_t stratum = 0;
  std::size_t place = 0;  ///< In its stratum.
  double observed = 0;
  double expected = 0;
};

Formula countFormula(double count) { return math::decimal(count, count < 10 ? 3 : 4); }

/// O ln(O / E)
Formula termOfStatistic(const Formula& observed, Formula expected) {
  return math::term(
      {observed, math::term({math::word("ln")}), math::fraction(observed, std::move(expected))});
}

/// The counts of one test, and which of its cells are shown and chosen.
class TestCounts {
 public:
  TestCounts(const Dataset& data, const Narrator& narrator, const IndependenceTest& test,
             std::string_view pick)
      : words_(narrator),
        test_(test),
        strata_(strataOf(data, test.x, test.y, test.given)),
        width_(data.stateCount(test.y)) {
    listCells();
    for (std::size_t i = 0; i < cells_.size(); ++i) {
      if (pick == idOf(i)) chosen_ = i;
      longest_ = std::max({longest_, cells_[i].observed, cells_[i].expected});
    }
  }

  bool empty() const { return cells_.empty(); }
  bool isCutShort() const { return cutShort_; }

  /// A few terms around the chosen cell's.
  Formula terms() const {
    const std::size_t count = cells_.size() <= kTermsOfStatistic + 1 ? cells_.size() : kTermsOfStatistic;
    const std::size_t first = std::min(chosen_, cells_.size() - count);
    std::vector<Formula> terms;
    if (first > 0) terms.push_back(math::number("⋯"));
    for (std::size_t i = first; i < first + count; ++i) {
      Formula term = cells_[i].observed > 0
                         ? termOfStatistic(countFormula(cells_[i].observed), countFormula(cells_[i].expected))
                         : math::term({math::number("0")});
      term.lit = i == chosen_;
      terms.push_back(math::tagged(math::toned(std::move(term), i == chosen_ ? Tone::Focus : Tone::Plain),
                                   tagOf("test-term", static_cast<int>(i))));
    }
    if (first + count < cells_.size() || cutShort_) terms.push_back(math::number("⋯"));
    return math::joined(std::move(terms), math::op("+"));
  }

  Tables tables() const {
    const bool apart = strata_.size() <= kMostStrataApart;
    Tables made;
    std::vector<std::vector<Cell>> rows;
    for (std::size_t i = 0; i < cells_.size(); ++i) {
      rows.push_back(rowOf(i, apart));
      if (i + 1 < cells_.size() && (!apart || cells_[i + 1].stratum == cells_[i].stratum)) continue;
      Table table = tableOf(header(apart), std::exchange(rows, {}));
      if (apart && !test_.given.empty()) table.caption = words_.findings(findingsOf(cells_[i].stratum));
      table.tag = tagOf("test-stratum", static_cast<int>(made.tables.size()));
      table.tone = Tone::Asked;
      made.tables.push_back(std::move(table));
    }
    return made;
  }

  /// How the chosen cell's expected count comes from its stratum's totals.
  Text expectation() const {
    const TestCell& cell = cells_[chosen_];
    const TestStratum& stratum = strata_[cell.stratum];
    double ofX = 0;
    double ofY = 0;
    for (std::size_t place = 0; place < stratum.observed.size(); ++place) {
      if (place / width_ == cell.place / width_) ofX += stratum.observed[place];
      if (place % width_ == cell.place % width_) ofY += stratum.observed[place];
    }
    const Formula product = math::row(
        {countFormula(ofX), math::op("×"), countFormula(ofY), math::number("/"), countFormula(stratum.cases),
         math::toned(math::equalsDecimal(cell.expected, cell.expected < 10 ? 3 : 4), Tone::Focus)});
    return words_.say(
        test_.given.empty() ? "test-counts.expect" : "test-counts.expect-given",
        {countFormula(stratum.cases), countFormula(ofX), words_.findings({stateOfX(cell)}), countFormula(ofY),
         words_.findings({stateOfY(cell)}), product, words_.findings(findingsOf(cell.stratum))});
  }

 private:
  /// A cell that expects nothing has nothing, and is listed only in a small table. Of too many, those are
  /// kept that are furthest from what they expect.
  void listCells() {
    std::vector<double> gaps;
    const bool small =
        !strata_.empty() && strata_.size() * strata_.front().observed.size() <= kMostTestRows / 4;
    for (std::size_t index = 0; index < strata_.size(); ++index) {
      const TestStratum& stratum = strata_[index];
      for (std::size_t place = 0; place < stratum.observed.size(); ++place) {
        if (!small && stratum.expected[place] == 0) continue;
        cells_.push_back({index, place, stratum.observed[place], stratum.expected[place]});
        gaps.push_back(std::abs(stratum.observed[place] - stratum.expected[place]));
      }
    }
    cutShort_ = cells_.size() > kMostTestRows;
    if (!cutShort_) return;
    std::ranges::make_heap(gaps);
    for (std::size_t i = 1; i < kMostTestRows; ++i) {
      std::ranges::pop_heap(gaps);
      gaps.pop_back();
    }
    std::erase_if(
        cells_, [&](const TestCell& cell) { return std::abs(cell.observed - cell.expected) < gaps.front(); });
    cells_.resize(kMostTestRows);
  }

  std::string idOf(std::size_t cell) const { return testId(test_) + "-cell-" + std::to_string(cell); }
  Finding stateOfX(const TestCell& cell) const { return {test_.x, static_cast<int>(cell.place / width_)}; }
  Finding stateOfY(const TestCell& cell) const { return {test_.y, static_cast<int>(cell.place % width_)}; }

  Evidence findingsOf(std::size_t stratum) const {
    Evidence findings;
    for (std::size_t i = 0; i < test_.given.size(); ++i)
      findings.push_back({test_.given[i], strata_[stratum].states[i]});
    return findings;
  }

  std::vector<Cell> header(bool apart) const {
    std::vector<Cell> cells;
    for (std::size_t i = 0; !apart && i < test_.given.size(); ++i)
      cells.push_back(textCell(words_.variable(test_.given[i])));
    cells.push_back(textCell(math::toned(words_.variable(test_.x), Tone::Asked)));
    cells.push_back(textCell(math::toned(words_.variable(test_.y), Tone::Goal)));
    cells.push_back(textCell(words_.say("test-counts.observed")));
    cells.push_back(textCell(words_.say("test-counts.expected")));
    return cells;
  }

  std::vector<Cell> rowOf(std::size_t index, bool apart) const {
    const TestCell& cell = cells_[index];
    Evidence states = apart ? Evidence() : findingsOf(cell.stratum);
    states.push_back(stateOfX(cell));
    states.push_back(stateOfY(cell));
    std::vector<Cell> row;
    for (const auto [node, state] : states) row.push_back(textCell(words_.stateName(node, state)));
    for (const double count : {cell.observed, cell.expected}) {
      row.push_back(textCell(countFormula(count), index == chosen_ ? Tone::Focus : Tone::Plain));
      row.back().bar = {static_cast<float>(count / longest_)};
    }
    row.back().id = idOf(index);
    row.back().action = settingPick(idOf(index));
    row.back().chosen = index == chosen_;
    return row;
  }

  const Narrator& words_;
  const IndependenceTest& test_;
  std::vector<TestStratum> strata_;
  std::size_t width_;
  std::vector<TestCell> cells_;
  std::size_t chosen_ = 0;
  double longest_ = 0;
  bool cutShort_ = false;
};

Derivation testDerivation(const TestCounts& counts, const IndependenceTest& test, double level, bool judged) {
  const Text numbers[] = {math::decimal(test.freedom), math::decimal(test.statistic),
                          equalsChance(test.logP, level)};
  Formula chance = parseMath(R"(= P(χ^2_{#0} \ge #1) #2)", numbers);
  if (judged) chance += math::toned(againstLevel(test, level), Tone::Focus);
  Formula sum =
      math::row({math::relation("="), math::number("2"), math::bigOperator("∑", {}),
                 termOfStatistic(math::symbol("O"), math::symbol("E")), math::relation("="),
                 math::number("2"), math::brackets(counts.terms()), math::equalsDecimal(test.statistic)});
  return {{{parseMath("G^2"), std::move(sum)}, {math::symbol("p"), std::move(chance)}}};
}

}  // namespace

PanelsOfTest testPanels(const Dataset& data, const Narrator& narrator, const IndependenceTest& test,
                        double level, bool judged, std::string_view pick) {
  PanelsOfTest made{panel("test", narrator.say("test-counts.test")),
                    panel("counts", narrator.say("test-counts.counts"))};
  made.formula.formula = math::row({testedStatement(narrator, test), math::relation("?")});
  const TestCounts counts(data, narrator, test, pick);
  std::vector<Block>& working = made.formula.blocks;
  std::vector<Block>& numbers = made.counts.blocks;
  if (counts.empty()) {
    working.emplace_back(body(narrator.say("test-counts.no-rows")));
    numbers.emplace_back(note(narrator.say("test-counts.no-counts")));
    return made;
  }
  working.emplace_back(testDerivation(counts, test, level, judged));
  const Text freedom = countText(test.freedom);
  working.emplace_back(note(test.freedom == 0 ? narrator.say("test-counts.one-state")
                                              : narrator.say("test-counts.meaning", {freedom})));
  if ((test.thin || test.vacuous) && test.freedom > 0)
    working.emplace_back(
        note(narrator.say(test.vacuous ? "test-counts.vacuous" : "test-counts.thin"), Tone::Bad));

  // Long counts would push the formula out of sight, so they come first only once a cell is picked.
  (pick.contains("-cell-") ? made.counts : made.formula).keyBlock = 0;
  numbers.emplace_back(counts.tables());
  numbers.emplace_back(note(counts.expectation()));
  if (counts.isCutShort())
    numbers.emplace_back(note(narrator.say("test-counts.cut-short", {static_cast<int>(kMostTestRows)})));
  std::size_t missing = data.columns[test.x].missing + data.columns[test.y].missing;
  for (const NodeId node : test.given) missing += data.columns[node].missing;
  if (missing > 0)
    numbers.emplace_back(note(
        narrator.say("test-counts.rows-used", {countFormula(test.cases), countFormula(caseCount(data))})));
  return made;
}

}  // namespace bayesball
