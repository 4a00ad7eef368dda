#include "core/views/graphs/chain_notation.h"

#include <algorithm>
#include <string>
#include <utility>

#include "core/views/kit/sum_notation.h"

namespace bayesball {
namespace {

using Phase = ChainStep::Phase;

constexpr int kMostChainLines = 4;

}  // namespace

ChainNotation::ChainNotation(const Network& network, const Narrator& words, const ChainRule& chain,
                             bool lastFirst)
    : network_(&network), words_(&words), chain_(&chain), lastFirst_(lastFirst) {
  for (const ChainTerm& term : chain.terms) order_.push_back(term.node);
}

std::vector<ChainStep> ChainNotation::steps() const {
  std::vector<ChainStep> steps{{Phase::Joint, 0}};
  for (int place = 0; place + 1 < termCount(); ++place) steps.push_back({Phase::Split, place});
  for (int place = 0; place < termCount(); ++place) {
    if (termAt(place) > 0 || !chain_->fixed.empty()) steps.push_back({Phase::Strike, place});
  }
  steps.push_back({Phase::Product, 0});
  return steps;
}

Formula ChainNotation::values(const NodeSet& nodes) const { return briefValues(*network_, *words_, nodes); }

Formula ChainNotation::rest(int splits) const {
  if (lastFirst_)
    return math::probability(values({order_.begin(), order_.end() - splits}), values(chain_->fixed));
  return math::probability(values({order_.begin() + splits, order_.end()}),
                           values(conditionsOf(*chain_, splits)));
}

Formula ChainNotation::fullTerm(int term) const {
  return math::probability(values({order_[term]}), values(conditionsOf(*chain_, term)));
}

Formula ChainNotation::keptTerm(int term) const {
  return math::probability(values({order_[term]}), values(chain_->terms[term].kept));
}

/// The term with its needless conditions crossed out. Of many, those that stay come first and the rest are
/// abridged.
Formula ChainNotation::struckTerm(int term) const {
  const NodeSet conditions = conditionsOf(*chain_, term);
  const NodeSet& kept = chain_->terms[term].kept;
  const auto crossed = [&](const NodeSet& nodes) {
    return math::struck(math::toned(briefValues(*network_, *words_, nodes, 12), Tone::Bad));
  };
  std::vector<Formula> items;
  if (conditions.size() <= 7 && !plainText(values(conditions)).contains("…")) {
    for (const NodeId node : conditions)
      items.push_back(contains(kept, node) ? words_->value(node) : crossed({node}));
  } else {
    if (!kept.empty()) items.push_back(values(kept));
    if (kept.size() < conditions.size()) items.push_back(crossed(droppedFrom(*chain_, term)));
  }
  return math::probability(values({order_[term]}), math::list(std::move(items)));
}

/// Each split has a line of its own. All that the graph does happens in one further line, so that a gap
/// closes in place. Only the newest line has ids, which are unique in a scene.
Equation ChainNotation::line(ChainStep step, int picked, bool newest) const {
  const bool splitting = step.phase == Phase::Split;
  const bool finished = step.phase >= Phase::Product;
  Equation line{{}, math::row({math::relation("=")}), !newest, tagOf("by-the-graph")};
  if (step.phase <= Phase::Split && termCount() > 1) line.tag = tagOf("by-the-chain-rule", step.place);
  if (step.phase == Phase::Joint) {
    line.right += math::number("?");
    return line;
  }

  const Tag source = splitting && newest ? tagOf("rest", step.place) : 0;
  const int count = splitting && step.place + 2 < termCount() ? step.place + 1 : termCount();
  std::vector<int> inSight{step.place, finished || picked < 0 ? picked : termAt(picked)};
  // The term that was struck last stays, to be seen closing its gap.
  if (step.phase == Phase::Strike) inSight.push_back(step.place - 1);
  append(line.right, productOf(count, kMostTerms, inSight, [&](int place) {
           const int term = finished ? place : termAt(place);
           const bool active = splitting ? place >= step.place : !finished && place == step.place;
           Formula written = splitting || (!finished && place > step.place) ? fullTerm(term)
                             : active                                       ? struckTerm(term)
                                                                            : keptTerm(term);
           written.tag = tagOf("term", order_[term]);
           if (!newest) return written;
           written.id = "term-" + std::to_string(order_[term]);
           written.lit = term == picked;
           if (active) {
             written.tone = Tone::Focus;
             written.from = source;
           }
           return written;
         }));
  if (count < termCount()) {
    line.right += math::tagged(math::toned(rest(count), newest ? Tone::Focus : Tone::Plain),
                               tagOf("rest", count), source);
  }
  return line;
}

Derivation ChainNotation::derivation(ChainStep step, int picked) const {
  // While the chain rule is being written its lines stay. After that, only its result does.
  const bool splitting = step.phase == Phase::Split;
  const int before = splitting ? step.place : step.phase == Phase::Joint ? 0 : termCount() - 1;
  const int shown = splitting && termCount() <= kMostChainLines + 1 ? kMostChainLines : 1;
  Derivation written;
  for (int place = std::max(0, before - shown); place < before; ++place)
    written.lines.push_back(line({Phase::Split, place}, picked, false));
  written.lines.push_back(line(step, picked, true));
  written.lines.front().left = math::tagged(rest(0), tagOf("rest", 0));
  return written;
}

}  // namespace bayesball
