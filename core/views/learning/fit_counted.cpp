#include "core/views/learning/fit_counted.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <string>
#include <utility>

#include "core/base/strings.h"
#include "core/learning/counts.h"
#include "core/model/question.h"
#include "core/scene/numbers.h"
#include "core/views/kit/blanks.h"
#include "core/views/kit/sum_notation.h"
#include "core/views/kit/workspace.h"

namespace bayesball {
namespace {

/// A table that can be taken in at a glance.
constexpr double kMostGlancedCells = 12;

bool countsAlike(const Network& a, const Network& b) {
  if (a.undirected != b.undirected || a.plates != b.plates || !haveSameVariables(a, b)) return false;
  for (NodeId node = 0; node < a.size(); ++node) {
    if (a.dag.parents(node) != b.dag.parents(node)) return false;
  }
  return true;
}

/// The open model, with the states that the data gave it.
Network withCountedStates(Network model, const Result<Alignment>& aligned) {
  for (NodeId node = 0; aligned && node < model.size(); ++node) {
    const std::optional<Point> position = model.variables[node].position;
    model.variables[node] = aligned->model.variables[node];
    model.variables[node].position = position;
  }
  return model;
}

/// The one that shows the most: it has a choice of states, and the most parents that leave its table small.
NodeId plainestFamily(const Network& network) {
  NodeId best = kNoNode;
  double bestMerit = 0;
  for (NodeId node = 0; node < network.size(); ++node) {
    if (network.variables[node].isFixed()) continue;
    const double cells = cellCount(sizesOf(network, familyOf(network, node)));
    const auto parents = static_cast<double>(network.dag.parents(node).size());
    const double merit = network.stateCount(node) < 2 ? -1 : cells <= kMostGlancedCells ? parents : 1 / cells;
    if (best != kNoNode && merit <= bestMerit) continue;
    best = node;
    bestMerit = merit;
  }
  return best;
}

EntryCount countOfCell(const std::vector<double>& counts, int states, std::size_t cell) {
  const auto first = counts.begin() + static_cast<std::ptrdiff_t>(cell - (cell % states));
  return {counts[cell], std::accumulate(first, first + states, 0.0)};
}

/// The first cell with a count of 0 in a row that has data, but for those that are known to be truly 0.
std::optional<std::size_t> doubtfulZero(const std::vector<double>& counts, int states,
                                        const std::vector<double>& truth) {
  for (std::size_t first = 0; first < counts.size(); first += states) {
    if (countOfCell(counts, states, first).total == 0) continue;
    for (std::size_t cell = first; cell < first + states; ++cell) {
      if (counts[cell] == 0 && (truth.empty() || truth[cell] > 0)) return cell;
    }
  }
  return std::nullopt;
}

}  // namespace

std::shared_ptr<CountedRows> countedRows(const ViewContext& context, const DataSource& source) {
  auto counted = context.workspace ? context.workspace->kept<CountedRows>() : nullptr;
  if (counted && counted->data == source.data && countsAlike(*counted->model, *context.model)) return counted;
  counted = std::make_shared<CountedRows>(context.model, source.data,
                                          alignForFitting(*context.model, *source.data, context.table.get()));
  if (const Result<Alignment>& aligned = counted->alignment)
    counted->counting = countFamilies(aligned->model.dag, aligned->data, counted->counts, counted->effort);
  if (context.workspace) context.workspace->keep(counted);
  return counted;
}

std::optional<Error> whyFewColumns(const Alignment& aligned, const DataSource& source) {
  int expected = 0;
  int found = 0;
  for (NodeId node = 0; node < aligned.model.size(); ++node) {
    const Variable& variable = aligned.model.variables[node];
    const bool isHidden = contains(aligned.hidden, node);
    const bool isUnseen = isHidden && source.isSample() && findVariable(*source.truth, variable.name);
    if (variable.isLatent() || variable.isFixed() || isUnseen) continue;
    ++expected;
    if (!isHidden) ++found;
  }
  if (2 * found >= expected) return std::nullopt;
  return fail(ErrorCode::InvalidQuestion, "fit.few-columns",
              {countText(expected - found), countText(expected)})
      .error();
}

CountedFit::CountedFit(FitQuestion question, bool seeksZero)
    : FitWalkthrough(std::move(question)),
      counted_(countedRows(context(), source())),
      network_(withCountedStates(*context().model, counted_->alignment)),
      words_(network_, language()),
      seeksZero_(seeksZero) {
  if (!counted_->alignment) {
    refuseModel(counted_->alignment.error());
    return;
  }
  if (std::optional<Error> few = whyFewColumns(*counted_->alignment, source())) {
    Params keys = sourceKeys(context().question);
    keys["look"] = "model";
    refuse({std::move(*few),
            {lockable(button("match-columns", say("fit.match-columns"), goToView("data", std::move(keys)))),
             structureButton(), methodButton(FitMethod::Em, say("fit.em-anyway"))}});
    return;
  }
  if (const NodeSet& hidden = counted_->alignment->hidden; !hidden.empty()) {
    Error error = fail(ErrorCode::InvalidQuestion, "fit.hidden", {plainText(words_.prose(hidden))}).error();
    error.nodes = hidden;
    refuse({std::move(error), {methodButton(FitMethod::Em)}});
    return;
  }
  readNode();
  if (!problem() && !shareDone()) chooseEntry();
  workAtOnce();
}

void CountedFit::readNode() {
  const Result<NodeSet> named = readNodes(network_, param(context().question, "node"));
  if (!named) refuse({named.error()});
  if (named && named->size() > 1) refuse({fail(ErrorCode::InvalidQuestion, "statement.one-node").error()});
  NodeSet candidates = named.value_or(NodeSet());
  for (const NodeId own : nodesAt(network_, network_.question, "node")) {
    if (!network_.dag.parents(own).empty()) candidates.push_back(own);
  }
  candidates = withoutFixed(network_, std::move(candidates));
  node_ = candidates.empty() ? plainestFamily(network_) : candidates.front();
  if (node_ == kNoNode) refuseModel(fail(ErrorCode::InvalidModel, "fitting.empty").error());
  const std::string_view cell = trim(param(context().question, "entry"));
  if (!cell.empty() && parseInt(cell).value_or(-1) < 0)
    refuse({fail(ErrorCode::InvalidQuestion, "fit.bad-entry").error()});
}

void CountedFit::chooseEntry() {
  const auto zeroOf = [&](NodeId child) {
    return doubtfulZero(allCounts()[child], network_.stateCount(child), trueTable(source(), network_, child));
  };
  const bool isOpen = seeksZero_ && param(context().question, "node").empty() && !zeroOf(node_);
  for (NodeId other = 0; isOpen && other < network_.size(); ++other) {
    if (static_cast<double>(allCounts()[other].size()) > kMostGlancedCells || !zeroOf(other)) continue;
    node_ = other;
    break;
  }
  // An entry that is past the table's end was chosen for another node.
  const std::vector<double>& counts = allCounts()[node_];
  entry_ = static_cast<std::size_t>(intParam(context().question, "entry", -1));
  if (entry_ < counts.size()) return;
  if (const std::optional<std::size_t> zero = seeksZero_ ? zeroOf(node_) : std::nullopt) {
    entry_ = *zero;
    return;
  }
  // The row with the most data against its commonest state has the clearest peak.
  const int state = affirmativeState(network_.variables[node_]).value_or(0);
  double most = -1;
  for (auto cell = static_cast<std::size_t>(state); cell < counts.size(); cell += states()) {
    const auto [count, total] = countOfCell(counts, states(), cell);
    const double merit = std::min(count, total - count) + (total / (total + 1));
    if (merit <= most) continue;
    most = merit;
    entry_ = cell;
  }
}

std::optional<double> CountedFit::shareDone() const {
  const auto done = static_cast<double>(allCounts().size());
  return done < network_.size() ? std::optional(done / network_.size()) : std::nullopt;
}

void CountedFit::doSlice() {
  counted_->effort.startSlice();
  if (counted_->counting.resume()) chooseEntry();
}

Action CountedFit::choosing(NodeId node) const {
  if (network_.variables[node].isFixed()) return nullptr;
  return adjust({{"node", writeNodes(network_, {node})}, {"entry", ""}});
}

void CountedFit::clickNode(Session& session, NodeId node) const {
  if (node_ == kNoNode) return;
  if (const Action choose = choosing(node)) {
    choose(session, {});
  } else {
    session.notice = say("fit.fixed", {words_.variable(node)});
  }
}

void CountedFit::pose(Scene& scene) const {
  if (node_ == kNoNode) return;
  const NodeSet& parents = network_.dag.parents(node_);
  scene.question =
      math::probability(words_.variable(node_), parents.empty() ? Formula() : words_.variables(parents));
  const BlankChoice choice{"choose", true, Tone::Asked, words_.variable(node_), {}, say("blanks.asked")};
  Control blank =
      nodesBlank(network_, words_, choice, {node_}, [&](NodeId other) { return choosing(other); });
  blank.action = adjust({});  // Clicks have only this place to fill, so there is no mode to remember.
  addBlank(scene, math::row({math::symbol("P"), math::number("(")}), std::move(blank));
  constexpr std::size_t kLongestCondition = 24;
  Formula given = words_.variables(parents);
  if (codePointCount(plainText(given)) > kLongestCondition) given = math::word(plainText(say("fit.parents")));
  if (!parents.empty()) scene.afterBlanks = math::row({math::relation("|"), std::move(given)});
  scene.afterBlanks += math::number(")");

  scene.hint = say("fit.hint");
  markNodes(scene.figure, parents, Tone::Asked, say("fit.caption-parent"));
  markNodes(scene.figure, {node_}, Tone::Focus, say("statement.caption-chosen"));
  markFamily(scene.figure, node_, Tone::Focus);
  scene.figure.subject = unionOf({node_}, parents);
  scene.figure.findChooses = true;
}

EntryCount CountedFit::entryIn(const std::vector<double>& counts) const {
  return countOfCell(counts, states(), entry_);
}

std::vector<double> CountedFit::countsIn(std::size_t rows) const {
  if (rows >= data().rowCount) return allCounts()[node_];
  std::vector<double> counts(allCounts()[node_].size());
  addRowCounts(data(), familyOf(network_, node_), 0, rows, counts);
  return counts;
}

std::optional<std::size_t> CountedFit::cellOfRow(std::size_t row, NodeId child) const {
  std::size_t cell = 0;
  for (const NodeId member : familyOf(network_, child)) {
    if (data().at(row, member) == kMissingCell) return std::nullopt;
    cell = (cell * network_.stateCount(member)) + data().at(row, member);
  }
  return cell;
}

Evidence CountedFit::entryGiven() const {
  Evidence given = findingsOfCell(network_, node_, entry_);
  given.pop_back();
  return given;
}

std::optional<double> CountedFit::trueEntry() const {
  const std::vector<double> truth = trueTable(source(), network_, node_);
  return truth.empty() ? std::nullopt : std::optional(truth[entry_]);
}

FittedNetwork CountedFit::fitWith(double prior) const {
  return fitFromCounts(network_, allCounts(), fitOptions(prior));
}

void CountedFit::addAlignmentNotes(Panel& panel) const {
  for (const Message& message : counted_->alignment->notes)
    panel.blocks.emplace_back(note(describe(message, language())));
}

}  // namespace bayesball
