#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/base/strings.h"
#include "core/scene/numbers.h"
#include "core/views/kit/blocks.h"
#include "core/views/kit/graph_notation.h"
#include "core/views/kit/marks.h"
#include "core/views/kit/sum_notation.h"
#include "core/views/learning/fit_tables.h"
#include "core/views/learning/learned_numbers.h"
#include "core/views/learning/naive_bayes_story.h"

namespace bayesball {
namespace {

constexpr int kFeaturesToldSingly = 5;
constexpr std::size_t kClassesShown = 5;

/// `decimalText` never rounds up to 1, so this says 100% only of all.
Text accuracyText(double share) {
  return decimalText(100 * parseDouble(decimalText(share, 3)).value_or(0), 11) + "%";
}

class Classifying {
 public:
  Classifying(Scene& scene, const NaiveBayesStory& story) : scene_(scene), story_(story) {
    // A gap and a count of 0 are what there is to learn, so the first of each is among those told singly.
    std::optional<NodeId> gap;
    std::optional<NodeId> zero;
    for (const NodeId feature : story.features()) {
      if (!gap && valueOf(feature) == kMissingCell) gap = feature;
      if (!zero && classWithoutCase(feature)) zero = feature;
    }
    if (gap) order_.push_back(*gap);
    if (zero) order_.push_back(*zero);
    order_ = unionOf(order_, story.features());
    singly_ = std::min<std::size_t>(order_.size(), kFeaturesToldSingly + 1);
    if (singly_ < order_.size()) --singly_;
    NodeSet first(order_.begin(), order_.begin() + static_cast<std::ptrdiff_t>(singly_));
    std::ranges::sort(first);
    // A factor is shown before one is skipped.
    const auto given =
        std::ranges::find_if(first, [&](NodeId node) { return valueOf(node) != kMissingCell; });
    if (given != first.end()) std::rotate(first.begin(), given, given + 1);
    order_ = unionOf(first, order_);

    // Of many classes: the true one, and those that end highest.
    std::vector<double> scores = scoresAfter(order_.size());
    for (double& score : scores) score = std::max(score, std::numeric_limits<double>::lowest());
    for (int next = valueOf(story.label); classes_.size() < std::min(kClassesShown, scores.size());
         next = static_cast<int>(bestClass(scores))) {
      classes_.push_back(next);
      scores[next] = -std::numeric_limits<double>::infinity();
    }
    std::ranges::sort(classes_);
  }

  void tell(int step) {
    const bool isEnd = step == classifyingSteps(static_cast<int>(order_.size())) - 1;
    const auto number = static_cast<std::size_t>(step);
    const std::size_t used = number > singly_ ? order_.size() : number;
    const std::size_t first = isEnd ? used : std::min(std::max<std::size_t>(number, 1) - 1, singly_);
    const std::vector<double> scores = scoresAfter(used);
    mark(first, used);

    const Equation line = product(first, used);
    scene_.formula = equationFormula(line);
    scene_.panels = {
        panel("rows", story_.say("title-row", {rowNumber()}), {Derivation{{line}}, chart(scores, isEnd)}),
        panel("numbers", story_.say("title-factors"), {Tables{{factors(first, used, step == 0)}}})};
    scene_.panels[0].keyBlock = 1;
    scene_.panels[1].keyBlock = 0;
    if (classes_.size() < scores.size()) {
      scene_.panels[0].blocks.emplace_back(
          note(story_.say("some-classes", {static_cast<int>(scores.size())})));
    }
    if (step == 0) {
      scene_.sentence = story_.say("prior", {rowNumber(), story_.words.variable(story_.label)});
    } else if (isEnd) {
      tellPosterior(scores);
    } else if (number <= singly_) {
      scene_.sentence = aboutFeature(order_[first]);
    } else {
      scene_.sentence = story_.say("rest", {static_cast<int>(used - first)});
    }
  }

 private:
  int valueOf(NodeId node) const { return story_.data.at(story_.row, node); }
  Text rowNumber() const { return std::to_string(story_.data.rowNumber(story_.row)); }
  std::size_t cellOf(NodeId feature, int state) const {
    return state * story_.data.stateCount(feature) + valueOf(feature);
  }

  /// A class of which no case that was learnt from has the row's value of the feature.
  std::optional<int> classWithoutCase(NodeId feature) const {
    for (int state = 0; state < story_.data.stateCount(story_.label) && valueOf(feature) != kMissingCell;
         ++state) {
      if (story_.bayes.counts[feature][cellOf(feature, state)] == 0) return state;
    }
    return std::nullopt;
  }

  std::vector<double> scoresAfter(std::size_t used) const {
    return classScores(story_.bayes.tables, story_.data, story_.row, story_.label,
                       {order_.begin(), order_.begin() + static_cast<std::ptrdiff_t>(used)});
  }

  void mark(std::size_t first, std::size_t used) {
    Figure& figure = scene_.figure;
    figure.subject = {story_.label};
    for (std::size_t i = 0; i < used; ++i) {
      const NodeId feature = order_[i];
      const bool isGiven = valueOf(feature) != kMissingCell;
      figure.nodes[feature].shaded = isGiven;
      figure.nodes[feature].faded = !isGiven && i < first;
      if (i < singly_)
        figure.nodes[feature].caption = isGiven ? story_.words.stateName(feature, valueOf(feature)) : "?";
      if (i < first) continue;
      markNodes(figure, {feature}, Tone::Focus);
      markEdge(figure, {story_.label, feature}, Tone::Focus).dashed = !isGiven;
      if (used == first + 1) figure.subject = {feature, story_.label};
    }
  }

  /// P(class | the features so far) ∝ P(class) P(feature | class) …
  Equation product(std::size_t first, std::size_t used) const {
    NodeSet given;
    for (std::size_t i = 0; i < used; ++i) {
      if (valueOf(order_[i]) != kMissingCell) given.push_back(order_[i]);
    }
    const NodeSet terms = unionOf({story_.label}, given);
    Formula right = math::row({math::relation(given.empty() ? "=" : "∝")});
    append(right, productOf(static_cast<int>(terms.size()), 4, {}, [&](int i) {
             const bool isNew = used == first + 1 && terms[i] == order_[first];
             return math::tagged(math::toned(tableTerm(story_.star, story_.words, terms[i]),
                                             isNew ? Tone::Focus : Tone::Plain),
                                 tableTag(terms[i]));
           }));
    const Formula soFar = math::word(plainText(story_.say(used < order_.size() ? "so-far" : "whole-row")));
    return {math::probability(story_.words.value(story_.label), soFar), std::move(right)};
  }

  /// The bars are shares of the total all along; their numbers are the bare products until the end.
  BarChart chart(const std::vector<double>& scores, bool isEnd) const {
    const std::vector<double> shares = classShares(scores);
    BarChart made{story_.say(isEnd ? "chart-posterior" : "chart-products")};
    for (const int state : classes_) {
      made.bars.push_back({story_.className(state), shares[state], 0,
                           isEnd ? posteriorText(scores, state) : numberFromLog(scores[state])});
    }
    return made;
  }

  static Formula posteriorText(const std::vector<double>& scores, std::size_t state) {
    if (std::isinf(scores[state])) return math::number("0");
    const std::size_t best = bestClass(scores);
    const double share = classShares(scores)[best];
    const bool isSure =
        std::ranges::count(scores, -std::numeric_limits<double>::infinity()) + 1 == std::ssize(scores);
    if (state == best && share > 0.9999 && !isSure)
      return math::row({math::relation(">"), math::number("0.9999")});
    return numberFromLog(scores[state] - scores[best] + std::log(share));
  }

  Table factors(std::size_t first, std::size_t used, bool isPrior) const {
    std::vector<Cell> header{Cell()};
    std::vector<std::vector<Cell>> rows{{textCell(story_.say("prior-heading"))}};
    for (const int state : classes_) {
      header.push_back(textCell(story_.className(state)));
      rows[0].push_back(textCell(math::decimal(story_.bayes.tables[story_.label]->values[state], 3),
                                 isPrior ? Tone::Focus : Tone::Plain));
    }
    for (std::size_t i = 0; i < used; ++i) {
      const NodeId feature = order_[i];
      const bool isGiven = valueOf(feature) != kMissingCell;
      rows.push_back({textCell(
          isGiven ? story_.words.findings({{feature, valueOf(feature)}})
                  : math::row({story_.words.variable(feature), math::relation("="), math::number("?")}))});
      for (const int state : classes_) {
        const Tone tone = i >= first && used == first + 1 ? Tone::Focus : Tone::Plain;
        if (!isGiven) {
          rows.back().push_back(textCell("–", tone));
          continue;
        }
        const std::size_t cell = cellOf(feature, state);
        rows.back().push_back(textCell(math::decimal(story_.bayes.tables[feature]->values[cell], 3),
                                       story_.bayes.counts[feature][cell] == 0 ? Tone::Bad : tone));
      }
    }
    Table table = tableOf(std::move(header), std::move(rows));
    table.litRow = std::min(first + 1, used);
    table.tag = tagOf("class-factors");
    return table;
  }

  Text aboutFeature(NodeId feature) const {
    const Text name = story_.words.variable(feature);
    if (valueOf(feature) == kMissingCell) return story_.say("skipped", {name});
    const Text finding = story_.words.findings({{feature, valueOf(feature)}});
    const std::optional<int> zero = classWithoutCase(feature);
    if (!zero) return story_.say("factor", {finding});
    if (story_.prior > 0) return story_.say("zero-mended", {finding, story_.className(*zero)});
    const bool hasData = story_.bayes.tables[feature]->values[cellOf(feature, *zero)] == 0;
    return story_.say(hasData ? "veto" : "no-data", {hasData ? finding : name, story_.className(*zero)});
  }

  void tellPosterior(const std::vector<double>& scores) {
    const std::size_t best = bestClass(scores);
    const auto truth = static_cast<std::size_t>(valueOf(story_.label));
    const Tone tone = best == truth ? Tone::Good : Tone::Bad;
    markNodes(scene_.figure, {story_.label}, tone);
    if (best == scores.size()) {
      scene_.sentence = story_.say("all-vetoed", {story_.className(truth)});
      return;
    }
    int level = 0;
    for (const double score : scores) level += score >= scores[best] - kTiedClassScores ? 1 : 0;
    scene_.sentence = then(story_.say(level > 1 ? "posterior-tie" : "posterior", {story_.className(best)}),
                           story_.say(best == truth ? "right" : "wrong", {story_.className(truth)}));
    std::vector<Bar>& bars = std::get<BarChart>(scene_.panels[0].blocks[1]).bars;
    for (std::size_t i = 0; i < bars.size(); ++i) {
      const auto state = static_cast<std::size_t>(classes_[i]);
      bars[i].tone = state == best ? tone : Tone::Muted;
    }
  }

  Scene& scene_;
  const NaiveBayesStory& story_;
  NodeSet order_;  ///< The features, as they are multiplied in.
  std::size_t singly_ = 0;
  std::vector<int> classes_;  ///< Those that are shown.
};

Table confusionTable(const NaiveBayesStory& story) {
  const std::vector<std::vector<double>>& confusion = story.bayes.confusion;
  const std::size_t classes = confusion.size();
  std::size_t answers = classes;
  for (const std::vector<double>& row : confusion) answers = row[classes] > 0 ? classes + 1 : answers;
  Table table{.caption = story.say("confusion"), .header = {Cell()}, .rowCount = classes};
  for (std::size_t answer = 0; answer < answers; ++answer) {
    table.header.push_back(textCell(answer < classes ? story.className(answer) : story.say("no-answer")));
  }
  table.row = [confusion, names = table.header](std::size_t truth) {
    std::vector<Cell> cells{names[truth + 1]};
    for (std::size_t answer = 0; answer + 1 < names.size(); ++answer) {
      const double cases = confusion[truth][answer];
      cells.push_back(textCell(casesText(cases), cases == 0        ? Tone::Muted
                                                 : answer == truth ? Tone::Good
                                                                   : Tone::Bad));
    }
    return cells;
  };
  return table;
}

}  // namespace

int classifyingSteps(int features) { return std::min(features, kFeaturesToldSingly + 1) + 2; }

void tellClassifying(Scene& scene, const NaiveBayesStory& story, int step) {
  Classifying(scene, story).tell(step);
}

void tellAccuracy(Scene& scene, const NaiveBayesStory& story) {
  const NaiveBayes& bayes = story.bayes;
  const double cases = bayes.heldCases;
  const double accuracy = bayes.right / cases;
  const double guessed = bayes.commonestRight / cases;
  const Text commonest = story.className(bayes.commonest);
  const std::vector<double>& learnt = bayes.counts[story.label];
  const bool isTied = std::ranges::count(learnt, learnt[bayes.commonest]) > 1;
  scene.sentence = story.say(
      isTied ? "accuracy-tie" : "accuracy",
      {casesText(bayes.right), casesText(cases), accuracyText(accuracy), commonest, accuracyText(guessed)});
  BarChart chart{
      .bars = {{story.words.say("fit.method-naive-bayes"), accuracy, 0, accuracyText(accuracy)},
               {story.say("always", {commonest}), guessed, 0, accuracyText(guessed), Tone::Muted}}};

  // Wilson's interval (1927), which stays inside 0 to 1 and is wide for few cases.
  const double z = 1.96;
  const double centre = (bayes.right + z * z / 2) / (cases + z * z);
  const double reach =
      z * std::sqrt(std::max(0.0, bayes.right * (1 - accuracy)) + z * z / 4) / (cases + z * z);
  std::vector<Block> blocks{
      std::move(chart),
      note(story.say("interval",
                     {casesText(cases), accuracyText(std::floor(std::max(0.0, centre - reach) * 1000) / 1000),
                      accuracyText(std::min(1.0, std::ceil((centre + reach) * 1000) / 1000))})),
      Tables{{confusionTable(story)}}};
  if (!bayes.copies.empty()) {
    markNodes(scene.figure, bayes.copies, Tone::Bad, story.say("caption-copy"));
    blocks.insert(
        blocks.begin() + 1,
        callout(story.say("copies", {story.words.prose(bayes.copies), static_cast<int>(bayes.copies.size()),
                                     accuracyText(bayes.rightWithoutCopies / cases)}),
                Tone::Bad));
  }
  scene.panels = {panel("numbers", story.say("title-accuracy"), std::move(blocks))};
  scene.panels[0].keyBlock = 0;
}

}  // namespace bayesball
