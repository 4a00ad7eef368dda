#include "core/views/sampling/sample_question.h"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <string>
#include <utility>

#include "core/base/strings.h"
#include "core/model/intervention.h"
#include "core/model/question.h"
#include "core/views/kit/sum_notation.h"

namespace bayesball {
namespace {

/// One 95% interval in twenty misses. With this seed, that is not the first thing that a class sees on the
/// sprinkler or the burglar alarm.
constexpr int kUsualSeed = 3;
constexpr std::size_t kMostTyped = 500;
constexpr std::size_t kMostLettersQuoted = 24;

/// The pieces between spaces, brackets and semicolons, and with `atCommas` between commas too.
std::vector<std::string> wordsOf(std::string_view text, bool atCommas) {
  constexpr std::u32string_view kSeparators = U" \t\r\n;()[]{}、\u00a0\u2009\u202f\ufeff";
  std::vector<std::string> words(1);
  for (std::size_t offset = 0; offset < text.size() && words.size() <= kMostTyped + 1;) {
    const char32_t c = nextCodePoint(text, offset);
    if (!kSeparators.contains(c) && (c != U',' || !atCommas)) {
      if (words.back().size() < 4 * kMostLettersQuoted) words.back() += encodeUtf8(c);
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

/// "0,31", with or without a comma after it.
bool hasDecimalComma(std::string_view word) {
  if (word.ends_with(',')) word.remove_suffix(1);
  return word.size() > 2 && word.starts_with("0,") && std::ranges::all_of(word.substr(2), isDigit);
}

Error faultAt(const Network& network, std::string_view key, const NodeSet& nodes) {
  Error error = fail(ErrorCode::InvalidQuestion, key, namesOf(network, nodes)).error();
  error.nodes = nodes;
  return error;
}

/// Reads `random-numbers`, `visit`, `sample` and `reverse`.
std::optional<Error> setByHand(SampleQuestion& asked, const Network& network, const Params& question) {
  SamplingQuestion& slow = asked.slow;
  Result<std::vector<double>> typed = readRandomNumbers(param(question, "random-numbers"));
  if (!typed) return typed.error();
  Result<NodeSet> order = readNodes(network, param(question, "visit"));
  if (!order) return order.error();
  Result<Evidence> given = readEvidence(network, param(question, "sample"));
  if (!given) return given.error();
  slow.typed = std::move(*typed);
  slow.order = std::move(*order);
  slow.start = std::move(*given);
  slow.lastStateFirst = param(question, "reverse") == "on";

  const std::vector<bool> drawn = maskOf(samplingOrder(network), network.size());
  for (const NodeId node : unionOf(slow.order, variablesOf(slow.start))) {
    if (!drawn[node]) return faultAt(network, "sample.not-drawn", {node});
  }
  if (!asked.rejects()) {
    const std::vector<int> observed = statesByNode(network, slow.evidence);
    for (const auto [node, state] : slow.start) {
      if (observed[node] != kNoState && observed[node] != state)
        return faultAt(network, "sample.against-finding", {node});
    }
  }
  if (asked.isGibbs()) return std::nullopt;

  // A variable of one state, such as a fixed parameter, need not be listed.
  NodeSet full;
  for (const NodeId node : slow.order) {
    for (const NodeId parent : network.dag.parents(node)) {
      if (contains(full, parent)) continue;
      if (network.stateCount(parent) > 1 || !network.dag.parents(parent).empty())
        return faultAt(network, "sample.parent-first", {node, parent});
      full.push_back(parent);
    }
    if (!contains(full, node)) full.push_back(node);
  }
  slow.order = std::move(full);
  return std::nullopt;
}

std::optional<Error> faultIn(const SampleQuestion& asked, const Network& network) {
  if (std::optional<Error> fault = faultInSampling(network, asked.slow)) return fault;
  if (contains(variablesOf(asked.focus.evidence), asked.focus.node))
    return faultAt(network, "sample.observed-target", {asked.focus.node});
  if (asked.slow.method == SamplingMethod::Ancestral && !asked.focus.evidence.empty())
    return fail(ErrorCode::InvalidQuestion, "sample.ancestral-evidence").error();
  return std::nullopt;
}

}  // namespace

Result<std::vector<double>> readRandomNumbers(std::string_view text) {
  const std::string plain = halfWidth(text);
  std::vector<std::string> words = wordsOf(plain, false);
  const bool decimalCommas = std::ranges::all_of(words, hasDecimalComma);
  if (!decimalCommas) words = wordsOf(plain, true);
  if (words.size() > kMostTyped)
    return fail(ErrorCode::InvalidQuestion, "sample.too-many-numbers", {std::to_string(kMostTyped)});
  std::vector<double> numbers;
  for (const std::string& word : words) {
    const std::optional<double> number =
        parseDouble(decimalCommas ? "." + std::string(split(word, ',')[1]) : word);
    if (!number || *number < 0 || *number > 1) {
      return fail(ErrorCode::InvalidQuestion, number ? "sample.out-of-range" : "sample.not-a-number",
                  {word, std::to_string(numbers.size() + 1)});
    }
    numbers.push_back(*number);
  }
  return numbers;
}

SamplingQuestion SampleQuestion::atRandom(SamplingMethod how) const {
  SamplingQuestion run{.method = how,
                       .targets = slow.targets,
                       .evidence = slow.evidence,
                       .seed = slow.seed,
                       .traced = kListedSamples};
  if (isGibbs()) {
    run.start = slow.start;
    run.order = slow.order;
  }
  return run;
}

Result<SampleQuestion> readSampleQuestion(const Network& network, const Params& question) {
  Result<Focus> focus = readFocus(network, question);
  if (!focus) return std::unexpected(focus.error());
  const Result<Evidence> shown = readEvidence(network, param(question, "shown"));
  if (!shown) return std::unexpected(shown.error());

  SampleQuestion asked{std::move(*focus)};
  const NodeId target = asked.focus.node;
  asked.event = {
      target,
      affirmativeState(network.variables[target]).value_or(std::max(0, network.stateCount(target) - 1))};
  for (const Finding finding : *shown) {
    if (finding.variable == target) asked.event = finding;
  }

  const SamplingMethod usual = network.undirected             ? SamplingMethod::Gibbs
                               : asked.focus.evidence.empty() ? SamplingMethod::Ancestral
                                                              : SamplingMethod::LikelihoodWeighting;
  const std::string_view* named = std::ranges::find(kSampleMethods, param(question, "method"));
  if (named == std::end(kSampleMethods)) named = &kSampleMethods[static_cast<int>(usual)];
  asked.method = *named;
  // What rejection sampling can run on, every runner of the race can.
  asked.slow = {.method = asked.races() ? SamplingMethod::Rejection
                                        : static_cast<SamplingMethod>(named - std::begin(kSampleMethods)),
                .targets = {target},
                .evidence = asked.focus.evidence,
                .seed = static_cast<unsigned>(intParam(question, "seed", kUsualSeed)),
                .traced = kListedSamples};
  asked.fault = faultIn(asked, network);
  if (!asked.fault && !asked.races()) asked.fault = setByHand(asked, network, question);
  return asked;
}

}  // namespace bayesball
