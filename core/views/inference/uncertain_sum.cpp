#include "core/views/inference/uncertain_sum.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <memory>
#include <numbers>
#include <optional>
#include <utility>
#include <vector>

#include "core/inference/traced/jeffrey.h"
#include "core/model/factor_algebra.h"
#include "core/views/inference/uncertain_evidence.h"

namespace bayesball {
namespace {

using Kind = EliminationStep::Kind;

constexpr double kReach = 70;  // From a node to its factor, where nodes are about 100 apart.
constexpr int kFactorDirections = 8;

/// The place beside the node that is farthest from every other shape, and from the middle of every link.
Point freePlace(const Diagram& diagram, NodeId node) {
  std::vector<Point> taken;
  for (const Shape& shape : diagram.shapes) taken.push_back(shape.at);
  for (const Link& link : diagram.links) {
    const Point from = taken[link.ends.from];
    const Point to = taken[link.ends.to];
    taken.push_back({(from.x + to.x) / 2, (from.y + to.y) / 2});
  }
  const Point centre = taken[node];
  taken.erase(taken.begin() + node);
  Point best;
  double mostRoom = -1;
  for (int direction = 0; direction < kFactorDirections; ++direction) {
    const double angle = 2 * std::numbers::pi * direction / kFactorDirections;
    const Point place{centre.x + (kReach * std::cos(angle)), centre.y + (kReach * std::sin(angle))};
    double room = std::numeric_limits<double>::max();
    for (const Point other : taken) room = std::min(room, std::hypot(other.x - place.x, other.y - place.y));
    if (room <= mostRoom + 1e-6) continue;
    best = place;
    mostRoom = room;
  }
  return best;
}

void addBlocks(Figure& figure, const EliminationNotation& notation, int step) {
  const EliminationTrace& trace = notation.trace();
  Diagram whole = diagramOf(notation.model());  // For places that stay while the links go.
  Diagram diagram = *figure.diagram;
  diagram.model = nullptr;
  for (const NodeId node : variablesOf(trace.query.likelihoods)) {
    NodeMark mark;
    for (int done = 1; done <= step; ++done) {
      const EliminationStep& now = trace.steps[done];
      if (!contains(now.variables, node) || now.kind >= Kind::Normalise) continue;
      mark.faded = now.kind == Kind::SumOut;
      mark.tone = done == step && !mark.faded ? Tone::Focus : Tone::Plain;
    }
    Shape block{.name = "λ(" + diagram.name(node) + ")",
                .at = freePlace(whole, node),
                .outline = Outline::Block,
                .meaning = "uncertain.is-factor"};
    while (findShape(whole, block.name)) block.name += "′";
    const Edge link{diagram.size(), node};
    whole.shapes.push_back(block);
    diagram.shapes.push_back(std::move(block));
    if (!mark.faded) {
      diagram.links.push_back({link, false});
      markEdge(figure, link, mark.tone);
    }
    figure.nodes.push_back(std::move(mark));
  }
  figure.diagram = std::make_shared<const Diagram>(std::move(diagram));
}

/// The answer of an evaluated trace, with its variables in the order of the targets.
std::vector<double> answerOf(const EliminationTrace& trace) {
  Factor answer = trace.factors[trace.answer].table;
  for (std::size_t cell = 0; cell < answer.values.size(); ++cell)
    answer.values[cell] *= std::pow(10.0, quantityAt(trace, {trace.answer, cell}).power);
  return reorder(answer, trace.query.targets).values;
}

Result<std::vector<double>> answerTo(const Network& network, EliminationQuery query) {
  const Result<EliminationTrace> trace = eliminate(network, std::move(query), {kMostShownCells});
  if (!trace) return fail(ErrorCode::TooLarge, "uncertain.too-large");
  return answerOf(*trace);
}

/// Two more eliminations: the variable without its likelihood, and the targets with the one that is
/// equivalent.
Result<Readings> readingsOf(const Network& network, const EliminationTrace& trace) {
  const Likelihood& own = trace.query.likelihoods.back();
  EliminationQuery rest{
      .targets = {own.variable}, .evidence = trace.query.evidence, .likelihoods = trace.query.likelihoods};
  rest.likelihoods.pop_back();
  Result<std::vector<double>> before = answerTo(network, std::move(rest));
  if (!before) return std::unexpected(before.error());
  Result<Likelihood> equivalent = jeffreyLikelihood(network, own, *before);
  if (!equivalent) return std::unexpected(equivalent.error());
  Readings readings{std::move(*before), std::move(*equivalent)};
  if (trace.query.targets.empty() || trace.query.targets == NodeSet{own.variable}) return readings;

  EliminationQuery byJeffrey = trace.query;
  byJeffrey.likelihoods.back() = readings.equivalent;
  Result<std::vector<double>> believed = answerTo(network, std::move(byJeffrey));
  if (!believed) return std::unexpected(believed.error());
  readings.targets = trace.query.targets;
  readings.weighed = answerOf(trace);
  readings.believed = std::move(*believed);
  return readings;
}

}  // namespace

void addLikelihoods(Scene& scene, const EliminationNotation& notation, const Network& worked,
                    const Likelihoods& typed, int step) {
  const EliminationTrace& trace = notation.trace();
  const Narrator& words = notation.words();
  if (scene.figure.diagram) addBlocks(scene.figure, notation, step);
  if (step == 0) {
    scene.panels.push_back(uncertainPanel(notation.network(), words, typed, std::nullopt));
  } else if (step == std::ssize(trace.steps) - 1 && trace.evaluated) {
    scene.panels.push_back(uncertainPanel(notation.network(), words, typed, readingsOf(worked, trace)));
  }
}

std::string likelihoodPick(const EliminationTrace& trace, std::size_t index) {
  return "term-" + std::to_string(trace.steps[0].outputs.size() - trace.query.likelihoods.size() + index);
}

}  // namespace bayesball
