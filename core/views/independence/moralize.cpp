#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "core/graph/markov.h"
#include "core/graph/moral.h"
#include "core/model/moral_field.h"
#include "core/model/separation.h"
#include "core/views/independence/path_story.h"
#include "core/views/kit/graph_view.h"
#include "core/views/kit/joint_table.h"
#include "core/views/kit/keys.h"

namespace bayesball {
namespace {

constexpr int kMostNodesToMoralize = 1000;
/// More marriages than this are made in one step.
constexpr int kMostSteppedMarriages = 8;
constexpr int kMostPotentialLines = 20;
constexpr int kMostLostLines = 12;

class Moralize final : public GraphView {
 public:
  explicit Moralize(const ViewContext& context) : GraphView(context) {
    auto cliques = moralCliques(network().dag);
    if (!cliques) {
      refuse({fail(ErrorCode::TooLarge, "blanket.too-many-cliques").error()});
      return;
    }
    cliques_ = std::move(*cliques);
    moral_ = ancestralMoralGraph(network().dag, {ordinaryNodes(network()), {}, {}});
  }

 private:
  int marriageCount() const { return static_cast<int>(moral_.marriages.size()); }
  bool marriesOneByOne() const { return marriageCount() > 0 && marriageCount() <= kMostSteppedMarriages; }
  int undirectStep() const { return (marriesOneByOne() ? marriageCount() : 1) + 1; }
  int steps() const override { return undirectStep() + 3; }

  void pose(Scene& scene) const override { scene.question = say("moralize.question"); }

  void tell(Scene& scene, int step, std::string_view pick) const override {
    const int married = step == 0 || marriesOneByOne() ? std::min(step, marriageCount()) : marriageCount();
    std::vector<Edge> edges = network().dag.edges();
    const std::size_t own = edges.size();
    edges.insert(edges.end(), moral_.marriages.begin(), moral_.marriages.begin() + married);
    for (std::size_t i = 0; i < edges.size(); ++i) {
      markEdge(scene.figure, edges[i], i < own ? Tone::Plain : Tone::Focus);
      scene.figure.edges.back().undirected = i >= own || step >= undirectStep();
      scene.figure.edges.back().dashed = i >= own;
    }
    scene.panels = {{"potentials", say("moralize.potentials"), {}}};
    const Formula product = math::row(
        {math::relation("="), tableProduct(network(), narrator(), topologicalOrder(network().dag))});
    scene.formula = math::row({joint(), product});
    scene.panels[0].blocks = {Derivation{{{joint(), product}}}};
    if (step == 0) {
      scene.sentence = say("moralize.opening");
    } else if (step < undirectStep()) {
      marry(scene, step);
    } else if (step == undirectStep()) {
      scene.sentence = say("moralize.undirect");
    } else {
      showPotentials(scene, pick);
    }
    if (step + 1 == steps()) showLosses(scene, pick);
  }

  Formula joint() const { return jointTerm(network(), narrator()); }

  void marry(Scene& scene, int step) const {
    if (!marriesOneByOne()) {
      scene.sentence =
          say(marriageCount() == 0 ? "moralize.marry-none" : "moralize.marry-all", {marriageCount()});
      return;
    }
    const Edge pair = moral_.marriages[step - 1];
    const Dag& dag = network().dag;
    const NodeId child = *std::ranges::find_if(dag.children(pair.from),
                                               [&](NodeId node) { return dag.hasEdge(pair.to, node); });
    markNodes(scene.figure, {pair.from, pair.to}, Tone::Good, say("local.caption-parents"));
    markNodes(scene.figure, {child}, Tone::Focus, say("blanket.caption-children"));
    markFamily(scene.figure, child, Tone::Good);
    Equation& line = std::get<Derivation>(scene.panels[0].blocks.front()).lines.front();
    for (Formula& table : line.right.children.back().children) {
      if (table.tag == tableTag(child)) table.tone = Tone::Focus;
    }
    scene.sentence = say("moralize.marry", {narrator().named({pair.from}), narrator().named({pair.to}),
                                            tableTerm(network(), narrator(), child)});
    scene.formula = edgeFormula(narrator(), pair, true);
  }

  void showPotentials(Scene& scene, std::string_view pick) const {
    const auto count = static_cast<int>(cliques_.size());
    Derivation& lines = std::get<Derivation>(scene.panels[0].blocks.front());
    Formula product = math::row({math::relation("=")});
    std::vector<Equation> definitions;
    int chosen = -1;
    for (int i = 0; i < std::min(count, kMostPotentialLines); ++i) {
      Formula name = potentialTerm(narrator(), cliques_[i].nodes, i);
      name.tag = tagOf("potential", i);
      if (!cliques_[i].tables.empty()) name.from = tableTag(cliques_[i].tables.front());
      product += name;
      name.id = "term-" + std::to_string(i + 1);
      name.lit = name.id == pick;
      if (name.lit) chosen = i;
      definitions.push_back(
          {name, math::row({math::relation("="), tableProduct(network(), narrator(), cliques_[i].tables)}),
           false, name.tag});
    }
    if (count > kMostPotentialLines) product += math::number("⋯");
    lines.lines.push_back({{}, product, false, tagOf("potentials")});
    lines.lines.insert(lines.lines.end(), definitions.begin(), definitions.end());
    scene.sentence = say("moralize.cliques", {count});
    scene.formula = math::row({joint(), std::move(product)});

    std::vector<Block>& blocks = scene.panels[0].blocks;
    if (count > kMostPotentialLines)
      blocks.emplace_back(note(say("moralize.first-of", {kMostPotentialLines, count})));
    if (chosen < 0) {
      blocks.emplace_back(note(say(hasNumbers(network()) ? "moralize.choose-numbers" : "moralize.choose")));
      return;
    }
    for (const NodeId node : cliques_[chosen].nodes) scene.figure.nodes[node].ringed = true;
    if (auto potential = potentialOf(network(), cliques_[chosen])) {
      const TermTable term{potentialTerm(narrator(), potential->scope, chosen), *potential, {}};
      Network field = network();
      field.undirected = true;
      blocks.emplace_back(Tables{{termTable(field, narrator(), term, false)}});
    }
  }

  /// On a small graph, every statement about two single nodes that is lost; otherwise one for each marriage.
  std::vector<Statement> lostStatements() const {
    std::vector<Statement> lost;
    if (network().size() <= kMostNodesForAllStatements) {
      // The married pairs come first: they are the plainest losses.
      int married = 0;
      for (const Statement& implied : impliedIndependences(network().dag)) {
        if (separated(moral_.graph, implied)) continue;
        const bool joined = moral_.graph.adjacent(implied.from[0], implied.to[0]);
        lost.insert(joined ? lost.begin() + married++ : lost.end(), implied);
      }
      return lost;
    }
    for (int i = 0; i < std::min(marriageCount(), kMostLostLines); ++i) {
      const auto [a, b] = moral_.marriages[i];
      lost.push_back({{a}, {b}, *smallestSeparator(network().dag, {a}, {b})});
    }
    return lost;
  }

  void showLosses(Scene& scene, std::string_view pick) const {
    const std::vector<Statement> lost = lostStatements();
    const auto count = static_cast<int>(lost.size());
    const auto formulaOf = [&](const Statement& s) { return narrator().independence(s.from, s.to, s.given); };
    scene.sentence = say("moralize.nothing-lost");
    if (count > 0) {
      scene.sentence = say("moralize.some-lost", {formulaOf(lost.front())});
      scene.formula = formulaOf(lost.front());
    }
    std::vector<Block>& blocks = scene.panels.emplace_back(panel("lost", say("moralize.lost"))).blocks;
    blocks = {Controls{{}, {lockable(button("adopt", say("moralize.adopt"), adopt()))}}};
    if (count == 0) {
      blocks.emplace_back(callout(scene.sentence, Tone::Good));
      return;
    }
    const bool all = network().size() <= kMostNodesForAllStatements;
    blocks.emplace_back(
        note(say(all ? "moralize.all-lost" : "moralize.each-marriage", {all ? count : marriageCount()})));
    for (int i = 0; i < std::min(count, kMostLostLines); ++i) {
      const NodeSet path = findOpenPath(moral_.graph, lost[i])->nodes;
      Paragraph line =
          body(say("moralize.loss", {formulaOf(lost[i]), pathFormula(network(), narrator(), path, true)}));
      line.id = "lost-" + std::to_string(i + 1);
      line.action = bayesball::pick(line.id);
      line.lit = line.id == pick;
      if (line.lit) {
        markStatement(scene.figure, narrator(), lost[i]);
        bandAlong(scene.figure, path);
      }
      blocks.emplace_back(std::move(line));
    }
    const int total = all ? count : marriageCount();
    if (total > kMostLostLines) blocks.emplace_back(note(say("moralize.first-of", {kMostLostLines, total})));
  }

  Action adopt() const {
    return [cliques = cliques_](Session& session, std::string_view) {
      const Network& directed = *session.document.model;
      const bool dropsTables = !hasNumbers(directed) && !factorsOf(directed).empty();
      branchModel(session.document, moralField(directed, cliques));
      goToView("separate", session.document.question)(session, {});
      session.notice =
          bayesball::say(session.language, dropsTables ? "moralize.adopted-bare" : "moralize.adopted");
    };
  }

  std::vector<MoralClique> cliques_;
  AncestralMoralGraph moral_;
};

OpenedView openMoralize(const ViewContext& context) { return std::make_unique<Moralize>(context); }

}  // namespace

extern const View kMoralizeView{
    .id = "moralize",
    .chapter = Chapter::Independence,
    .place = 130,
    .needs = {.fewestNodes = 1, .arrows = true, .plainNodes = true, .mostNodes = kMostNodesToMoralize},
    .open = openMoralize};

}  // namespace bayesball
