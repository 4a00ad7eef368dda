#include "core/graph/equivalence.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "core/base/sort.h"
#include "core/inference/traced/independence.h"
#include "core/model/separation.h"
#include "core/scene/numbers.h"
#include "core/views/independence/path_story.h"
#include "core/views/kit/graph_view.h"
#include "core/views/kit/joint_table.h"
#include "core/views/kit/keys.h"

namespace bayesball {
namespace {

enum Stage : std::uint8_t { Pose, Skeleton, VStructures, Compelled, Members };

constexpr int kMostNodesInClass = 1000;
constexpr int kMostThumbnailNodes = 12;
constexpr int kMostShownMembers = 24;
constexpr int kMostCountedMembers = 200;
constexpr int kMostListedVStructures = 6;
constexpr int kMostShownTables = 6;

/// Moves the model to `target`, a member of its class, one covered edge at a time.
void become(Session& session, const Dag& target) {
  Network changed = *session.document.model;
  const std::vector<Edge> reversals = reversalsBetween(changed.dag, target);
  if (reversals.empty()) return;
  bool recomputed = false;
  for (const Edge edge : reversals) {
    const bool hasTail = changed.tables[edge.from] != nullptr;
    if (hasTail != (changed.tables[edge.to] != nullptr)) {
      session.notice =
          say(session.language, "equivalence.needs-table", {changed.name(hasTail ? edge.to : edge.from)});
      return;
    }
    recomputed = recomputed || hasTail;
    changed = withEdgeReversed(std::move(changed), edge);
  }
  session.notice = say(session.language, recomputed ? "equivalence.recomputed" : "equivalence.reversed",
                       {edgeList(Narrator(changed, session.language), reversals)});
  setModel(session.document, std::move(changed));
}

Action reverseEdge(Edge edge) {
  return [edge](Session& session, std::string_view) {
    const Network& network = *session.document.model;
    const std::vector<Edge> reversible = reversibleEdges(network.dag);
    if (std::ranges::find(reversible, edge) != reversible.end()) {
      become(session, memberReversing(network.dag, edge));
      return;
    }
    session.notice = say(session.language, "equivalence.compelled",
                         {edgeFormula(Narrator(network, session.language), edge)});
  };
}

class Equivalence final : public GraphView {
 public:
  explicit Equivalence(const ViewContext& context) : GraphView(context) {
    vStructures_ = vStructures(network().dag);
    reversible_ = UndirectedGraph(network().size(), reversibleEdges(network().dag));
    inVStructure_ = UndirectedGraph(network().size());
    for (const auto& [left, child, right] : vStructures_) {
      inVStructure_.addEdge(left, child);
      inVStructure_.addEdge(right, child);
    }
    for (const Edge edge : network().dag.edges()) {
      if (!among(reversible_, edge) && !among(inVStructure_, edge)) forced_.push_back(edge);
    }
  }

 private:
  static bool among(const UndirectedGraph& edges, Edge edge) { return edges.adjacent(edge.from, edge.to); }
  int steps() const override { return Members + 1; }

  void pose(Scene& scene) const override { scene.question = say("equivalence.question"); }

  void tell(Scene& scene, int stage, std::string_view /*pick*/) const override {
    draw(scene.figure, stage);
    if (stage == Members) scene.hint = say("equivalence.hint");
    const std::vector<Formula> facts = {edgeList(narrator(), skeleton(network().dag).edges(), true),
                                        vStructureList(), edgeList(narrator(), reversible_.edges(), true)};
    std::vector<std::vector<Cell>> rows;
    for (int i = 0; i < std::ssize(facts); ++i) {
      const Text fact = facts[i].empty() ? say("equivalence.none") : facts[i];
      rows.push_back(
          {textCell(say("equivalence.fact-" + std::to_string(i + 1))), textCell(i < stage ? fact : "?")});
      rows.back().back().chosen = i + 1 == stage;
      if (i + 1 == stage) scene.formula = facts[i];
    }
    scene.panels = {{"shared", say("equivalence.shared"), {}},
                    {"members", say("equivalence.members"), {note(say("equivalence.members-wait"))}}};
    scene.panels[0].blocks = {proseTable(
        {textCell(say("equivalence.feature"), Tone::Muted), textCell(say("equivalence.here"), Tone::Muted)},
        std::move(rows))};

    if (stage == Pose) scene.sentence = say("equivalence.opening");
    if (stage == Skeleton) scene.sentence = say("equivalence.skeleton");
    if (stage == VStructures) {
      scene.sentence = say(vStructures_.empty() ? "equivalence.no-v" : "equivalence.v",
                           {static_cast<int>(vStructures_.size())});
    }
    if (stage == Compelled) {
      scene.sentence = say(forced_.empty() ? "equivalence.none-forced" : "equivalence.forced",
                           {edgeList(narrator(), forced_)});
    }
    if (stage == Members) showMembers(scene);
    std::vector<Block>& blocks = scene.panels[1].blocks;
    blocks.emplace_back(body(bold(say("equivalence.joint"))));
    for (Block& block : factorization(stage)) blocks.push_back(std::move(block));
  }

  Formula vStructureList() const {
    std::vector<Formula> items;
    for (const auto& [left, child, right] : vStructures_) {
      const bool cut = std::ssize(items) == kMostListedVStructures;
      items.push_back(cut ? math::number("…") : pathFormula(network(), narrator(), {left, child, right}));
      if (cut) break;
    }
    return math::list(std::move(items));
  }

  void draw(Figure& figure, int stage) const {
    if (stage == Pose) return;
    for (const Edge edge : network().dag.edges()) {
      const bool free = among(reversible_, edge);
      const bool pointed =
          among(inVStructure_, edge) ? stage >= VStructures : stage >= (free ? Members : Compelled);
      EdgeMark made{edge, pointed && stage < Members ? Tone::Focus : Tone::Plain};
      made.undirected = !pointed;
      if (free && stage >= Compelled) {
        made.tone = Tone::Good;
        made.dashed = true;
      }
      if (stage == Members) {
        made.action = reverseEdge(edge);
        made.actionLabel = plainText(say("equivalence.reverse", {edgeFormula(narrator(), edge)}));
      }
      figure.edges.push_back(std::move(made));
    }
    if (stage != VStructures) return;
    for (const VStructure& v : vStructures_)
      markNodes(figure, {v.child}, Tone::Focus, say("path.head-to-head"));
  }

  void showMembers(Scene& scene) const {
    const bool small = network().size() <= kMostThumbnailNodes;
    const int most = network().size() <= 100 ? kMostCountedMembers : kMostShownMembers;
    auto [members, complete] = equivalenceClass(network().dag, most);
    const auto count = static_cast<int>(members.size());
    std::string_view key = count == 1 ? "equivalence.alone" : "equivalence.class";
    if (!complete) key = "equivalence.large-class";
    scene.sentence = say(key, {count});

    // In an order that is the same from every member, so that the gallery stands still when one is chosen.
    members.resize(std::min(count, kMostShownMembers));
    std::vector<std::pair<std::string, int>> order;
    const std::vector<Edge> free = reversible_.edges();
    for (int i = 0; i < std::ssize(members); ++i) {
      order.emplace_back("", i);
      for (const Edge edge : free) order.back().first += members[i].hasEdge(edge.from, edge.to) ? '0' : '1';
    }
    heapSort(order);

    std::vector<Block>& blocks = scene.panels[1].blocks;
    blocks.clear();
    Gallery gallery;
    for (int place = 1; place <= std::ssize(order); ++place) {
      const bool present = order[place - 1].second == 0;
      const Dag& member = members[order[place - 1].second];
      std::vector<Edge> turned = network().dag.edges();
      std::erase_if(turned, [&](Edge edge) { return member.hasEdge(edge.from, edge.to); });
      Paragraph line = body(present ? say("equivalence.this-one")
                                    : say("equivalence.with-reversed", {edgeList(narrator(), turned)}));
      line.id = "member-" + std::to_string(place);
      line.action = [member](Session& session, std::string_view) { become(session, member); };
      line.lit = present;
      if (small) {
        const Text label = present ? line.text : say("equivalence.turned", {static_cast<int>(turned.size())});
        gallery.items.push_back(
            {thumbnail(member, turned), label, Tone::Plain, present, line.id, line.action});
      } else {
        blocks.emplace_back(std::move(line));
      }
    }
    if (small) blocks.emplace_back(std::move(gallery));
    if (count > kMostShownMembers || !complete)
      blocks.emplace_back(note(say("equivalence.nearest", {kMostShownMembers})));
  }

  Figure thumbnail(const Dag& member, const std::vector<Edge>& turned) const {
    Network drawn = network();
    drawn.dag = member;
    std::ranges::fill(drawn.tables, nullptr);
    Figure figure = plainFigure(std::make_shared<const Network>(std::move(drawn)));
    for (const Edge edge : turned) markEdge(figure, edge, Tone::Focus);
    return figure;
  }

  /// This member's product, and one cell of the joint worked out, which no reversal changes.
  std::vector<Block> factorization(int stage) const {
    const NodeSet nodes = ordinaryNodes(network());
    std::vector<Block> blocks = {
        Derivation{{{jointTerm(network(), narrator()),
                     math::row({math::relation("="), tableProduct(network(), narrator(), nodes)})}}}};
    if (!hasNumbers(network())) return blocks;
    if (network().size() <= kMostThumbnailNodes) {
      Evidence firstStates;
      std::vector<Formula> entries;
      double product = 1;
      bool exact = true;
      for (const NodeId node : nodes) {
        const double entry = network().tables[node]->values.front();
        firstStates.push_back({node, 0});
        entries.push_back(math::decimal(entry));
        product *= entry;
        exact = exact && showsExactly(entry);
      }
      blocks.emplace_back(body(
          math::row({math::probability(narrator().findings(firstStates)), math::relation(exact ? "=" : "≈"),
                     math::joined(std::move(entries), math::op("×")), math::equalsDecimal(product)})));
    }
    Tables tables;
    for (const NodeId node : nodes) {
      if (stage < Members || reversible_.neighbours(node).empty()) continue;
      if (std::ssize(tables.tables) == kMostShownTables) break;
      const TermTable term{tableTerm(network(), narrator(), node), *network().tables[node], {}};
      tables.tables.push_back(termTable(network(), narrator(), term, false));
      tables.tables.back().tag = tableTag(node);
    }
    if (!tables.tables.empty()) blocks.emplace_back(std::move(tables));
    return blocks;
  }

  std::vector<VStructure> vStructures_;
  UndirectedGraph reversible_;
  UndirectedGraph inVStructure_;
  std::vector<Edge> forced_;  ///< Compelled, though in no v-structure.
};

OpenedView openEquivalence(const ViewContext& context) { return std::make_unique<Equivalence>(context); }

}  // namespace

extern const View kEquivalenceView{
    .id = "equivalence",
    .chapter = Chapter::Independence,
    .place = 120,
    .needs = {.fewestNodes = 1, .arrows = true, .plainNodes = true, .mostNodes = kMostNodesInClass},
    .open = openEquivalence};

}  // namespace bayesball
