// The API's posteriors, maxima and messages. shell/api/inference.ts is the other half.
#include <emscripten/bind.h>
#include <emscripten/em_macros.h>

#include <cmath>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "core/formats/likelihood_notation.h"
#include "core/inference/engine/most_probable.h"
#include "core/inference/traced/jeffrey.h"
#include "core/inference/traced/joint.h"
#include "core/inference/traced/loopy_propagation.h"
#include "core/model/intervention.h"
#include "web/bindings/api.h"

namespace bayesball::bindings {
namespace {

using emscripten::val;

const Result<Posterior>& solve(ApiModel& model, const Network& network, const NodeSet& targets,
                               const Evidence& evidence) {
  // Taken out while it works, so that the model never keeps an engine that ran out of memory midway.
  std::unique_ptr<Engine> engine = model.engine ? std::move(model.engine) : std::make_unique<Engine>();
  const Result<Posterior>& result = engine->solve(network, targets, evidence);
  model.engine = std::move(engine);
  return result;
}

/// Turns the request's likelihoods, and then its belief for Jeffrey's rule, into findings.
std::optional<Error> addReports(ApiModel& model, Posed& question) {
  const Request& request = model.asked;
  const auto read = [&](const std::string& text) {
    return readLikelihoods(*model.network, text, request.evidence, request.settings);
  };
  Result<Likelihoods> likelihoods = read(model.likelihoods);
  if (!likelihoods) return likelihoods.error();
  const Result<Likelihoods> beliefs = read(model.jeffrey);
  if (!beliefs) return beliefs.error();
  WithReports& reported = model.reported;
  reported = withReports(*question.network, *likelihoods, request.evidence);
  question.logScale = reported.logScale;

  for (const Likelihood& belief : *beliefs) {
    const NodeId node = belief.variable;
    if (beliefs->size() > 1 || findLikelihood(*likelihoods, node) != nullptr) {
      return fail(ErrorCode::InvalidQuestion,
                  beliefs->size() > 1 ? "api.one-belief" : "api.belief-and-likelihood",
                  {model.network->name(node)})
          .error();
    }
    const Result<Posterior>& before = solve(model, reported.network, {node}, reported.evidence);
    if (!before) return before.error();
    Result<Likelihood> likelihood = jeffreyLikelihood(reported.network, belief, before->marginals[node]);
    if (!likelihood) return likelihood.error();
    question.logEvidence = before->logEvidenceProbability + question.logScale;
    likelihoods->push_back(std::move(*likelihood));
    reported = withReports(*question.network, *likelihoods, request.evidence);
  }
  question.network = &reported.network;
  question.evidence = &reported.evidence;
  return std::nullopt;
}

bool refuse(ApiModel& model, const Error& error) {
  model.error = error;
  return false;
}

val lastFailure(ApiModel& model) { return failure(model.error, model.language); }

void weigh(ApiModel& model, const std::string& likelihoods, const std::string& jeffrey) {
  model.likelihoods = likelihoods;
  model.jeffrey = jeffrey;
}

/// One number a row, with the last target varying fastest.
val joint(ApiModel& model) {
  const Result<Posed> question = posed(model);
  if (!question) return failure(question.error(), model.language);
  const Result<Factor> table = jointPosterior(*question->network, model.asked.targets, *question->evidence);
  return table ? numbersOf(table->values) : failure(table.error(), model.language);
}

val messages(ApiModel& model, int mostRounds, double damping) {
  const Result<Posed> question = posed(model);
  if (!question) return failure(question.error(), model.language);
  Result<Propagated> result = propagateBeliefs(*question->network, *question->evidence,
                                               {.mostRounds = mostRounds, .damping = damping});
  if (!result) return failure(result.error(), model.language);
  for (const NodeId node : model.asked.targets) {
    if (model.network->variables[node].isFixed()) result->beliefs[node] = {1};
  }
  val object = val::object();
  object.set("marginals", numbersOf(model.asked.targets, result->beliefs));
  object.set("exact", result->exact);
  object.set("settled", result->settled);
  object.set("rounds", result->rounds);
  return object;
}

}  // namespace

Result<Posed> posed(ApiModel& model) {
  const Request& request = requested(model);
  Posed question{model.network.get(), &request.evidence};
  if (!request.settings.empty()) {
    Result<Network> cut = intervened(*model.network, request.settings, request.evidence);
    if (!cut) return std::unexpected(std::move(cut.error()));
    if (model.settings != request.settings) {
      model.intervened = std::make_shared<const Network>(std::move(*cut));
      model.settings = request.settings;
    }
    question.network = model.intervened.get();
  }
  if (request.isWeighed) {
    if (auto fault = addReports(model, question)) return std::unexpected(std::move(*fault));
  }
  return question;
}

// On a small network, a call through Embind would take as long as the inference. So these two are plain
// exports, which write into `ApiModel::reply`. False means that `ApiModel::error` says why not.
extern "C" {

/// [P(e), ln P(e), ln Z, marginals…]
EMSCRIPTEN_KEEPALIVE bool apiPosterior(ApiModel* model) {
  const Result<Posed> question = posed(*model);
  if (!question) return refuse(*model, question.error());
  const NodeSet& targets = model->asked.targets;
  const Result<Posterior>& result = solve(*model, *question->network, targets, *question->evidence);
  if (!result) return refuse(*model, result.error());

  const double logEvidence =
      question->logEvidence.value_or(result->logEvidenceProbability + question->logScale);
  double* next = model->reply.data();
  *next++ = model->asked.isWeighed ? std::exp(logEvidence) : result->evidenceProbability;
  *next++ = logEvidence;
  *next++ = result->logPartition;
  for (const NodeId node : targets) {
    for (const double probability : result->marginals[node]) *next++ = probability;
  }
  return true;
}

/// [P(x | e), its logarithm, ln P(x, e), the number of variables, whether tied, x…, a rival…], with variable
/// and state by turns.
EMSCRIPTEN_KEEPALIVE bool apiMostProbable(ApiModel* model) {
  const Result<Posed> question = posed(*model);
  if (!question) return refuse(*model, question.error());
  const Result<MostProbable> best =
      mostProbable(*question->network, model->asked.targets, *question->evidence);
  if (!best) return refuse(*model, best.error());

  double* next = model->reply.data();
  *next++ = best->probability;
  *next++ = best->logProbability;
  *next++ = best->logJoint + question->logScale;
  *next++ = static_cast<double>(best->states.size());
  *next++ = best->tied ? 1 : 0;
  for (const Evidence* states : {&best->states, &best->rival}) {
    for (const auto [variable, state] : *states) {
      *next++ = variable;
      *next++ = state;
    }
  }
  return true;
}

}  // extern "C"

EMSCRIPTEN_BINDINGS(api_inference) {
  emscripten::function("apiWeigh", &weigh);
  emscripten::function("apiLastFailure", &lastFailure);
  emscripten::function("apiJoint", &joint);
  emscripten::function("apiMessages", &messages);
}

}  // namespace bayesball::bindings
