#include "core/model/plates.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <tuple>
#include <utility>

#include "core/base/sort.h"
#include "core/base/strings.h"
#include "core/inference/engine/posterior.h"
#include "core/model/separation.h"
#include "core/views/graphs/unrolled_figure.h"
#include "core/views/kit/graph_view.h"
#include "core/views/kit/keys.h"
#include "core/views/kit/sum_notation.h"

namespace bayesball {
namespace {

constexpr int kMostCopies = 8;
constexpr int kMostUnrolledTerms = 8;
constexpr double kComfortableNodes = 40;

bool holdsTag(const Formula& formula, Tag tag) {
  return formula.tag == tag ||
         std::ranges::any_of(formula.children, [&](const Formula& part) { return holdsTag(part, tag); });
}

/// The joint of a directed model, with a product for each plate: P(μ) ∏ₙ P(xₙ | μ).
class PlateNotation {
 public:
  PlateNotation(const Network& network, const Narrator& words)
      : network_(&network), words_(&words), around_(platesByNode(network)) {}

  Equation joint() const {
    NodeSet fixed = withFixed(*network_, {});
    NodeSet nodes = withoutFixed(*network_, topologicalOrder(network_->dag));
    Equation equation{math::probability(list(nodes, {}), list(fixed, {})), math::row({math::relation("=")}),
                      false, tagOf("with-plates")};
    heapSort(nodes, [&](NodeId a, NodeId b) { return std::tie(around_[a], a) < std::tie(around_[b], b); });
    std::vector<NodeSet> groups;
    for (const NodeId node : nodes) {
      if (groups.empty() || around_[groups.back().front()] != around_[node]) groups.emplace_back();
      groups.back().push_back(node);
    }
    append(equation.right, productOf(static_cast<int>(groups.size()), kMostUnrolledTerms, {}, [&](int index) {
             const NodeSet& group = groups[index];
             const std::vector<int>& plates = around_[group.front()];
             Formula row;
             for (const int plate : plates)
               row += math::bigOperator(
                   "∏", math::row({letter(plate), math::relation("="), math::number("1")}), count(plate));
             append(row, productOf(static_cast<int>(group.size()), kMostUnrolledTerms, {}, [&](int i) {
                      return math::tagged(math::probability(list({group[i]}, plates),
                                                            list(network_->dag.parents(group[i]), plates)),
                                          tagOf("factor", group[i]));
                    }));
             return plates.empty() || index + 1 == std::ssize(groups) ? row
                                                                      : math::brackets(std::move(row), "[]");
           }));
    return equation;
  }

  Formula count(int plate) const { return nameFormula(network_->plates[plate].name); }

 private:
  /// n for the plate N, and otherwise i with the plate's number.
  Formula letter(int plate) const {
    const std::string& name = network_->plates[plate].name;
    const bool own = name.size() == 1 && lowered(name) != name && !findVariable(*network_, lowered(name)) &&
                     std::ranges::count(network_->plates, name, &Plate::name) == 1;
    return nameFormula(own ? lowered(name) : "i" + std::to_string(plate + 1));
  }

  /// A node has an index for each plate in `running`, and stands for all its copies, 1:N, in the others.
  Formula list(const NodeSet& nodes, const std::vector<int>& running) const {
    std::vector<Formula> items;
    for (const NodeId node : nodes) {
      if (std::ssize(items) == kMostUnrolledTerms) {
        items.push_back(math::number("…"));
        break;
      }
      std::vector<Formula> indices;
      for (const int plate : around_[node]) {
        indices.push_back(contains(running, plate) ? letter(plate)
                                                   : math::term({math::number("1:"), count(plate)}));
      }
      const std::string& name = network_->name(node);
      const Formula base =
          indices.empty() || copyStem(name) == name ? words_->value(node) : nameFormula(copyStem(name));
      items.push_back(indices.empty() ? base : math::script(base, math::list(indices)));
    }
    return math::list(std::move(items));
  }

  const Network* network_;
  const Narrator* words_;
  std::vector<std::vector<int>> around_;
};

/// Two copies of a node, first given what they share and then given nothing. None if no node has two copies.
std::vector<Statement> questionsAboutCopies(const Network& model, const Unrolled& unrolled) {
  const Network& network = unrolled.network;
  NodeSet pair;
  for (const NodeId node : topologicalOrder(model.dag)) {
    if (isOrdinary(model, node) && unrolled.copies[node].size() > 1) pair = unrolled.copies[node];
  }
  if (pair.empty()) return {};
  std::vector<bool> shared = withAncestors(network.dag, {pair[0]});
  const std::vector<bool> second = withAncestors(network.dag, {pair[1]});
  for (NodeId node = 0; node < network.size(); ++node) shared[node] = shared[node] && second[node];
  for (const NodeSet& copies : unrolled.copies) {
    if (network.undirected && copies.size() == 1) shared[copies[0]] = true;
  }
  NodeSet given = setOf(shared);
  std::erase_if(given, [&](NodeId node) { return !isOrdinary(network, node); });
  if (given.empty()) return {{{pair[0]}, {pair[1]}, {}}};
  return {{{pair[0]}, {pair[1]}, given}, {{pair[0]}, {pair[1]}, {}}};
}

class Plates : public Walkthrough {
 public:
  Plates(const ViewContext& context, Network model, Unrolled unrolled)
      : model_(std::make_shared<const Network>(std::move(model))),
        questions_(questionsAboutCopies(*model_, unrolled)),
        copies_(std::move(unrolled.copies)),
        unrolled_(std::make_shared<const Network>(std::move(unrolled.network))),
        words_(*model_, context.language),
        unrolledWords_(*unrolled_, context.language),
        fixed_(withFixed(*model_, {})) {
    if (!fixed_.empty()) steps_ = {{Phase::Fixed, 0, 0}, {Phase::FixedBlocks, 0, 0}};
    for (int plate = 0; plate < std::ssize(model_->plates); ++plate)
      steps_.push_back({Phase::Plate, plate, 0});
    if (!model_->plates.empty()) steps_.push_back({Phase::Unroll, 0, 0});
    for (const Statement& question : questions_) {
      OpenedView ball = openView(context.views, "separate",
                                 {unrolled_, questionOf(*unrolled_, question), context.language});
      if (!ball) break;
      const int index = static_cast<int>(balls_.size());
      steps_.push_back({Phase::Ask, index, 0});
      for (int step = 0; step < (*ball)->stepCount(); ++step) steps_.push_back({Phase::Ball, index, step});
      balls_.push_back(std::move(*ball));
    }
  }

  int stepCount() const override { return static_cast<int>(steps_.size()); }

  Scene scene(int index, std::string_view /*pick*/) const override {
    const Step step = steps_[index];
    Scene scene;
    scene.figure = step.phase == Phase::Unroll ? unrolledFigure(*model_, unrolled_, copies_)
                                               : plainFigure(step.phase < Phase::Unroll ? model_ : unrolled_);
    Derivation written = derivation(step);
    if (!written.lines.empty())
      scene.formula = equationFormula({written.lines.front().left, written.lines.back().right, false});
    scene.panels = {panel("joint", words_.say("plates.joint"), {std::move(written)}), questionPanel(index)};
    scene.panels[0].untitled = true;
    if (model_->undirected) scene.panels[0].blocks = {body(words_.say("plates.field"))};
    if (!model_->plates.empty()) {
      const Plate& plate = model_->plates.front();
      scene.controls = {slider("copies", words_.say("plates.copies"), plate.count, 2,
                               std::max(kMostCopies, plate.count), 1, adjustTo("copies"))};
    }
    tell(scene, step);
    return scene;
  }

 private:
  enum class Phase : std::uint8_t { Fixed, FixedBlocks, Plate, Unroll, Ask, Ball };
  struct Step {
    Phase phase = Phase::Fixed;
    int index = 0;  ///< Of the plate or the question.
    int move = 0;   ///< The step of the ball's own walkthrough.
  };

  Formula claim(const Statement& asked) const {
    return unrolledWords_.independence(asked.from, asked.to, asked.given);
  }

  void tell(Scene& scene, Step step) const {
    if (step.phase <= Phase::FixedBlocks) {
      markNodes(scene.figure, fixed_, Tone::Focus, words_.say("plates.role-fixed"));
      scene.sentence =
          step.phase == Phase::FixedBlocks
              ? words_.say(model_->undirected ? "plates.fixed-cuts" : "plates.fixed-blocks")
              : words_.say("plates.fixed", {words_.named(fixed_), static_cast<int>(fixed_.size())});
    } else if (step.phase == Phase::Plate) {
      const Plate& plate = model_->plates[step.index];
      markNodes(scene.figure, plate.nodes, Tone::Focus, words_.say("plates.role-repeated"));
      scene.sentence = words_.say("plates.plate", {nameFormula(plate.name), words_.named(plate.nodes)});
    } else if (step.phase == Phase::Unroll) {
      for (const NodeSet& copies : copies_)
        markNodes(scene.figure, copies.size() > 1 ? copies : NodeSet(), Tone::Focus,
                  words_.say("plates.role-copy"));
      const Plate& plate = model_->plates.front();
      scene.sentence = words_.say("plates.unroll", {nameFormula(plate.name), plate.count});
    } else {
      const Statement& asked = questions_[step.index];
      scene.question = Text(claim(asked)) + " ?";
      if (step.phase == Phase::Ball) {
        Scene ball = balls_[step.index]->scene(step.move, {});
        scene.sentence = std::move(ball.sentence);
        scene.formula = std::move(ball.formula);
        scene.figure = std::move(ball.figure);
        const auto rules = std::ranges::find(ball.panels, "rules", &Panel::id);
        if (rules == ball.panels.end() || step.move + 1 == balls_[step.index]->stepCount()) return;
        for (Block& block : rules->blocks) scene.panels.back().blocks.push_back(std::move(block));
        return;
      }
      markStatement(scene.figure, unrolledWords_, asked);
      const Text pair = unrolledWords_.prose(NodeSet{asked.from[0], asked.to[0]});
      const Text shared = unrolledWords_.named(questions_[0].given);
      scene.sentence =
          questions_.size() == 1
              ? words_.say("plates.ask", {pair})
              : words_.say(step.index == 0 ? "plates.ask-given" : "plates.ask-hidden", {pair, shared});
    }
  }

  Derivation derivation(Step step) const {
    if (model_->undirected || withoutFixed(*model_, allNodes(*model_)).empty()) return {};
    Derivation written{{PlateNotation(*model_, words_).joint()}};
    if (step.phase < Phase::Unroll) return written;
    const NodeSet nodes = withoutFixed(*unrolled_, topologicalOrder(unrolled_->dag));
    NodeSet originals(unrolled_->size());
    for (NodeId node = 0; node < model_->size(); ++node) {
      for (const NodeId copy : copies_[node]) originals[copy] = node;
    }
    Formula right = math::row({math::relation("=")});
    append(right, productOf(static_cast<int>(nodes.size()), kMostUnrolledTerms + 1, {}, [&](int i) {
             const NodeId original = originals[nodes[i]];
             const Tag source = tagOf("factor", original);
             Formula term = unrolledWords_.probability({nodes[i]}, unrolled_->dag.parents(nodes[i]));
             if (copies_[original].size() == 1) return math::tagged(std::move(term), source);
             if (step.phase == Phase::Unroll) term.tone = Tone::Focus;
             // A long product is abridged, and may not show the term that is copied.
             return math::tagged(std::move(term), tagOf("copy", nodes[i]),
                                 holdsTag(written.lines.front().right, source) ? source : 0);
           }));
    written.lines.push_back({{}, std::move(right), false, tagOf("unrolled")});
    return written;
  }

  Panel questionPanel(int now) const {
    Panel made = panel("ball", words_.say("plates.ball"));
    const Step step = steps_[now];
    for (int index = 0; index < std::ssize(balls_); ++index) {
      const bool decided = step.phase >= Phase::Ask &&
                           (step.index > index || (step.index == index && step.phase == Phase::Ball &&
                                                   step.move + 1 == balls_[index]->stepCount()));
      Paragraph line = body(Text(claim(questions_[index])) + " ?");
      if (decided) {
        const bool separated = isSeparated(*unrolled_, questions_[index]).value_or(false);
        line.badge = words_.say(separated ? "plates.independent" : "plates.not-guaranteed");
        line.tone = separated ? Tone::Good : Tone::Focus;
      }
      made.blocks.emplace_back(std::move(line));
    }
    // While the ball rolls, its rules need the room.
    if (step.phase == Phase::Ball && now + 1 < stepCount()) return made;
    if (!fixed_.empty()) made.blocks.emplace_back(note(words_.say("plates.fixed-note")));
    const auto goTo = [&](const std::string& view, Params question) {
      return lockable(button("go-" + view, words_.say("plates.go-" + view),
                             [model = unrolled_, open = goToView(view, std::move(question))](
                                 Session& session, std::string_view value) {
                               openModel(session.document, *model);
                               open(session, value);
                             }));
    };
    made.blocks.emplace_back(
        Controls{model_->plates.empty() ? Text() : words_.say("plates.keep"),
                 {goTo("separate", questions_.empty() ? Params() : questionOf(*unrolled_, questions_.back())),
                  goTo("factorize", {}), goTo("marginalize", {})}});
    return made;
  }

  std::shared_ptr<const Network> model_;
  std::vector<Statement> questions_;
  std::vector<NodeSet> copies_;
  std::shared_ptr<const Network> unrolled_;
  Narrator words_;
  Narrator unrolledWords_;
  NodeSet fixed_;
  std::vector<std::unique_ptr<Walkthrough>> balls_;
  std::vector<Step> steps_;
};

OpenedView openPlates(const ViewContext& context) {
  const auto offerExamples = [&](Error error) {
    return refuse(context, {std::move(error),
                            {exampleButton(context.language, "regression", "plates"),
                             exampleButton(context.language, "gaussian", "plates")}});
  };
  Network model = *context.model;
  if (model.plates.empty() && withFixed(model, {}).empty())
    return offerExamples(fail(ErrorCode::InvalidModel, "plates.none").error());
  const int copies = intParam(context.question, "copies", unrolledSize(model) > kComfortableNodes ? 3 : 0);
  for (Plate& plate : model.plates) plate.count = copies > 0 ? copies : plate.count;
  Result<Unrolled> unrolled = unroll(model);
  if (!unrolled) return offerExamples(unrolled.error());
  if (model.plates.empty()) unrolled->network.question = model.question;
  return std::make_unique<Plates>(context, std::move(model), std::move(*unrolled));
}

constexpr Key kPlatesKeys[] = {{"copies", Key::Type::Number}};

}  // namespace

extern const View kPlatesView{
    .id = "plates", .chapter = Chapter::Graphs, .place = 140, .keys = kPlatesKeys, .open = openPlates};

}  // namespace bayesball
