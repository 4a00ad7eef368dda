#include "core/inference/sampling/sampling_question.h"

#include "core/inference/engine/posterior.h"
#include "core/model/intervention.h"

namespace bayesball {

std::optional<Error> faultInSampling(const Network& network, const SamplingQuestion& question) {
  const bool isGibbs = question.method == SamplingMethod::Gibbs;
  if (network.undirected && !isGibbs) return fail(ErrorCode::InvalidModel, "sampler.needs-arrows").error();

  const std::vector<bool> ready = maskOf(nodesWithNumbers(network), network.size());
  for (const NodeSet& needed : {question.targets, variablesOf(question.evidence)}) {
    for (const NodeId node : needed) {
      if (ready[node]) continue;
      const char* key = network.undirected ? "sampler.needs-potentials" : "sampler.needs-tables";
      return Error{.code = ErrorCode::InvalidModel, .message = {key, {network.name(node)}}, .nodes = {node}};
    }
  }
  const std::vector<int> observed = statesByNode(network, question.evidence);
  for (const auto [node, state] : question.evidence) {
    if (observed[node] != state)
      return fail(ErrorCode::InvalidQuestion, "question.two-states", {network.name(node)}).error();
  }
  return std::nullopt;
}

NodeSet samplingOrder(const Network& network, const NodeSet& first) {
  std::vector<bool> isLeft = maskOf(nodesWithNumbers(network), network.size());
  NodeSet order;
  for (const NodeSet& nodes : {first, topologicalOrder(network.dag)}) {
    for (const NodeId node : nodes) {
      if (isLeft[node]) order.push_back(node);
      isLeft[node] = false;
    }
  }
  return order;
}

std::vector<int> statesByNode(const Network& network, const Evidence& findings) {
  std::vector<int> states(network.size(), kNoState);
  for (const auto [node, state] : findings) states[node] = state;
  return states;
}

}  // namespace bayesball
