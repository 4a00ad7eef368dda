#include <algorithm>
#include <memory>
#include <utility>
#include <variant>

#include "core/inference/traced/chain_rule.h"
#include "core/model/question.h"
#include "core/model/random_tables.h"
#include "core/views/graphs/chain_notation.h"
#include "core/views/graphs/factorize_field.h"
#include "core/views/graphs/strike_story.h"
#include "core/views/kit/joint_table.h"
#include "core/views/kit/keys.h"
#include "core/views/kit/order_panel.h"

namespace bayesball {
namespace {

using Phase = ChainStep::Phase;

constexpr int kMostFactors = ChainNotation::kMostTerms;
constexpr double kMostComparedRows = 32;
constexpr int kMostStatesWithBars = 3;

/// Readers of the subscript notation know the chain rule with its last variable first.
bool peelsLast(const Params& question) {
  return param(question, "peel", param(question, "notation") == "subscript" ? "last" : "first") == "last";
}

class Factorize : public Walkthrough {
 public:
  Factorize(ViewContext context, ChainRule chain)
      : context_(std::move(context)),
        words_(*context_.model, context_.language),
        chain_(std::move(chain)),
        notation_(network(), words_, chain_, peelsLast(context_.question)),
        countable_(!anyContinuous(network(), order())),
        steps_(notation_.steps()) {
    if (countable_) steps_.push_back({Phase::Count, 0});
    if (hasNumbers(network())) steps_.push_back({Phase::Table, 0});
  }

  int stepCount() const override { return static_cast<int>(steps_.size()); }

  Scene scene(int index, std::string_view pick) const override {
    const ChainStep step = steps_[index];
    const auto node = pickedNumber(pick, "term-", network().size());
    const auto place = std::ranges::find(order(), node.value_or(kNoNode));
    const int picked = place == order().end() ? -1 : static_cast<int>(place - order().begin());

    Scene scene;
    scene.question = math::probability(briefVariables(), words_.values(chain_.fixed));
    scene.hint = words_.say("factorize.hint");
    scene.figure = figure(step, picked);
    if (step.phase == Phase::Strike) {
      tellStrike(scene, network(), words_, chain_, notation_.termAt(step.place));
    } else {
      scene.sentence = sentence(step);
    }
    Derivation written = notation_.derivation(step, picked);
    scene.formula = equationFormula({notation_.rest(0), written.lines.back().right, false});
    scene.panels = {panel("derivation", words_.say("sums.derivation"), {std::move(written)}),
                    numbers(step, picked, pick)};
    scene.panels[0].followsEnd = true;
    for (Panel& made : scene.panels) made.untitled = true;
    if (termCount() > 1) scene.controls = {options()};
    if (showsOrderPanel(context_)) scene.panels.insert(scene.panels.begin(), orderChoices());
    return scene;
  }

  void clickNode(Session& session, NodeId node) const override {
    pick("term-" + std::to_string(node))(session, {});
  }

 private:
  const Network& network() const { return *context_.model; }
  const NodeSet& order() const { return notation_.order(); }
  int termCount() const { return notation_.termCount(); }

  Formula briefVariables() const {
    if (!plainText(briefValues(network(), words_, order())).contains("…")) return words_.variables(order());
    return math::list({words_.variable(order().front()), math::number("…"), words_.variable(order().back())});
  }

  Control quickOrder(std::string id) const {
    if (!chain_.topological)
      return button(std::move(id), words_.say("factorize.parents-first"), askOrder(context_.model, {}));
    Control reverse = button(std::move(id), words_.say("factorize.reverse"),
                             askOrder(context_.model, oneAtATime({order().rbegin(), order().rend()})));
    reverse.enabled = termCount() <= kLargestUnorderedChain;
    return reverse;
  }

  Control options() const {
    std::vector<Control> items{orderButton(context_, words_, oneAtATime(order())), quickOrder("quick-order")};
    for (const std::string end : {"first", "last"}) {
      items.push_back(toggle("peel-" + end, words_.say("factorize.peel-" + end),
                             notation_.lastFirst() == (end == "last"), adjust({{"peel", end}})));
    }
    return menu("menu-options", words_.say("blanks.options"), std::move(items));
  }

  Panel orderChoices() const {
    OrderChoice choice{oneAtATime(order()),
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

  Formula independence(int term) const {
    return words_.independence({order()[term]}, droppedFrom(chain_, term), chain_.terms[term].kept);
  }

  Text splitSentence(int place) const {
    const Text node = words_.named({order()[notation_.termAt(place)]});
    if (place + 2 == termCount()) return words_.say("factorize.split-last", {node});
    if (notation_.lastFirst())
      return words_.say(place == 0 ? "factorize.peel" : "factorize.peel-again", {node});
    return words_.say(place == 0 ? "factorize.split-first" : "factorize.split", {node});
  }

  Text sentence(ChainStep step) const {
    switch (step.phase) {
      case Phase::Joint:
        if (termCount() == 1) return words_.say("factorize.single");
        return words_.say(chain_.topological ? "factorize.start" : "factorize.start-unordered",
                          {termCount()});
      case Phase::Split:
        return splitSentence(step.place);
      case Phase::Product:
        if (!chain_.topological) return words_.say("factorize.product-unordered");
        return words_.say(notation_.lastFirst() && termCount() > 1 ? "factorize.product-turned"
                                                                   : "factorize.product");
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
        const double rows = assumedCellCount(network(), order());
        return words_.say(rows <= kMostShownCells ? "factorize.table" : "factorize.table-too-large",
                          {largeCountText(rows)});
    }
  }

  Figure figure(ChainStep step, int picked) const {
    Figure figure = plainFigure(context_.model);
    if (step.phase == Phase::Split) {
      NodeSet earlier;
      for (int place = 0; place < step.place; ++place) earlier.push_back(order()[notation_.termAt(place)]);
      markNodes(figure, earlier, Tone::Muted, words_.say("factorize.role-earlier"));
      markNodes(figure, {order()[notation_.termAt(step.place)]}, Tone::Focus,
                words_.say("factorize.role-term"));
    }
    if (picked < 0) return figure;
    figure.nodes[order()[picked]].ringed = true;
    if (step.phase >= Phase::Product) {
      markNodes(figure, chain_.terms[picked].kept, Tone::Good, words_.say("factorize.role-condition"));
      markNodes(figure, {order()[picked]}, Tone::Focus, words_.say("factorize.role-term"));
      if (chain_.terms[picked].local) markFamily(figure, order()[picked], Tone::Focus);
    }
    return figure;
  }

  std::optional<TermTable> tableOfTerm(int term, bool reduced) const {
    const NodeSet given = reduced ? chain_.terms[term].kept : conditionsOf(chain_, term);
    if (!reduced && assumedCellCount(network(), given) > kMostComparedRows) return std::nullopt;
    std::optional<Factor> table = conditionalTable(network(), order()[term], given);
    if (!table) return std::nullopt;
    // A table that loses no condition is the same table before and after.
    const Tag tag = tagOf("table", order()[term], static_cast<int>(table->scope.size()));
    return TermTable{reduced ? notation_.keptTerm(term) : notation_.fullTerm(term), std::move(*table),
                     std::to_string(order()[term]), tag};
  }

  /// The tables of the first terms up to `count`, and of those in `always`.
  Tables tablesOfTerms(int count, const std::vector<int>& always, bool reduced, int picked) const {
    Tables tables;
    for (int term = 0; term < termCount(); ++term) {
      if (term >= count && !contains(always, term)) continue;
      std::optional<TermTable> table = tableOfTerm(term, reduced);
      if (!table) continue;
      table->bars = count == 0 && table->table.sizes.back() <= kMostStatesWithBars;
      tables.tables.push_back(termTable(network(), words_, *table, term == picked));
      if (tables.tables.size() > 1 && term < count) tables.tables.back().joiner = "×";
    }
    return tables;
  }

  void addStrikeBlocks(std::vector<Block>& blocks, int term, int picked) const {
    const bool drops = !droppedFrom(chain_, term).empty();
    if (drops) {
      Paragraph reason =
          callout(words_.say("factorize.because",
                             {independence(term), notation_.fullTerm(term), notation_.keptTerm(term)}),
                  Tone::Good);
      reason.badge =
          words_.say(chain_.terms[term].local ? "factorize.local-markov" : "factorize.d-separation");
      blocks.emplace_back(std::move(reason));
    } else {
      blocks.emplace_back(body(words_.say("factorize.unchanged", {notation_.keptTerm(term)})));
    }
    if (picked >= 0 && picked != term) {
      const bool reduced = notation_.lastFirst() ? picked > term : picked < term;
      blocks.emplace_back(tablesOfTerms(0, {picked}, reduced, picked));
    }
    const std::optional<TermTable> after = drops ? tableOfTerm(term, true) : std::nullopt;
    std::optional<TermTable> before = after ? tableOfTerm(term, false) : std::nullopt;
    if (!after || !before || before->table.scope.size() == after->table.scope.size()) {
      blocks.emplace_back(tablesOfTerms(0, {term}, true, picked));
      return;
    }
    before->id.clear();
    blocks.emplace_back(mergingTables(network(), words_, *before, *after, term == picked));
    blocks.emplace_back(note(words_.say("factorize.rows-repeat")));
  }

  std::vector<Block> jointTable(std::string_view pick) const {
    std::vector<TermTable> terms;
    for (int term = 0; term < termCount(); ++term) {
      std::optional<TermTable> table = tableOfTerm(term, true);
      if (!table) return {note(words_.say("factorize.term-too-large"))};
      terms.push_back(std::move(*table));
    }
    std::vector<Block> blocks = jointBlocks(network(), words_, order(), terms, std::nullopt, pick);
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

  Panel numbers(ChainStep step, int picked, std::string_view pick) const {
    Panel made = panel("numbers", words_.say("sums.numbers"));
    std::vector<Block>& blocks = made.blocks;
    const bool small = termCount() <= kMostFactors;
    const bool listsJoint = hasNumbers(network()) && assumedCellCount(network(), order()) <= kMostShownCells;
    if (step.phase == Phase::Joint) {
      if (countable_)
        blocks.emplace_back(
            body(words_.say(hasNumbers(network()) && chain_.topological && small && termCount() > 1
                                ? "factorize.joint-and-tables"
                                : "factorize.joint-size",
                            {largeCountText(assumedCellCount(network(), order()))})));
      blocks.emplace_back(
          tablesOfTerms(chain_.topological && small ? termCount() : 0, {picked}, true, picked));
      for (Table& table : std::get<Tables>(blocks.back()).tables) table.joiner.clear();
    } else if (step.phase == Phase::Split) {
      const int term = notation_.termAt(step.place);
      blocks.emplace_back(
          body(words_.say("factorize.product-rule", {notation_.rest(step.place), notation_.fullTerm(term),
                                                     notation_.rest(step.place + 1)})));
      blocks.emplace_back(tablesOfTerms(0, {term, picked}, false, picked));
    } else if (step.phase == Phase::Strike) {
      addStrikeBlocks(blocks, notation_.termAt(step.place), picked);
    } else if (step.phase == Phase::Table && listsJoint) {
      blocks = jointTable(pick);
    } else {
      if (step.phase != Phase::Product)
        blocks = {parameterChart(), note(words_.say("factorize.free-numbers") + parameterSum())};
      const int shown =
          step.phase == Phase::Product && (small || picked < 0) ? std::min(termCount(), kMostFactors) : 0;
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
  ChainNotation notation_;
  bool countable_;
  std::vector<ChainStep> steps_;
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

constexpr Key kFactorizeKeys[] = {kOrderKey, kReorderKey, {"peel", Key::Type::Choice, "first|last"}};

}  // namespace

extern const View kFactorizeView{.id = "factorize",
                                 .chapter = Chapter::Graphs,
                                 .place = 20,
                                 .keys = kFactorizeKeys,
                                 .needs = {.randomVariable = true, .example = "lateness"},
                                 .open = openFactorize};

}  // namespace bayesball
