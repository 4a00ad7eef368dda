#include <algorithm>
#include <cmath>
#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/learning/hill_climbing.h"
#include "core/scene/authoring.h"
#include "core/scene/numbers.h"
#include "core/views/kit/blocks.h"
#include "core/views/kit/graph_notation.h"
#include "core/views/kit/marks.h"
#include "core/views/learning/learned_numbers.h"
#include "core/views/learning/structure_frame.h"

// Hill climbing. Step 0 has the score of the empty graph. Then come the moves, one a step or, late in a long
// climb, several; and last the top, where no move pays.
namespace bayesball {
namespace {

constexpr int kShownRunnersUp = 2;
constexpr int kMostWrittenFamilies = 5;

std::string changeName(const ClimbMove& move) {
  return move.change == EdgeChange::Add ? "add" : move.change == EdgeChange::Remove ? "remove" : "reverse";
}

/// The nodes whose parents it changes.
NodeSet changedFamilies(const ClimbMove& move) {
  if (move.change == EdgeChange::Reverse) return {move.edge.to, move.edge.from};
  return {move.edge.to};
}

Formula signedFactor(double value, Formula number) {
  return value < 0 ? math::brackets(std::move(number)) : std::move(number);
}

class ClimbWalkthrough final : public StructureWalkthrough {
 public:
  ClimbWalkthrough(const ViewContext& context, const DataSource& source)
      : StructureWalkthrough(context, source, "hill-climbing") {
    learnBy({.method = LearnMethod::HillClimbing, .runnersUp = kShownRunnersUp});
  }

 private:
  const Climb& climb() const { return search().climb(); }
  int moveCount() const { return static_cast<int>(climb().steps.size()); }
  double price() const { return parameterPrice(climb().cases); }
  const Score& scoreAfter(int moves) const {
    return moves == 0 ? climb().startScore : climb().steps[moves - 1].after;
  }
  Dag graphAfter(int moves) const {
    Dag dag(story().nodes().size());
    for (int i = 0; i < moves; ++i) applyMove(dag, climb().steps[i].move);
    return dag;
  }

  void prepare() override {
    ends_ = stretchEnds(moveCount());
    std::vector<Edge> drawn;
    for (const ClimbStep& step : climb().steps) drawn.push_back(step.move.edge);
    if (!climb().unpaid.empty()) drawn.push_back(climb().unpaid[0].edge);
    place(climb().dag, std::move(drawn));
    conclude();
  }
  int ownSteps() const override { return static_cast<int>(ends_.size()) + 2; }

  void tell(Scene& scene, int step, std::string_view /*pick*/) const override {
    if (step == 0) {
      tellStart(scene);
    } else if (step == ownSteps() - 1) {
      tellTop(scene);
    } else {
      tellMoves(scene, step == 1 ? 0 : ends_[step - 2], ends_[step - 1]);
    }
  }

  void tellStart(Scene& scene) const {
    const Dag empty = graphAfter(0);
    scene.figure = story().figureOf(empty);
    scene.sentence = story().say("climb-start");
    const Formula fit = math::underbrace(math::term({math::word("ln "), math::symbol("L")}), label("fit"));
    const Formula cost = math::underbrace(parseMath(R"(d \times \frac{\text{ln }N}{2})"), label("price"));
    Derivation lines = scoreLines(empty, 0, {});
    lines.lines[0].left = {};
    lines.lines.insert(lines.lines.begin(),
                       {math::word("BIC"), math::row({math::relation("="), fit, math::op("−"), cost}), false,
                        tagOf("bic-defined")});
    scene.formula = math::row({lines.lines[0].left, lines.lines[0].right});
    Panel terms =
        panel("terms", story().say("terms-title"),
              {body(story().say("climb-terms", {math::decimal(climb().cases, 6), math::decimal(price())})),
               body(story().say("climb-families"))});
    addRowNotes(terms);
    scene.panels = {panel("score", story().say("score-title"), {std::move(lines)}), std::move(terms)};
  }

  /// Those from `begin` up to `end`.
  void tellMoves(Scene& scene, int begin, int end) const {
    const Dag after = graphAfter(end);
    scene.figure = story().figureOf(after);
    std::vector<ClimbMove> moves;
    NodeSet changed;
    for (int i = begin; i < end; ++i) {
      const ClimbMove& move = moves.emplace_back(climb().steps[i].move);
      changed = unionOf(std::move(changed), changedFamilies(move));
      markEdge(scene.figure, move.edge, Tone::Focus).cut = !after.adjacent(move.edge.from, move.edge.to);
    }
    const bool alone = moves.size() == 1;
    Derivation lines = scoreLines(after, end, changed);
    std::string_view title = "moves-made";
    if (alone) {
      const ClimbStep& step = climb().steps[begin];
      markNodes(scene.figure, changed, Tone::Focus, story().say("caption-family"));
      scene.figure.subject = {step.move.edge.to, step.move.edge.from};
      scene.sentence = moveSentence(step);
      lines.lines.push_back(gainLine(graphAfter(begin), step.move, Tone::Focus));
      moves.insert(moves.end(), step.runnersUp.begin(), step.runnersUp.end());
      if (moves.size() > 1) title = step.isFree ? "moves-free" : "moves-best";
    } else {
      markNodes(scene.figure, changed, Tone::Focus);
      scene.sentence = story().say(
          "climb-stretch", {begin + 1, end, scoreNumber(scoreAfter(end).bic - scoreAfter(begin).bic)});
      if (std::ranges::any_of(climb().steps.begin() + begin, climb().steps.begin() + end, &ClimbStep::isFree))
        scene.sentence = then(std::move(scene.sentence), story().say("climb-some-free"));
    }
    setPanels(scene, std::move(lines), title, movesTable(moves, alone ? Tone::Focus : Tone::Plain), end);
  }

  Text moveSentence(const ClimbStep& step) const {
    const Formula edge = edgeFormula(words(), step.move.edge);
    if (step.isFree) return story().say("climb-free", {edge});
    const Score& gain = step.move.gain;
    const double cost = gain.parameters * price();
    const std::string key = "climb-" + changeName(step.move);
    const Text sentence = story().say(key, {edge, scoreNumber(std::abs(gain.logLikelihood)),
                                            scoreNumber(std::abs(cost)), scoreNumber(gain.bic)});
    if (step.isTie) return then(sentence, story().say("climb-tie"));
    return then(sentence, story().say(step.move.change == EdgeChange::Reverse ? "climb-two" : "climb-one",
                                      {words().variable(step.move.edge.to)}));
  }

  void tellTop(Scene& scene) const {
    scene.figure = story().figureOf(climb().dag);
    Derivation lines = scoreLines(climb().dag, moveCount(), {});
    const std::vector<ClimbMove>& unpaid = climb().unpaid;
    if (unpaid.empty()) {
      scene.sentence = story().say("climb-no-move");
    } else {
      const ClimbMove& best = unpaid[0];
      scene.sentence = story().say("climb-top", {moveName(best), scoreNumber(best.gain.bic)});
      EdgeMark& mark = markEdge(scene.figure, best.edge, Tone::Bad);
      mark.dashed = best.change == EdgeChange::Add;
      mark.caption = plainText(story().say("caption-unpaid-" + changeName(best)));
      scene.figure.subject = {best.edge.to, best.edge.from};
      lines.lines.push_back(gainLine(climb().dag, best, Tone::Bad));
    }
    setPanels(scene, std::move(lines), "moves-unpaid", movesTable(unpaid, Tone::Bad), moveCount());
    // With fewer cases than entries, so large a table would hardly pay.
    if (climb().cases > kMostClimbCells)
      scene.panels[1].blocks.emplace_back(note(story().say("climb-limit", {countText(kMostClimbCells)})));
  }

  void setPanels(Scene& scene, Derivation lines, std::string_view title, Table moves, int made) const {
    scene.formula = math::row({lines.lines.back().left, lines.lines.back().right});
    Panel listed = panel("moves", story().say(title));
    if (moves.rowCount == 0) {
      listed.blocks.emplace_back(note(words().say("equivalence.none")));
    } else {
      listed.blocks.emplace_back(Tables{{std::move(moves)}});
    }
    if (made > 0) listed.blocks.emplace_back(Plots{{climbPlot(made)}});
    listed.keyBlock = 0;
    scene.panels = {panel("score", story().say("score-title"), {std::move(lines)}), std::move(listed)};
  }

  Formula label(std::string_view key) const { return math::word(plainText(story().say(key))); }
  Text moveName(const ClimbMove& move) const {
    return story().say("move-" + changeName(move), {edgeFormula(words(), move.edge)});
  }

  /// s(X | its parents)
  Formula familyTerm(const Dag& dag, NodeId node) const {
    Formula arguments = words().variable(node);
    if (!dag.parents(node).empty())
      arguments =
          math::row({std::move(arguments), math::relation("|"), words().variables(dag.parents(node))});
    return math::apply(math::symbol("s"), std::move(arguments));
  }

  /// The score as a sum over the families, of which a large graph shows few, and then in numbers.
  Derivation scoreLines(const Dag& dag, int moves, const NodeSet& changed) const {
    std::vector<Formula> terms;
    bool skipping = false;
    for (NodeId node = 0; node < dag.size(); ++node) {
      const bool lit = contains(changed, node);
      const bool written = dag.size() <= kMostWrittenFamilies ||
                           (changed.empty() ? node == 0 || node == dag.size() - 1
                                            : node == changed.back() || (lit && changed.size() == 2));
      if (written) {
        terms.push_back(math::tagged(math::toned(familyTerm(dag, node), lit ? Tone::Focus : Tone::Plain),
                                     tagOf("family-score", node)));
      } else if (!skipping) {
        terms.push_back(math::number("⋯"));
      }
      skipping = !written;
    }
    const Score& score = scoreAfter(moves);
    return {
        {{math::word("BIC"), math::row({math::relation("="), math::joined(std::move(terms), math::op("+"))}),
          false, tagOf("bic-families")},
         {{},
          math::row({math::relation("≈"), scoreNumber(score.logLikelihood), math::op("−"),
                     priceProduct(score.parameters), math::relation("≈"), scoreNumber(score.bic)}),
          false,
          tagOf("bic-numbers")}}};
  }

  Formula priceProduct(double parameters) const {
    return math::row(
        {signedFactor(parameters, math::decimal(parameters)), math::op("×"), math::decimal(price())});
  }

  /// What the move does to the terms of the families that it changes.
  Equation gainLine(const Dag& before, const ClimbMove& move, Tone tone) const {
    Dag after = before;
    applyMove(after, move);
    Formula right;
    for (const NodeId node : changedFamilies(move)) {
      right += right.empty() ? math::relation("=") : math::op("+");
      right += math::toned(familyTerm(after, node), tone);
      right += math::op("−");
      right += familyTerm(before, node);
    }
    right += math::relation("≈");
    right += math::underbrace(scoreNumber(move.gain.logLikelihood), label("gain"));
    right += math::op("−");
    right += math::underbrace(priceProduct(move.gain.parameters), label("price"));
    right += math::relation("≈");
    right += math::toned(scoreNumber(move.gain.bic), tone);
    return {math::word("Δ"), std::move(right), false, tagOf("bic-gain")};
  }

  /// Gains and prices are bars on one scale, so a move pays if its first bar is the longer.
  Table movesTable(const std::vector<ClimbMove>& moves, Tone first) const {
    double longest = price();
    for (const ClimbMove& move : moves)
      longest = std::max({longest, move.gain.logLikelihood, move.gain.parameters * price()});
    const auto barred = [&](double value) {
      Cell cell = textCell(scoreNumber(value));
      cell.bar = {value > 0 ? static_cast<float>(value / longest) : 0};
      return cell;
    };
    std::vector<std::vector<Cell>> rows;
    for (const ClimbMove& move : moves) {
      const Tone fill = rows.empty() ? first : Tone::Plain;
      rows.push_back({textCell(moveName(move), fill), barred(move.gain.logLikelihood),
                      barred(move.gain.parameters * price()), textCell(scoreNumber(move.gain.bic), fill)});
    }
    Table table = tableOf({textCell(story().say("move")), textCell(story().say("gain")),
                           textCell(story().say("price")), textCell(math::word("Δ"))},
                          std::move(rows));
    table.tone = Tone::Asked;
    return table;
  }

  Plot climbPlot(int made) const {
    using Kind = Plot::Series::Kind;
    std::vector<Point> points;
    for (int moves = 0; moves <= made; ++moves)
      points.push_back({static_cast<double>(moves), scoreAfter(moves).bic});
    const double margin = 0.06 * (climb().score.bic - climb().startScore.bic);
    return {.caption = story().say("climb-caption"),
            .xLabel = story().say("moves"),
            .low = {0, climb().startScore.bic - margin},
            .high = {static_cast<double>(moveCount()), climb().score.bic + margin},
            .series = {{Kind::Line, Tone::Asked, {}, points}, {Kind::Dots, Tone::Focus, {}, {points.back()}}},
            .wholeX = true};
  }

  std::vector<int> ends_;  ///< How many moves are made by the end of each step that makes any.
};

}  // namespace

OpenedView openHillClimbing(const ViewContext& context, const DataSource& source) {
  return StructureWalkthrough::start(std::make_unique<ClimbWalkthrough>(context, source));
}

}  // namespace bayesball
