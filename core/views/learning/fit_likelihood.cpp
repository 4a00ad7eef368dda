#include "core/views/learning/fit_likelihood.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "core/base/strings.h"
#include "core/inference/engine/posterior.h"
#include "core/scene/numbers.h"
#include "core/views/kit/sum_notation.h"
#include "core/views/learning/fit_tables.h"
#include "core/views/learning/learned_numbers.h"

namespace bayesball {
namespace {

constexpr std::size_t kGridRows = 3;
constexpr std::size_t kMostLogTerms = 8;

/// The families that are written out: the chosen one, and as many others as fit about two lines.
NodeSet writtenFamilies(const LikelihoodStory& story) {
  constexpr std::size_t kMostLetters = 52;
  constexpr std::size_t kMostFamilies = 6;
  const Network& network = story.fit.network;
  const auto lettersOf = [&](NodeId node) {
    return codePointCount(plainText(tableTerm(network, story.words, node)));
  };
  std::vector<bool> written = maskOf({story.node}, network.size());
  std::size_t letters = lettersOf(story.node);
  std::size_t count = 1;
  for (const NodeId node : withoutFixed(network, allNodes(network))) {
    if (node == story.node) continue;
    letters += lettersOf(node);
    if (count > 1 && (letters > kMostLetters || count == kMostFamilies)) break;
    written[node] = true;
    ++count;
  }
  return setOf(written);
}

bool leavesFamiliesOut(const LikelihoodStory& story, const NodeSet& written) {
  return written.size() < withoutFixed(story.fit.network, allNodes(story.fit.network)).size();
}

/// L with the node below it.
Formula familyLikelihood(const Narrator& words, NodeId node) {
  return math::script(math::symbol("L"), words.variable(node));
}

Formula logarithmOf(Formula what) {
  return math::row({math::term({math::word("ln")}), math::term({std::move(what)})});
}

Formula overRows(const LikelihoodStory& story, Tag tag) {
  const Text rows = story.words.say(story.data.weights.empty() ? "fit.under-rows" : "fit.under-cases");
  return math::tagged(math::bigOperator("∏", math::word(plainText(rows))), tag, tagOf("over-rows"));
}

/// A node's factor, which lights the node when it is clicked.
Formula factorOf(const LikelihoodStory& story, NodeId node, bool pickable) {
  const Network& network = story.fit.network;
  Formula term =
      math::tagged(math::probability(story.words.value(node), parentValues(network, story.words, node)),
                   tableTag(node), tagOf("joint"));
  if (node == story.node) term.tone = Tone::Focus;
  if (pickable) term.id = "term-" + std::to_string(node);
  term.lit = pickable && node == story.picked;
  return term;
}

/// ln L of the family = Σ count × ln entry, in symbols and then in numbers.
void addLogarithms(Derivation& derivation, const LikelihoodStory& story) {
  const Network& network = story.fit.network;
  const Formula values =
      math::both(parentValues(network, story.words, story.node), story.words.value(story.node));
  const Formula count = math::apply(math::symbol("N"), values);
  derivation.lines.push_back(
      {logarithmOf(familyLikelihood(story.words, story.node)),
       math::row({math::relation("="),
                  math::tagged(math::bigOperator("∑", values), tagOf("over-cells"),
                               tagOf("over-rows", 1, story.node)),
                  count, math::term(logarithmOf(factorOf(story, story.node, true)).children)})});

  const std::vector<double>& counts = story.fit.counts[story.node];
  Formula numbers;
  std::size_t terms = 0;
  bool exact = true;
  for (std::size_t cell = 0; cell < counts.size() && terms <= kMostLogTerms; ++cell) {
    if (counts[cell] == 0) continue;
    const double entry = network.tables[story.node]->values[cell];
    if (terms++ > 0) numbers += math::op("+");
    exact = exact && showsExactly(entry, 3);
    Formula term = math::row({math::term({math::number(casesText(counts[cell]))})});
    append(term, logarithmOf(math::decimal(entry, 3)));
    numbers += terms > kMostLogTerms ? math::number("⋯") : math::term(std::move(term.children));
  }
  Formula right;
  if (terms > 0) right += equalsSign(exact);
  append(right, std::move(numbers));
  append(right, math::equalsDecimal(story.fit.familyLogLikelihoods[story.node]));
  derivation.lines.push_back({{}, std::move(right)});
}

double entryOfRow(const LikelihoodStory& story, std::size_t row, NodeId node) {
  const Factor& table = *story.fit.network.tables[node];
  std::size_t cell = 0;
  for (std::size_t i = 0; i < table.scope.size(); ++i)
    cell = (cell * table.sizes[i]) + story.data.at(row, table.scope[i]);
  return table.values[cell];
}

}  // namespace

NodeId pickedFamily(const Network& network, std::string_view pick) {
  return pickedNumber(pick, "term-", network.size()).value_or(kNoNode);
}

Derivation likelihoodDerivation(const LikelihoodStory& story, LikelihoodStage stage) {
  const Formula equals = math::relation("=");
  const NodeSet written = writtenFamilies(story);
  Derivation derivation{
      {{math::symbol("L"),
        math::row({equals, overRows(story, tagOf("over-rows")),
                   math::tagged(jointTerm(story.fit.network, story.words), tagOf("joint"))})}}};
  Formula factorized = math::row({equals, overRows(story, tagOf("over-rows"))});
  Formula gathered = math::row({equals});
  for (const NodeId node : written) {
    factorized += factorOf(story, node, stage == LikelihoodStage::Factorized);
    gathered += math::underbrace(math::row({overRows(story, tagOf("over-rows", 1, node)),
                                            factorOf(story, node, stage == LikelihoodStage::ByFamily)}),
                                 familyLikelihood(story.words, node));
  }
  if (leavesFamiliesOut(story, written)) {
    factorized += math::term({math::number("⋯")});
    gathered += math::term({math::number("⋯")});
  }
  if (stage >= LikelihoodStage::Factorized) derivation.lines.push_back({{}, std::move(factorized)});
  if (stage >= LikelihoodStage::ByFamily) derivation.lines.push_back({{}, std::move(gathered)});
  for (Equation& line : derivation.lines) line.muted = true;
  if (stage == LikelihoodStage::ByCell) {
    addLogarithms(derivation, story);
  } else {
    derivation.lines.back().muted = false;
  }
  return derivation;
}

Table likelihoodGrid(const LikelihoodStory& story, LikelihoodStage stage) {
  const Narrator& words = story.words;
  const Dataset& data = story.data;
  const NodeSet written = writtenFamilies(story);
  const bool cut = leavesFamiliesOut(story, written);
  const bool down = stage == LikelihoodStage::ByFamily;
  const auto fillOf = [&](NodeId node) {
    return node == story.picked ? Tone::Asked : down && node == story.node ? Tone::Focus : Tone::Plain;
  };
  const auto factorTag = [](std::size_t row, NodeId node) {
    return tagOf("row-factor", static_cast<int>(row), node);
  };
  const std::size_t shown = std::min(kGridRows, data.rowCount);

  std::vector<Cell> header{textCell(words.say("fit.row"))};
  std::vector<Cell> foot{textCell(words.say("fit.product"), Tone::Muted)};
  for (const NodeId node : written) {
    header.push_back(textCell(words.variable(node)));
    foot.push_back(down ? textCell(numberFromLog(story.fit.familyLogLikelihoods[node]), fillOf(node))
                        : Cell());
    for (std::size_t row = 0; down && row < shown; ++row) foot.back().from.push_back(factorTag(row, node));
    if (down) foot.back().tag = tagOf("family-likelihood", node);
  }
  if (cut) header.push_back(textCell("…"));
  if (!data.weights.empty()) header.push_back(textCell(words.say("fit.weight")));
  header.push_back(textCell(words.say("fit.row-probability")));
  foot.resize(header.size() - 1);
  foot.push_back(textCell(bold(numberFromLog(story.fit.logLikelihood)), Tone::Asked));

  std::vector<std::vector<Cell>> rows;
  for (std::size_t row = 0; row < shown; ++row) {
    std::vector<Cell> cells{textCell(countText(static_cast<double>(data.rowNumber(row))), Tone::Muted)};
    for (const NodeId node : written) {
      const bool states = stage == LikelihoodStage::OverRows;
      cells.push_back(textCell(
          states ? words.stateName(node, data.at(row, node)) : decimalText(entryOfRow(story, row, node), 3),
          fillOf(node)));
      cells.back().tag = states ? dataCellTag(row, node) : factorTag(row, node);
      if (!states) cells.back().from = {dataCellTag(row, node)};
    }
    if (cut) cells.push_back(textCell("…", Tone::Muted));
    if (!data.weights.empty()) cells.push_back(textCell(casesText(data.weight(row))));
    double logarithm = 0;
    for (NodeId node = 0; node < data.size(); ++node) logarithm += std::log(entryOfRow(story, row, node));
    cells.push_back(textCell(numberFromLog(logarithm), down ? Tone::Muted : Tone::Plain));
    rows.push_back(std::move(cells));
  }
  if (shown < data.rowCount) rows.emplace_back(header.size(), textCell("⋯", Tone::Muted));
  rows.push_back(std::move(foot));
  Table table = tableOf(std::move(header), std::move(rows));
  table.tag = tagOf("likelihood-grid");
  if (!data.weights.empty()) table.caption = words.say("fit.weights-are-powers");
  return table;
}

}  // namespace bayesball
