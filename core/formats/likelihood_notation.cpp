#include "core/formats/likelihood_notation.h"

#include <cmath>
#include <cstddef>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

#include "core/base/strings.h"
#include "core/formats/probability.h"
#include "core/model/question.h"
#include "core/model/question_pieces.h"
#include "core/model/separation.h"

namespace bayesball {
namespace {

using Pieces = std::vector<QuestionPiece>;

/// One state's weight as it was typed. The state is absent where the weights go by their order.
struct TypedWeight {
  std::optional<std::string> state;
  std::string number;
};

/// Reads `yes: 0.8`, `yes=0.8` or `0.8`, and leaves `at` on the piece that ends it.
TypedWeight typedWeight(const Pieces& pieces, std::size_t& at) {
  const std::string& text = pieces[at].name;
  if (pieces[at].mark == '=') return {text, pieces[++at].name};
  // The last colon, because a state's name may hold one and a number does not.
  for (const std::string_view colon : {"：", ":"}) {
    const std::size_t found = text.rfind(colon);
    if (found != std::string::npos && text.find(':', found + 1) == std::string::npos)
      return {text.substr(0, found), text.substr(found + colon.size())};
  }
  return {std::nullopt, text};
}

/// From the piece after the opening bracket to the one that the closing bracket ends, where `at` stays.
Result<std::vector<double>> readWeights(const Network& network, NodeId node, const Pieces& pieces,
                                        std::size_t& at) {
  const Variable& variable = network.variables[node];
  const auto refuse = [&](std::string_view key, std::string_view detail = {}) {
    Error fault = faultAt(network, node, key);
    fault.message.arguments.emplace_back(trim(detail));
    return std::unexpected(std::move(fault));
  };
  std::vector<double> named(variable.states.size(), std::numeric_limits<double>::quiet_NaN());
  std::vector<double> inOrder;
  bool anyNamed = false;
  for (;; ++at) {
    const auto [name, number] = typedWeight(pieces, at);
    const char mark = pieces[at].mark;
    if (mark != ',' && mark != ')') return refuse("likelihoods.form");
    const std::optional<double> weight = parseProbability(number);
    if (!weight && (name || !number.empty())) return refuse("likelihoods.not-a-number", number);
    if (name) {
      const Result<int> state =
          readState(variable, findState(variable, *name) ? *name : std::string(trim(*name)));
      if (!state) return std::unexpected(state.error());
      if (!std::isnan(named[*state])) return refuse("likelihoods.state-twice", *name);
      named[*state] = weight.value_or(0);
      anyNamed = true;
    } else if (weight) {
      inOrder.push_back(*weight);
    }
    if (mark == ')') break;
  }
  // Both at once is most likely a decimal comma, which would be read as two numbers.
  if (anyNamed && !inOrder.empty()) return refuse("likelihoods.mixed");
  return anyNamed ? named : inOrder;
}

}  // namespace

Result<Likelihoods> readLikelihoods(const Network& network, std::string_view text, const Evidence& evidence,
                                    const Evidence& settings) {
  Likelihoods likelihoods;
  if (text.empty()) return likelihoods;
  const auto index = indexByName(network);
  const Pieces pieces = piecesOf(text);
  for (std::size_t at = 0; at < pieces.size(); ++at) {
    const std::string& name = pieces[at].name;
    if (name.empty() && (pieces[at].mark == ',' || pieces[at].mark == 0)) continue;
    const auto found = index.find(name);
    if (found == index.end()) return fail(ErrorCode::UnknownName, "question.unknown-variable", {name});
    if (pieces[at].mark == '=' && pieces[at + 1].name.empty()) ++at;
    if (pieces[at++].mark != '(') return std::unexpected(faultAt(network, found->second, "likelihoods.form"));
    Result<std::vector<double>> weights = readWeights(network, found->second, pieces, at);
    if (!weights) return std::unexpected(std::move(weights.error()));
    likelihoods.push_back({found->second, std::move(*weights)});
  }
  if (auto fault = faultInLikelihoods(network, likelihoods, evidence, settings))
    return std::unexpected(std::move(*fault));
  return likelihoods;
}

Likelihoods likelihoodsAt(const Network& network, const Params& question) {
  return readLikelihoods(network, param(question, "likelihoods")).value_or(Likelihoods());
}

std::string writeLikelihoods(const Network& network, const Likelihoods& likelihoods) {
  std::vector<std::string> parts;
  for (const auto& [node, weights] : likelihoods) {
    parts.push_back(quotedName(network.name(node)) + "=" +
                    writeWeights(network.variables[node], weights, losslessProbability));
  }
  return join(parts, ", ");
}

}  // namespace bayesball
