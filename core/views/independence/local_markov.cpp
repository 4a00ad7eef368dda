#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/graph/markov.h"
#include "core/model/separation.h"
#include "core/views/independence/ball_story.h"
#include "core/views/independence/comparison.h"
#include "core/views/kit/graph_view.h"
#include "core/views/kit/keys.h"

namespace bayesball {
namespace {

/// The nodes that play one part for the chosen node. Each takes a step.
struct MarkovRole {
  std::string name;
  NodeSet nodes;
  Tone tone = Tone::Plain;
};

class LocalMarkov final : public NodeView {
 public:
  /// Left to choose, it prefers a node that has a statement.
  static Result<NodeId> read(const ViewContext& context) {
    constexpr int kMostTried = 20;
    const Network& network = *context.model;
    auto chosen = NodeView::read(context);
    if (namesNode(context) || !chosen || *chosen == kNoNode || localMarkov(network, *chosen)) return chosen;
    for (NodeId node = 0; node < std::min(network.size(), kMostTried); ++node) {
      if (isOrdinary(network, node) && localMarkov(network, node)) return node;
    }
    return chosen;
  }

  LocalMarkov(const ViewContext& context, NodeId chosen) : NodeView(context, chosen) {
    if (problem()) return;
    statement_ = localMarkov(network(), node());
    const auto whole =
        network().undirected ? localMarkov(network().links, node()) : localMarkov(network().dag, node());
    NodeSet others = whole ? whole->to : NodeSet();
    std::erase_if(others, [&](NodeId other) { return network().variables[other].isFixed(); });
    if (network().undirected) {
      roles_ = {{"neighbours", network().links.neighbours(node()), Tone::Good}, {"rest", others, Tone::Goal}};
      return;
    }
    NodeSet parents = network().dag.parents(node());
    std::ranges::sort(parents);
    roles_ = {{"parents", std::move(parents), Tone::Good},
              {"descendants", descendants(network().dag, node()), Tone::Focus},
              {"others", others, Tone::Goal}};
  }

 private:
  int roleCount() const { return static_cast<int>(roles_.size()); }
  int steps() const override { return roleCount() + 2; }

  void pose(Scene& scene) const override {
    NodeView::pose(scene);
    if (node() != kNoNode) scene.question = say("local.question", {narrator().variable(node())});
    const bool undirected = network().undirected;
    poseBetween(scene, {},
                math::row({math::relation("⫫"), wordFor(undirected ? "rest" : "others"), math::relation("|"),
                           wordFor(undirected ? "neighbours" : "parents")}));
  }

  Formula wordFor(const std::string& role) const { return math::word(plainText(say("local.word-" + role))); }

  /// P(x | given, others), where either may be empty.
  Formula conditional(Formula given, Formula others) const {
    std::vector<Formula> conditions;
    if (!given.empty()) conditions.push_back(math::toned(std::move(given), Tone::Good));
    if (!others.empty()) conditions.push_back(math::toned(std::move(others), Tone::Goal));
    return math::tagged(math::probability(narrator().value(node()), math::list(std::move(conditions))),
                        tagOf("conditional"));
  }

  /// A word stands for each role until its step has found the nodes.
  Derivation unfinished(int step) const {
    const auto known = [&](int index) {
      return index < step ? narrator().values(roles_[index].nodes) : wordFor(roles_[index].name);
    };
    return {{{conditional(known(0), known(roleCount() - 1)),
              math::row({math::relation("="), math::number("?")})}}};
  }

  void tell(Scene& scene, int step, std::string_view /*pick*/) const override {
    const Formula chosen = narrator().variable(node());
    const bool last = step > roleCount();
    scene.sentence = say(network().undirected ? "local.opening-undirected" : "local.opening",
                         {narrator().named({node()})});
    scene.formula = chosen;
    std::vector<std::vector<Cell>> rows;
    for (int i = 0; i < roleCount(); ++i) {
      const MarkovRole& role = roles_[i];
      const Text members = i < step ? Text(math::toned(narrator().set(role.nodes), role.tone)) : Text("?");
      rows.push_back({textCell(say("local.role-" + role.name)), textCell(members)});
      rows.back().back().chosen = i + 1 == step;
      if (i < step) markNodes(scene.figure, role.nodes, role.tone, say("local.caption-" + role.name));
      if (i + 1 != step) continue;
      scene.sentence = say((role.nodes.empty() ? "local.no-" : "local.step-") + role.name,
                           {chosen, narrator().named(role.nodes)});
      scene.formula = narrator().set(role.nodes);
    }
    scene.panels = {
        {"roles",
         say("local.roles"),
         {proseTable({textCell(say("local.role"), Tone::Muted), textCell(say("local.nodes"), Tone::Muted)},
                     rows)}},
        {"statement", say("local.statement"), {}}};
    scene.panels[0].untitled = true;
    if (last) {
      conclude(scene);
    } else {
      scene.panels[1].blocks = {unfinished(step),
                                note(say(network().undirected ? "local.rule-undirected" : "local.rule"))};
    }
  }

  void conclude(Scene& scene) const {
    scene.panels.push_back(panel("numbers", say("local.numbers")));
    std::vector<Block>& written = scene.panels[1].blocks;
    if (!statement_) {
      scene.sentence = say("local.no-statement", {narrator().named({node()})});
      if (!roles_.back().nodes.empty())
        scene.sentence = say("kinds.local-unobservable", {narrator().variable(node())});
      if (const auto obstacle = obstacleToLocalMarkov(network(), node()))
        scene.sentence = describe(*obstacle, narrator().language());
      written = {callout(scene.sentence, Tone::Focus)};
      scene.panels[2].blocks = {note(say("local.nothing-to-check"))};
      warnOfGrandchildren(written);
      return;
    }
    const auto& [from, to, given] = *statement_;
    markNodes(scene.figure, given, Tone::Observed);
    scene.sentence = say("local.so", {independenceInWords(narrator(), *statement_)});
    scene.formula = narrator().independence(from, to, given);
    drawTurnedBack(scene.figure, network(), narrator(), {to, from, given});
    const Formula kept =
        math::tagged(conditional(narrator().values(given), {}), tagOf("kept"), tagOf("conditional"));
    written = {Derivation{{{conditional(narrator().values(given), math::struck(narrator().values(to))),
                            math::row({math::relation("="), kept})}}},
               callout(scene.formula, Tone::Good)};
    if (!network().plates.empty()) written.emplace_back(note(say("statement.plates")));
    warnOfGrandchildren(written);
    scene.panels[2].blocks = confirmation(network(), narrator(), *statement_);
  }

  /// Against the common misreading of "non-descendants" as "non-children".
  void warnOfGrandchildren(std::vector<Block>& blocks) const {
    if (network().undirected) return;
    const std::vector<bool> child = maskOf(network().dag.children(node()), network().size());
    const NodeSet& below = roles_[1].nodes;
    const auto further = std::ranges::find_if(
        below, [&](NodeId other) { return !child[other] && isOrdinary(network(), other); });
    if (further == below.end()) return;
    blocks.emplace_back(
        note(say("local.not-non-children", {narrator().variable(*further), narrator().variable(node())})));
    NodeSet parents = roles_[0].nodes;
    std::erase_if(parents, [&](NodeId parent) { return !isOrdinary(network(), parent); });
    blocks.emplace_back(Controls{{}, {separateButton({{*further}, {node()}, parents})}});
  }

  std::optional<Statement> statement_;
  std::vector<MarkovRole> roles_;
};

constexpr Key kLocalMarkovKeys[] = {kOnlyNodeKey};

}  // namespace

extern const View kLocalMarkovView{.id = "local-markov",
                                   .chapter = Chapter::Independence,
                                   .place = 90,
                                   .keys = kLocalMarkovKeys,
                                   .open = readAndOpen<LocalMarkov>};

}  // namespace bayesball
