#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/scene/numbers.h"
#include "core/views/kit/blocks.h"
#include "core/views/kit/graph_notation.h"
#include "core/views/kit/marks.h"
#include "core/views/learning/pc_story.h"
#include "core/views/learning/test_counts.h"

namespace bayesball {
namespace {

constexpr const char* kMeekRuleKeys[] = {"rule-collider", "rule-cycle", "rule-both"};

/// The skeleton with its first v-structures drawn, and then its first orientations.
Pattern patternAfter(const PcTrace& trace, std::size_t colliders, std::size_t orientations) {
  Pattern pattern = undirectedPattern(trace.skeleton);
  for (std::size_t i = 0; i < colliders; ++i) {
    if (trace.colliders[i].outcome == PcCollider::Outcome::Drawn)
      drawVStructure(pattern, trace.colliders[i].shape);
  }
  for (std::size_t i = 0; i < orientations; ++i) pattern.orient(trace.orientations[i].edge);
  return pattern;
}

/// a → b ← c, with these two signs.
Formula tripleFormula(const Narrator& words, VStructure shape, const char* left = "→",
                      const char* right = "←") {
  return math::row({words.variable(shape.left), math::relation(left), words.variable(shape.child),
                    math::relation(right), words.variable(shape.right)});
}

std::string arrowRowId(int index) { return "arrow-" + std::to_string(index + 1); }

/// The one of the first `end` rows that is picked, or else `usual`.
int chosenArrowRow(std::string_view pick, int end, int usual) {
  for (int i = 0; i < end && !pick.empty(); ++i) {
    if (pick == arrowRowId(i)) return i;
  }
  return usual;
}

Cell arrowCell(Formula arrows, int index, int chosen) {
  Cell cell = textCell(std::move(arrows), index == chosen ? Tone::Focus : Tone::Plain);
  cell.chosen = index == chosen;
  cell.id = arrowRowId(index);
  cell.action = pick(cell.id);
  return cell;
}

/// A few of the nodes by themselves. The links join places in `nodes`.
Gallery::Item sketchOf(const PcStory& pc, const NodeSet& nodes, const std::vector<Point>& places,
                       std::vector<Link> links, std::string_view caption, Tone tone) {
  Diagram diagram{.links = std::move(links)};
  for (std::size_t i = 0; i < nodes.size(); ++i)
    diagram.shapes.push_back({.name = pc.story.nodes().name(nodes[i]), .at = places[i]});
  return {plainFigure(std::move(diagram)), pc.say(caption), tone};
}

/// The four ways to direct the two lines, of which only one fits the separating set.
Gallery waysThroughMiddle(const PcStory& pc, VStructure shape) {
  constexpr Edge kWays[][2] = {{{0, 1}, {1, 2}}, {{2, 1}, {1, 0}}, {{1, 0}, {1, 2}}, {{0, 1}, {2, 1}}};
  Gallery ways;
  for (const auto& [one, other] : kWays) {
    const bool meets = one.to == other.to;
    ways.items.push_back(sketchOf(pc, {shape.left, shape.child, shape.right}, {{0, 0}, {60, 80}, {120, 0}},
                                  {{one}, {other}}, meets ? "way-blocked" : "way-open",
                                  meets ? Tone::Good : Tone::Bad));
  }
  return ways;
}

/// The line directed either way, with its witnesses.
Gallery waysOfLine(const PcStory& pc, const Orientation& made) {
  // The places are a, b and then the witnesses.
  std::vector<Point> places{{60, 80}, {120, 0}, {0, 0}};
  std::vector<Link> links{{{2, 0}}};
  if (made.rule == MeekRule::NoCycle) {
    places = {{0, 0}, {120, 0}, {60, 80}};
    links = {{{0, 2}}, {{2, 1}}};
  } else if (made.rule == MeekRule::NeitherOfThem) {
    places = {{80, 0}, {80, 130}, {0, 65}, {160, 65}};
    links = {{{0, 2}, false}, {{0, 3}, false}, {{2, 1}}, {{3, 1}}};
  }
  Gallery ways;
  for (const bool right : {false, true}) {
    const Edge edge = right ? Edge{0, 1} : Edge{1, 0};
    links.push_back({edge});
    const Tone tone = right ? Tone::Good : Tone::Bad;
    ways.items.push_back(sketchOf(pc, unionOf({made.edge.from, made.edge.to}, made.witnesses), places, links,
                                  right ? "way-left" : "way-barred", tone));
    markEdge(ways.items.back().figure, edge, tone);
    links.pop_back();
  }
  return ways;
}

/// The panels `reason` and `arrows`.
void showArrowPanels(Scene& scene, const PcStory& pc, const char* title, std::vector<Block> reason,
                     std::vector<std::vector<Cell>> rows, int chosen) {
  scene.panels = {panel("reason", pc.say("reason"), std::move(reason))};
  scene.panels.front().formula = scene.formula;
  if (rows.empty()) return;
  Tables list = proseTable(
      {textCell(pc.say("arrows"), Tone::Muted), textCell(pc.say("because"), Tone::Muted)}, std::move(rows));
  list.tables.front().litRow = chosen;
  scene.panels.push_back(panel("arrows", pc.say(title), {std::move(list)}));
}

/// Whether the ends of some removed edge share a neighbour in the skeleton.
bool hasOpenTriple(const PcTrace& trace) {
  for (const IndependenceTest& removal : trace.removals) {
    for (const NodeId middle : trace.skeleton.neighbours(removal.x)) {
      if (contains(trace.skeleton.neighbours(removal.y), middle)) return true;
    }
  }
  return false;
}

/// Lights the v-structure, and says why it is or is not drawn.
Text explainCollider(Scene& scene, const PcStory& pc, const PcCollider& collider) {
  const Narrator& words = pc.story.words();
  const IndependenceTest& parting = pc.trace->removals[collider.removal];
  const NodeId middle = collider.shape.child;
  const bool drawn = collider.outcome == PcCollider::Outcome::Drawn;
  markTest(scene.figure, words, parting);
  markNodes(scene.figure, {parting.x}, Tone::Asked, pc.say("caption-end"));
  markNodes(scene.figure, {parting.y}, Tone::Goal, pc.say("caption-end"));
  markNodes(scene.figure, {middle}, Tone::Focus, pc.say("caption-middle"));
  scene.figure.subject = {middle, parting.x, parting.y};
  for (const NodeId end : {parting.x, parting.y})
    markTrail(scene.figure, {end, middle}, drawn ? Tone::Focus : Tone::Bad);
  scene.formula = tripleFormula(words, collider.shape);
  if (drawn) {
    return pc.say("collider", {words.variable(parting.x), words.variable(parting.y), words.set(parting.given),
                               words.variable(middle), scene.formula});
  }
  const Edge obstacle = collider.obstacle;
  return pc.say(
      collider.outcome == PcCollider::Outcome::Opposed ? "collider-opposed" : "collider-cyclic",
      {scene.formula, edgeFormula(words, obstacle), edgeFormula(words, {obstacle.to, obstacle.from})});
}

/// Lights the arrow and its witnesses, and says why it must point that way.
Text explainOrientation(Scene& scene, const PcStory& pc, const Orientation& made) {
  const Narrator& words = pc.story.words();
  const auto [a, b] = made.edge;
  const NodeId w = made.witnesses.back();
  for (const NodeId witness : made.witnesses) {
    markEdge(scene.figure, {witness, a}, Tone::Asked);
    if (made.rule != MeekRule::NoNewVStructure) markEdge(scene.figure, {witness, b}, Tone::Asked);
  }
  markNodes(scene.figure, made.witnesses, Tone::Asked, pc.say("caption-witness"));
  markTrail(scene.figure, made.edge, Tone::Focus);
  scene.figure.subject = unionOf({a, b}, made.witnesses);
  scene.formula = edgeFormula(words, made.edge);
  // What the arrow the other way round would bring about.
  Formula harm = tripleFormula(words, {w, a, b});
  if (made.rule == MeekRule::NoCycle) {
    harm = tripleFormula(words, {a, w, b}, "→", "→");
    harm += math::relation("→");
    harm += words.variable(a);
  } else if (made.rule == MeekRule::NeitherOfThem) {
    harm = tripleFormula(words, {made.witnesses.front(), a, w});
  }
  return pc.say(kMeekRuleKeys[static_cast<int>(made.rule)],
                {scene.formula, edgeFormula(words, {b, a}), std::move(harm), words.prose(made.witnesses),
                 words.variable(b)});
}

}  // namespace

void tellColliders(Scene& scene, const PcStory& pc, int first, int end, std::string_view pick) {
  const PcTrace& trace = *pc.trace;
  const Narrator& words = pc.story.words();
  scene.figure = pc.story.figureOf(patternAfter(trace, end, 0));
  std::vector<Block> reason;
  const int chosen = chosenArrowRow(pick, end, first);
  if (first == end) {
    scene.sentence = pc.say(hasOpenTriple(trace) ? "no-collider" : "no-triple");
  } else {
    const Text why = explainCollider(scene, pc, trace.colliders[chosen]);
    scene.sentence = end == first + 1 ? why : pc.say("other-colliders");
    if (end > first + 1) reason.emplace_back(body(why));
    if (trace.colliders[chosen].outcome != PcCollider::Outcome::Drawn) {
      reason.emplace_back(callout(pc.say(pc.oracle != nullptr ? "conflict-exact" : "conflict"), Tone::Bad));
    } else if (end == first + 1) {
      reason.emplace_back(waysThroughMiddle(pc, trace.colliders[chosen].shape));
    }
  }
  reason.emplace_back(Paragraph{pc.say("about-colliders"),
                                end > first + 1 ? Paragraph::Style::Note : Paragraph::Style::Body});
  if (end > first + 1 && trace.colliders.size() >= kMostTracedColliders)
    reason.emplace_back(note(pc.say("colliders-cut-short", {countText(kMostTracedColliders)})));

  std::vector<std::vector<Cell>> rows;
  for (int i = 0; i < end; ++i) {
    const PcCollider& collider = trace.colliders[i];
    const IndependenceTest& parting = trace.removals[collider.removal];
    const bool drawn = collider.outcome == PcCollider::Outcome::Drawn;
    const Text because = pc.say(
        drawn ? "is-drawn" : "is-conflict",
        {words.independence({parting.x}, {parting.y}, parting.given), words.variable(collider.shape.child)});
    rows.push_back({arrowCell(tripleFormula(words, collider.shape), i, chosen),
                    textCell(because, drawn ? Tone::Plain : Tone::Bad)});
  }
  showArrowPanels(scene, pc, "colliders", std::move(reason), std::move(rows), chosen);
}

void tellOrientations(Scene& scene, const PcStory& pc, int first, int end, std::string_view pick) {
  const PcTrace& trace = *pc.trace;
  const int chosen = chosenArrowRow(pick, end, end - 1);
  // A rule's witnesses are shown as they stood when it was used, since later rules may orient them.
  scene.figure = pc.story.figureOf(patternAfter(trace, trace.colliders.size(), chosen + 1));
  std::vector<Block> reason;
  if (first == end) {
    scene.sentence = pc.say(trace.pattern.lines.edges().empty() ? "no-line" : "no-rule");
  } else {
    const Text why = explainOrientation(scene, pc, trace.orientations[chosen]);
    scene.sentence = end == first + 1 ? why : pc.say("other-rules", {countText(end - first)});
    if (end > first + 1) {
      reason.emplace_back(body(why));
    } else {
      reason.emplace_back(waysOfLine(pc, trace.orientations[chosen]));
    }
  }
  reason.emplace_back(
      Paragraph{pc.say("about-rules"), end > first + 1 ? Paragraph::Style::Note : Paragraph::Style::Body});

  std::vector<std::vector<Cell>> rows;
  for (int i = 0; i < end; ++i) {
    const Orientation& made = trace.orientations[i];
    rows.push_back({arrowCell(edgeFormula(pc.story.words(), made.edge), i, chosen),
                    textCell(pc.say(std::string("by-") + kMeekRuleKeys[static_cast<int>(made.rule)]))});
  }
  showArrowPanels(scene, pc, "orientations", std::move(reason), std::move(rows), chosen);
}

}  // namespace bayesball
