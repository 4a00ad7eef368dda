// The exercises that fit the views about learning. Their counts are those of the sample on screen.

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/inference/engine/posterior.h"
#include "core/learning/alignment.h"
#include "core/practice/kit/counted_rows.h"
#include "core/practice/learning/count_problem.h"
#include "core/practice/learning/pc_moment.h"
#include "core/teaching/screen.h"
#include "core/views/learning/source.h"

namespace bayesball::teaching {
namespace {

/// An E step by hand is for a few rows.
constexpr std::size_t kRowsOfAnEStep = 8;

/// The first `count` rows, as far as these columns go, and as many different ones as a problem can show.
std::vector<CountedRow> countedOver(const Alignment& aligned, const NodeSet& columns, std::size_t count) {
  std::vector<CountedRow> rows;
  for (std::size_t row = 0; row < std::min(count, aligned.data.rowCount); ++row) {
    CountedRow one;
    for (const NodeId node : columns) {
      if (aligned.data.at(row, node) != kMissingCell)
        one.states.push_back({node, aligned.data.at(row, node)});
    }
    addCases(rows, std::move(one));
    if (rows.size() == kMostCountedRows) break;
  }
  sortRows(rows, aligned.model);
  return rows;
}

/// The one that is lit, or else the one with the most parents.
NodeId nodeOnScreen(const Screen& screen, const Network& model) {
  const NodeSet named = nodesAt(model, screen.asked, "node");
  if (!named.empty()) return named[0];
  const Figure figure = screen.view.scene(0, {}).figure;
  for (NodeId node = 0; node < std::ssize(figure.nodes); ++node) {
    if (figure.nodes[node].tone == Tone::Asked && figure.diagram->size() == model.size()) return node;
  }
  return std::ranges::max(allNodes(model), {}, [&](NodeId node) { return model.dag.parents(node).size(); });
}

/// The cell of the family that the key `entry` chooses, or else the one that most cases fall into.
Evidence entryOnScreen(const Screen& screen, const Network& model, const NodeSet& family,
                       const std::vector<CountedRow>& complete) {
  int entry = intParam(screen.asked, "entry", -1);
  if (entry < 0 && !complete.empty()) return std::ranges::max(complete, {}, &CountedRow::count).states;
  entry = std::max(entry, 0);
  Evidence cell(family.size());
  for (std::size_t i = family.size(); i-- > 0; entry /= model.stateCount(family[i]))
    cell[i] = {family[i], entry % model.stateCount(family[i])};
  return cell;
}

void offerCounts(Screen& screen, const Alignment& aligned) {
  const Network& model = aligned.model;
  const NodeId node = nodeOnScreen(screen, model);
  const NodeSet family = familyOf(model, node);
  if (std::ranges::count(sizesOf(model, family), 0) > 0) return;
  std::vector<CountedRow> complete = countedOver(aligned, family, aligned.data.rowCount);
  std::erase_if(complete, [&](const CountedRow& row) { return row.states.size() < family.size(); });
  Evidence cell = entryOnScreen(screen, model, family, complete);
  screen.turnTo(model);

  if (!isComplete(aligned.data)) {
    const NodeSet columns = model.size() <= kMostCountedColumns ? allNodes(model) : family;
    screen.offer("expected-count",
                 {{"event", writeEvidence(model, cell)},
                  {"counts", writeCountedRows(model, countedOver(aligned, columns, kRowsOfAnEStep))}});
  }
  Params keys{{"event", writeEvidence(model, {cell.back()})}, {"counts", writeCountedRows(model, complete)}};
  cell.pop_back();
  keys["evidence"] = writeEvidence(model, cell);
  const double prior = doubleParam(screen.asked, "prior", 0);
  const bool smooths = prior > 0 || param(screen.asked, "method") == "prior";
  Params smoothed = keys;
  smoothed["prior"] = prior > 0 ? param(screen.asked, "prior") : "1";
  if (smooths) screen.offer("smoothed-estimate", smoothed);
  screen.offer("estimate", std::move(keys));
  if (!smooths) screen.offer("smoothed-estimate", std::move(smoothed));
}

/// The latest stage at which PC does something to an edge of this graph, and the first such edge.
void offerPcStep(Screen& screen) {
  const Network& truth = screen.network();
  if (truth.size() > kMostPcStepNodes || truth.size() < 2) return;
  Edge asked{0, 1};
  PcStage stage = PcStage::Tests;
  const PcTrace trace = runPc(truth.dag);
  if (!trace.orientations.empty()) {
    asked = trace.orientations[0].edge;
    stage = PcStage::Rules;
  } else if (!trace.colliders.empty()) {
    asked = {trace.colliders[0].shape.left, trace.colliders[0].shape.child};
    stage = PcStage::VStructures;
  } else if (!trace.removals.empty()) {
    asked = {trace.removals.back().x, trace.removals.back().y};
  }
  screen.offer("pc-step", {{"x", screen.names({std::min(asked.from, asked.to)})},
                           {"y", screen.names({std::max(asked.from, asked.to)})},
                           {"stage", std::string(kPcStageNames[static_cast<int>(stage)])}});
}

}  // namespace

void fromFit(Screen& screen) {
  if (const Result<DataSource> source = readSource(screen.context, kUsualRows)) {
    if (const Result<Alignment> aligned =
            alignTo(screen.network(), *source->data, screen.context.table.get()))
      offerCounts(screen, *aligned);
  }
  screen.offer("parameters");
}

void fromStructure(Screen& screen) {
  const Result<DataSource> source = readSource(screen.context, kUsualStructureRows);
  if (source && source->isSample()) screen.turnTo(*source->truth);
  offerPcStep(screen);
  screen.offer("parameters");
}

}  // namespace bayesball::teaching
