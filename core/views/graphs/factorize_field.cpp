#include "core/views/graphs/factorize_field.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "core/inference/engine/posterior.h"
#include "core/inference/traced/cliques.h"
#include "core/model/random_tables.h"
#include "core/views/kit/joint_table.h"

namespace bayesball {
namespace {

constexpr int kMostPotentials = 8;
constexpr Tag kAnyPotential = tagOf("any-potential");

/// = 1/Z
Formula overPartition() {
  return math::row({math::relation("="), math::fraction(math::number("1"), math::symbol("Z"))});
}

/// = 1/Z ∏ ψ_C(x_C)
Formula generalForm() {
  const Formula clique = math::symbol("C");
  Formula form = overPartition();
  form += math::bigOperator("∏", clique);
  form += math::tagged(
      math::apply(math::script(math::symbol("ψ"), clique), math::script(math::symbol("x"), clique)),
      kAnyPotential);
  return form;
}

/// Step 0 states the form. Then comes a step for each clique, one for Z, one for the count and one for the
/// table.
class FieldFactorization : public Walkthrough {
 public:
  FieldFactorization(ViewContext context, std::vector<NodeSet> cliques, std::optional<Quantity> partition)
      : context_(std::move(context)),
        words_(*context_.model, context_.language),
        cliques_(std::move(cliques)),
        variables_(withoutFixed(network(), allNodes(network()))),
        partition_(partition) {}

  int stepCount() const override {
    return cliqueCount() + 2 + (anyContinuous(network(), variables_) ? 0 : 1) + (listsJoint() ? 1 : 0);
  }

  Scene scene(int step, std::string_view pick) const override {
    const int written = std::min(step, cliqueCount());
    const int picked = pickedNumber(pick, "term-", written).value_or(-1);
    const int active = step <= cliqueCount() ? step - 1 : -1;
    Scene scene;
    scene.question = joint();
    scene.hint = words_.say("factorize.hint-field");
    scene.sentence = sentence(step);
    scene.figure = plainFigure(context_.model);
    for (const int index : {active, picked}) {
      if (index < 0) continue;
      markClique(scene.figure, cliques_[index], Tone::Focus);
      markNodes(scene.figure, cliques_[index], Tone::Focus, words_.say("factorize.role-clique"));
    }
    Derivation lines = derivation(step, active, picked);
    scene.formula =
        equationFormula({step == cliqueCount() + 1 ? math::symbol("Z") : joint(),
                         lines.lines[step == cliqueCount() + 1 ? 2 : std::min(step, 1)].right, false});
    scene.panels = {panel("derivation", words_.say("sums.derivation"), {std::move(lines)}),
                    numbers(step, active, picked, pick)};
    for (Panel& made : scene.panels) made.untitled = true;
    return scene;
  }

  /// Each click moves on to the next clique that holds the node.
  void clickNode(Session& session, NodeId node) const override {
    const int written = std::min(session.document.step, cliqueCount());
    int index = pickedNumber(session.document.pick, "term-", written).value_or(-1) + 1;
    while (index < written && !contains(cliques_[index], node)) ++index;
    session.document.pick = index < written ? "term-" + std::to_string(index) : "";
  }

 private:
  const Network& network() const { return *context_.model; }
  int cliqueCount() const { return static_cast<int>(cliques_.size()); }
  Formula joint() const { return math::probability(briefValues(network(), words_, variables_)); }
  bool listsJoint() const {
    return partition_ && partition_->power == 0 && assumedCellCount(network(), variables_) <= kMostShownCells;
  }

  Formula term(int index) const {
    const Formula name = math::script(math::symbol("ψ"), math::number(std::to_string(index + 1)));
    return math::tagged(math::apply(name, briefValues(network(), words_, cliques_[index])),
                        tagOf("potential", index));
  }

  TermTable table(int index) const {
    TermTable made{term(index),
                   {cliques_[index], sizesOf(network(), cliques_[index]), {}},
                   std::to_string(index),
                   tagOf("table", index)};
    made.table.values = index < std::ssize(network().potentials) ? network().potentials[index]->values
                                                                 : std::vector(made.table.sizes[0], 1.0);
    return made;
  }

  double potentialCells() const {
    double cells = 0;
    for (const NodeSet& clique : cliques_) cells += assumedCellCount(network(), clique);
    return cells;
  }

  Derivation derivation(int step, int active, int picked) const {
    Derivation written{{{joint(), generalForm(), step > 0, tagOf("form")}}};
    if (step == 0) return written;
    Formula right = overPartition();
    append(right, productOf(std::min(step, cliqueCount()), kMostPotentials, {picked}, [&](int index) {
             Formula potential = math::toned(term(index), index == active ? Tone::Focus : Tone::Plain);
             potential.id = "term-" + std::to_string(index);
             potential.lit = index == picked;
             if (index == active) potential.from = kAnyPotential;
             return potential;
           }));
    if (step < cliqueCount()) right += math::number("⋯");
    written.lines.push_back({{}, std::move(right), false, tagOf("product")});
    if (step <= cliqueCount()) return written;
    Formula total = math::row({math::relation("=")});
    append(total,
           summed(network(), words_, variables_,
                  productOf(cliqueCount(), kMostPotentials, {}, [&](int index) { return term(index); })));
    if (partition_)
      append(total,
             math::row({equalsSign(isExact(*partition_)), math::toned(numeral(*partition_), Tone::Focus)}));
    written.lines.push_back({math::symbol("Z"), std::move(total), false, tagOf("partition")});
    return written;
  }

  Text sentence(int step) const {
    if (step == 0) return words_.say("factorize.field-start");
    if (step <= cliqueCount()) {
      const NodeSet& clique = cliques_[step - 1];
      const char* key = hasNumbers(network()) ? "factorize.clique" : "factorize.maximal-clique";
      return words_.say(clique.size() == 1 ? "factorize.lone-clique" : key,
                        {words_.named(clique), term(step - 1)});
    }
    if (step == cliqueCount() + 1) return words_.say("factorize.partition");
    const Text rows = largeCountText(assumedCellCount(network(), variables_));
    if (step == cliqueCount() + 2)
      return words_.say("factorize.field-count", {largeCountText(potentialCells()), rows});
    return words_.say("factorize.field-table", {rows});
  }

  Panel numbers(int step, int active, int picked, std::string_view pick) const {
    Panel made = panel("numbers", words_.say("sums.numbers"));
    if (step == cliqueCount() + 3) {
      std::vector<TermTable> terms;
      for (int index = 0; index < cliqueCount(); ++index) terms.push_back(table(index));
      made.blocks =
          jointBlocks(network(), words_, variables_, terms, partition_.value_or(Quantity()).value, pick);
      return made;
    }
    if (step == cliqueCount() + 2) {
      made.blocks.emplace_back(
          countChart(words_, "factorize.entries",
                     {{"factorize.potentials", potentialCells(), Tone::Asked},
                      {"factorize.full-joint", assumedCellCount(network(), variables_), Tone::Observed}}));
    }
    Tables tables;
    const int shown = step == 0 ? cliqueCount() : std::min(step, cliqueCount());
    for (int index = 0; index < shown && hasNumbers(network()); ++index) {
      const bool lit = index == active || index == picked;
      if ((!lit && index + kMostPotentials / 2 < shown) ||
          assumedCellCount(network(), cliques_[index]) > kMostShownCells)
        continue;
      tables.tables.push_back(termTable(network(), words_, table(index), lit));
      if (tables.tables.size() > 1) tables.tables.back().joiner = "×";
    }
    if (!tables.tables.empty()) made.blocks.emplace_back(std::move(tables));
    if (step == cliqueCount() + 1) {
      Control how = lockable(button("go-partition", words_.say("factorize.go-partition"),
                                    goToView("marginalize", {{"targets", ""}, {"evidence", ""}})));
      made.blocks.emplace_back(Controls{{}, {std::move(how)}});
    }
    if (step == 0 || !hasNumbers(network())) addModelNotes(made, network(), words_, hasNumbers(network()));
    return made;
  }

  ViewContext context_;
  Narrator words_;
  std::vector<NodeSet> cliques_;
  NodeSet variables_;
  std::optional<Quantity> partition_;
};

}  // namespace

OpenedView openFieldFactorization(const ViewContext& context) {
  Result<std::vector<NodeSet>> cliques = potentialScopes(*context.model);
  if (!cliques) return refuse(context, {cliques.error()});
  std::optional<Quantity> partition;
  if (hasNumbers(*context.model)) {
    const Result<EliminationTrace> trace = eliminate(*context.model, {}, {kMostShownCells, false});
    if (!trace && trace.error().code != ErrorCode::TooLarge) return refuse(context, {trace.error()});
    if (trace) partition = quantityAt(*trace, {trace->answer, 0});
  }
  return std::make_unique<FieldFactorization>(context, std::move(*cliques), partition);
}

}  // namespace bayesball
