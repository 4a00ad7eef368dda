#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "core/inference/engine/posterior.h"
#include "core/model/question.h"
#include "core/scene/numbers.h"
#include "core/views/inference/focus.h"
#include "core/views/inference/junction_figures.h"
#include "core/views/inference/junction_messages.h"
#include "core/views/kit/keys.h"
#include "core/views/kit/sum_notation.h"

// Moralise, triangulate, cliques, tree, messages, and the belief of one variable. The question's keys are
// `node`, `evidence` and `mode`.
namespace bayesball {
namespace {

using Trace = JunctionTreeTrace;

class JunctionTreeView : public Walkthrough {
 public:
  JunctionTreeView(const ViewContext& context, Focus focus)
      : model_(context.model),
        words_(*model_, context.language),
        focus_(std::move(focus)),
        observing_(param(context.question, "mode") == "observe"),
        trace_(buildJunctionTree(*model_, focus_.evidence)),
        noNumbers_(passMessages(trace_, *model_, focus_.evidence)),
        tree_(junctionTreeFigure(*model_, trace_)) {
    const auto add = [&](Stage stage, std::size_t count) {
      for (std::size_t index = 0; index < count; ++index) steps_.emplace_back(stage, static_cast<int>(index));
    };
    add(Stage::Start, 1);
    add(Stage::Marry, model_->undirected ? 0 : 1);
    add(Stage::DropArrows, model_->undirected ? 0 : 1);
    add(Stage::Eliminate, trace_.eliminations.size());
    add(Stage::Cliques, 1);
    add(Stage::Tree, trace_.cliques.size() > 1 ? 1 : 0);
    add(Stage::Potentials, 1);
    add(Stage::Message, trace_.messages.size());
    add(Stage::Belief, 1);
  }

  int stepCount() const override { return static_cast<int>(steps_.size()); }

  std::optional<Error> problem() const override {
    return noNumbers_ && noNumbers_->code == ErrorCode::ImpossibleEvidence ? noNumbers_ : std::nullopt;
  }

  Scene scene(int step, std::string_view /*pick*/) const override {
    const auto [stage, index] = steps_[step];
    Scene scene;
    controls().pose(scene);
    scene.hint = words_.say(stage >= Stage::Tree ? "junction.tree-hint"
                            : observing_         ? "beliefs.hint-observe"
                                                 : "junction.graph-hint");
    scene.panels = {{.id = "step", .title = words_.say("junction.step-title"), .untitled = true}};
    scene.figure =
        stage >= Stage::Tree ? tree_ : triangulatedFigure(model_, trace_, 0, stage == Stage::Marry);
    const MessageSteps passing(*model_, words_, trace_, focus_.evidence);
    std::vector<int> lit;
    switch (stage) {
      case Stage::Start:
        start(scene);
        break;
      case Stage::Marry:
        marry(scene);
        break;
      case Stage::DropArrows:
        tell(scene, words_.say("junction.drop-arrows"), "junction.about-moral");
        break;
      case Stage::Eliminate:
        lit = eliminate(scene, index);
        break;
      case Stage::Cliques:
        cliques(scene);
        break;
      case Stage::Tree:
        lit = tree(scene);
        break;
      case Stage::Potentials:
        passing.potentials(scene);
        break;
      case Stage::Message:
        lit = passing.message(scene, index);
        break;
      case Stage::Belief:
        lit = passing.belief(scene, focus_.node, problem());
        break;
    }
    if (noNumbers_ && (stage >= Stage::Potentials || problem())) {
      const Text why = describe(*noNumbers_, words_.language());
      scene.panels[0].blocks.emplace_back(problem() ? callout(why, Tone::Bad) : note(why));
    }
    if (stage >= Stage::Eliminate && (stage <= Stage::Tree || !namesEverything(tree_))) {
      if (stage <= Stage::Tree) scene.panels[0].keyBlock = scene.panels[0].blocks.size();
      scene.panels[0].blocks.push_back(cliqueTable(stage, index, lit));
    }
    return scene;
  }

  void clickNode(Session& session, NodeId node) const override {
    const Stage stage = steps_[std::clamp(session.document.step, 0, stepCount() - 1)].first;
    if (stage < Stage::Tree && !model_->variables[node].isFixed()) controls().click(session, node);
  }

 private:
  enum class Stage : std::uint8_t {
    Start,
    Marry,
    DropArrows,
    Eliminate,
    Cliques,
    Tree,
    Potentials,
    Message,
    Belief
  };

  /// Neither changes the tree, so the step stays.
  FocusControls controls() const {
    return {*model_,
            words_,
            focus_,
            observing_,
            [this](NodeId node) { return adjust({{"node", writeNodes(*model_, {node})}}); },
            [this](NodeId node, std::optional<int> state) {
              return adjust(withFinding(*model_, focus_, node, state));
            }};
  }

  Block cliqueTable(Stage stage, int index, const std::vector<int>& lit) const {
    int count = stage > Stage::Eliminate ? static_cast<int>(trace_.cliques.size()) : 0;
    for (int i = 0; stage == Stage::Eliminate && i <= index; ++i)
      count += trace_.eliminations[i].isNew ? 1 : 0;
    const bool joined = stage >= Stage::Tree && count > 1;
    std::vector<Cell> header{textCell(words_.say("junction.clique")),
                             textCell(words_.say("junction.variables"))};
    if (joined) header.push_back(textCell(words_.say("junction.joined")));
    std::vector<std::vector<Cell>> rows;
    for (int i = 0; i < count; ++i) {
      const Trace::Clique& clique = trace_.cliques[i];
      const Tone fill = contains(lit, i) ? Tone::Focus : Tone::Plain;
      rows.push_back({textCell(cliqueName(i), fill), textCell(words_.variables(clique.members), fill)});
      if (!joined) continue;
      rows.back().push_back(textCell(
          i == trace_.root
              ? words_.say("junction.root")
              : words_.say("junction.through", {cliqueName(clique.parent), words_.set(clique.separator)}),
          fill));
    }
    Table table = tableOf(std::move(header), std::move(rows));
    table.prose = true;
    table.tag = tagOf("cliques");
    return Tables{{std::move(table)}};
  }

  void tell(Scene& scene, Text sentence, std::string_view about) const {
    scene.sentence = std::move(sentence);
    scene.panels[0].blocks.emplace_back(note(words_.say(about)));
  }

  Formula edgeList(const std::vector<Edge>& edges) const {
    std::vector<Formula> items;
    for (const auto [a, b] : edges)
      items.push_back(math::row({words_.variable(a), math::op("–"), words_.variable(b)}));
    return math::list(std::move(items));
  }

  void start(Scene& scene) const {
    scene.figure = plainFigure(model_);
    tell(scene, words_.say("junction.start"), model_->undirected ? "junction.about-field" : "junction.about");
    if (std::ranges::any_of(model_->variables, &Variable::isFixed))
      scene.panels[0].blocks.emplace_back(note(words_.say("junction.fixed")));
    addModelNotes(scene.panels[0], *model_, words_, true);
  }

  void marry(Scene& scene) const {
    const int count = static_cast<int>(trace_.marriages.size());
    Text sentence = words_.say(count == 0 ? "junction.no-marriage" : "junction.marry", {count});
    for (const auto [a, b] : trace_.marriages) {
      markNodes(scene.figure, {a, b}, Tone::Focus, words_.say("junction.marries"));
      if (count == 1) sentence = words_.say("junction.marry-two", {words_.named({a, b})});
    }
    tell(scene, std::move(sentence), "junction.about-moral");
    scene.formula = edgeList(trace_.marriages);
    if (count > 0)
      scene.panels[0].blocks.emplace_back(body(words_.say("junction.new-edges", {scene.formula})));
  }

  std::vector<int> eliminate(Scene& scene, int index) const {
    const Trace::Elimination& step = trace_.eliminations[index];
    const bool last = std::cmp_equal(index + 1, trace_.eliminations.size());
    Figure& figure = scene.figure = triangulatedFigure(model_, trace_, index + 1);
    for (int i = 0; i < index; ++i) figure.nodes[trace_.eliminations[i].node].faded = true;
    markNodes(figure, step.clique, Tone::Focus, words_.say(last ? "junction.remains" : "junction.neighbour"));
    if (!last) markNodes(figure, {step.node}, Tone::Asked, words_.say("junction.eliminated"));
    for (EdgeMark& mark : figure.edges) {
      mark.faded = figure.nodes[mark.edge.from].faded || figure.nodes[mark.edge.to].faded;
      mark.trail = contains(step.clique, mark.edge.from) && contains(step.clique, mark.edge.to);
      if (mark.trail && !mark.dashed) mark.tone = Tone::Focus;
    }
    const char* key = last                      ? "junction.last-clique"
                      : step.clique.size() == 1 ? "junction.alone"
                      : step.fill.empty()       ? "junction.no-fill"
                                                : "junction.fill";
    tell(scene,
         words_.say(key, {last ? words_.named(step.clique) : words_.named({step.node}),
                          static_cast<int>(step.fill.size()), static_cast<int>(step.clique.size())}) +
             " " +
             words_.say(step.isNew ? "junction.new-clique" : "junction.old-clique", {cliqueName(step.kept)}),
         "junction.about-triangulation");
    const Formula members = math::row({math::relation("="), words_.set(trace_.cliques[step.kept].members)});
    scene.formula = equationFormula({cliqueName(step.kept), members});
    scene.panels[0].blocks.emplace_back(body(words_.say(
        step.fill.empty() ? "junction.no-new-edges" : "junction.fill-edges", {edgeList(step.fill)})));
    return {step.kept};
  }

  void cliques(Scene& scene) const {
    scene.figure = triangulatedFigure(model_, trace_, trace_.eliminations.size());
    std::size_t widest = 0;
    for (const Trace::Clique& clique : trace_.cliques) widest = std::max(widest, clique.members.size());
    tell(scene,
         words_.say("junction.cliques", {static_cast<int>(trace_.cliques.size()), static_cast<int>(widest)}),
         "junction.about-cost");
  }

  /// Shows the running intersection property on the variable that is in the most cliques.
  std::vector<int> tree(Scene& scene) const {
    std::vector<int> holding;
    NodeId shown = focus_.node;
    for (NodeId node = 0; node < model_->size(); ++node) {
      std::vector<int> found;
      for (int i = 0; std::cmp_less(i, trace_.cliques.size()); ++i)
        if (contains(trace_.cliques[i].members, node)) found.push_back(i);
      if (found.size() <= holding.size()) continue;
      holding = std::move(found);
      shown = node;
    }
    markNodes(scene.figure, holding, Tone::Focus, words_.say("junction.holds", {model_->name(shown)}));
    for (EdgeMark& mark : scene.figure.edges)
      if (contains(holding, mark.edge.from) && contains(holding, mark.edge.to)) mark.tone = Tone::Focus;
    tell(scene, words_.say("junction.tree", {words_.named({shown})}), "junction.about-tree");
    return holding;
  }

  std::shared_ptr<const Network> model_;
  Narrator words_;
  Focus focus_;
  bool observing_;
  Trace trace_;
  std::optional<Error> noNumbers_;
  Figure tree_;
  std::vector<std::pair<Stage, int>> steps_;
};

OpenedView openJunctionTree(const ViewContext& context) {
  const Network& network = *context.model;
  auto focus = readFocus(network, withModelQuestion(context.question, network));
  if (!focus) return std::unexpected(focus.error());
  const NodeSet variables = withoutFixed(network, allNodes(network));
  if (std::ssize(variables) > kMostTracedVariables) {
    const Error error =
        fail(ErrorCode::TooLarge, "junction.too-many",
             {std::to_string(kMostTracedVariables), countText(static_cast<double>(variables.size()))})
            .error();
    return refuse(context, {error,
                            {button("go-beliefs", say(context.language, "junction.go-beliefs"),
                                    goToView("beliefs", context.question)),
                             exampleButton(context.language, "asia", "junction-tree")}});
  }
  if (!contains(variables, focus->node)) focus->node = variables.front();
  return std::make_unique<JunctionTreeView>(context, std::move(*focus));
}

constexpr Key kJunctionTreeKeys[] = {kEvidenceKey, kNodeKey, kTargetsKey, kFocusModeKey};

}  // namespace

extern const View kJunctionTreeView{.id = "junction-tree",
                                    .chapter = Chapter::Inference,
                                    .place = 160,
                                    .keys = kJunctionTreeKeys,
                                    .needs = {.randomVariable = true, .example = "asia"},
                                    .open = openJunctionTree};

}  // namespace bayesball
