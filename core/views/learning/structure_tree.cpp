#include <algorithm>
#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/sort.h"
#include "core/learning/chow_liu.h"
#include "core/scene/authoring.h"
#include "core/scene/numbers.h"
#include "core/views/kit/blocks.h"
#include "core/views/kit/graph_notation.h"
#include "core/views/kit/marks.h"
#include "core/views/learning/learned_numbers.h"
#include "core/views/learning/structure_frame.h"

// Chow and Liu's tree. Step 0 says why the heaviest tree is the likeliest, and step 1 ranks the pairs. Then
// each pair is taken or skipped, one a step or, late in a long run, several. The last step chooses a root.
namespace bayesball {
namespace {

constexpr int kFirstPairStep = 2;
constexpr int kMostSinglePairs = 12;
constexpr int kRankedAtOnce = 6;
constexpr int kMostNodesInProduct = 8;

std::string rootPick(NodeId node) { return "root-" + std::to_string(node); }

class TreeWalkthrough final : public StructureWalkthrough {
 public:
  TreeWalkthrough(const ViewContext& context, const DataSource& source)
      : StructureWalkthrough(context, source, "chow-liu") {
    learnBy({.method = LearnMethod::ChowLiu});
  }

  void clickNode(Session& session, NodeId node) const override { session.document.pick = rootPick(node); }

 private:
  const ChowLiuTree& tree() const { return search().tree(); }
  int size() const { return story().nodes().size(); }
  int pairCount() const { return size() * (size() - 1) / 2; }

  void prepare() override {
    ranked_ = tree().steps;
    const auto looked = static_cast<int>(ranked_.size());
    std::vector<int> afterTaking;
    std::vector<Edge> drawn;
    for (int i = 0; i < looked; ++i) {
      if (ranked_[i].isTaken) afterTaking.push_back(i + 1);
      if (looked <= kMostSinglePairs) ends_.push_back(i + 1);
    }
    if (ends_.empty()) {
      for (const int taken : stretchEnds(size() - 1)) ends_.push_back(afterTaking[taken - 1]);
      // The first pair that is skipped has a step of its own.
      const auto skipped =
          static_cast<int>(std::ranges::find(ranked_, false, &TreeStep::isTaken) - ranked_.begin());
      if (skipped < looked) ends_ = unionOf(std::move(ends_), {skipped, skipped + 1});
      std::ranges::sort(ends_);
    }
    for (const int end : ends_) drawn.push_back(ranked_[end - 1].pair);
    for (const Edge edge : tree().dag.edges()) drawn.push_back(edge);
    if (size() <= kMostSmallStructure) rankTheRest();
    place(tree().dag, std::move(drawn));
    conclude();
  }

  /// The pairs that come after the tree is complete.
  void rankTheRest() {
    UndirectedGraph looked(size());
    for (const TreeStep& step : ranked_) looked.addEdge(step.pair.from, step.pair.to);
    std::vector<std::pair<double, NodeId>> rest;
    for (int cell = 0; cell < size() * size(); ++cell) {
      const NodeId a = cell / size();
      const NodeId b = cell % size();
      if (a < b && !looked.adjacent(a, b)) rest.emplace_back(-tree().information[a][b], cell);
    }
    heapSort(rest);
    for (const auto& [negated, cell] : rest) ranked_.push_back({{cell / size(), cell % size()}, -negated});
  }

  int ownSteps() const override {
    return size() < 2 ? 1 : kFirstPairStep + static_cast<int>(ends_.size()) + 1;
  }

  void tell(Scene& scene, int step, std::string_view pick) const override {
    const int stretch = step - kFirstPairStep;
    if (step == 0) {
      tellIdea(scene);
    } else if (step == 1) {
      tellRanking(scene);
    } else if (stretch < std::ssize(ends_)) {
      tellPairs(scene, stretch == 0 ? 0 : ends_[stretch - 1], ends_[stretch]);
    } else {
      tellRoot(scene, pick);
    }
  }

  void tellIdea(Scene& scene) const {
    scene.figure = story().figureOf(Dag(size()));
    scene.sentence = story().say("tree-idea");
    Panel terms = panel("terms", story().say("terms-title"),
                        {body(story().say("tree-terms", {math::decimal(tree().cases, 6)}))});
    addRowNotes(terms);
    setPanels(scene, likelihoodLines(0), std::move(terms));
  }

  void tellRanking(Scene& scene) const {
    scene.figure = story().figureOf(Dag(size()));
    scene.sentence = story().say("tree-ranking", {countText(pairCount())});
    const Derivation definition{
        {{parseMath("I(X; Y)"), parseMath(R"(= \sum_{x, y} P(x, y) \text{ln} \frac{P(x, y)}{P(x) P(y)})"),
          false, tagOf("information-defined")}}};
    setPanels(scene, definition, rankingPanel(0, 0));
    scene.panels[0].blocks.emplace_back(note(story().say("tree-frequencies")));
  }

  /// Those from `begin` up to `end`.
  void tellPairs(Scene& scene, int begin, int end) const {
    UndirectedGraph edges(size());
    for (int i = 0; i < end; ++i) {
      if (ranked_[i].isTaken) edges.addEdge(ranked_[i].pair.from, ranked_[i].pair.to);
    }
    scene.figure = story().figureOf(undirectedPattern(std::move(edges)));
    int taken = 0;
    for (int i = begin; i < end; ++i) {
      if (!ranked_[i].isTaken) continue;
      markEdge(scene.figure, ranked_[i].pair, Tone::Focus);
      markNodes(scene.figure, {ranked_[i].pair.from, ranked_[i].pair.to}, Tone::Focus);
      ++taken;
    }
    const TreeStep& last = ranked_[end - 1];
    const Formula pair = edgeFormula(words(), last.pair, true);
    if (end - begin > 1) {
      scene.sentence = story().say(taken < end - begin ? "tree-stretch" : "tree-stretch-all",
                                   {countText(end - begin), taken, countText(end - begin - taken)});
    } else if (last.isTaken) {
      scene.figure.edges.back().caption = decimalText(last.information, 2);
      scene.sentence = story().say(begin == 0 ? "tree-first" : "tree-take",
                                   {pair, scoreNumber(tree().cases * last.information)});
    } else {
      markCycle(scene.figure, last.pair);
      scene.sentence = story().say("tree-skip", {pair});
    }
    if (end == ends_.back())
      scene.sentence = then(std::move(scene.sentence), story().say(isWeak(last) ? "tree-weak" : "tree-done"));
    setPanels(scene, likelihoodLines(end), rankingPanel(begin, end));
  }

  /// Whether the edge gains less than BIC would charge for it.
  bool isWeak(const TreeStep& step) const {
    const double parameters =
        (story().data().stateCount(step.pair.from) - 1) * (story().data().stateCount(step.pair.to) - 1);
    return tree().cases * step.information < parameters * parameterPrice(tree().cases);
  }

  void markCycle(Figure& figure, Edge pair) const {
    const NodeSet path = pathInTree(tree().dag, pair);
    for (std::size_t i = 1; i < path.size(); ++i) markTrail(figure, {path[i - 1], path[i]}, Tone::Focus);
    EdgeMark& mark = markEdge(figure, pair, Tone::Bad);
    mark.undirected = mark.dashed = true;
    mark.caption = plainText(story().say("caption-cycle"));
    figure.subject = {pair.from, pair.to};
  }

  void tellRoot(Scene& scene, std::string_view pick) const {
    NodeId root = size() - 1;
    while (root > 0 && rootPick(root) != pick) --root;
    const Dag dag = rootedAt(tree().dag, root);
    scene.figure = story().figureOf(dag);
    markNodes(scene.figure, {root}, Tone::Focus, story().say("caption-root"));
    scene.sentence = story().say("tree-root", {words().variable(root)});

    const Network network = story().networkOf(dag);
    NodeSet order = topologicalOrder(dag);
    const bool cut = size() > kMostNodesInProduct;
    if (cut) order.resize(kMostNodesInProduct / 2);
    Formula product = math::row({math::relation("="), tableProduct(network, words(), order)});
    if (cut) product += math::number("⋯");
    Panel joint = panel("root", story().say("root-title"),
                        {Derivation{{{jointTerm(network, words()), std::move(product)}}},
                         body(story().say("tree-root-why")), note(story().say("tree-root-hint"))});
    setPanels(scene, likelihoodLines(ends_.back()), std::move(joint));
  }

  void setPanels(Scene& scene, Derivation lines, Panel second) const {
    scene.formula = math::row({lines.lines[0].left, lines.lines.back().right});
    scene.panels = {panel("score", story().say("tree-score-title"), {std::move(lines)}), std::move(second)};
  }

  /// Of the forest that the first `end` pairs make.
  Derivation likelihoodLines(int end) const {
    double weight = 0;
    double entropy = 0;
    for (int i = 0; i < end; ++i) weight += ranked_[i].isTaken ? ranked_[i].information : 0;
    for (NodeId node = 0; node < size(); ++node) entropy += tree().information[node][node];
    const Formula cases = math::decimal(tree().cases, 6);
    const Formula numbers =
        math::row({math::relation("≈"), cases, math::op("×"), math::toned(math::decimal(weight), Tone::Focus),
                   math::op("−"), cases, math::op("×"), math::decimal(entropy), math::relation("≈"),
                   scoreNumber(tree().cases * (weight - entropy))});
    const Formula symbols = math::row({math::relation("="), math::symbol("N"),
                                       math::toned(parseMath(R"(\sum_{X - Y} I(X; Y))"), Tone::Focus),
                                       parseMath(R"(- N \sum_X H(X))")});
    return {{{math::term({math::word("ln "), math::symbol("L")}), symbols, false, tagOf("tree-symbols")},
             {{}, numbers, false, tagOf("tree-numbers")}}};
  }

  /// The pairs from `begin` up to `end` are being decided. A long list shows those around them, or of a long
  /// stretch only those that are taken.
  Panel rankingPanel(int begin, int end) const {
    const bool whole = size() <= kMostSmallStructure;
    const auto count = static_cast<int>(ranked_.size());
    const bool stretch = !whole && end - begin > 1;
    const int first = whole ? 0 : stretch ? begin : std::max(0, end - (kRankedAtOnce / 2));
    const int past = whole ? count : stretch ? end : std::min(count, first + kRankedAtOnce);
    std::vector<std::vector<Cell>> rows;
    std::size_t litRow = 0;
    for (int i = first; i < past; ++i) {
      const TreeStep& step = ranked_[i];
      if (stretch && !step.isTaken) continue;
      const Tone fill = i < begin || i >= end ? Tone::Plain : step.isTaken ? Tone::Focus : Tone::Bad;
      if (i < end) litRow = rows.size();
      Cell information = textCell(math::decimal(step.information, 3));
      information.bar = {step.information > 0 ? static_cast<float>(step.information / ranked_[0].information)
                                              : 0};
      rows.push_back({textCell(countText(i + 1), Tone::Muted),
                      textCell(edgeFormula(words(), step.pair, true), fill), std::move(information),
                      textCell(i >= end ? Text() : story().say(step.isTaken ? "taken" : "skipped"), fill)});
      rows.back()[1].struck = i < end && !step.isTaken;
    }
    Table table = tableOf({textCell(story().say("rank")), textCell(story().say("pair")),
                           textCell(math::symbol("I")), textCell(story().say("edge"))},
                          std::move(rows));
    table.tone = Tone::Asked;
    table.litRow = litRow;
    return panel("pairs", story().say("pairs-title"), {Tables{{std::move(table)}}});
  }

  std::vector<TreeStep> ranked_;
  std::vector<int> ends_;  ///< How many pairs are decided by the end of each step that decides any.
};

}  // namespace

OpenedView openChowLiu(const ViewContext& context, const DataSource& source) {
  return StructureWalkthrough::start(std::make_unique<TreeWalkthrough>(context, source));
}

}  // namespace bayesball
