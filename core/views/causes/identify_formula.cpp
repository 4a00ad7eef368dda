#include "core/views/causes/identify_formula.h"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/graph/c_components.h"

namespace bayesball {
namespace {

using PartKind = EstimandPart::Kind;

/// The most primes at the end of any name.
int primesInNames(const Network& network) {
  constexpr std::string_view kPrime = "′";
  int most = 0;
  for (const Variable& variable : network.variables) {
    int primes = 0;
    for (std::string_view name = variable.name; name.ends_with('\'') || name.ends_with(kPrime); ++primes)
      name.remove_suffix(name.ends_with(kPrime) ? kPrime.size() : 1);
    most = std::max(most, primes);
  }
  return most;
}

class Typesetter {
 public:
  Typesetter(const Network& network, const Narrator& words, const EstimandStyle& style, const NodeSet& free)
      : network_(&network),
        words_(&words),
        style_(&style),
        primesPerUse_(primesInNames(network) + 1),
        uses_(network.size()),
        terms_(network.size()),
        sums_(network.size()) {
    for (const NodeId node : unionOf(style.inUse, free)) uses_[node] = 1;
  }

  /// Appends to one flat row, so that a line can break between any two terms.
  void write(Formula& row, const Estimand& estimand, bool lit);

 private:
  Formula values(const NodeSet& nodes) const;
  void writeProduct(Formula& row, const EstimandPart& product, bool lit);
  void writeSum(Formula& row, const EstimandPart& sum, bool lit);
  Formula marked(Formula part, Tag tag, bool lit) const {
    return math::toned(math::tagged(std::move(part), tag, lit ? style_->litFrom : 0),
                       lit ? Tone::Focus : Tone::Plain);
  }

  const Network* network_;
  const Narrator* words_;
  const EstimandStyle* style_;
  int primesPerUse_;        ///< Enough that a primed value never reads as another variable.
  std::vector<int> uses_;   ///< By node: how many variables of that name are in scope.
  std::vector<int> terms_;  ///< By node: how many terms, and sums, have begun with it so far.
  std::vector<int> sums_;
};

Formula Typesetter::values(const NodeSet& nodes) const {
  const bool cut = style_->abridged && std::ssize(nodes) > Narrator::kLongestList;
  std::vector<Formula> items;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (cut && i >= 4 && i + 2 < nodes.size()) {
      if (i == 4) items.push_back(math::number("…"));
      continue;
    }
    std::string primes;
    for (int count = primesPerUse_; count < uses_[nodes[i]] * primesPerUse_; ++count) primes += "′";
    Formula value = words_->value(nodes[i]);
    items.push_back(primes.empty() ? std::move(value) : math::row({std::move(value), math::number(primes)}));
  }
  return math::list(std::move(items));
}

void Typesetter::writeProduct(Formula& row, const EstimandPart& product, bool lit) {
  if (product.parts.empty()) row += math::number("1");
  // A sum reaches to the end of its row, so the sums come last, and several need brackets.
  std::vector<Estimand> sums;
  for (const Estimand& part : product.parts) {
    if (part->kind == PartKind::Sum) {
      sums.push_back(part);
    } else {
      write(row, part, lit);
    }
  }
  for (const Estimand& sum : sums) {
    Formula inside;
    write(sums.size() > 1 ? inside : row, sum, lit);
    if (!inside.empty()) row += math::brackets(std::move(inside), "[]");
  }
}

void Typesetter::writeSum(Formula& row, const EstimandPart& sum, bool lit) {
  NodeSet discrete;
  NodeSet continuous;
  for (const NodeId node : sum.variables) {
    ++uses_[node];
    (network_->variables[node].isContinuous() ? continuous : discrete).push_back(node);
  }
  const NodeId first = sum.variables.front();
  if (!discrete.empty())
    row +=
        marked(math::bigOperator("∑", values(discrete)), tagOf("estimand-sum", first, sums_[first]++), lit);
  if (!continuous.empty()) row += math::bigOperator("∫", {});
  write(row, sum.parts[0], lit);
  for (const NodeId node : continuous) row += math::term({math::word("d"), values({node})});
  for (const NodeId node : sum.variables) --uses_[node];
}

void Typesetter::write(Formula& row, const Estimand& estimand, bool lit) {
  const EstimandPart& part = *estimand;
  lit = lit || estimand == style_->lit;
  if (part.kind == PartKind::Product) {
    writeProduct(row, part, lit);
  } else if (part.kind == PartKind::Quotient) {
    Formula above;
    Formula below;
    write(above, part.parts[0], lit);
    write(below, part.parts[1], lit);
    row += math::fraction(std::move(above), std::move(below));
  } else if (const NodeId first = part.variables.front(); part.kind == PartKind::Term) {
    const Formula set = part.set.empty() ? Formula() : math::doing(values(part.set));
    row += marked(math::probability(values(part.variables), math::both(set, values(part.given))),
                  estimandTag(first, terms_[first]++), lit);
  } else {
    writeSum(row, part, lit);
  }
}

}  // namespace

bool isShown(const Estimand& estimand) {
  constexpr double kLongestShown = 300;
  return estimand && estimand->length <= kLongestShown;
}

Formula typeset(const Network& network, const Narrator& words, const Estimand& estimand,
                const EstimandStyle& style) {
  if (style.abridged && !isShown(estimand)) return math::row({math::number("⋯")});
  Formula row;
  Typesetter(network, words, style, estimand->free).write(row, estimand, false);
  return row;
}

Result<Formula> estimandFormula(const Network& network, const Narrator& words, const CausalQuery& query,
                                const Estimand& estimand) {
  constexpr double kLongestWritten = 20000;
  if (!estimand || estimand->length > kLongestWritten)
    return fail(ErrorCode::TooLarge, "identification.too-long");
  return typeset(network, words, estimand,
                 {.inUse = unionOf(query.exposure, query.outcome), .abridged = false});
}

}  // namespace bayesball
