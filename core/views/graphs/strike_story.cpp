#include "core/views/graphs/strike_story.h"

#include <optional>
#include <string>
#include <utility>

#include "core/views/kit/blocks.h"
#include "core/views/kit/marks.h"

namespace bayesball {
namespace {

/// In a larger graph the ball would be too small to follow.
constexpr int kMostNodesWithBall = 200;

/// Without the labels of two or three, which would make a sentence too long.
Text listed(const Narrator& words, const NodeSet& nodes) {
  return nodes.size() == 2 || nodes.size() == 3 ? words.prose(nodes) : words.named(nodes);
}

Text reason(const Narrator& words, const ChainTerm& term, const NodeSet& dropped) {
  const Text node = words.named({term.node});
  const int keptCount = static_cast<int>(term.kept.size());
  const int droppedCount = static_cast<int>(dropped.size());
  // In Korean the list is followed by the word that also means "and", so it takes commas alone.
  const bool commas = words.language() == Language::Korean && droppedCount > 1 && droppedCount <= 5;
  const Text struck = commas ? Text(words.variables(dropped)) : listed(words, dropped);
  if (dropped.empty())
    return words.say(term.local ? "factorize.all-parents" : "factorize.all-stay",
                     {node, listed(words, term.kept), keptCount});
  if (term.kept.empty())
    return words.say(term.local ? "factorize.strike-root" : "factorize.strike-all",
                     {node, struck, droppedCount});
  return words.say(term.local ? "factorize.strike" : "factorize.strike-some",
                   {node, struck, droppedCount, listed(words, term.kept), keptCount});
}

void markRoles(Figure& figure, const Dag& dag, const Narrator& words, const ChainTerm& term,
               const NodeSet& dropped) {
  if (term.local) {
    std::vector<bool> others = withDescendants(dag, {term.node});
    markNodes(figure, setOf(others), Tone::Muted, words.say("factorize.role-descendant"));
    others.flip();
    markNodes(figure, setOf(others), Tone::Goal, words.say("factorize.role-non-descendant"));
    markFamily(figure, term.node, Tone::Good);
  } else {
    markNodes(figure, dropped, Tone::Goal, words.say("factorize.role-separated"));
  }
  markNodes(figure, term.kept, Tone::Good,
            words.say(term.local ? "factorize.role-parent" : "factorize.role-stays"));
  markNodes(figure, term.kept, Tone::Observed);
  markNodes(figure, {term.node}, Tone::Focus, words.say("factorize.role-term"));
}

/// Puts the ball on the figure, and says what becomes of it.
Text roll(Figure& figure, const Dag& dag, const Narrator& words, const BlockedRoute& route) {
  const NodeSet& walk = route.walk;
  for (std::size_t i = 1; i < walk.size(); ++i) markTrail(figure, {walk[i - 1], walk[i]}, Tone::Focus);
  Ball ball{.from = walk[walk.size() - 2], .to = walk.back(), .via = {walk.begin(), walk.end() - 2}};
  std::string fate = "stops";
  if (route.rule == BallRule::ObservedFromParent) {
    ball.outcome = Ball::Outcome::Bounces;
    ball.onward = dag.parents(ball.to);
    fate = "bounces";
  } else if (route.rule == BallRule::HiddenFromParent) {
    // No rule stops a ball at an unobserved head-to-head node. It may only go on downward.
    ball.onward = dag.children(ball.to);
    markEdge(figure, {route.beyond, ball.to}, Tone::Bad).dashed = true;
    fate = "sinks";
  } else {
    ball.outcome = Ball::Outcome::Stops;
  }
  ball.caption = plainText(words.say("factorize.caption-" + fate));
  figure.ball = std::move(ball);
  return words.say("factorize.ball-" + fate,
                   {words.variable(walk.front()), words.variable(walk.back()), words.variable(route.beyond)});
}

}  // namespace

void tellStrike(Scene& scene, const Network& network, const Narrator& words, const ChainRule& chain,
                int index) {
  const ChainTerm& term = chain.terms[index];
  const NodeSet dropped = droppedFrom(chain, index);
  scene.sentence = reason(words, term, dropped);
  markRoles(scene.figure, network.dag, words, term, dropped);
  if (network.size() > kMostNodesWithBall) return;
  if (const std::optional<BlockedRoute> route = blockedRoute(network.dag, chain, index)) {
    scene.sentence = then(std::move(scene.sentence), roll(scene.figure, network.dag, words, *route));
    scene.figure.subject = {term.node, route->walk.front()};
  }
}

}  // namespace bayesball
