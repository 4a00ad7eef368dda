#include "core/views/independence/path_story.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>

#include "core/views/kit/graph_view.h"

namespace bayesball {
namespace {

constexpr std::size_t kLongestShownPath = 14;
constexpr std::size_t kMostNodeLines = 8;
/// With more paths than this, only one at a time is explained node by node.
constexpr std::size_t kMostExplainedPaths = 3;

std::string idOf(const PathList& list, const Path& path) {
  return "path-" + std::to_string(&path - list.paths.data() + 1);
}

Text meetingName(const Narrator& narrator, Meeting meeting) {
  if (meeting == Meeting::HeadToHead) return narrator.say("path.head-to-head");
  if (meeting == Meeting::Undirected) return narrator.say("path.on-the-way");
  return narrator.say(meeting == Meeting::HeadToTail ? "path.head-to-tail" : "path.tail-to-tail");
}

bool named(const PathStory& story, const InnerNode& inner) { return story.concluded || story.typed(inner); }
bool told(const PathStory& story, const InnerNode& inner) {
  return story.concluded || (story.typed(inner) && story.judged(inner));
}

Text nodeLine(const PathStory& story, const InnerNode& inner) {
  const bool collider = inner.meeting == Meeting::HeadToHead;
  std::string_view key = inner.observed ? "path.observed" : "path.hidden";
  if (!told(story, inner)) {
    key = "path.type";
  } else if (collider && inner.observed) {
    key = "path.collider-observed";
  } else if (collider) {
    key = inner.blocks ? "path.collider-hidden" : "path.collider-descendant";
  } else if (story.network.variables[inner.node].isFixed()) {
    key = "path.fixed";
  }
  const Narrator& narrator = story.narrator;
  const Formula descendant =
      inner.observedDescendant == kNoNode ? Formula() : narrator.variable(inner.observedDescendant);
  return narrator.say(key, {narrator.variable(inner.node), meetingName(narrator, inner.meeting), descendant});
}

void explain(const PathStory& story, const Path& path, std::vector<Block>& blocks) {
  if (path.inner.empty() && story.concluded) blocks.emplace_back(body(story.narrator.say("path.one-edge")));
  std::size_t lines = 0;
  int unlisted = 0;
  bool blocked = false;
  for (const InnerNode& inner : path.inner) {
    if (!named(story, inner)) continue;
    const bool blocksHere = inner.blocks && told(story, inner);
    // However long the path, the first node that blocks it gets its line.
    if (lines < kMostNodeLines || (blocksHere && !blocked)) {
      blocks.emplace_back(body(nodeLine(story, inner)));
      ++lines;
    } else {
      ++unlisted;
    }
    blocked = blocked || blocksHere;
  }
  if (unlisted > 0) blocks.emplace_back(note(story.narrator.say("path.more-nodes", {unlisted})));
}

Paragraph heading(const PathStory& story, const Path& path, bool lit) {
  Paragraph made = body(pathFormula(story.network, story.narrator, path.nodes));
  made.id = idOf(story.list, path);
  made.action = pick(made.id);
  made.lit = lit;
  if (!story.concluded) return made;
  NodeSet blockers;
  for (const InnerNode& inner : path.inner) {
    if (inner.blocks) blockers.push_back(inner.node);
  }
  made.tone = path.open ? Tone::Asked : Tone::Bad;
  // A badge does not wrap, so it names two nodes at most.
  if (blockers.size() > 2) blockers = {blockers.front()};
  made.badge = story.narrator.say(path.open ? "path.open" : "path.blocked", {story.narrator.prose(blockers)});
  return made;
}

}  // namespace

Formula pathFormula(const Network& network, const Narrator& narrator, const NodeSet& nodes, bool undirected) {
  Formula row;
  const std::size_t kept = kLongestShownPath / 2;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (i > 0) {
      const bool forward = network.dag.hasEdge(nodes[i - 1], nodes[i]);
      row += math::relation(undirected || network.undirected ? "−" : (forward ? "→" : "←"));
    }
    if (nodes.size() > kLongestShownPath && i == kept - 1) {
      row += math::number("⋯");
      i = nodes.size() - kept;
    } else {
      row += narrator.variable(nodes[i]);
    }
  }
  return row;
}

void drawPath(Figure& figure, const NodeSet& nodes, Tone tone) {
  for (std::size_t i = 1; i < nodes.size(); ++i) markTrail(figure, {nodes[i - 1], nodes[i]}, tone);
}

void bandAlong(Figure& figure, const NodeSet& nodes) {
  NodeSet next(figure.nodes.size(), kNoNode);
  for (std::size_t i = 1; i < nodes.size(); ++i) next[nodes[i - 1]] = nodes[i];
  for (EdgeMark& marked : figure.edges) {
    marked.trail = next[marked.edge.from] == marked.edge.to || next[marked.edge.to] == marked.edge.from;
  }
}

const Path* PathStory::picked(std::string_view pick) const {
  const auto found =
      std::ranges::find_if(list.paths, [&](const Path& path) { return idOf(list, path) == pick; });
  return found == list.paths.end() ? nullptr : &*found;
}

const Path* PathStory::leading() const {
  if (list.paths.empty()) return nullptr;
  const auto open = std::ranges::find_if(list.paths, &Path::open);
  return concluded && open != list.paths.end() ? &*open : &list.paths.front();
}

void PathStory::draw(Figure& figure, const Path& path) const {
  drawPath(figure, path.nodes, concluded && !path.open ? Tone::Bad : Tone::Asked);
  figure.subject = path.nodes;
  for (const InnerNode& inner : path.inner) {
    NodeMark& marked = figure.nodes[inner.node];
    if (inner.blocks && told(*this, inner)) {
      marked.tone = Tone::Bad;
      marked.caption = plainText(narrator.say("path.caption-blocks"));
    } else if (named(*this, inner) && !network.undirected) {
      marked.caption = plainText(meetingName(narrator, inner.meeting));
    }
  }
}

Panel PathStory::panel(std::string_view pick) const {
  Panel made{"paths", narrator.say("path.title"), {}};
  const Path* chosen = picked(pick);
  const Path* explained = chosen != nullptr ? chosen : leading();
  if (explained == nullptr)
    made.blocks.emplace_back(body(narrator.say(concluded ? "path.none" : "path.any")));
  // In the end the open paths come first, since they decide the question.
  for (const bool first : {true, false}) {
    for (const Path& path : list.paths) {
      if ((!concluded || path.open) != first) continue;
      made.blocks.emplace_back(heading(*this, path, &path == chosen));
      if (&path == explained || list.paths.size() <= kMostExplainedPaths) explain(*this, path, made.blocks);
    }
  }
  const auto count = static_cast<int>(list.paths.size());
  if (!list.complete) made.blocks.emplace_back(note(narrator.say("path.capped", {count})));
  if (count > 1) made.blocks.emplace_back(note(narrator.say("path.choose")));
  return made;
}

}  // namespace bayesball
