#include "core/views/inference/message_view.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>

#include "core/model/intervention.h"
#include "core/model/question.h"
#include "core/views/inference/message_figure.h"
#include "core/views/inference/message_numbers.h"
#include "core/views/kit/sum_notation.h"

namespace bayesball {
namespace {

/// The model, and its factor graph.
constexpr int kFirstSteps = 2;
constexpr int kMostFactorsWritten = 10;
constexpr int kLettersInQuestion = 6;

}  // namespace

MessageView::MessageView(const ViewContext& context, Focus focus, std::shared_ptr<MessageWork> work)
    : context_(context),
      focus_(std::move(focus)),
      work_(std::move(work)),
      words_(*context_.model, context.language),
      notation_(*context_.model, words_, work_->graph, work_->options.reduction),
      figure_(factorGraphFigure(context_.model, notation_)) {}

int MessageView::stepCount() const { return problem() ? 1 : kFirstSteps + laterSteps(); }

Scene MessageView::scene(int step, std::string_view pick) const {
  Scene scene;
  pose(scene);
  scene.figure = step == 0 || problem() ? plainFigure(context_.model) : figure_;
  markNodes(scene.figure, {root()}, Tone::Asked, work_->hasLoop() ? Text() : say("messages.root"));
  for (const Finding finding : notation_.evidence()) {
    const bool named = model().stateCount(finding.variable) > 0;
    markNodes(scene.figure, {finding.variable}, Tone::Observed,
              named ? "= " + words_.stateName(finding.variable, finding.state) : "");
  }
  if (const std::optional<Error>& error = work_->problem) {
    Refusal refusal{*error};
    if (error->code == ErrorCode::TooLarge) {
      refusal.waysOut = {button("go-beliefs", say("junction.go-beliefs"),
                                goToView("beliefs", withFinding(model(), focus_, kNoNode, std::nullopt)))};
    }
    showRefusal(scene, std::move(refusal), words_.language());
    return scene;
  }
  scene.panels = {panel("working", say("messages.working"))};
  scene.panels[0].untitled = true;
  if (step < kFirstSteps) {
    showFactors(scene, step > 0, pick);
    return scene;
  }

  const std::size_t colon = std::min(pick.find(':'), pick.size());
  Shown picked{pickedNumber(pick.substr(0, colon), "message-", static_cast<double>(graph().messages.size()))
                   .value_or(-1)};
  if (picked.message >= 0)
    picked.state =
        pickedNumber(pick.substr(colon), ":", graph().sizes[graph().variableOf(picked.message)]).value_or(-1);
  tell(scene, step - kFirstSteps, picked);
  if (!work_->hasNumbers())
    scene.panels[0].blocks.emplace_back(note(say(progress() ? "messages.pending" : "junction.no-numbers")));
  int shown = -1;
  for (int message = 0; std::cmp_less(message, graph().messages.size()); ++message) {
    if (arrowOf(scene.figure, message) == Tone::Focus) shown = message;
  }
  makeArrowsClickable(scene.figure, words_, shown);
  return scene;
}

void MessageView::clickNode(Session& session, NodeId node) const {
  if (graph().isFactor(node)) {
    // A factor shows its table, and later what it sends.
    const bool early = session.document.step < kFirstSteps;
    const std::vector<int>& order = work_->trace.order;
    const auto sent =
        std::ranges::find(order, node, [&](int message) { return graph().messages[message].from; });
    pick(early ? "factor-" + std::to_string(node) : messagePick(*sent))(session, {});
  } else if (!model().variables[node].isFixed()) {
    session.document.pick.clear();
    controls().click(session, node);
  }
}

/// Neither a new root nor a finding changes the number of steps, so the step stays.
FocusControls MessageView::controls() const {
  return {model(),
          words_,
          focus_,
          param(context_.question, "mode") == "observe",
          [this](NodeId node) { return adjust({{"node", writeNodes(model(), {node})}}); },
          [this](NodeId node, std::optional<int> state) {
            return adjust(withFinding(model(), focus_, node, state));
          }};
}

void MessageView::pose(Scene& scene) const {
  const FocusControls focus = controls();
  focus.pose(scene);
  scene.controls = messageWays(context_);
  scene.hint = say(focus.observing    ? "beliefs.hint-observe"
                   : work_->hasLoop() ? "messages.hint-loops"
                                      : "messages.hint");
  if (!work_->maximises()) return;
  // Max-sum asks about every variable at once, so the root stands apart: max P( all | · ), root ·
  const NodeSet hidden = difference(graph().variables, variablesOf(focus_.evidence));
  const Formula all =
      briefValues(model(), words_, hidden.empty() ? graph().variables : hidden, kLettersInQuestion);
  scene.question = math::row({math::bigOperator("max", {}), asked(all)});
  std::swap(scene.blanks[0].control, scene.blanks[1].control);
  std::swap(scene.blanks[0].empty, scene.blanks[1].empty);
  scene.blanks[0].before =
      math::row({math::bigOperator("max", {}), scene.blanks[0].before, all, math::relation("|")});
  scene.blanks[1].before = math::row(
      {std::exchange(scene.afterBlanks, {}), math::comma(), math::word(plainText(say("messages.root")))});
}

void MessageView::showFactors(Scene& scene, bool drawn, std::string_view pick) const {
  const bool field = model().undirected;
  const int count = static_cast<int>(graph().factors.size());
  const auto productLine = [&](bool renamed) {
    Formula row = math::row({math::relation("=")});
    if (field) row += math::fraction(math::number("1"), math::symbol("Z"));
    append(row, productOf(count, kMostFactorsWritten, {}, [&](int i) {
             const NodeId node = graph().nodeOfFactor(i);
             if (!renamed) return math::tagged(notation_.original(node), tagOf("original", i));
             Formula term = math::tagged(notation_.factor(node), tagOf("own", node), tagOf("original", i));
             term.id = "factor-" + std::to_string(node);
             term.lit = term.id == pick;
             return term;
           }));
    return row;
  };
  const NodeSet fixed = difference(allNodes(model()), graph().variables);
  std::vector<Equation> lines{{words_.probability(graph().variables, fixed), productLine(false)}};
  if (drawn) lines.push_back({{}, productLine(true)});
  scene.formula = equationFormula({lines[0].left, lines.back().right});
  Panel& working = scene.panels[0];
  working.blocks.emplace_back(Derivation{std::move(lines)});
  if (!drawn) {
    scene.sentence = say(field ? "messages.start-field" : "messages.start");
    working.blocks.emplace_back(note(say(work_->maximises() ? "messages.about-max" : "messages.about")));
    addModelNotes(working, model(), words_, !graph().noNumbers);
    working.blocks.emplace_back(cases());
    return;
  }
  scene.sentence = then(say("messages.graph"), say(work_->hasLoop()                ? "messages.is-loopy"
                                                   : work_->trace.roots.size() > 1 ? "messages.is-forest"
                                                                                   : "messages.is-tree"));
  NodeId factor = pickedNumber(pick, "factor-", graph().size()).value_or(kNoNode);
  if (!graph().isFactor(factor)) factor = graph().factorOf(messageToRoot());
  markNodes(scene.figure, {factor}, Tone::Focus);
  for (const int message : graph().arriving[factor]) linkOf(scene.figure, message).tone = Tone::Focus;
  working.blocks.emplace_back(
      body(say("messages.factor-is", {notation_.name(factor), notation_.original(factor),
                                      words_.prose(graph().factorAt(factor).scope)})));
  if (!graph().noNumbers) working.blocks.emplace_back(Tables{{factorTable(notation_, factor)}});
  if (!fixed.empty()) working.blocks.emplace_back(note(say("messages.fixed")));
  if (work_->maximises()) working.blocks.emplace_back(note(say("messages.logarithms")));
}

bool MessageView::isSent(Scene& scene, Shown picked) {
  return picked.message >= 0 && arrowOf(scene.figure, picked.message).has_value();
}

void MessageView::showMessage(Scene& scene, Shown shown, Values values) const {
  const int message = shown.message;
  const auto [from, to] = graph().messages[message];
  const bool loops = work_->hasLoop();
  for (const int input : inputsOf(graph(), message)) arrowOf(scene.figure, input) = Tone::Asked;
  arrowOf(scene.figure, message) = Tone::Focus;
  markNodes(scene.figure, {from}, Tone::Focus);
  scene.figure.subject = {from, to};
  scene.figure.ball = Ball{.from = from, .to = to, .isMessage = true};

  const bool pearl = !loops && !model().undirected && !work_->maximises();
  Formula right = withRelation(loops && !work_->maximises() ? "∝" : "=", notation_.rule(message));
  if (loops && work_->maximises())
    append(right, math::row({math::op("+"), math::word(plainText(say("messages.constant")))}));
  std::vector<Equation> lines{{.left = math::toned(notation_.term(message), Tone::Focus),
                               .right = std::move(right),
                               .tag = tagOf("rule")}};
  scene.formula = equationFormula(lines[0]);
  if (pearl) lines.push_back({.right = notation_.asPearl(message), .tag = tagOf("pearl")});
  Panel& working = scene.panels[0];
  working.blocks.emplace_back(Derivation{std::move(lines)});
  const NodeId variable = graph().variableOf(message);
  if (work_->hasNumbers()) {
    // In a round the variables send first, so a factor hears what they sent in the same round.
    addMaking(working, notation_,
              {from, message, graph().isFactor(from) ? values.after : values.before, (*values.after)[message],
               shown.state >= 0 ? shown.state : static_cast<int>(leadingCell(model(), {variable})), loops});
  }
  if (pearl) {
    scene.figure.ball->caption = notation_.isCausal(message) ? "π" : "λ";
    working.blocks.emplace_back(
        note(say(notation_.isCausal(message) ? "messages.about-pi" : "messages.about-lambda",
                 {words_.variable(variable)})));
  }
}

int MessageView::messageToRoot() const {
  return std::ranges::max(graph().arriving[root()], {},
                          [&](int message) { return graph().arriving[graph().factorOf(message)].size(); });
}

Text MessageView::sentenceOf(int message) const {
  const auto [from, to] = graph().messages[message];
  const bool leaf = graph().arriving[from].size() == 1;
  std::string key = graph().isFactor(from)                 ? (leaf ? "leaf-factor" : "factor")
                    : notation_.findingOf(from) != nullptr ? (leaf ? "leaf-observed" : "observed")
                    : leaf                                 ? "leaf"
                    : graph().arriving[from].size() == 2   ? "relay"
                                                           : "variable";
  if (work_->maximises() && key != "relay") key += "-max";
  return say("messages.sends-" + key,
             {notation_.name(from), notation_.name(to), words_.prose(notation_.reducedBy(message))});
}

Formula MessageView::asked(Formula of) const {
  return math::probability(std::move(of),
                           notation_.evidence().empty() ? Formula() : words_.findings(notation_.evidence()));
}

Evidence MessageView::bestFindings(const std::vector<int>& states) const {
  Evidence found;
  for (const NodeId node : graph().variables) {
    if (notation_.findingOf(node) == nullptr) found.push_back({node, states[node]});
  }
  return found;
}

Controls MessageView::cases() const {
  Controls row{say("messages.cases")};
  for (const std::string id : {"burglary", "sprinkler", "frustrated"}) {
    row.controls.push_back(exampleButton(words_.language(), id, "messages"));
    row.controls.back().label = say("messages.case-" + id);
  }
  return row;
}

}  // namespace bayesball
