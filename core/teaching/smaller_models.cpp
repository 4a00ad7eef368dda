#include "core/teaching/smaller_models.h"

#include <algorithm>
#include <utility>

#include "core/lessons/lesson_entries.h"
#include "core/model/edits.h"
#include "core/model/placement.h"
#include "core/model/question.h"

namespace bayesball::teaching {
namespace {

/// Leaving out barren nodes changes no independence and no probability among the rest.
constexpr std::string_view kOfAncestors =
    "separation minimal-separator smallest-separator blanket marginal posterior table most-probable "
    "filtering causal-effect adjustment adjustment-set identifiable counterfactual";

std::shared_ptr<const Network> withoutTables(Network model) {
  std::ranges::fill(model.tables, nullptr);
  model.potentials.clear();
  model.definitions.reset();
  return std::make_shared<const Network>(std::move(model));
}

NodeSet nodesIn(const Network& model, std::string_view kind, const Params& question) {
  NodeSet nodes;
  for (const auto& [key, text] : question) {
    for (const Finding finding : readEvidence(model, text).value_or(Evidence()))
      nodes.push_back(finding.variable);
    if (text.contains('=')) continue;
    for (const NodeId node : readNodes(model, text).value_or(NodeSet())) {
      nodes.push_back(node);
      if (kind == "blanket")
        nodes.insert(nodes.end(), model.dag.children(node).begin(), model.dag.children(node).end());
    }
  }
  for (NodeId node = 0; node < model.size(); ++node) {
    if (model.variables[node].isSelected()) nodes.push_back(node);
  }
  return nodes;
}

}  // namespace

std::vector<std::shared_ptr<const Network>> smallerModels(const Network& model, std::string_view kind,
                                                          const Params& question) {
  std::vector<std::shared_ptr<const Network>> models;
  if (model.size() <= lessons::kMostNodes) models.push_back(withoutTables(model));
  if (model.undirected || !lessons::isAmong(kind, kOfAncestors)) return models;
  const std::vector<bool> kept = withAncestors(model.dag, nodesIn(model, kind, question));
  if (std::ranges::count(kept, true) > lessons::kMostNodes) return models;

  Network part = model;
  part.question.clear();
  for (NodeId node = 0; node < part.size(); ++node) {
    if (!kept[node]) part.tables[node] = nullptr;  // Or each would be cut down as its parents go.
  }
  for (NodeId node = part.size() - 1; node >= 0; --node) {
    if (!kept[node]) removeVariable(part, node);
  }
  tidyLayout(part);
  models.push_back(std::make_shared<const Network>(part));
  models.push_back(withoutTables(std::move(part)));
  return models;
}

}  // namespace bayesball::teaching
