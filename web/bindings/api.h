#pragma once

#include <emscripten/val.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/error.h"
#include "core/inference/engine/posterior.h"
#include "core/model/likelihoods.h"
#include "core/model/network.h"
#include "core/scene/catalogue.h"

// The module's half of the typed API. shell/api turns names into indices and checks every argument, so that a
// query crosses the boundary as numbers; shell/api/bindings.ts has these shapes as types.
namespace bayesball {
struct OwnTable;
}  // namespace bayesball

namespace bayesball::bindings {

/// `ApiModel::request` holds the sizes of these three lists, then `isWeighed`, and then the lists, with
/// variable and state by turns.
struct Request {
  NodeSet targets;
  Evidence settings;
  Evidence evidence;
  bool isWeighed = false;  ///< Whether the model's `likelihoods` and `jeffrey` belong to it.
};

struct ApiModel {
  std::shared_ptr<const Network> network;
  Language language = Language::English;  ///< Of its errors and warnings.

  std::unique_ptr<Engine> engine;         ///< Made by the first query, and kept.
  std::shared_ptr<const Network> placed;  ///< `network` with positions, made when a view first needs them.
  /// The last intervention, kept so that the engine finds the same tables when it is asked again.
  Evidence settings;
  std::shared_ptr<const Network> intervened;
  WithReports reported;  ///< The last question that had uncertain evidence.

  // The caller keeps a typed array over each of these two. `reply` has room for any answer, and never moves.
  std::vector<int> request;
  std::vector<double> reply;
  Request asked;
  std::string likelihoods;  ///< As formats/likelihood_notation.h writes them.
  std::string jeffrey;
  Error error;  ///< Why there is no reply.
};

struct ApiData {
  std::shared_ptr<const OwnTable> table;
  Language language = Language::English;
};

/// Gives a new `model` its network, and returns { variables, edges, undirected, warnings }.
emscripten::val adopt(ApiModel& model, Network network, const std::vector<Message>& warnings,
                      Language language);

/// Reads `model.request` into `model.asked`.
const Request& requested(ApiModel& model);

/// A request as one of findings alone, which any algorithm takes. It lasts until the next request.
struct Posed {
  const Network* network = nullptr;  ///< After the intervention, and with a report for each likelihood.
  const Evidence* evidence = nullptr;
  double logScale = 0;                ///< See `WithReports`.
  std::optional<double> logEvidence;  ///< With Jeffrey's rule, which has no probability: ln P(all the rest).
};
Result<Posed> posed(ApiModel& model);

/// The network of an ApiModel, or none for null.
inline std::shared_ptr<const Network> networkOf(const emscripten::val& model) {
  return model.isNull() ? nullptr : model.as<const ApiModel&>().network;
}

/// What a binding returns in place of its result: { failure: { code, message, line, column } }.
emscripten::val failure(const Error& error, Language language);

emscripten::val arrayOf(const std::vector<int>& numbers);
emscripten::val arrayOf(const std::vector<Message>& messages, Language language);
/// Variable and state by turns.
emscripten::val arrayOf(const Evidence& evidence);
emscripten::val arrayOf(const std::vector<Edge>& edges);
/// A Float64Array that owns its numbers.
emscripten::val numbersOf(const std::vector<double>& numbers);
/// The rows of these nodes, end to end.
emscripten::val numbersOf(const NodeSet& nodes, const std::vector<std::vector<double>>& rows);
NodeSet nodesFrom(const emscripten::val& array);

/// [{ name, states, parents, listed }], by node.
emscripten::val variablesOf(const Network& network);

}  // namespace bayesball::bindings
