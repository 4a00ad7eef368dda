#include <algorithm>
#include <cstdint>
#include <memory>
#include <utility>
#include <variant>

#include "core/inference/traced/chain_rule.h"
#include "core/model/question.h"
#include "core/model/random_tables.h"
#include "core/views/graphs/factorize_field.h"
#include "core/views/kit/joint_table.h"
#include "core/views/kit/keys.h"
#include "core/views/kit/order_panel.h"

namespace bayesball {
namespace {

constexpr int kMostTerms = 8;
constexpr int kMostChainLines = 4;
constexpr double kMostComparedRows = 32;

enum class Phase : std::uint8_t { Joint, Split, Strike, Product, Count, Table };

struct Step {
  Phase phase = Phase::Joint;
  int term = 0;  ///< The term that is split off, or whose conditions are looked at.
};

class Factorize : public Walkthrough {
 public:
  Factorize(ViewContext context, ChainRule chain)
      : context_(std::move(context)), words_(*context_.model, context_.language), chain_(std::move(chain)) {
    for (const ChainTerm& term : chain_.terms) order_.push_back(term.node);
    countable_ = !anyContinuous(network(), order_);
    steps_.push_back({Phase::Joint, 0});
    for (int term = 0; term + 1 < termCount(); ++term) steps_.push_back({Phase::Split, term});
    for (int term = chain_.fixed.empty() ? 1 : 0; term < termCount(); ++term)
      steps_.push_back({Phase::Strike, term});
    steps_.push_back({Phase::Product, 0});
    if (countable_) steps_.push_back({Phase::Count, 0});
    if (hasNumbers(network())) steps_.push_back({Phase::Table, 0});
  }

  int stepCount() const override { return static_cast<int>(steps_.size()); }

  Scene scene(int index, std::string_view pick) const override {
    const Step step = steps_[index];
    const auto node = pickedNumber(pick, "term-", network().size());
    const auto place = std::ranges::find(order_, node.value_or(kNoNode));
    const int picked = place == order_.end() ? -1 : static_cast<int>(place - order_.begin());

    Scene scene;
    scene.sentence = sentence(step);
    scene.question = math::probability(briefVariables(), words_.values(chain_.fixed));
    scene.hint = words_.say("factorize.hint");
    scene.figure = figure(step, picked);
    Derivation written = derivation(step, picked);
    scene.formula = equationFormula({rest(0), written.lines.back().right, false});
    scene.panels = {panel("derivation", words_.say("sums.derivation"), {std::move(written)}),
                    numbers(step, picked, pick)};
    scene.panels[0].followsEnd = true;
    if (termCount() > 1)
      scene.controls = {orderButton(context_, words_, oneAtATime(order_)), quickOrder("quick-order")};
    if (showsOrderPanel(context_)) scene.panels.insert(scene.panels.begin(), orderChoices());
    return scene;
  }

  void clickNode(Session& session, NodeId node) const override {
    pick("term-" + std::to_string(node))(session, {});
  }

 private:
  const Network& network() const { return *context_.model; }
  int termCount() const { return static_cast<int>(order_.size()); }
  Formula values(const NodeSet& nodes) const { return briefValues(network(), words_, nodes); }
  Text named(const NodeSet& nodes) const { return words_.named(nodes); }

  Formula briefVariables() const {
    if (!plainText(values(order_)).contains("…")) return words_.variables(order_);
    return math::list({words_.variable(order_.front()), math::number("…"), words_.variable(order_.back())});
  }

  Control quickOrder(std::string id) const {
    if (!chain_.topological)
      return button(std::move(id), words_.say("factorize.parents-first"), askOrder(context_.model, {}));
    Control reverse = button(std::move(id), words_.say("factorize.reverse"),
                             askOrder(context_.model, oneAtATime({order_.rbegin(), order_.rend()})));
    reverse.enabled = termCount() <= kLargestUnorderedChain;
    return reverse;
  }

  Panel orderChoices() const {
    OrderChoice choice{oneAtATime(order_),
                       false,
                       words_.say(countable_ ? "factorize.parameters" : "factorize.conditions"),
                       {},
                       {quickOrder("order-preset")},
                       {}};
    for (const ChainTerm& term : chain_.terms) {
      choice.sizes.push_back(countable_ ? parameterCount(network(), term.node, term.kept)
                                        : static_cast<double>(term.kept.size()));
    }
    return orderPanel(context_, words_, std::move(choice));
  }

  /// The variables from term `first` on, given those before.
  Formula rest(int first) const {
    return math::probability(values({order_.begin() + first, order_.end()}),
                             values(conditionsOf(chain_, first)));
  }
  Formula fullTerm(int term) const {
    return math::probability(values({order_[term]}), values(conditionsOf(chain_, term)));
  }
  Formula keptTerm(int term) const {
    return math::probability(values({order_[term]}), values(chain_.terms[term].kept));
  }

  /// The term with its needless conditions crossed out. Of many, those that stay come first and the rest are
  /// abridged.
  Formula struckTerm(int term) const {
    const NodeSet conditions = conditionsOf(chain_, term);
    const NodeSet& kept = chain_.terms[term].kept;
    const auto crossed = [&](const NodeSet& nodes) {
      return math::struck(math::toned(briefValues(network(), words_, nodes, 12), Tone::Bad));
    };
    std::vector<Formula> items;
    if (conditions.size() <= 7 && !plainText(values(conditions)).contains("…")) {
      for (const NodeId node : conditions)
        items.push_back(contains(kept, node) ? words_.value(node) : crossed({node}));
    } else {
      if (!kept.empty()) items.push_back(values(kept));
      if (kept.size() < conditions.size()) items.push_back(crossed(droppedFrom(chain_, term)));
    }
    return math::probability(values({order_[term]}), math::list(std::move(items)));
  }

  /// The right side as it stands after `step`. Only the newest line has ids, which are unique in a scene.
  Formula rightSide(Step step, int picked, bool newest) const {
    const bool splitting =
        step.phase <= Phase::Split && step.term + 2 < termCount() + (step.phase == Phase::Joint ? 1 : 0);
    const int count = !splitting ? termCount() : step.phase == Phase::Joint ? 0 : step.term + 1;
    Formula right = math::row({math::relation("=")});
    append(right, productOf(count, kMostTerms, {step.term, picked}, [&](int term) {
             Formula written = step.phase >= Phase::Product                       ? keptTerm(term)
                               : step.phase == Phase::Strike && term <= step.term ? struckTerm(term)
                                                                                  : fullTerm(term);
             if (!newest) return written;
             written.id = "term-" + std::to_string(order_[term]);
             written.lit = term == picked;
             const bool active = term == step.term || (step.phase == Phase::Split && term > step.term);
             if (step.phase < Phase::Product && active) written.tone = Tone::Focus;
             return written;
           }));
    if (splitting) right += math::toned(rest(count), newest ? Tone::Focus : Tone::Plain);
    if (step.phase == Phase::Joint) right = math::row({math::relation("="), math::number("?")});
    return right;
  }

  /// How many lines of the chain rule stay in sight.
  int chainLines(Phase phase) const {
    if (phase <= Phase::Strike && termCount() <= kMostChainLines + 1) return kMostChainLines;
    return phase == Phase::Split ? 2 : 1;
  }

  Derivation derivation(Step step, int picked) const {
    std::vector<Step> lines;
    if (step.phase != Phase::Joint) {
      const int splits = step.phase == Phase::Split ? step.term + 1 : termCount() - 1;
      const int most = chainLines(step.phase);
      for (int term = std::max(0, splits - most); term < splits; ++term)
        lines.push_back({Phase::Split, term});
    }
    const bool strikes = termCount() > 1 || !chain_.fixed.empty();
    if (step.phase >= Phase::Product && strikes) lines.push_back({Phase::Strike, termCount() - 1});
    if (step.phase != Phase::Split) lines.push_back(step);
    Derivation written;
    for (const Step& line : lines) {
      const bool newest = &line == &lines.back();
      written.lines.push_back(
          {written.lines.empty() ? rest(0) : Formula(), rightSide(line, picked, newest), !newest});
    }
    return written;
  }

  Formula independence(int term) const {
    return words_.independence({order_[term]}, droppedFrom(chain_, term), chain_.terms[term].kept);
  }

  Text strikeSentence(int index) const {
    const ChainTerm& term = chain_.terms[index];
    const NodeSet dropped = droppedFrom(chain_, index);
    const Formula node = words_.variable(term.node);
    const int droppedCount = static_cast<int>(dropped.size());
    if (dropped.empty())
      return words_.say(term.local ? "factorize.all-parents" : "factorize.all-stay",
                        {node, named(term.kept), static_cast<int>(term.kept.size())});
    if (term.kept.empty())
      return words_.say(term.local ? "factorize.strike-root" : "factorize.strike-all",
                        {node, named(dropped), droppedCount});
    return words_.say(term.local ? "factorize.strike" : "factorize.strike-some",
                      {node, named(dropped), named(term.kept)});
  }

  Text sentence(Step step) const {
    switch (step.phase) {
      case Phase::Joint:
        if (termCount() == 1) return words_.say("factorize.single");
        return words_.say(chain_.topological ? "factorize.start" : "factorize.start-unordered",
                          {termCount()});
      case Phase::Split:
        if (step.term + 2 == termCount())
          return words_.say("factorize.split-last", {named({order_[step.term]})});
        return words_.say(step.term == 0 ? "factorize.split-first" : "factorize.split",
                          {named({order_[step.term]})});
      case Phase::Strike:
        return strikeSentence(step.term);
      case Phase::Product:
        return words_.say(chain_.topological ? "factorize.product" : "factorize.product-unordered");
      case Phase::Count: {
        const Text own = largeCountText(parameterCount(network(), chain_));
        const Text joint = largeCountText(jointParameterCount(network()));
        if (!chain_.topological)
          return words_.say("factorize.count-unordered",
                            {own, joint, largeCountText(parameterCount(network()))});
        return words_.say(hasNumbers(network()) ? "factorize.count" : "factorize.count-assumed",
                          {own, joint});
      }
      default:
        const double rows = assumedCellCount(network(), order_);
        return words_.say(rows <= kMostShownCells ? "factorize.table" : "factorize.table-too-large",
                          {largeCountText(rows)});
    }
  }

  void markIndependence(Figure& figure, int index) const {
    const ChainTerm& term = chain_.terms[index];
    const NodeSet dropped = droppedFrom(chain_, index);
    if (term.local) {
      std::vector<bool> others = withDescendants(network().dag, {term.node});
      markNodes(figure, setOf(others), Tone::Muted, words_.say("factorize.role-descendant"));
      others.flip();
      markNodes(figure, setOf(others), Tone::Goal, words_.say("factorize.role-non-descendant"));
      markFamily(figure, term.node, Tone::Good);
    } else {
      markNodes(figure, dropped, Tone::Goal, words_.say("factorize.role-separated"));
    }
    markNodes(figure, term.kept, Tone::Good,
              words_.say(term.local ? "factorize.role-parent" : "factorize.role-stays"));
  }

  Figure figure(Step step, int picked) const {
    Figure figure = plainFigure(context_.model);
    if (step.phase == Phase::Split)
      markNodes(figure, {order_.begin(), order_.begin() + step.term}, Tone::Muted,
                words_.say("factorize.role-earlier"));
    if (step.phase == Phase::Strike) markIndependence(figure, step.term);
    if (step.phase == Phase::Split || step.phase == Phase::Strike)
      markNodes(figure, {order_[step.term]}, Tone::Focus, words_.say("factorize.role-term"));
    if (picked < 0) return figure;
    figure.nodes[order_[picked]].ringed = true;
    if (step.phase >= Phase::Product) {
      markNodes(figure, chain_.terms[picked].kept, Tone::Good, words_.say("factorize.role-condition"));
      markNodes(figure, {order_[picked]}, Tone::Focus, words_.say("factorize.role-term"));
      if (chain_.terms[picked].local) markFamily(figure, order_[picked], Tone::Focus);
    }
    return figure;
  }

  std::optional<TermTable> tableOfTerm(int term, bool reduced) const {
    const NodeSet given = reduced ? chain_.terms[term].kept : conditionsOf(chain_, term);
    if (!reduced && assumedCellCount(network(), given) > kMostComparedRows) return std::nullopt;
    std::optional<Factor> table = conditionalTable(network(), order_[term], given);
    if (!table) return std::nullopt;
    return TermTable{reduced ? keptTerm(term) : fullTerm(term), std::move(*table),
                     std::to_string(order_[term])};
  }

  /// The tables of the first terms up to `count`, and of those in `always`.
  Tables tablesOfTerms(int count, const std::vector<int>& always, bool reduced, int picked) const {
    Tables tables;
    for (int term = 0; term < termCount(); ++term) {
      if (term >= count && !contains(always, term)) continue;
      const std::optional<TermTable> table = tableOfTerm(term, reduced);
      if (!table) continue;
      tables.tables.push_back(termTable(network(), words_, *table, term == picked));
      if (tables.tables.size() > 1 && term < count) tables.tables.back().joiner = "×";
    }
    return tables;
  }

  void addStrikeBlocks(std::vector<Block>& blocks, int term, int picked) const {
    const bool drops = !droppedFrom(chain_, term).empty();
    if (drops) {
      Paragraph reason = callout(
          words_.say("factorize.because", {independence(term), fullTerm(term), keptTerm(term)}), Tone::Good);
      reason.badge =
          words_.say(chain_.terms[term].local ? "factorize.local-markov" : "factorize.d-separation");
      blocks.emplace_back(std::move(reason));
    } else {
      blocks.emplace_back(body(words_.say("factorize.unchanged", {keptTerm(term)})));
    }
    Tables tables = tablesOfTerms(0, {term}, true, picked);
    std::optional<TermTable> before =
        drops && !tables.tables.empty() ? tableOfTerm(term, false) : std::nullopt;
    const bool repeats =
        before && before->table.scope.size() > withoutFixed(network(), chain_.terms[term].kept).size() + 1;
    if (repeats) {
      before->id.clear();
      tables.tables.front().joiner = "→";
      tables.tables.insert(tables.tables.begin(), termTable(network(), words_, *before, false));
    }
    if (picked >= 0 && picked != term) blocks.emplace_back(tablesOfTerms(0, {picked}, picked < term, picked));
    blocks.emplace_back(std::move(tables));
    if (repeats) blocks.emplace_back(note(words_.say("factorize.rows-repeat")));
  }

  std::vector<Block> jointTable(std::string_view pick) const {
    std::vector<TermTable> terms;
    for (int term = 0; term < termCount(); ++term) {
      std::optional<TermTable> table = tableOfTerm(term, true);
      if (!table) return {note(words_.say("factorize.term-too-large"))};
      terms.push_back(std::move(*table));
    }
    std::vector<Block> blocks = jointBlocks(network(), words_, order_, terms, std::nullopt, pick);
    auto& product = std::get<Paragraph>(blocks.front());
    product.badge = words_.say("factorize.against", {largeCountText(parameterCount(network(), chain_)),
                                                     largeCountText(jointParameterCount(network()))});
    product.tone = Tone::Asked;
    return blocks;
  }

  BarChart parameterChart() const {
    std::vector<Count> counts{{"factorize.this-product", parameterCount(network(), chain_), Tone::Asked}};
    if (!chain_.topological)
      counts.push_back({"factorize.parents-first", parameterCount(network()), Tone::Good});
    counts.push_back({"factorize.full-joint", jointParameterCount(network()), Tone::Observed});
    return countChart(words_, "factorize.parameters", counts);
  }

  /// 1 + 2 + 1 + 4 = 8, a number for each term.
  Text parameterSum() const {
    std::vector<Formula> counts;
    for (const ChainTerm& term : chain_.terms) {
      const double count = parameterCount(network(), term.node, term.kept);
      if (count >= 1e15 || termCount() > 40) return {};
      counts.push_back(math::number(plainText(largeCountText(count))));
    }
    return words_.say("factorize.sum-of-terms", {math::joined(std::move(counts), math::op("+")),
                                                 largeCountText(parameterCount(network(), chain_))});
  }

  Panel numbers(Step step, int picked, std::string_view pick) const {
    Panel made = panel("numbers", words_.say("sums.numbers"));
    std::vector<Block>& blocks = made.blocks;
    const bool small = termCount() <= kMostTerms;
    const bool listsJoint = hasNumbers(network()) && assumedCellCount(network(), order_) <= kMostShownCells;
    if (step.phase == Phase::Joint) {
      if (countable_)
        blocks.emplace_back(
            body(words_.say(hasNumbers(network()) && chain_.topological && small && termCount() > 1
                                ? "factorize.joint-and-tables"
                                : "factorize.joint-size",
                            {largeCountText(assumedCellCount(network(), order_))})));
      blocks.emplace_back(
          tablesOfTerms(chain_.topological && small ? termCount() : 0, {picked}, true, picked));
      for (Table& table : std::get<Tables>(blocks.back()).tables) table.joiner.clear();
    } else if (step.phase == Phase::Split) {
      blocks.emplace_back(body(
          words_.say("factorize.product-rule", {rest(step.term), fullTerm(step.term), rest(step.term + 1)})));
      const int shown = step.term + (step.term + 2 == termCount() ? 2 : 1);
      blocks.emplace_back(
          tablesOfTerms(shown <= kMostChainLines ? shown : 0, {step.term, picked}, false, picked));
    } else if (step.phase == Phase::Strike) {
      addStrikeBlocks(blocks, step.term, picked);
    } else if (step.phase == Phase::Table && listsJoint) {
      blocks = jointTable(pick);
    } else {
      if (step.phase != Phase::Product)
        blocks = {parameterChart(), note(words_.say("factorize.free-numbers") + parameterSum())};
      const int shown =
          step.phase == Phase::Product && (small || picked < 0) ? std::min(termCount(), kMostTerms) : 0;
      blocks.emplace_back(tablesOfTerms(shown, {picked}, true, picked));
      if (step.phase == Phase::Product && !small && hasNumbers(network()))
        blocks.emplace_back(note(words_.say("factorize.more-tables")));
    }
    std::erase_if(blocks, [](const Block& block) {
      return std::holds_alternative<Tables>(block) && std::get<Tables>(block).tables.empty();
    });
    if (step.phase == Phase::Joint || step.phase == Phase::Product)
      addModelNotes(made, network(), words_, hasNumbers(network()));
    return made;
  }

  ViewContext context_;
  Narrator words_;
  ChainRule chain_;
  NodeSet order_;
  bool countable_ = true;
  std::vector<Step> steps_;
};

OpenedView openFactorize(const ViewContext& context) {
  const Network& network = *context.model;
  const Result<NodeSet> order = readNodes(network, param(context.question, "order"));
  if (!order) return std::unexpected(order.error());
  Result<ChainRule> chain = chainRule(network, *order);
  if (!chain) {
    return refuse(context, {chain.error(),
                            {button("quick-order", say(context.language, "factorize.parents-first"),
                                    askOrder(context.model, {}))}});
  }
  if (network.undirected) return openFieldFactorization(context);
  return std::make_unique<Factorize>(context, std::move(*chain));
}

constexpr Key kKeys[] = {kOrderKey, kReorderKey};

}  // namespace

extern const View kFactorizeView{.id = "factorize",
                                 .chapter = Chapter::Graphs,
                                 .place = 20,
                                 .keys = kKeys,
                                 .needs = {.randomVariable = true, .example = "lateness"},
                                 .open = openFactorize};

}  // namespace bayesball
