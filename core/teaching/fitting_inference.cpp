// The exercises that fit the views about inference, sampling and time.

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/inference/engine/posterior.h"
#include "core/inference/sampling/sample_trace.h"
#include "core/inference/traced/factor_graph.h"
#include "core/model/functions.h"
#include "core/model/intervention.h"
#include "core/model/question.h"
#include "core/model/separation.h"
#include "core/teaching/screen.h"
#include "core/views/inference/elimination_question.h"
#include "core/views/inference/focus.h"
#include "core/views/inference/message_numbers.h"
#include "core/views/kit/sum_notation.h"
#include "core/views/sampling/sample_question.h"
#include "core/views/sampling/time_question.h"

namespace bayesball::teaching {
namespace {

/// The first sum of an elimination, at the first state of each variable that it leaves.
void offerFirstSum(Screen& screen, const EliminationQuery& query) {
  const Network& network = screen.network();
  const Result<EliminationTrace> plan = planElimination(network, query);
  const NodeSet order = plan ? flattened(plan->query.order) : NodeSet();
  if (order.empty()) return;
  const auto observed = [&](NodeId node) {
    return std::ranges::count(query.evidence, node, &Finding::variable) > 0;
  };
  std::vector<bool> left(network.size());
  for (const SharedFactor& factor : factorsOf(network)) {
    if (!contains(factor->scope, order.front())) continue;
    for (const NodeId node : factor->scope)
      left[node] = node != order.front() && !observed(node) && !network.variables[node].isFixed();
  }
  Evidence cell;
  for (const NodeId node : setOf(left)) cell.push_back({node, 0});
  screen.offer("elimination", {{"node", screen.names({order.front()})},
                               {"event", writeEvidence(network, cell)},
                               {"evidence", writeEvidence(network, query.evidence)}});
}

void offerProbability(Screen& screen, const EliminationQuery& query) {
  const Network& network = screen.network();
  NodeSet observed;
  for (const Finding finding : query.evidence) observed.push_back(finding.variable);
  if (!hasNumbers(network))
    return screen.offer("order",
                        {{"node", screen.names(query.targets)}, {"evidence", screen.names(observed)}});

  const std::string evidence = writeEvidence(network, query.evidence);
  if (query.targets.empty() && evidence.empty()) return screen.offerValue("number", "Z()", "builder.ask-z");
  if (query.targets.empty()) return screen.offer("marginal", {{"event", evidence}});
  Evidence event;
  for (const NodeId node : query.targets)
    event.push_back({node, affirmativeState(network.variables[node]).value_or(network.stateCount(node) - 1)});
  // With two states, one number is the whole answer.
  const bool oneNumber = query.targets.size() == 1 && network.stateCount(query.targets[0]) == 2;
  const Params table{{"targets", screen.names(query.targets)}, {"evidence", evidence}};
  if (!oneNumber) screen.offer("table", table);
  screen.offer(evidence.empty() ? "marginal" : "posterior",
               {{"event", writeEvidence(network, event)}, {"evidence", evidence}});
  if (oneNumber) screen.offer("table", table);
  offerFirstSum(screen, query);
  screen.offer("order", {{"node", screen.names(query.targets)}, {"evidence", evidence}});
}

/// With the key `do`, the question is another.
void offerQuery(Screen& screen, const EliminationQuery& query) {
  const Result<Evidence> settings = readSettings(screen.network(), screen.context.question);
  if (!settings) return;
  if (settings->empty()) return offerProbability(screen, query);
  Evidence seen = query.evidence;
  std::erase_if(seen, [&](Finding finding) { return contains(variablesOf(*settings), finding.variable); });
  offerEffect(screen, {query.targets, *settings, std::move(seen)});
}

/// The kind names a message by two variables of its factor, and has no use for an observed sender.
bool canBeAsked(const FactorGraph& graph, int message) {
  return message >= 0 && graph.factorAt(graph.factorOf(message)).scope.size() > 1 &&
         !contains(variablesOf(graph.evidence), graph.messages[message].from);
}

/// The message on screen, or else one that comes to the root.
void offerMessage(Screen& screen, const Focus& focus) {
  const Network& network = screen.network();
  const Result<FactorGraph> graph = factorGraphOf(network, focus.evidence);
  if (!graph || graph->noNumbers) return;
  const std::optional<Ball> ball = screen.view.scene(screen.step, screen.pick).figure.ball;
  int message = ball ? messageBetween(*graph, ball->from, ball->to) : -1;
  for (const int arriving : graph->arriving[focus.node]) {
    if (!canBeAsked(*graph, message)) message = arriving;
  }
  if (!canBeAsked(*graph, message)) return;

  const NodeId about = graph->variableOf(message);
  Finding entry{about, static_cast<int>(leadingCell(network, {about}))};
  for (int state = 0; state < network.stateCount(about); ++state) {
    if (screen.pick == statePick(message, state)) entry.state = state;
  }
  const NodeId other = toggled(graph->factorAt(graph->factorOf(message)).scope, about).back();
  const bool sends = graph->messages[message].from == about;
  // What a variable hears does not depend on its own finding.
  Evidence evidence;
  for (const Finding finding : focus.evidence) {
    if (finding.variable != about) evidence.push_back(finding);
  }
  screen.offer("message", {{"edges", screen.names({sends ? about : other}) + " -> " +
                                         screen.names({sends ? other : about})},
                           {"event", writeEvidence(network, {entry})},
                           {"evidence", writeEvidence(network, evidence)}});
}

/// The findings that bear on filtering the state of a slice, on the nodes that the model has written out.
/// `first` is the slice of the sequence's first step.
Evidence findingsUpTo(const TimeQuestion& question, int first, int slice, const NodeSet& state) {
  Evidence findings;
  for (int own = first; own <= slice && own - first < std::ssize(question.sequence); ++own) {
    for (const auto [later, seen] : question.sequence[own - first]) {
      const NodeSet& nodes = question.slices.processOf(later).nodes;
      if (own < std::ssize(nodes) && nodes[own] != kNoNode && !contains(state, nodes[own]))
        findings.push_back({nodes[own], seen});
    }
  }
  return findings;
}

}  // namespace

void fromElimination(Screen& screen) {
  if (const auto worked = workQuestion(screen.network(), screen.context.question))
    offerQuery(screen, worked->trace.query);
}

/// Where that kind cannot be posed, as in a field, the sums behind it still can.
void fromMostProbable(Screen& screen) {
  if (const auto worked = workMaximum(screen.network(), maximumQuestion(screen.asked, screen.network()))) {
    const EliminationQuery& query = worked->trace.query;
    screen.offer("most-probable", {{"targets", screen.names(query.targets)},
                                   {"evidence", writeEvidence(screen.network(), query.evidence)}});
  }
  fromElimination(screen);
}

void fromFocus(Screen& screen) {
  if (const Result<Focus> focus = readFocus(screen.network(), screen.context.question))
    offerQuery(screen, {{focus->node}, focus->evidence, {}});
}

/// The first sample's weight, or the first draw of Gibbs sampling; and then the probability that is
/// estimated.
void fromSample(Screen& screen) {
  const Network& network = screen.network();
  const Result<SampleQuestion> asked = readSampleQuestion(network, screen.context.question);
  const bool hasStep = asked && !asked->fault && (asked->isGibbs() || asked->weighs());
  const SampleTrace trace =
      hasStep ? traceSamples(network, asked->slow).value_or(SampleTrace()) : SampleTrace();
  if (!trace.samples.empty() && !trace.samples[0].draws.empty()) {
    const bool gibbs = asked->isGibbs();
    const std::vector<int>& states = gibbs ? trace.start : trace.samples[0].states;
    const Draw& first = trace.samples[0].draws[0];
    const NodeSet observed = variablesOf(asked->slow.evidence);
    Evidence drawn;
    Evidence held;
    for (const NodeId node : samplingOrder(network)) {
      if (network.variables[node].isFixed()) continue;
      const bool isDrawn = gibbs ? node == first.node : !contains(observed, node);
      (isDrawn ? drawn : held).push_back({node, gibbs && isDrawn ? first.state : states[node]});
    }
    screen.offer(gibbs ? "gibbs" : "sample-weight",
                 {{"event", writeEvidence(network, drawn)}, {"evidence", writeEvidence(network, held)}});
  }
  fromFocus(screen);
}

/// On a loop no message is final, and the exact belief is what is left. De-noising shows no model to ask
/// about.
void fromMessages(Screen& screen) {
  const Network& network = screen.network();
  const Params& question = screen.context.question;
  const Result<Focus> focus = readFocus(network, question);
  if (!focus || param(question, "subject") == "picture") return;
  if (param(question, "algorithm") == "max-sum") {
    const NodeSet open = difference(withoutFixed(network, allNodes(network)), variablesOf(focus->evidence));
    screen.offer("most-probable",
                 {{"targets", screen.names(open)}, {"evidence", writeEvidence(network, focus->evidence)}});
  } else {
    offerMessage(screen, *focus);
  }
  offerProbability(screen, {{focus->node}, focus->evidence, {}});
}

/// The belief at the time on screen, or at the last that the model has nodes for. Without a finding to update
/// with, as in a chain, it is a plain probability.
void fromTime(Screen& screen) {
  const Result<TimeQuestion> question = readTimeQuestion(screen.network(), screen.asked);
  if (!question || question->fault) return;
  // The kind reads the slices from the model.
  if (screen.asked.contains("slices")) {
    Network paired = screen.network();
    paired.question["slices"] = param(screen.asked, "slices");
    screen.turnTo(std::move(paired));
  }
  const Network& network = screen.network();
  const std::vector<Process>& processes = question->slices.state;
  const bool chain = question->task == TimeTask::Chain;
  const int first = question->slices.startsObserved && !chain ? 0 : 1;
  // A chain's steps are its times.
  int slice = chain ? screen.step : first + planTime(*question, question->sequence)[screen.step].at;
  for (const Process& process : processes)
    slice = std::clamp(slice, 1, static_cast<int>(process.nodes.size()) - 1);

  NodeSet state;
  for (const Process& process : processes) state.push_back(process.nodes[slice]);
  Evidence evidence = findingsUpTo(*question, first, slice, state);
  int origin = question->origin.value_or(0);
  for (std::size_t i = processes.size(); question->origin && i-- > 0;) {
    const int states = network.stateCount(state[i]);
    evidence.push_back({processes[i].earlier(), origin % states});
    origin /= states;
  }
  if (state.size() == 1 && !chain) {
    const int followed = question->follow.value_or(onState(network.variables[state[0]]).value_or(0));
    screen.offer("filtering", {{"event", writeEvidence(network, {{state[0], followed}})},
                               {"evidence", writeEvidence(network, evidence)}});
  }
  offerProbability(screen, {std::move(state), std::move(evidence), {}});
}

}  // namespace bayesball::teaching
