#include "core/views/independence/full_conditional.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>

#include "core/base/strings.h"
#include "core/views/kit/graph_view.h"

namespace bayesball {
namespace {

constexpr int kMostWrittenOthers = 8;
/// A fraction cannot break across lines.
constexpr int kMostInFraction = 4;
constexpr std::size_t kMostLettersInFraction = 70;
constexpr int kMostInProduct = 12;

std::string idOf(int factor) { return "term-" + std::to_string(factor + 1); }
Formula equals(Formula right) { return math::row({math::relation("="), std::move(right)}); }

}  // namespace

FullConditional::FullConditional(const Network& network, const Narrator& narrator, NodeId node,
                                 std::vector<NodeSet> scopes)
    : network_(&network), narrator_(&narrator), node_(node), scopes_(std::move(scopes)) {
  for (int factor = 0; factor < std::ssize(scopes_); ++factor) {
    std::vector<int>& group = contains(scopes_[factor], node) ? holding_ : others_;
    const bool own = !network.undirected && scopes_[factor].back() == node;
    group.insert(own ? group.begin() : group.end(), factor);
  }
  const auto others = static_cast<int>(others_.size());
  written_ = others <= kMostWrittenOthers ? others : kMostWrittenOthers / 2;
  fits_ = written_ == others && std::ssize(holding_) <= kMostInProduct &&
          codePointCount(plainText(product(Part::All, Side::Above))) <= kMostLettersInFraction;
}

int FullConditional::cancellingSteps() const { return written_ + (written_ < std::ssize(others_) ? 1 : 0); }

bool FullConditional::integrates() const { return network_->variables[node_].isContinuous(); }

Formula FullConditional::term(int factor, Side side) const {
  const NodeSet& scope = scopes_[factor];
  Formula made = network_->undirected ? potentialTerm(*narrator_, scope, factor)
                                      : tableTerm(*network_, *narrator_, scope.back());
  made.tone = contains(scope, node_) ? Tone::Asked : Tone::Plain;
  const Tag below = tagOf("below", factor);
  if (side == Side::Below) return math::tagged(std::move(made), below, tagOf("joint-below"));
  return math::tagged(std::move(made), tagOf("above", factor), fits_ ? tagOf("joint-above") : below);
}

Formula FullConditional::holdingProduct(Side side) const {
  const bool cut = !fits_ && std::ssize(holding_) > kMostInFraction;
  Formula row;
  for (int i = 0; i < (cut ? kMostInFraction - 2 : std::ssize(holding_)); ++i) row += term(holding_[i], side);
  if (cut) {
    row += math::number("⋯");
    row += term(holding_.back(), side);
  }
  return row;
}

Formula FullConditional::product(Part part, Side side, std::optional<std::string_view> pick) const {
  Formula row;
  int holding = 0;
  int others = 0;
  bool skipping = false;
  for (int factor = 0; factor < std::ssize(scopes_); ++factor) {
    const bool holds = contains(scopes_[factor], node_);
    if (part == (holds ? Part::Others : Part::Holding)) continue;
    // Of a long product, the factors that hold x are the ones to keep in sight.
    const bool written = holds ? ++holding <= kMostInProduct : ++others <= written_;
    if (written) {
      Formula made = term(factor, side);
      if (pick) made.id = idOf(factor);
      made.lit = pick == made.id;
      row += std::move(made);
    } else if (!skipping) {
      row += math::number("⋯");
    }
    skipping = !written;
  }
  return row;
}

Formula FullConditional::joint() const {
  return math::probability(
      math::list({narrator_->value(node_), math::word(plainText(narrator_->say("blanket.rest")))}));
}

Formula FullConditional::summed(Formula summand) const {
  const Formula value = narrator_->value(node_);
  if (!integrates()) return math::row({math::bigOperator("∑", value), std::move(summand)});
  return math::row({math::bigOperator("∫", {}), std::move(summand), math::term({math::word("d"), value})});
}

Formula FullConditional::left() const {
  return math::probability(narrator_->value(node_), math::word(plainText(narrator_->say("blanket.rest"))));
}

Formula FullConditional::remainder() const {
  return math::fraction(holdingProduct(Side::Above), summed(holdingProduct(Side::Below)));
}

// A product that is too long for a fraction gets a line of its own, for the denominator.
Equation FullConditional::factorized(int stage, std::string_view pick) const {
  if (fits_) {
    return {{},
            equals(math::fraction(product(Part::All, Side::Above, pick),
                                  summed(product(Part::All, Side::Below))))};
  }
  Formula right = math::row({math::relation("=")});
  if (network_->undirected) right += math::fraction(math::number("1"), math::symbol("Z"));
  const bool pulledOut = stage >= kPulledOut && !others_.empty();
  if (pulledOut) right += product(Part::Others, Side::Below, pick);
  right += summed(product(pulledOut ? Part::Holding : Part::All, Side::Below, pick));
  return {summed(joint()), std::move(right)};
}

// Each factor that has left the sum stands over itself, so that the line can break between them.
Formula FullConditional::cancelling(int stage) const {
  std::vector<Formula> parts;
  for (int i = std::max(0, stage - kFirstCancelled); i < cancellingSteps(); ++i) {
    const auto factor = [&](Side side) {
      Formula made = i < written_ ? term(others_[i], side) : math::number("⋯");
      if (kFirstCancelled + i != stage) return made;
      return math::struck(math::toned(std::move(made), Tone::Focus));
    };
    parts.push_back(math::fraction(factor(Side::Above), factor(Side::Below)));
  }
  parts.push_back(remainder());
  return math::joined(std::move(parts), math::op("·"));
}

Derivation FullConditional::derivation(int stage, std::string_view pick) const {
  Derivation made;
  const auto add = [&](Equation line, std::string_view name) {
    if (!made.lines.empty()) made.lines.back().muted = true;
    line.tag = tagOf(name);
    made.lines.push_back(std::move(line));
  };
  add({left(), equals(math::fraction(math::tagged(joint(), tagOf("joint-above")),
                                     summed(math::tagged(joint(), tagOf("joint-below")))))},
      "defined");
  if (stage >= kFactorized) add(factorized(stage, pick), "factorized");
  if (stage >= kPulledOut && !(fits_ && others_.empty()))
    add({fits_ ? Formula() : left(), equals(cancelling(stage))}, "cancelling");
  return made;
}

NodeSet FullConditional::litScope(int stage, std::string_view pick) const {
  for (int factor = 0; factor < std::ssize(scopes_) && !pick.empty(); ++factor) {
    if (pick == idOf(factor)) return scopes_[factor];
  }
  const int index = stage - kFirstCancelled;
  return index >= 0 && index < written_ ? scopes_[others_[index]] : NodeSet();
}

Text FullConditional::sentence(int stage) const {
  const Formula value = narrator_->value(node_);
  const std::string ending = integrates() ? "-integral" : "";
  if (stage == kDefined)
    return narrator_->say("blanket.defined" + ending, {narrator_->named({node_}), value});
  if (stage == kFactorized) {
    return narrator_->say(network_->undirected ? "blanket.factorized-undirected" : "blanket.factorized",
                          {value, static_cast<int>(holding_.size()), static_cast<int>(scopes_.size())});
  }
  if (stage == kPulledOut) {
    return narrator_->say(others_.empty() ? "blanket.nothing-leaves" : "blanket.pulled-out" + ending,
                          {value});
  }
  const int index = stage - kFirstCancelled;
  if (index < written_) return narrator_->say("blanket.cancels", {term(others_[index], Side::Above), value});
  return narrator_->say("blanket.rest-cancel", {static_cast<int>(others_.size()) - written_, value});
}

}  // namespace bayesball
