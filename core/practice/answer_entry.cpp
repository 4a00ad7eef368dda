// How each form of answer is entered and shown.

#include <algorithm>
#include <cstddef>
#include <utility>

#include "core/base/strings.h"
#include "core/model/question.h"
#include "core/practice/posed_problem.h"
#include "core/practice/table_entry.h"
#include "core/views/kit/blocks.h"

namespace bayesball {
namespace {

/// A factor under construction is the last group, and `pending` is its variable.
Formula productOf(const Narrator& narrator, const Work& work) {
  Formula product;
  for (const NodeSet& factor : work.answer.groups) {
    product += narrator.probability({factor[0]}, NodeSet(factor.begin() + 1, factor.end()));
    product.children.back().lit = work.pending != kNoNode && &factor == &work.answer.groups.back();
  }
  return product;
}

/// Drops the move that was refused, so that the next click is another try at it.
void takeBackRefusedMove(const Problem& problem, Work& work) {
  if (problem.asksForWalk() && problem.settles(work.answer)) work.answer.nodes.pop_back();
}

void undo(const PosedProblem& /*posed*/, Work& work, Session& /*session*/, std::string_view /*value*/) {
  Answer& answer = work.answer;
  if (!answer.nodes.empty()) answer.nodes.pop_back();
  if (!answer.groups.empty()) answer.groups.pop_back();
  work.pending = kNoNode;
  work.checked = false;
}

Control numberField(const PosedProblem& posed, const Work& work, Text label) {
  Control control = field("answer-number", std::move(label), work.answer.number,
                          posed.action([](const PosedProblem&, Work& now, Session&, std::string_view typed) {
                            typed = trim(typed);
                            std::size_t length = 0;
                            while (length < std::min(typed.size(), kLongestNumber))
                              nextCodePoint(typed, length);
                            now.checked = now.checked && now.answer.number == typed;
                            now.answer.number = typed.substr(0, length);
                          }));
  control.submit = "check";
  return control;
}

Controls yesAndNo(const PosedProblem& posed, const Work& work) {
  Controls row;
  for (const bool yes : {true, false}) {
    const std::string word = yes ? "yes" : "no";
    row.controls.push_back(toggle(
        "answer-" + word, posed.problem->say("choice." + posed.problem->exercise.recipe.kind + "-" + word),
        work.answer.yes == yes,
        posed.action([yes](const PosedProblem& at, Work& now, Session& session, std::string_view) {
          if (now.answer.yes == yes && now.checked) return;
          now.answer.yes = yes;
          noteChoice(at, now, session);
        })));
  }
  return row;
}

void addOptions(const PosedProblem& posed, const Work& work, Panel& panel) {
  for (std::pair<int, Text>& option : posed.problem->options()) {
    const int number = option.first;
    Text& label = option.second;
    const bool chosen = work.answer.choice == number;
    if (work.solved) {
      if (chosen) panel.blocks.emplace_back(body(std::move(label)));
      continue;
    }
    panel.blocks.emplace_back(Controls{
        {},
        {toggle("answer-choice-" + std::to_string(number), std::move(label), chosen,
                posed.action([number](const PosedProblem& at, Work& now, Session& session, std::string_view) {
                  if (now.answer.choice == number && now.checked) return;
                  now.answer.choice = number;
                  noteChoice(at, now, session);
                }))}});
  }
}

void chooseState(const Problem& problem, Work& work, NodeId node, int state) {
  const NodeSet& targets = problem.question.targets;
  work.answer.cells.resize(targets.size());
  std::string& cell = work.answer.cells[std::ranges::find(targets, node) - targets.begin()];
  work.checked = work.checked && cell == std::to_string(state);
  cell = std::to_string(state);
}

/// A row for each target.
void addStateToggles(const PosedProblem& posed, const Work& work, Panel& panel) {
  const Problem& problem = *posed.problem;
  const Evidence chosen = problem.chosenStates(work.answer);
  if (work.solved) {
    panel.blocks.emplace_back(body(problem.narrator.findings(chosen)));
    return;
  }
  for (const NodeId node : problem.question.targets) {
    Controls row{problem.name(node), {}};
    for (int state = 0; state < problem.network.stateCount(node); ++state) {
      Control& control = row.controls.emplace_back(toggle(
          "answer-state-" + std::to_string(node) + "-" + std::to_string(state),
          problem.narrator.stateName(node, state), std::ranges::count(chosen, Finding{node, state}) > 0,
          posed.action([node, state](const PosedProblem& at, Work& now, Session&, std::string_view) {
            chooseState(*at.problem, now, node, state);
          })));
      control.spoken = plainText(problem.narrator.findings({{node, state}}));
    }
    panel.blocks.emplace_back(std::move(row));
  }
}

Controls factorToggles(const PosedProblem& posed, const Work& work) {
  Controls row{posed.problem->say("practice.part-factors"), {}};
  for (NodeId node = 0; node < posed.problem->graph.size; ++node) {
    row.controls.push_back(
        toggle("answer-factor-" + std::to_string(node), posed.problem->table(node),
               contains(work.answer.factors, node),
               posed.action([node](const PosedProblem&, Work& now, Session&, std::string_view) {
                 now.answer.factors = toggled(now.answer.factors, node);
                 now.checked = false;
               })));
  }
  return row;
}

/// The graph may be out of sight while the tables are read, so the scope can be chosen here too.
Controls scopeToggles(const PosedProblem& posed, const Work& work) {
  Controls row{posed.problem->say("practice.part-scope"), {}};
  for (NodeId node = 0; node < posed.problem->graph.size; ++node) {
    row.controls.push_back(toggle(
        "answer-scope-" + std::to_string(node), posed.problem->name(node), contains(work.answer.nodes, node),
        [posed, node](Session& session, std::string_view) { clickOnProblem(posed, session, node); }));
  }
  return row;
}

/// Puts the node on one side of a statement's bar, or takes it off that side.
void toggleSide(NodeSet& side, NodeSet& other, NodeId node) {
  side = toggled(side, node);
  std::erase(other, node);
}

Controls sideToggles(const PosedProblem& posed, const Work& work, bool given) {
  const std::string side = given ? "given" : "independent";
  Controls row{posed.problem->say("practice.part-" + side), {}};
  for (const NodeId node : nodesOf(posed.problem->choices())) {
    row.controls.push_back(toggle(
        "answer-" + side + "-" + std::to_string(node), posed.problem->name(node),
        contains(given ? work.answer.factors : work.answer.nodes, node),
        posed.action([node, given](const PosedProblem&, Work& now, Session&, std::string_view) {
          Answer& answer = now.answer;
          toggleSide(given ? answer.factors : answer.nodes, given ? answer.nodes : answer.factors, node);
          now.checked = false;
        })));
  }
  return row;
}

/// X ⫫ A, B | C, as far as it has been written.
Formula statementOf(const Problem& problem, const Answer& answer) {
  const Narrator& narrator = problem.narrator;
  Formula written = math::row(
      {narrator.variable(problem.question.node), math::relation("⫫"),
       answer.nodes.empty() ? math::number("…") : narrator.variables(nodesOf(bitsOf(answer.nodes)))});
  if (answer.factors.empty()) return written;
  written += math::relation("|");
  written += narrator.variables(nodesOf(bitsOf(answer.factors)));
  return written;
}

void markEntry(const Problem& problem, const Work& work, Figure& figure) {
  const Answer& answer = work.answer;
  const AnswerForm form = problem.exercise.form;
  if (problem.asksForWalk()) {
    figure = problem.fault(answer, kNoMistake).figure;
  } else if (form == AnswerForm::Sequence) {
    problem.mark(figure, bitsOf(answer.nodes), Tone::Focus);
    for (std::size_t i = 0; i < answer.nodes.size(); ++i)
      figure.nodes[answer.nodes[i]].caption = std::to_string(i + 1);
  } else if (form == AnswerForm::Edges) {
    for (const NodeSet& ends : answer.groups) markEdge(figure, {ends[0], ends[1]}, Tone::Plain);
    if (work.pending != kNoNode) problem.mark(figure, bit(work.pending), Tone::Focus, "practice.is-from");
  } else if (form == AnswerForm::Factors && work.pending != kNoNode && !answer.groups.empty()) {
    problem.mark(figure, bitsOf(answer.groups.back()), Tone::Good, "practice.is-condition");
    problem.mark(figure, bit(work.pending), Tone::Focus, "practice.is-chosen");
  } else if (form == AnswerForm::NodesOrNone) {
    problem.mark(figure, bitsOf(answer.nodes), Tone::Plain, problem.givenCaption());
    markNodes(figure, answer.nodes, Tone::Observed);
  } else if (form == AnswerForm::Statement) {
    problem.mark(figure, bitsOf(answer.nodes), Tone::Goal, "practice.is-independent");
    problem.mark(figure, bitsOf(answer.factors), Tone::Observed, "practice.is-condition");
  } else if (form == AnswerForm::States) {
    for (const auto [node, state] : problem.chosenStates(answer))
      markNodes(figure, {node}, Tone::Focus,
                problem.say("best.is-chosen", {problem.narrator.stateName(node, state)}));
  } else if (form == AnswerForm::Elimination) {
    problem.mark(figure, bitsOf(answer.nodes), Tone::Asked, "practice.is-in-scope");
  } else {
    problem.mark(figure, bitsOf(answer.nodes), Tone::Focus, "practice.is-chosen");
  }
}

}  // namespace

void showEntry(const PosedProblem& posed, const Work& work, Scene& scene, Panel& panel) {
  const Problem& problem = *posed.problem;
  const Narrator& narrator = problem.narrator;
  const Answer& answer = work.answer;
  const Text blank = math::number("…");
  Control takeBack = button("answer-undo", problem.say("practice.take-back"), posed.action(undo));
  takeBack.enabled = !answer.nodes.empty() || !answer.groups.empty();
  Controls row;
  const char* hint = nullptr;
  switch (problem.exercise.form) {
    case AnswerForm::YesNo:
      row = yesAndNo(posed, work);
      if (work.solved && answer.yes)
        panel.blocks.emplace_back(body(row.controls[answer.yes == true ? 0 : 1].label));
      break;
    case AnswerForm::NodesOrNone:
      row.controls.push_back(
          toggle("answer-none", problem.say("practice.none-exists"), answer.none,
                 posed.action([](const PosedProblem&, Work& now, Session&, std::string_view) {
                   now.answer.none = !now.answer.none;
                   now.answer.nodes.clear();
                   now.checked = false;
                 })));
      [[fallthrough]];
    case AnswerForm::Nodes:
      hint = "practice.click-set";
      panel.blocks.emplace_back(
          body(answer.none ? problem.say("practice.none-exists")
                           : problem.say("practice.your-set", {problem.set(bitsOf(answer.nodes))})));
      break;
    case AnswerForm::Sequence: {
      hint = problem.asksForWalk() ? "practice.click-move" : "practice.click-order";
      Text nodes = problem.asksForWalk() ? problem.name(problem.question.x[0]) : Text();
      for (const NodeId node : answer.nodes) nodes += (nodes.empty() ? "" : ", ") + problem.name(node);
      panel.blocks.emplace_back(
          body(problem.say(problem.asksForWalk() ? "practice.your-walk" : "practice.your-order",
                           {nodes.empty() ? blank : nodes})));
      row.controls.push_back(std::move(takeBack));
      break;
    }
    case AnswerForm::Factors:
      hint = work.pending == kNoNode ? "practice.click-factor" : "practice.click-condition";
      panel.blocks.emplace_back(
          Derivation{{{narrator.probability(nodesOf(problem.graph.all())),
                       math::row({math::relation("="),
                                  answer.groups.empty() ? math::number("…") : productOf(narrator, work)})}}});
      row.controls.push_back(button("answer-next-factor", problem.say("practice.next-factor"),
                                    posed.action([](const PosedProblem&, Work& now, Session&,
                                                    std::string_view) { now.pending = kNoNode; })));
      row.controls.back().enabled = work.pending != kNoNode;
      row.controls.push_back(std::move(takeBack));
      break;
    case AnswerForm::Edges: {
      hint = work.pending == kNoNode ? "practice.click-tail" : "practice.click-head";
      Text edges;
      for (const NodeSet& ends : answer.groups)
        edges +=
            (edges.empty() ? "" : ", ") +
            Text(math::row({narrator.variable(ends[0]), math::relation("→"), narrator.variable(ends[1])}));
      panel.blocks.emplace_back(body(problem.say("practice.your-edges", {edges.empty() ? blank : edges})));
      row.controls.push_back(std::move(takeBack));
      break;
    }
    case AnswerForm::Number:
      row.controls.push_back(numberField(posed, work, problem.say("practice.number")));
      if (work.solved) panel.blocks.emplace_back(body(answer.number));
      break;
    case AnswerForm::Elimination:
      hint = "practice.click-scope";
      if (work.solved) {
        Formula tables;
        for (const NodeId node : nodesOf(bitsOf(answer.factors))) tables += problem.table(node);
        panel.blocks.emplace_back(body(problem.say(
            "practice.your-step", {tables.empty() ? blank : tables, problem.set(bitsOf(answer.nodes)),
                                   answer.number.empty() ? blank : answer.number})));
      } else {
        panel.blocks.emplace_back(factorToggles(posed, work));
        row = scopeToggles(posed, work);
        row.controls.push_back(numberField(posed, work, problem.say("practice.part-cell")));
      }
      break;
    case AnswerForm::Statement:
      hint = "practice.click-statement";
      panel.blocks.emplace_back(Derivation{{{{}, statementOf(problem, answer)}}});
      if (!work.solved) panel.blocks.emplace_back(sideToggles(posed, work, false));
      row = sideToggles(posed, work, true);
      break;
    case AnswerForm::Table:
      panel.blocks.push_back(tableEntry(posed, work));
      break;
    case AnswerForm::Choice:
      addOptions(posed, work, panel);
      break;
    case AnswerForm::States:
      hint = "best.click";
      addStateToggles(posed, work, panel);
      break;
  }
  if (!work.checked) markEntry(problem, work, scene.figure);
  if (work.solved) return;
  if (hint != nullptr) scene.hint = problem.say(hint);
  if (!posed.gradesAtOnce()) {
    scene.actions.push_back(button("check", problem.say("practice.check"), posed.action(check)));
    scene.actions.back().primary = true;
  }
  if (!row.controls.empty()) panel.blocks.emplace_back(std::move(row));
}

bool enterNode(const Problem& problem, Work& work, NodeId node, Text& notice) {
  Answer& answer = work.answer;
  const AnswerForm form = problem.exercise.form;
  if (form == AnswerForm::YesNo || form == AnswerForm::Number || form == AnswerForm::Table ||
      form == AnswerForm::Choice)
    return false;
  if (!has(problem.choices(), node)) {
    const bool latent = problem.network.variables[node].isLatent();
    notice = problem.say(latent ? "practice.not-observed" : "practice.not-allowed", {problem.name(node)});
    return false;
  }
  if (answer.nodes.size() + answer.groups.size() >= kLongestAnswer) {
    notice = problem.say("practice.too-long");
    return false;
  }
  if (problem.asksForWalk()) {
    if (!answer.nodes.empty()) takeBackRefusedMove(problem, work);
    if (node != (answer.nodes.empty() ? problem.question.x[0] : answer.nodes.back()))
      answer.nodes.push_back(node);
  } else if (form == AnswerForm::States) {
    const Evidence chosen = problem.chosenStates(answer);
    const auto old = std::ranges::find(chosen, node, &Finding::variable);
    chooseState(problem, work, node,
                old == chosen.end() ? 0 : (old->state + 1) % problem.network.stateCount(node));
  } else if (form == AnswerForm::Statement) {
    // Clicks take a node round: in front of the bar, behind it, and out.
    const bool written = contains(answer.nodes, node) || contains(answer.factors, node);
    toggleSide(written ? answer.factors : answer.nodes, written ? answer.nodes : answer.factors, node);
  } else if (form != AnswerForm::Factors && form != AnswerForm::Edges) {
    answer.nodes = toggled(answer.nodes, node);
    answer.none = false;
  } else if (work.pending == kNoNode) {
    work.pending = node;
    if (form == AnswerForm::Factors) answer.groups.push_back({node});
  } else if (node == work.pending) {
    work.pending = kNoNode;
  } else if (form == AnswerForm::Edges) {
    const NodeId tail = std::exchange(work.pending, kNoNode);
    std::erase(answer.groups, NodeSet{node, tail});
    if (std::erase(answer.groups, NodeSet{tail, node}) == 0) answer.groups.push_back({tail, node});
  } else if (!answer.groups.empty()) {
    answer.groups.back() = toggled(answer.groups.back(), node);
  }
  return true;
}

std::string answerText(const Problem& problem, const Answer& answer) {
  const Network& network = problem.network;
  std::vector<std::string> groups;
  for (const NodeSet& group : answer.groups) {
    const std::string rest = writeNodes(network, NodeSet(group.begin() + 1, group.end()));
    const std::string first = writeNodes(network, {group[0]});
    groups.push_back(problem.exercise.form == AnswerForm::Edges
                         ? first + " -> " + rest
                         : "P(" + first + (rest.empty() ? "" : " | ") + rest + ")");
  }
  const std::string set = "{" + writeNodes(network, nodesOf(bitsOf(answer.nodes))) + "}";
  switch (problem.exercise.form) {
    case AnswerForm::YesNo:
      return answer.yes ? (*answer.yes ? "yes" : "no") : "";
    case AnswerForm::Nodes:
    case AnswerForm::NodesOrNone:
      return answer.none ? "none" : set;
    case AnswerForm::Choice:
      for (const auto& [number, label] : problem.options()) {
        if (answer.choice == number) return plainText(label);
      }
      return "";
    case AnswerForm::States:
      return writeEvidence(network, problem.chosenStates(answer));
    case AnswerForm::Sequence:
      return writeNodes(network, answer.nodes);
    case AnswerForm::Number:
      return answer.number;
    case AnswerForm::Table:
      return join(answer.cells, "; ");
    case AnswerForm::Elimination:
      return "{" + writeNodes(network, nodesOf(bitsOf(answer.factors))) + "}; " + set + "; " + answer.number;
    case AnswerForm::Statement:
      return set + " | {" + writeNodes(network, nodesOf(bitsOf(answer.factors))) + "}";
    default:
      return join(groups, problem.exercise.form == AnswerForm::Edges ? ", " : " ");
  }
}

}  // namespace bayesball
