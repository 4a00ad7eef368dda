#include "core/learning/chow_liu.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/learning/family_fits.h"

namespace bayesball {
namespace {

/// Informations that differ only by rounding are equal.
bool comesLaterInTree(const TreeStep& a, const TreeStep& b) {
  const double first = std::rint(a.information * 1e11);
  const double second = std::rint(b.information * 1e11);
  if (first != second) return first < second;
  return a.pair.from != b.pair.from ? a.pair.from > b.pair.from : a.pair.to > b.pair.to;
}

}  // namespace

Dag rootedAt(const Dag& tree, NodeId root) {
  Dag rooted(tree.size());
  NodeSet reached = {root};
  for (std::size_t i = 0; i < reached.size(); ++i) {
    const NodeId node = reached[i];
    for (const NodeId next : unionOf(tree.parents(node), tree.children(node))) {
      if (rooted.hasEdge(next, node)) continue;
      rooted.addEdge(node, next);
      reached.push_back(next);
    }
  }
  return rooted;
}

NodeSet pathInTree(const Dag& tree, Edge pair) {
  const Dag rooted = rootedAt(tree, pair.to);
  NodeSet path = {pair.from};
  while (!rooted.parents(path.back()).empty()) path.push_back(rooted.parents(path.back())[0]);
  return path;
}

TreeFinder::TreeFinder(const Dataset& data, NodeId root) : task_(run(data, root)) {}

bool TreeFinder::work() {
  effort_.startSlice();
  return task_.resume();
}

Task TreeFinder::run(const Dataset& data, NodeId root) {
  const int size = data.size();
  FamilyFitter fitter;
  co_await fitter.read(data, effort_);
  tree_.rows = fitter.rows().rowCount;
  tree_.cases = caseCount(fitter.rows());
  tree_.information.assign(size, std::vector<double>(size));

  std::vector<TreeStep> waiting;  // A heap.
  std::vector<double> fits;
  const double perCase = tree_.cases > 0 ? 1 / tree_.cases : 0;
  for (NodeId node = 0; node < size; ++node) {
    co_await fitter.fit(node, {}, fits, effort_);
    tree_.score.logLikelihood += fits[node];
    tree_.information[node][node] = std::max(0.0, -fits[node] * perCase);
    for (NodeId other = 0; other < node; ++other) {
      const double information = std::max(0.0, (fits[other] - fits[node]) * perCase);
      tree_.information[node][other] = tree_.information[other][node] = information;
      waiting.push_back({{other, node}, information});
      std::ranges::push_heap(waiting, comesLaterInTree);
    }
    progress_ = 0.95 * (node + 1) / size;
    co_await effort_.spend(50 * fits.size());
  }

  Dag taken(size);
  NodeSet pieceOf(size);
  std::iota(pieceOf.begin(), pieceOf.end(), 0);
  for (int pieces = size; pieces > 1; waiting.pop_back()) {
    std::ranges::pop_heap(waiting, comesLaterInTree);
    TreeStep& step = tree_.steps.emplace_back(waiting.back());
    const NodeId kept = pieceOf[step.pair.from];
    const NodeId joined = pieceOf[step.pair.to];
    step.isTaken = kept != joined;
    if (step.isTaken) {
      std::ranges::replace(pieceOf, joined, kept);
      --pieces;
      taken.addEdge(step.pair.from, step.pair.to);
      tree_.score.logLikelihood += tree_.cases * step.information;
    }
    co_await effort_.spend(500);
  }

  if (size > 0) tree_.dag = rootedAt(taken, root);
  for (NodeId node = 0; node < size; ++node)
    tree_.score.parameters += familyParameters(data, node, tree_.dag.parents(node));
  tree_.score.bic = tree_.score.logLikelihood - tree_.score.parameters * parameterPrice(tree_.cases);
  progress_ = 1;
}

ChowLiuTree chowLiu(const Dataset& data, NodeId root) {
  TreeFinder finder(data, root);
  while (!finder.work()) {
  }
  return finder.result();
}

}  // namespace bayesball
