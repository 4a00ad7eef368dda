#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/strings.h"
#include "core/graph/paths.h"
#include "core/scene/numbers.h"
#include "core/views/independence/path_story.h"
#include "core/views/kit/blocks.h"
#include "core/views/kit/marks.h"
#include "core/views/learning/pc_story.h"
#include "core/views/learning/test_counts.h"

namespace bayesball {
namespace {

/// More lines than this would only blacken the picture.
constexpr int kMostLinesDrawn = 1000;
/// With more, they are drawn faint, so that the pair under test stands out.
constexpr int kMostLinesInInk = 80;
constexpr std::string_view kFirstOfPair = "first-";

int pairCount(const PcStory& pc) {
  const int size = pc.trace->skeleton.size();
  return size * (size - 1) / 2;
}

/// The complete graph without its first `removed` removals.
void drawRemaining(Scene& scene, const PcStory& pc, int removed) {
  const int left = pairCount(pc) - removed;
  UndirectedGraph graph(pc.trace->skeleton.size());
  if (left <= kMostLinesDrawn) {
    graph = pc.trace->skeleton;
    for (std::size_t i = removed; i < pc.trace->removals.size(); ++i)
      graph.addEdge(pc.trace->removals[i].x, pc.trace->removals[i].y);
  } else {
    scene.hint = pc.say("too-many-lines", {countText(left)});
  }
  scene.figure = pc.story.figureOf(undirectedPattern(graph));
  if (left <= kMostLinesInInk) return;
  for (const Edge edge : graph.edges()) markEdge(scene.figure, edge, Tone::Plain).faded = true;
}

Text verdictOf(const PcStory& pc, const IndependenceTest& test) {
  const Narrator& words = pc.story.words();
  std::string key = test.rejects(pc.level) ? "stays" : "goes";
  if (pc.oracle != nullptr) key += "-exact";
  if (!test.given.empty()) key += "-given";
  return pc.say(key, {words.variable(test.x), words.variable(test.y), words.prose(test.given),
                      pAgainstLevel(test, pc.level)});
}

/// The true graph, with the path that is open in it if there is one.
Panel oraclePanel(const PcStory& pc, const IndependenceTest& test) {
  const NodeSet& seen = pc.oracle->seen;
  const auto& truth = pc.story.source().truth;
  const Narrator words(*truth, pc.story.words().language());
  IndependenceTest there{seen[test.x], seen[test.y]};
  for (const NodeId node : test.given) there.given.push_back(seen[node]);
  const std::optional<Path> open = findOpenPath(pc.oracle->dag, {{there.x}, {there.y}, there.given});
  Panel made = panel("test", pc.say("oracle"));
  made.formula = math::row({testedStatement(pc.story.words(), test), math::relation("?")});
  made.blocks.emplace_back(
      body(open ? pc.say("path-open", {pathFormula(*truth, words, open->nodes)}) : pc.say("paths-blocked")));
  const bool placed =
      std::ranges::all_of(truth->variables, [](const Variable& one) { return one.position.has_value(); });
  if (!placed || truth->size() > kMostSmallStructure) return made;
  Gallery::Item picture{plainFigure(truth), pc.say("true-graph")};
  markTest(picture.figure, words, there);
  if (open) drawPath(picture.figure, open->nodes, Tone::Focus);
  made.blocks.emplace_back(Gallery{{std::move(picture)}});
  return made;
}

/// Lights the test in the graph, and adds its panels.
void showPcTest(Scene& scene, const PcStory& pc, const IndependenceTest& test, std::string_view pick) {
  const Narrator& words = pc.story.words();
  const bool stays = test.rejects(pc.level);
  markTest(scene.figure, words, test);
  EdgeMark& edge = markEdge(scene.figure, {test.x, test.y}, Tone::Focus);
  edge.undirected = true;
  edge.cut = !stays;
  edge.trail = stays;
  edge.caption = plainText(pc.say(stays ? "caption-stays" : "caption-goes"));
  scene.formula = testedStatement(words, test);
  if (pc.oracle != nullptr) return scene.panels.push_back(oraclePanel(pc, test));
  PanelsOfTest panels = testPanels(pc.story.data(), words, test, pc.level, true, pick);
  scene.panels.push_back(std::move(panels.formula));
  scene.panels.push_back(std::move(panels.counts));
}

/// Among the removals from `first` up to `end`, or null.
const IndependenceTest* pickedRemoval(const PcStory& pc, int first, int end, std::string_view pick) {
  for (int i = first; i < end; ++i) {
    if (picksTest(pick, pc.trace->removals[i])) return &pc.trace->removals[i];
  }
  return nullptr;
}

/// Lists the removals from `first` up to `end`, or else shows the test of `chosen` in place of all the
/// panels.
void showRemovals(Scene& scene, const PcStory& pc, int first, int end, const IndependenceTest* chosen,
                  std::string_view pick) {
  const std::vector<IndependenceTest>& removals = pc.trace->removals;
  if (chosen != nullptr) {
    scene.panels.clear();
    showPcTest(scene, pc, *chosen, pick);
    const bool listed = !chosen->rejects(pc.level);
    if (listed) scene.sentence = verdictOf(pc, *chosen);
    scene.panels.front().blocks.emplace_back(browsingControls(
        pc.story.words(), *chosen, listed && chosen != &removals[first] ? chosen - 1 : nullptr,
        listed && chosen != &removals[end - 1] ? chosen + 1 : nullptr));
    return;
  }
  if (first == end)
    return scene.panels.push_back(panel("removals", pc.say("removals"), {note(pc.say("none-removed"))}));
  const bool exact = pc.oracle != nullptr;
  std::vector<Cell> header{textCell("#", Tone::Muted), textCell(pc.say("statement"), Tone::Muted)};
  if (!exact) header.push_back(textCell(math::symbol("p"), Tone::Muted));
  Tables list = proseTable(std::move(header), {});
  list.tables.front().rowCount = end - first;
  list.tables.front().row = [story = pc.story, trace = pc.trace, level = pc.level, first,
                             exact](std::size_t row) {
    const IndependenceTest& test = trace->removals[first + row];
    std::vector<Cell> cells{textCell(first + static_cast<int>(row) + 1, Tone::Muted),
                            statementCell(story.words(), test)};
    if (!exact) cells.push_back(chanceCell(story.words(), test, level));
    return cells;
  };
  scene.panels.push_back(
      panel("removals", pc.say("removals"), {std::move(list), note(pc.say("choose-removal"))}));
}

/// The rounds before `end`, with their numbers.
Panel roundsPanel(const PcStory& pc, int end) {
  std::vector<Cell> header;
  for (const char* key : {"given-count", "test-count", "removed-count", "left-count"})
    header.push_back(textCell(pc.say(key)));
  std::vector<std::vector<Cell>> rows;
  int left = pairCount(pc);
  for (int round = 0; round < end; ++round) {
    const auto [tests, removed] = pc.trace->rounds[round];
    left -= removed;
    std::vector<Cell>& row = rows.emplace_back();
    for (const int count : {round, tests, removed, left}) row.push_back(textCell(countText(count)));
    row.back().bar = {static_cast<float>(left) / static_cast<float>(pairCount(pc))};
  }
  Panel made = panel("rounds", pc.say("rounds"));
  if (end > 0) made.blocks.emplace_back(Tables{{tableOf(std::move(header), std::move(rows))}});
  return made;
}

Text roundSentence(const PcStory& pc, int round) {
  return pc.say(round == 0 ? "round-first" : "round", {round});
}

}  // namespace

void tellCompleteGraph(Scene& scene, const PcStory& pc) {
  drawRemaining(scene, pc, 0);
  scene.sentence = pc.say(pairCount(pc) == 0 ? "one-variable" : "complete", {countText(pairCount(pc))});
  Panel plan = panel("plan", pc.say("plan"));
  for (const char* key : {"plan-skeleton", "plan-colliders", "plan-rules"})
    plan.blocks.emplace_back(body(pc.say(key)));
  Panel tests = panel("test", pc.say("what-tests-show"));
  if (pc.oracle != nullptr) {
    tests.blocks.emplace_back(body(pc.say("about-exact")));
  } else {
    tests.blocks.emplace_back(body(pc.say("about-tests", {levelFormula(pc.level)})));
    tests.blocks.emplace_back(note(pc.say("assumptions")));
  }
  scene.panels = {std::move(plan), std::move(tests)};
}

void tellRoundAhead(Scene& scene, const PcStory& pc, int round, int removed, std::string_view pick) {
  drawRemaining(scene, pc, removed);
  const bool everyTest = pc.trace->skeleton.size() <= kMostNodesTestByTest;
  scene.sentence = roundSentence(pc, round);
  if (!everyTest) scene.sentence = then(scene.sentence, pc.say("only-removals"));
  scene.panels = {roundsPanel(pc, round)};
  scene.panels.back().blocks.emplace_back(body(pc.say(round == 0 ? "why-first" : "why-neighbours")));
  showRemovals(scene, pc, 0, removed, pickedRemoval(pc, 0, removed, pick), pick);
}

void tellPcTest(Scene& scene, const PcStory& pc, const IndependenceTest& test, int removed,
                std::string_view pick) {
  drawRemaining(scene, pc, removed);
  // An edge that went earlier in this round still made its ends neighbours when the round began.
  for (int i = 0; i < removed; ++i) {
    const IndependenceTest& earlier = pc.trace->removals[i];
    if (test.given.empty() || earlier.given.size() != test.given.size()) continue;
    EdgeMark& ghost = markEdge(scene.figure, {earlier.x, earlier.y}, Tone::Plain);
    ghost.undirected = ghost.dashed = ghost.faded = true;
    scene.hint = pc.say("ghosts");
  }
  scene.sentence = verdictOf(pc, test);
  showPcTest(scene, pc, test, pick);
}

void tellRound(Scene& scene, const PcStory& pc, int round, int removed, std::string_view pick) {
  const auto [tests, gone] = pc.trace->rounds[round];
  drawRemaining(scene, pc, removed + gone);
  scene.sentence = then(roundSentence(pc, round),
                        pc.say(gone == 0 ? "round-idle" : "round-done", {countText(tests), countText(gone)}));
  scene.panels = {roundsPanel(pc, round + 1)};
  showRemovals(scene, pc, removed, removed + gone, pickedRemoval(pc, removed, removed + gone, pick), pick);
}

void tellSkeleton(Scene& scene, const PcStory& pc, std::string_view pick) {
  const PcTrace& trace = *pc.trace;
  const int removed = static_cast<int>(trace.removals.size());
  const int largest = static_cast<int>(trace.rounds.size()) - 1;
  scene.hint = pc.say("choose-pair");
  drawRemaining(scene, pc, removed);
  scene.sentence =
      pc.say(trace.capped ? "skeleton-capped" : "skeleton", {countText(pairCount(pc) - removed), largest});
  scene.panels = {roundsPanel(pc, largest + 1)};
  std::vector<Block>& notes = scene.panels.back().blocks;
  if (trace.capped)
    notes.emplace_back(callout(pc.say("capped", {countText(PcOptions().mostTests), largest}), Tone::Focus));
  if (trace.untestable > 0)
    notes.emplace_back(note(pc.say("untestable", {countText(trace.untestable)}), Tone::Bad));
  int thin = 0;
  std::vector<const IndependenceTest*> vacuous;
  for (const IndependenceTest& removal : trace.removals) {
    thin += removal.thin && !removal.vacuous ? 1 : 0;
    if (removal.vacuous && !removal.given.empty()) vacuous.push_back(&removal);
  }
  if (thin > 0) notes.emplace_back(note(pc.say("thin-removals", {countText(thin)}), Tone::Bad));
  if (!vacuous.empty()) {
    const IndependenceTest& first = *vacuous.front();
    notes.emplace_back(
        note(pc.say("vacuous-removals", {static_cast<int>(vacuous.size()),
                                         pc.story.words().independence({first.x}, {first.y}, first.given)}),
             Tone::Bad));
  }
  notes.emplace_back(note(pc.say(pc.oracle != nullptr ? "sets-kept" : "no-proof")));

  const IndependenceTest* chosen = pickedRemoval(pc, 0, removed, pick);
  for (const IndependenceTest& nearest : trace.survivors) {
    if (!picksTest(pick, nearest)) continue;
    chosen = &nearest;
    scene.hint = pc.say(pc.oracle != nullptr ? "survivor-exact" : "survivor");
  }
  showRemovals(scene, pc, 0, removed, chosen, pick);
  for (NodeId node = 0; node < trace.skeleton.size(); ++node) {
    if (pick != pickInSkeleton({}, node)) continue;
    markNodes(scene.figure, {node}, Tone::Asked, pc.story.words().say("test-counts.caption-tested"));
    scene.hint = pc.say("choose-second");
  }
}

std::string pickInSkeleton(std::string_view pick, NodeId node) {
  if (!pick.starts_with(kFirstOfPair)) return std::string(kFirstOfPair) + std::to_string(node);
  const NodeId first = parseInt(pick.substr(kFirstOfPair.size())).value_or(node);
  return first == node ? "" : testId({std::min(first, node), std::max(first, node)});
}

}  // namespace bayesball
