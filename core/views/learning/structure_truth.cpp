#include "core/views/learning/structure_truth.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <string>
#include <string_view>
#include <utility>

#include "core/graph/equivalence.h"
#include "core/learning/counts.h"
#include "core/learning/scores.h"
#include "core/scene/numbers.h"
#include "core/views/kit/blocks.h"
#include "core/views/kit/graph_notation.h"
#include "core/views/kit/marks.h"
#include "core/views/learning/learned_numbers.h"

namespace bayesball {
namespace {

/// A variable's other states are called rare if fewer rows than this have them, and under a twentieth of all.
constexpr double kFewRowsOfState = 100;

/// As the pattern joins the two: by an arrow, whichever way, or by a line.
Formula joinFormula(const Narrator& words, const Pattern& pattern, Edge pair) {
  if (pattern.arrows.hasEdge(pair.to, pair.from)) std::swap(pair.from, pair.to);
  return math::term(edgeFormula(words, pair, pattern.lines.adjacent(pair.from, pair.to)).children);
}

void markDifferences(Figure& figure, const StructureStory& story, const Pattern& truth,
                     const PatternDifference& difference) {
  const bool small = truth.size() <= kMostSmallStructure;
  const auto mark = [&](Edge edge, Tone tone, std::string_view key) -> EdgeMark& {
    EdgeMark& made = markEdge(figure, edge, tone);
    if (small) made.caption = plainText(story.say(key));
    return made;
  };
  // A large graph has no room for captions, so there each sort is told by its stroke.
  for (const Edge edge : difference.missing) {
    EdgeMark& made = mark(edge, Tone::Bad, "caption-missing");
    made.dashed = true;
    made.undirected = truth.lines.adjacent(edge.from, edge.to);
  }
  for (const Edge edge : difference.extra) mark(edge, Tone::Goal, "caption-extra").cut = !small;
  for (const Edge edge : difference.misdirected) mark(edge, Tone::Focus, "caption-misdirected").trail = true;
}

Tables differenceTable(const StructureStory& story, const Pattern& found, const Pattern& truth,
                       const PatternDifference& difference) {
  std::vector<std::vector<Cell>> rows{
      {textCell(story.say("right")), textCell(difference.same, Tone::Good), textCell({})}};
  const auto add = [&](std::string_view key, Tone tone, const std::vector<Edge>& edges, const Text& which) {
    rows.push_back({textCell(story.say(key)),
                    textCell(static_cast<int>(edges.size()), edges.empty() ? Tone::Plain : tone),
                    textCell(edges.empty() ? Text() : which)});
  };
  const Narrator& words = story.words();
  add("missing", Tone::Bad, difference.missing, joinList(words, truth, difference.missing));
  add("extra", Tone::Goal, difference.extra, joinList(words, found, difference.extra));
  add("misdirected", Tone::Focus, difference.misdirected,
      story.say("in-truth", {joinList(words, found, difference.misdirected),
                             joinList(words, truth, difference.misdirected)}));
  return proseTable(edgeCountHeader(story), std::move(rows));
}

/// Names the end of a missing edge that varies least, if it is nearly always in one state.
Text rareStateRemark(const StructureStory& story, const Pattern& truth, const std::vector<Edge>& missing) {
  double least = kFewRowsOfState;
  Text remark;
  for (const Edge edge : missing) {
    for (const NodeId end : {edge.from, edge.to}) {
      const std::vector<double> counts = countRows(story.data(), {end});
      const auto usual = std::ranges::max_element(counts);
      const double rows = std::accumulate(counts.begin(), counts.end(), 0.0);
      const double others = rows - *usual;
      if (others >= std::min(least, rows / 20)) continue;
      least = others;
      remark = story.say(others == 0 ? "why-constant" : "why-rare",
                         {joinFormula(story.words(), truth, edge), countText(others), countText(rows),
                          story.words().findings({{end, static_cast<int>(usual - counts.begin())}})});
    }
  }
  return remark;
}

/// Whether it is the search or the score that falls short of the truth.
Text scoreRemark(const StructureStory& story, const Dag& found, const Dag& truth) {
  const double ofFound = graphScore(story.data(), found).bic;
  const double ofTruth = graphScore(story.data(), truth).bic;
  if (std::abs(ofFound - ofTruth) < 0.01) return {};
  return story.say(ofTruth > ofFound ? "why-stuck" : "why-score",
                   {scoreNumber(ofTruth), scoreNumber(ofFound)});
}

std::vector<Text> reasonsForDifference(const StructureStory& story, const Dag& found, const Dag& trueGraph,
                                       const PatternDifference& difference,
                                       const std::optional<LearnOptions>& options) {
  const Text unseen = unseenVariables(story);
  std::vector<Text> reasons;
  if (!unseen.empty()) reasons.push_back(story.say("why-unseen", {unseen}));
  if (!options || difference.distance() == 0) return reasons;
  if (options->method == LearnMethod::ChowLiu && unseen.empty()) {
    // A tree joins every node, and gives none two parents.
    if (!vStructures(trueGraph).empty() || std::ssize(trueGraph.edges()) != trueGraph.size() - 1)
      reasons.push_back(story.say("why-tree"));
  }
  reasons.push_back(rareStateRemark(story, patternOf(trueGraph), difference.missing));
  if (options->method == LearnMethod::Pc && unseen.empty()) reasons.push_back(story.say("why-tests"));
  if (options->method == LearnMethod::HillClimbing && unseen.empty())
    reasons.push_back(scoreRemark(story, found, trueGraph));
  std::erase_if(reasons, [](const Text& reason) { return reason.empty(); });
  return reasons;
}

}  // namespace

Dag trueGraphOf(const StructureStory& story) {
  const Network& truth = *story.source().truth;
  const auto columns = indexByName(story.nodes());
  Dag dag(story.nodes().size());
  for (const Edge edge : truth.dag.edges()) {
    const auto from = columns.find(truth.name(edge.from));
    const auto to = columns.find(truth.name(edge.to));
    if (from != columns.end() && to != columns.end()) dag.addEdge(from->second, to->second);
  }
  return dag;
}

Text unseenVariables(const StructureStory& story) {
  const Network& truth = *story.source().truth;
  NodeSet unseen;
  for (NodeId node = 0; node < truth.size(); ++node) {
    const Variable& variable = truth.variables[node];
    if (variable.isLatent() || (variable.isChance() && contains(story.source().hidden, node)))
      unseen.push_back(node);
  }
  return unseen.empty() ? Text() : Narrator(truth, story.words().language()).prose(unseen);
}

Text joinList(const Narrator& words, const Pattern& pattern, const std::vector<Edge>& pairs) {
  const std::size_t most = pattern.size() <= kMostSmallStructure ? 6 : 3;
  Text list;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    if (i > 0) list += ", ";
    if (i == most) return list + "…";
    list += joinFormula(words, pattern, pairs[i]);
  }
  return list;
}

std::vector<Cell> edgeCountHeader(const StructureStory& story) {
  return {textCell(story.say("edges"), Tone::Muted), textCell(story.say("how-many"), Tone::Muted),
          textCell(story.say("which"), Tone::Muted)};
}

void tellComparison(Scene& scene, const StructureStory& story, const LearnedGraph& learned,
                    const std::optional<LearnOptions>& options, bool inFull) {
  const Dag trueGraph = trueGraphOf(story);
  const Pattern truth = patternOf(trueGraph);
  const PatternDifference difference = comparePatterns(learned.pattern, truth);
  scene.figure = story.figureOf(learned.pattern);
  markDifferences(scene.figure, story, truth, difference);
  if (difference.distance() > 0 && truth.size() > kMostSmallStructure) scene.hint = story.say("strokes");
  const bool whole = unseenVariables(story).empty();
  scene.sentence = then(story.say(whole ? "truth" : "truth-seen"),
                        story.say(difference.distance() == 0 ? "truth-same" : "truth-differs",
                                  {difference.distance(), difference.same}));
  scene.panels = {panel("comparison", story.say("comparison-title"),
                        {differenceTable(story, learned.pattern, truth, difference)})};
  if (!inFull) return;

  Panel why = panel("reasons", story.say("reasons-title"));
  for (Text& reason : reasonsForDifference(story, learned.dag, trueGraph, difference, options))
    why.blocks.emplace_back(body(std::move(reason)));
  if (why.blocks.empty()) why.blocks.emplace_back(body(story.say("why-classes")));
  if (truth.size() <= kMostSmallStructure) {
    why.blocks.emplace_back(Gallery{{{story.figureOf(learned.pattern), story.say("learned-class")},
                                     {story.figureOf(truth), story.say("true-class")}}});
  }
  scene.panels.push_back(std::move(why));
}

}  // namespace bayesball
