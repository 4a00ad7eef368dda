#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "core/export/exports.h"
#include "core/model/question.h"
#include "tests/support/brute_force.h"
#include "tests/support/models.h"
#include "tests/support/read_scene.h"
#include "tests/support/view_checks.h"

namespace bayesball {
namespace {

using reading::Student;

/// Shachter's rules: only an observed node blocks, and in a directed graph only against an arrow.
bool isBlocked(const Network& network, const NodeSet& given, const Ball& ball) {
  return ball.from != kNoNode && contains(given, ball.to) && !network.dag.hasEdge(ball.from, ball.to);
}

using Way = std::pair<NodeId, NodeId>;

/// Shachter's rules again, edge by edge.
std::set<NodeId> allowedWays(const Network& network, const NodeSet& given, const Ball& ball) {
  const bool observed = contains(given, ball.to);
  const bool fromParent = ball.from != kNoNode && network.dag.hasEdge(ball.from, ball.to);
  std::set<NodeId> ways;
  for (NodeId next = 0; next < network.size(); ++next) {
    const bool up = network.dag.hasEdge(next, ball.to) && observed == fromParent;
    const bool down = network.dag.hasEdge(ball.to, next) && !observed;
    const bool along = network.links.adjacent(ball.to, next) && !observed && next != ball.from;
    if (up || down || along) ways.insert(next);
  }
  return ways;
}

/// The balls that are at rest when the step's move is over.
std::set<Way> resting(const Figure& figure) {
  std::set<Way> ways;
  for (const Edge way : figure.waiting) EXPECT_TRUE(ways.emplace(way.from, way.to).second);
  for (const NodeId next : figure.ball ? figure.ball->onward : NodeSet())
    EXPECT_TRUE(ways.emplace(figure.ball->to, next).second);
  return ways;
}

/// The caption of the rule that is lit, if any is.
std::string litRule(const Scene& scene) {
  const auto* gallery = std::get_if<Gallery>(&scene.panels.front().blocks.front());
  if (gallery == nullptr) return {};
  EXPECT_EQ(std::ranges::count(gallery->items, true, &Gallery::Item::selected), 1);
  return plainText(std::ranges::find(gallery->items, true, &Gallery::Item::selected)->caption);
}

/// A graph, and some of its nodes from the fourth on.
std::pair<Network, NodeSet> randomCase(Random& random, int round) {
  const int size = 4 + random.below(6);
  Network network = round % 4 == 0 ? oracle::randomField(random, size, 0.4, 2)
                                   : oracle::randomNetwork(random, size, 0.4, 2);
  NodeSet given;
  for (NodeId node = 3; node < size; ++node) {
    if (random.below(5) < 2) given.push_back(node);
  }
  return {std::move(network), given};
}

TEST(BallStory, BallsSplitAsTheRulesAllowAndOnlyRepeatsFade) {
  Random random(21);
  int resumed = 0;
  int faded = 0;
  for (int round = 0; round < 300; ++round) {
    const auto made = randomCase(random, round);
    const Network& network = made.first;
    const NodeSet& given = made.second;
    const Params question = {
        {"from", round % 3 == 0 ? "v0, v2" : "v0"}, {"to", "v1"}, {"given", writeNodes(network, given)}};
    const auto walkthrough = Student(network, "separate", question).open().value();
    std::set<std::pair<NodeId, bool>> visits;  // A node, and whether the ball came from a parent.
    const auto isRepeat = [&](Way way) {
      return visits.contains({way.second, network.dag.hasEdge(way.first, way.second)}) ||
             (!contains(given, way.second) && visits.contains({way.second, false}));
    };
    std::set<Way> before;
    NodeId lastNode = kNoNode;
    for (int step = 0; step < walkthrough->stepCount(); ++step) {
      SCOPED_TRACE("round " + std::to_string(round) + ", step " + std::to_string(step));
      const Figure figure = walkthrough->scene(step, {}).figure;
      const std::set<Way> after = resting(figure);
      const bool last = step + 1 == walkthrough->stepCount();
      if (figure.ball && figure.ball->from != kNoNode) {
        EXPECT_FALSE(isRepeat({figure.ball->from, figure.ball->to}));
        EXPECT_EQ(before.erase({figure.ball->from, figure.ball->to}), 1U);
        resumed += static_cast<int>(figure.ball->from != lastNode);
      }
      if (last) {
        EXPECT_TRUE(after.empty());
        EXPECT_TRUE(figure.ball || std::ranges::all_of(before, isRepeat));
        break;
      }
      const Ball& ball = figure.ball.value();
      for (const Edge way : figure.waiting) EXPECT_TRUE(before.contains({way.from, way.to}));
      for (const Way& way : before) {
        const bool sentAgain = way.first == ball.to && contains(ball.onward, way.second);
        EXPECT_TRUE(sentAgain || after.contains(way) != isRepeat(way));
        faded += static_cast<int>(!after.contains(way));
      }
      visits.emplace(ball.to, ball.from != kNoNode && network.dag.hasEdge(ball.from, ball.to));
      const std::set<NodeId> allowed = allowedWays(network, given, ball);
      const bool spent = !allowed.empty() &&
                         std::ranges::all_of(allowed, [&](NodeId next) { return isRepeat({ball.to, next}); });
      EXPECT_EQ(ball.repeats, spent);
      EXPECT_EQ(std::set(ball.onward.begin(), ball.onward.end()), spent ? std::set<NodeId>() : allowed);
      before = after;
      lastNode = ball.to;
    }
  }
  EXPECT_GT(resumed, 30);
  EXPECT_GT(faded, 30);
}

TEST(BallStory, SaysThatTheBallSplitsAndWhichOneWaited) {
  Student student(model("a -> b; a -> c; c -> d"), "separate", asking("a", "d", ""));
  EXPECT_TRUE(says(student.page(), "splits: one ball for b and one for c"));
  EXPECT_EQ(student.goTo(1).scene().figure.waiting, (std::vector<Edge>{{0, 2}}));
  EXPECT_TRUE(says(student.goTo(2).page(), "The ball waiting at a rolls to its child c"));
}

TEST(BallStory, EachRulePictureObeysItsRule) {
  for (const char* text : {"a -> b -> c", "a -- b -- c"}) {
    const Scene scene = Student(model(text), "separate").scene();
    const auto& items = std::get<Gallery>(scene.panels.front().blocks.front()).items;
    const bool undirected = model(text).undirected;
    ASSERT_EQ(items.size(), undirected ? 2U : 4U);
    const Network drawn =
        model(undirected ? "n; n -- p; n -- q; n -- c; n -- d" : "n; p -> n; q -> n; n -> c; n -> d");
    for (const Gallery::Item& item : items) {
      const Ball& ball = item.figure.ball.value();
      const NodeSet given = item.figure.nodes[ball.to].shaded ? NodeSet{ball.to} : NodeSet();
      for (const Link& link : item.figure.diagram->links)
        EXPECT_EQ(link.arrow, drawn.dag.hasEdge(link.ends.from, link.ends.to));
      EXPECT_EQ(std::set(ball.onward.begin(), ball.onward.end()), allowedWays(drawn, given, ball));
      EXPECT_EQ(ball.outcome == Ball::Outcome::Stops, isBlocked(drawn, given, ball));
      EXPECT_EQ(plainText(item.caption).starts_with("Observed"), !given.empty());
    }
  }
}

TEST(BallStory, AWrittenSolutionStatesTheRulesOnce) {
  const auto walkthrough = Student(model(kBishop), "separate", asking("a", "b", "c")).open().value();
  const std::string text = solutionAsMarkdown(*walkthrough, Language::English);
  for (const char* rule : {"on to the children", "on to parents and children", "bounces back to parents"}) {
    EXPECT_TRUE(says(text, rule));
    EXPECT_EQ(text.find(rule), text.rfind(rule));
  }
}

TEST(BallStory, ABallThatShowsWhyMakesOnlyLawfulMovesAndIsTurnedBack) {
  Random random(22);
  int longRoutes = 0;
  for (int round = 0; round < 40; ++round) {
    const Network network = randomCase(random, round).first;
    if (network.size() > 6) continue;
    const auto walkthrough = Student(network, "independences", {{"list", "all"}}).open().value();
    for (int step = 1; step + 1 < walkthrough->stepCount(); ++step) {
      const Figure figure = walkthrough->scene(step, {}).figure;
      if (!figure.ball) continue;
      NodeSet given;
      for (NodeId node = 0; node < network.size(); ++node) {
        if (figure.nodes[node].shaded) given.push_back(node);
      }
      NodeSet route = figure.ball->via;
      route.insert(route.end(), {figure.ball->from, figure.ball->to});
      EXPECT_EQ(figure.nodes[route.front()].tone, Tone::Asked);
      for (std::size_t i = 1; i < route.size(); ++i) {
        const Ball there{i > 1 ? route[i - 2] : kNoNode, route[i - 1]};
        EXPECT_TRUE(allowedWays(network, given, there).contains(route[i])) << round << " " << step;
      }
      for (const NodeId next : figure.ball->onward) EXPECT_NE(figure.nodes[next].tone, Tone::Goal);
      longRoutes += static_cast<int>(route.size() > 2);
    }
  }
  EXPECT_GT(longRoutes, 5);
}

TEST(BallStory, AHiddenNodeWithNowhereNewToSendTheBallDoesNotStopIt) {
  Student student(example("lateness"), "separate");
  const Scene scene = student.goTo(3).scene();
  EXPECT_EQ(scene.figure.diagram->name(scene.figure.ball.value().to), "X2");
  EXPECT_EQ(scene.figure.ball->outcome, Ball::Outcome::Passes);
  EXPECT_TRUE(says(litRule(scene), "on to parents and children"));
}

TEST(BallStory, TheBallIsStoppedJustWhereItIsBlockedAndTheLitRuleSaysSo) {
  Random random(12);
  int stops = 0;
  int deadEnds = 0;
  for (int round = 0; round < 60; ++round) {
    const int size = 4 + random.below(5);
    const Network network = round % 4 == 0 ? oracle::randomField(random, size, 0.4, 2)
                                           : oracle::randomNetwork(random, size, 0.4, 2);
    NodeSet given;
    for (NodeId node = 2; node < size; ++node) {
      if (random.below(3) == 0) given.push_back(node);
    }
    for (const std::string view : {"separate", "proofs"}) {
      const Params question = {
          {"from", "v0"}, {"to", "v1"}, {"given", writeNodes(network, given)}, {"proof", "ball"}};
      const auto walkthrough = Student(network, view, question).open().value();
      for (int step = 0; step < walkthrough->stepCount(); ++step) {
        const Scene scene = walkthrough->scene(step, {});
        if (!scene.figure.ball || scene.figure.ball->from == kNoNode) continue;
        const Ball& ball = *scene.figure.ball;
        const bool stopped = ball.outcome == Ball::Outcome::Stops;
        EXPECT_EQ(stopped, isBlocked(network, given, ball))
            << view << ", round " << round << ", step " << step;
        if (view != "separate") continue;
        EXPECT_EQ(stopped, litRule(scene).contains("stops"));
        EXPECT_EQ(ball.outcome == Ball::Outcome::Bounces, litRule(scene).contains("bounces"));
        stops += static_cast<int>(stopped);
        deadEnds += static_cast<int>(ball.caption == "nowhere new to go");
      }
    }
  }
  EXPECT_GT(stops, 10);
  EXPECT_GT(deadEnds, 10);
}

}  // namespace
}  // namespace bayesball
