// Moves, under a clock that is driven by hand.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "core/scene/scene.h"
#include "tests/web/ui/support/glance.h"
#include "web/ui/graph/drawing.h"

namespace bayesball::ui {
namespace {

constexpr Environment kMoving{.width = 1280, .height = 720};
constexpr double kMove = 0.6;

struct Walk {
  std::string name;
  Params attributes;
};
void PrintTo(const Walk& walk, std::ostream* out) {
  *out << walk.name;
}  // NOLINT(readability-identifier-naming)

class EveryMove : public testing::TestWithParam<Walk> {};

TEST_P(EveryMove, StartsAndEndsOnTheStillPicturesAndNeverJumps) {
  constexpr int kFrames = 16;
  constexpr int kMostSteps = 12;
  Screen screen(GetParam().attributes, kMoving);
  Screen still(GetParam().attributes, kMoving);
  ASSERT_GT(screen.app.stepCount(), 1);
  for (int step = 1; step < std::min(screen.app.stepCount(), kMostSteps); ++step) {
    SCOPED_TRACE(testing::Message() << "to step " << step);
    std::vector<Glance> strip{glanceAt(screen)};
    screen.press("ArrowRight");
    ASSERT_EQ(screen.app.step(), step);
    ASSERT_EQ(screen.app.nextFrameIn(), 0);
    strip.push_back(glanceAt(screen));
    for (int frame = 0; frame < kFrames; ++frame)
      strip.push_back(glanceAt(screen.wait((kMove - 1e-4) / kFrames)));
    ASSERT_TRUE(screen.app.inMotion());
    strip.push_back(glanceAt(screen.wait(2e-4)));
    EXPECT_LT(screen.app.nextFrameIn(), 0);

    still.app.seek(step);
    still.frame();
    EXPECT_TRUE(screen.app.picture() == still.app.picture());

    std::vector<float> changes;
    float total = 0;
    for (std::size_t i = 1; i < strip.size(); ++i)
      total += changes.emplace_back(difference(strip[i - 1], strip[i]));
    EXPECT_LT(changes.front(), 0.01F * total) << "it jumps at the start";
    EXPECT_LT(changes.back(), 0.01F * total) << "it jumps at the end";
    EXPECT_LT(std::ranges::max(changes), 0.25F * total) << "it jumps on the way";
    const Glance& middle = strip[1 + (kFrames / 2)];
    EXPECT_GT(difference(middle, strip.front()), 0.05F * total);
    EXPECT_GT(difference(middle, strip.back()), 0.05F * total);
  }
}

Walk walk(std::string view, const std::string& example, Params question = {}) {
  question["view"] = view;
  question["example"] = example;
  std::string name = std::move(view) + "_" + example;
  std::ranges::replace(name, '-', '_');
  return {name, question};
}

INSTANTIATE_TEST_SUITE_P(Views, EveryMove,
                         testing::Values(walk("factorize", "lateness"), walk("marginalize", "lateness"),
                                         walk("marginalize", "asia"), walk("marginalize", "monty-hall"),
                                         walk("separate", "asia"), walk("blanket", "blanket"),
                                         walk("beliefs", "monty-hall"), walk("plates", "regression"),
                                         walk("gaussian", "gaussian"), walk("equivalence", "chain"),
                                         walk("moralize", "lateness"), walk("local-markov", "lateness"),
                                         walk("proofs", "collider"), walk("junction-tree", "sprinkler"),
                                         walk("filter", "lateness")),
                         [](const auto& tested) { return tested.param.name; });

TEST(Motion, BackPlaysTheSameMoveInReverse) {
  Screen screen({{"view", "marginalize"}, {"step", "2"}}, kMoving);
  const Glance early = glanceAt(screen.click("player-next").wait(0.3 * kMove));
  const Glance late = glanceAt(screen.wait(0.4 * kMove));
  ASSERT_GT(difference(early, late), 1);
  screen.wait(kMove).click("player-back");
  EXPECT_LT(difference(glanceAt(screen.wait(0.3 * kMove)), late), 0.01F);
  EXPECT_LT(difference(glanceAt(screen.wait(0.4 * kMove)), early), 0.01F);
}

TEST(Motion, NextDuringAMoveFinishesItAndStartsTheNext) {
  Screen hasty({{"view", "marginalize"}}, kMoving);
  Screen patient({{"view", "marginalize"}}, kMoving);
  hasty.click("player-next").wait(0.1).click("player-next").wait(0.3);
  patient.click("player-next").wait(5).click("player-next").wait(0.3);
  EXPECT_TRUE(hasty.app.inMotion());
  EXPECT_LT(difference(glanceAt(hasty), glanceAt(patient)), 0.01F);
}

TEST(Motion, ASeekJumpsAndSoDoesAnotherView) {
  Screen screen({{"view", "marginalize"}}, kMoving);
  screen.app.seek(1);
  EXPECT_LT(screen.wait(0.01).app.nextFrameIn(), 0);
  EXPECT_LT(screen.fill("player-seek", "2").app.nextFrameIn(), 0);
  EXPECT_LT(screen.press("End").app.nextFrameIn(), 0);
  EXPECT_LT(screen.click("view-beliefs").app.nextFrameIn(), 0);
}

TEST(Motion, TheControlsAndTheSentenceChangeAtOnce) {
  Screen screen({{"view", "marginalize"}, {"step", "2"}}, kMoving);
  const std::string before = screen.app.announcement();
  const std::vector<ControlRecord> atOnce = screen.click("player-next").app.controls();
  const std::string said = screen.app.announcement();
  EXPECT_NE(said, before);
  EXPECT_TRUE(screen.wait(1).app.controls() == atOnce);
  EXPECT_EQ(screen.app.announcement(), said);
}

TEST(Motion, AHoverOrAKeyThatGoesNowhereLeavesAMoveAlone) {
  Screen screen({{"view", "marginalize"}, {"step", "1"}}, kMoving);
  screen.click("player-back").wait(0.1);
  EXPECT_TRUE(screen.send({.kind = Event::Kind::Hover, .id = "player-next"}).app.inMotion());
  EXPECT_TRUE(screen.press("ArrowLeft").app.inMotion());
  EXPECT_FALSE(screen.wait(0.5).app.inMotion());
}

TEST(Motion, TheSpeedSetsTheLength) {
  Screen screen({{"view", "marginalize"}, {"speed", "2"}}, kMoving);
  EXPECT_TRUE(screen.click("player-next").wait(0.29).app.inMotion());
  EXPECT_FALSE(screen.wait(0.02).app.inMotion());
}

TEST(Motion, ReducedMotionIsAShortFadeInWhichNothingMoves) {
  Screen screen({{"view", "marginalize"}}, kDesktop);
  std::vector<Rect> ends;
  const auto keep = [&] {
    for (const Mark& mark : screen.app.picture().marks) ends.push_back(mark.rect);
  };
  keep();
  const Picture middle = screen.click("player-next").wait(0.07).app.picture();
  EXPECT_TRUE(screen.app.inMotion());
  EXPECT_FALSE(screen.wait(0.1).app.inMotion());
  keep();
  for (const Mark& mark : middle.marks) EXPECT_GT(std::ranges::count(ends, mark.rect), 0);
}

TEST(Motion, ASumDropsWithItsLineAndThenHopsInward) {
  Screen screen({{"view", "marginalize"}}, kMoving);
  const std::vector<Rect> start = placesOf(screen, U"∑");
  ASSERT_EQ(start.size(), 1U);
  // The line above, and its copy, in which the two sums are still one on top of the other.
  const std::vector<Rect> dropped = placesOf(screen.click("player-next").wait(0.36 * kMove), U"∑");
  ASSERT_EQ(dropped.size(), 3U);
  EXPECT_EQ(dropped[1].x, start[0].x);
  EXPECT_EQ(dropped[2].x, start[0].x);
  EXPECT_GT(dropped[2].y, start[0].bottom());
  const Rect hopping = placesOf(screen.wait(0.3 * kMove), U"∑").at(2);
  const Rect landed = placesOf(screen.wait(kMove), U"∑").at(2);
  EXPECT_GT(hopping.x, start[0].right());
  EXPECT_LT(hopping.x, landed.x - landed.width);
  EXPECT_LT(hopping.y, landed.y - (landed.height / 2));
}

TEST(Motion, TheBallsCaptionAndTrailFollowIt) {
  Screen screen({{"example", "chain"}, {"from", "a"}, {"to", "b"}, {"given", ""}}, kMoving);
  screen.click("player-next");
  const std::string caption = screen.app.scene().figure.ball.value().caption;
  const std::u32string word = glyphsOf(caption.substr(0, caption.find(' ')));
  const Rect graph = screen.find("app-graph")->rect;
  const auto captioned = [&] {
    return std::ranges::any_of(placesOf(screen, word),
                               [&](const Rect& rect) { return encloses(graph, rect); });
  };
  // The chain runs down the screen. Its trail is the only broad line.
  for (int frame = 0; frame < 6; ++frame) {
    float ball = 0;
    float trail = 0;
    for (const Mark& mark : screen.wait(0.1 * kMove).app.picture().marks) {
      if (mark.kind == Mark::Kind::Disc && encloses(graph, mark.rect)) ball = centreOf(mark.rect).y;
      if (mark.kind == Mark::Kind::Line && mark.thickness > 8 && encloses(graph, mark.rect))
        trail = mark.rect.bottom();
    }
    EXPECT_LT(trail, ball);
    EXPECT_FALSE(captioned());
  }
  screen.wait(kMove);
  EXPECT_TRUE(captioned());
}

TEST(Motion, AnArrowThatIsReversedTurnsRound) {
  Screen screen({{"view", "equivalence"}, {"step", "last"}}, kMoving);
  const Rect graph = screen.find("app-graph")->rect;
  // X1 → X2 is the first link, and points straight down.
  const auto heading = [&] {
    const Picture& picture = screen.app.picture();
    const Mark& arrow = *std::ranges::find_if(
        picture.marks, [&](const Mark& mark) { return mark.head > 0 && encloses(graph, mark.rect); });
    return unit(picture.pointsOf(arrow).back() - picture.pointsOf(arrow).front());
  };
  EXPECT_NEAR(heading().y, 1, 0.01);
  screen.click("edge-X1-X2").wait(0.45 * kMove);
  EXPECT_NEAR(std::abs(heading().x), 1, 0.05);
  screen.wait(kMove);
  EXPECT_NEAR(heading().y, -1, 0.01);
}

TEST(Motion, BeliefsChangeOutwardFromTheFinding) {
  Screen screen({{"example", "chain"}, {"view", "beliefs"}}, kMoving);
  // Two bars for each of a, c and b, and then the chart's.
  const auto lengths = [&] {
    std::vector<float> found;
    for (const Mark& mark : screen.app.picture().marks) {
      if (mark.kind == Mark::Kind::Bar) found.push_back(mark.rect.width);
    }
    return found;
  };
  const std::vector<float> before = lengths();
  screen.click("node-a-state-1").wait(0.2 * kMove);
  const std::vector<float> early = lengths();
  screen.wait(0.25 * kMove);
  const std::vector<float> later = lengths();
  screen.wait(kMove);
  EXPECT_GT(early.at(1), before.at(1));
  EXPECT_EQ(early.at(3), before.at(3));
  EXPECT_GT(later.at(3), before.at(3));
  EXPECT_EQ(later.at(5), before.at(5));
  EXPECT_GT(lengths().at(5), before.at(5));
}

}  // namespace
}  // namespace bayesball::ui
