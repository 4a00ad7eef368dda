#include "core/inference/traced/hidden_markov.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <utility>

#include "core/base/strings.h"
#include "core/inference/engine/most_probable.h"
#include "core/inference/traced/factor_graph.h"

namespace bayesball {
namespace {

/// Moves on to the next joint state of the nodes, the last fastest. False once all are back at the first.
bool advance(const Network& network, const NodeSet& nodes, std::vector<int>& states) {
  for (std::size_t i = nodes.size(); i-- > 0;) {
    if (++states[nodes[i]] < network.stateCount(nodes[i])) return true;
    states[nodes[i]] = 0;
  }
  return false;
}

double productOfTables(const Network& network, const NodeSet& nodes, const std::vector<int>& states) {
  double product = 1;
  for (const NodeId node : nodes)
    product *= network.tables[node]->values[cellAt(*network.tables[node], states)];
  return product;
}

NodeSet nodesIn(const std::vector<Process>& processes, int slice) {
  NodeSet nodes;
  for (const Process& process : processes) {
    if (process.nodes[slice] != kNoNode) nodes.push_back(process.nodes[slice]);
  }
  return nodes;
}

/// The logarithms of a product, state by state.
ByState plus(ByState first, const ByState& second) {
  for (std::size_t state = 0; state < first.size(); ++state) first[state] += second[state];
  return first;
}

ByState shifted(ByState logs, double by) {
  for (double& value : logs) value += by;
  return logs;
}

double largest(const ByState& values) { return *std::ranges::max_element(values); }

/// Below this, a sum of rescaled numbers may have lost terms to underflow, and is done again in logarithms.
constexpr double kTrusted = 1e-200;

}  // namespace

HiddenMarkovModel hiddenMarkovModel(std::shared_ptr<const Network> network, Slices slices) {
  const NodeSet earlier = nodesIn(slices.state, 0);
  const NodeSet later = nodesIn(slices.state, 1);
  MarkovChain chain;
  std::vector<int> states(network->size());
  for (bool more = true; more; more = advance(*network, earlier, states)) {
    chain.prior.push_back(productOfTables(*network, earlier, states));
    ByState& row = chain.transition.emplace_back();
    for (bool on = true; on; on = advance(*network, later, states))
      row.push_back(productOfTables(*network, later, states));
  }
  return {std::move(network), std::move(slices), std::move(chain)};
}

Evidence jointState(const HiddenMarkovModel& model, int state) {
  const NodeSet nodes = nodesIn(model.slices.state, 1);
  const std::vector<int> states = statesOfCell(sizesOf(*model.network, nodes), state);
  Evidence findings;
  for (std::size_t i = 0; i < nodes.size(); ++i) findings.push_back({nodes[i], states[i]});
  return findings;
}

ByState likelihood(const HiddenMarkovModel& model, const Evidence& findings, int step) {
  const Network& network = *model.network;
  const int slice = step == 0 && model.slices.startsObserved ? 0 : 1;
  const NodeSet state = nodesIn(model.slices.state, slice);
  std::vector<int> states(network.size());
  NodeSet observed;
  Evidence onState;
  for (const Finding finding : findings) {
    const NodeId node = model.slices.processOf(finding.variable).nodes[slice];
    if (contains(state, node)) {
      onState.push_back({node, finding.state});
    } else {
      observed.push_back(node);
      states[node] = finding.state;
    }
  }
  // A sensor without a finding sums to 1, unless a finding may depend on it.
  NodeSet summed;
  for (const NodeId node : nodesIn(model.slices.sensors, slice)) {
    if (!observed.empty() && !contains(observed, node) && !network.dag.children(node).empty())
      summed.push_back(node);
  }
  const NodeSet multiplied = unionOf(observed, summed);

  ByState result;
  for (bool more = true; more; more = advance(network, state, states)) {
    double sum = 0;
    for (bool on = true; on; on = advance(network, summed, states))
      sum += productOfTables(network, multiplied, states);
    for (const Finding finding : onState) sum *= states[finding.variable] == finding.state ? 1 : 0;
    result.push_back(sum);
  }
  return result;
}

int workOfStep(const HiddenMarkovModel& model) {
  int inner = 1;
  for (const Process& sensor : model.slices.sensors) {
    if (!model.network->dag.children(sensor.later()).empty())
      inner *= model.network->stateCount(sensor.later());
  }
  const int states = model.chain.size();
  return 500 + (states * (states + (10 * inner * static_cast<int>(model.slices.sensors.size()))));
}

ByState logarithms(ByState values) {
  for (double& value : values) value = std::log(value);
  return values;
}

ByState exponentials(ByState logs) {
  for (double& value : logs) value = std::exp(value);
  return logs;
}

std::vector<int> likeliestStates(const ByState& logs) {
  const double top = largest(logs);
  std::vector<int> best;
  for (int state = 0; top > kLogOfZero && state < std::ssize(logs); ++state) {
    if (logs[state] >= top - kTieTolerance) best.push_back(state);
  }
  return best;
}

TimeTrace::TimeTrace(HiddenMarkovModel model, Sequence sequence, TimeGoal goal)
    : model_(std::move(model)), sequence_(std::move(sequence)), goal_(goal), logInto_(model_.chain.size()) {
  for (const ByState& row : model_.chain.transition) {
    for (std::size_t to = 0; to < row.size(); ++to) logInto_[to].push_back(std::log(row[to]));
  }
  const int most = kMostTrellisCells / model_.chain.size();
  if (steps() > most) {
    problem_ = fail(ErrorCode::TooLarge, "sequence.too-many-cells",
                    {std::to_string(model_.chain.size()), std::to_string(most), std::to_string(steps())})
                   .error();
  }
}

/// Forward; then backward; then the trellis and the walk back.
int TimeTrace::length() const {
  return steps() * (goal_ == TimeGoal::Filter ? 1 : goal_ == TimeGoal::Smooth ? 2 : 4);
}

double TimeTrace::progress() const { return length() == 0 ? 1 : static_cast<double>(done_) / length(); }

bool TimeTrace::work() {
  const int cost = workOfStep(model_);
  for (int spent = 0; spent < kWorkInSlice && done_ < length() && !problem_; spent += cost) {
    const int pass = done_++ / steps();
    if (pass == 0) filterNext();
    if (pass == 1) sendBack();
    if (pass == 2) fillColumn();
    if (pass == 3) walkBack();
  }
  return done_ == length() || problem_;
}

ByState TimeTrace::logLikelihood(int step) const {
  return logarithms(likelihood(model_, sequence_[step], step));
}

ByState TimeTrace::logPredicted(int step) const {
  const MarkovChain& chain = model_.chain;
  if (step == 0) return logarithms(model_.slices.startsObserved ? chain.prior : predict(chain, chain.prior));
  const ByState& before = filtered_[step - 1];
  ByState next = predict(chain, exponentials(before));
  for (int to = 0; to < chain.size(); ++to)
    next[to] =
        next[to] > kTrusted ? std::log(next[to]) : reduceLogs(Reduction::Sum, plus(before, logInto_[to]));
  return next;
}

void TimeTrace::filterNext() {
  const int step = filteredSteps();
  ByState joint = plus(logPredicted(step), logLikelihood(step));
  const double total = reduceLogs(Reduction::Sum, joint);
  if (total == kLogOfZero) {
    std::vector<std::string> findings;
    for (const auto& [node, state] : sequence_[step])
      findings.push_back(model_.slices.processOf(node).name + " = " +
                         model_.network->variables[node].states[state]);
    problem_ = fail(ErrorCode::ImpossibleEvidence, "sequence.impossible",
                    {std::to_string(model_.slices.timeOf(step)), join(findings, ", ")})
                   .error();
    return;
  }
  evidence_.push_back(logEvidence(step - 1) + (sequence_[step].empty() ? 0 : total));
  filtered_.push_back(shifted(std::move(joint), -total));
}

void TimeTrace::sendBack() {
  const int states = model_.chain.size();
  ByState message(states);
  if (!backward_.empty()) {
    const ByState later = plus(backward_.back(), logLikelihood(steps() - static_cast<int>(backward_.size())));
    const double top = largest(later);
    const ByState scaled = exponentials(shifted(later, -top));
    for (int from = 0; from < states; ++from) {
      const ByState& row = model_.chain.transition[from];
      double sum = 0;
      for (int to = 0; to < states; ++to) sum += row[to] * scaled[to];
      message[from] =
          sum > kTrusted ? top + std::log(sum) : reduceLogs(Reduction::Sum, plus(logarithms(row), later));
    }
  }
  backward_.push_back(std::move(message));
}

ByState TimeTrace::logSmoothed(int step) const {
  const ByState product = plus(logFiltered(step), shifted(logBackward(step), -largest(logBackward(step))));
  return shifted(product, -reduceLogs(Reduction::Sum, product));
}

/// How well each state of the step before leads into `state`.
ByState TimeTrace::logArrivals(int step, int state) const { return plus(best_[step - 1], logInto_[state]); }

void TimeTrace::fillColumn() {
  const int step = static_cast<int>(best_.size());
  ByState column = step == 0 ? logPredicted(0) : ByState(model_.chain.size());
  for (int state = 0; step > 0 && state < model_.chain.size(); ++state)
    column[state] = largest(logArrivals(step, state));
  column = plus(std::move(column), logLikelihood(step));
  const double top = largest(column);
  offsets_.push_back(logJoint() + top);
  best_.push_back(shifted(std::move(column), -top));
}

ByState TimeTrace::logBest(int step) const { return shifted(best_[step], offsets_[step]); }

std::vector<int> TimeTrace::pointers(int step, int state) const {
  return step == 0 || best_[step][state] == kLogOfZero ? std::vector<int>()
                                                       : likeliestStates(logArrivals(step, state));
}

/// The path takes the first way at each tie, and its rival the last.
void TimeTrace::walkBack() {
  const int step = steps() - 1 - static_cast<int>(path_.size());
  const bool last = path_.empty();
  path_.push_back((last ? bestEnds() : pointers(step + 1, path_.back())).front());
  rival_.push_back((last ? bestEnds() : pointers(step + 1, rival_.back())).back());
  if (step > 0) return;
  std::ranges::reverse(path_);
  std::ranges::reverse(rival_);
  if (rival_ == path_) rival_.clear();
}

Result<TimeTrace> traceTime(HiddenMarkovModel model, Sequence sequence, TimeGoal goal) {
  TimeTrace trace(std::move(model), std::move(sequence), goal);
  while (!trace.work()) {
  }
  if (const std::optional<Error>& problem = trace.problem()) return std::unexpected(*problem);
  return trace;
}

}  // namespace bayesball
