// How the page uses the room that it has.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "core/scene/scene.h"
#include "tests/web/ui/support/faults.h"
#include "tests/web/ui/support/misreadings.h"
#include "web/ui/graph/drawing.h"
#include "web/ui/paint/typeset_math.h"

namespace bayesball::ui {
namespace {

/// 1920 × 1080 is a laptop's layout, magnified so much.
constexpr float kProjectorFactor = 1.5F;

void forEachStep(Screen& screen, const std::function<void(int)>& check) {
  for (int step = 0; step < screen.app.stepCount(); ++step) {
    screen.app.seek(step);
    screen.frame();
    check(step);
  }
}

/// The sizes in CSS pixels of the text in the panels that `counts`.
std::set<float> sizesInPanels(const Screen& screen,
                              const std::function<bool(const Mark&, std::u32string_view)>& counts) {
  const Picture& picture = screen.app.picture();
  const float left = screen.find("app-question")->rect.right() / kProjectorFactor;
  const float bottom = screen.find("app-question")->rect.bottom() / kProjectorFactor;
  std::set<float> sizes;
  for (const Mark& mark : picture.marks) {
    const bool inPanel = mark.clip.x > left && mark.clip.y < bottom;
    if (inPanel && mark.kind == Mark::Kind::Glyphs && counts(mark, picture.glyphsOf(mark)))
      sizes.insert(mark.size * kProjectorFactor);
  }
  return sizes;
}

class Projector : public testing::TestWithParam<const char*> {};

TEST_P(Projector, FormulasAndFiguresAreAtLeast28PixelsAndKeepTheirSize) {
  for (const char* view : {"factorize", "marginalize", "beliefs", "blanket", "junction-tree"}) {
    Screen screen({{"example", GetParam()}, {"view", view}}, kProjector);
    std::set<float> sums;
    forEachStep(screen, [&](int step) {
      const std::set<float> sizes = sizesInPanels(screen, [](const Mark& mark, std::u32string_view text) {
        return text.starts_with(U"0.") || (text == U"P" && mark.face == Face::MathItalic && mark.part != 0);
      });
      if (!sizes.empty()) {
        EXPECT_GE(*sizes.begin(), 28) << view << ", step " << step;
      }
      sums.merge(sizesInPanels(
          screen, [](const Mark& mark, std::u32string_view text) { return text == U"∑" && mark.part != 0; }));
      EXPECT_EQ(faultsOf(screen), std::vector<std::string>()) << view << ", step " << step;
    });
    EXPECT_LE(sums.size(), 1U) << view;
  }
}

TEST_P(Projector, NoCardIsMostlyEmptyBelowItsContent) {
  for (const char* view : {"factorize", "marginalize", "separate", "beliefs", "blanket"}) {
    Screen screen({{"example", GetParam()}, {"view", view}}, kProjector);
    forEachStep(screen, [&](int step) {
      const std::vector<Mark>& marks = screen.app.picture().marks;
      for (const Mark& card : marks) {
        if (card.kind != Mark::Kind::Box || card.corner != size::kCardRadius || card.rect.x < 100) continue;
        std::optional<Rect> content;
        for (const Mark& mark : marks) {
          const Rect seen = intersection(mark.rect, mark.clip);
          if (&mark != &card && seen.height > 0 && encloses(card.rect, seen))
            content = hull(content.value_or(seen), seen);
        }
        EXPECT_GT(content.value_or(Rect()).height + 40, intersection(card.rect, card.clip).height / 2)
            << view << ", step " << step;
      }
    });
  }
}

TEST_P(Projector, NoLabelLiesOnAnEdge) {
  for (const Environment& environment : {kProjector, kDesktop}) {
    for (const char* view : {"factorize", "marginalize", "separate", "junction-tree"}) {
      Screen screen({{"example", GetParam()}, {"view", view}}, environment);
      forEachStep(screen, [&](int step) {
        const Drawing& drawing = screen.app.drawing();
        for (const PlacedText& label : drawing.labels) {
          int crossings = 0;
          for (const EdgePath& edge : drawing.edges) {
            for (int i = 0; i <= 40; ++i)
              crossings += static_cast<int>(encloses(
                  label.rect.inset(1, 2), around(along(edge.points, static_cast<float>(i) / 40), 0, 0)));
          }
          EXPECT_EQ(crossings, 0) << view << ", step " << step << ", " << environment.width << " px, node "
                                  << label.node;
        }
      });
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Examples, Projector, testing::Values("lateness", "asia", "sprinkler"),
                         [](const auto& example) { return std::string(example.param); });

TEST(Room, AWindowZoomedTo200PercentShowsTheGraphAndEveryControl) {
  for (const ImVec2 size : {ImVec2(960, 540), ImVec2(640, 360)}) {
    for (const char* view : {"marginalize", "separate", "practice", "lessons"}) {
      Screen screen({{"view", view}}, {.width = size.x, .height = size.y, .reducedMotion = true});
      screen.app.seek(2);
      EXPECT_EQ(faultsOf(screen), std::vector<std::string>()) << view << " at " << size.x;
      if (const ControlRecord* graph = screen.find("app-graph");
          graph != nullptr && screen.find("player-next") != nullptr) {
        EXPECT_TRUE(inView(screen, *graph)) << view << " at " << size.x;
      }
    }
  }
}

TEST(Room, OnAPhoneCheckAndTheBeliefsNeedNoScrolling) {
  for (const char* kind : {"posterior", "blanket", "order", "factorization"}) {
    const Screen problem({{"view", "practice"}, {"kinds", kind}, {"level", "3"}, {"seed", "a"}}, kPhone);
    EXPECT_TRUE(inView(problem, *problem.find("check"))) << kind;
    EXPECT_EQ(problem.find("player-next"), nullptr);
  }
  for (const char* example : {"lateness", "asia", "monty-hall"}) {
    const Screen beliefs({{"example", example}, {"view", "beliefs"}}, kPhone);
    for (const char* bar : {"panel-belief-0-bar-0", "panel-belief-0-bar-1"})
      EXPECT_TRUE(inView(beliefs, *beliefs.find(bar))) << example;
  }
}

/// The baseline of the first ink that has these glyphs.
float lineOf(const Box& box, std::u32string_view glyphs) {
  const Ink& ink = *std::ranges::find(box.inks, glyphs, &Ink::glyphs);
  return std::round((ink.rect.y + (kAscent * ink.size)) / 20);
}

TEST(Breaking, ALineBreaksNeitherInsideASmallSumNorBeforeADifferential) {
  const Screen screen;  // For its fonts.
  const auto factor = [](const char* letter) { return math::probability(math::symbol(letter)); };
  const Formula sum = math::row({factor("a"), factor("b"), factor("c"), factor("e"), factor("f"), factor("g"),
                                 math::bigOperator("∑", math::symbol("k")), factor("u"), factor("v")});
  const Formula integral =
      math::row({math::bigOperator("∫", {}), factor("a"), factor("b"), factor("c"), factor("e"), factor("f"),
                 factor("g"), factor("v"), math::term({math::word("d"), math::symbol("w")})});
  bool broke = false;
  for (int width = 250; width < 450; width += 5) {
    const MathStyle style{.size = 19, .width = static_cast<float>(width), .display = true};
    const Box first = typesetMath(sum, style);
    EXPECT_EQ(lineOf(first, U"u"), lineOf(first, U"v")) << width;
    EXPECT_EQ(lineOf(first, U"u"), lineOf(first, U"∑")) << width;
    const Box second = typesetMath(integral, style);
    EXPECT_EQ(lineOf(second, U"w"), lineOf(second, U"v")) << width;
    broke =
        broke || (lineOf(first, U"a") != lineOf(first, U"v") && lineOf(second, U"a") != lineOf(second, U"v"));
  }
  EXPECT_TRUE(broke);
}

}  // namespace
}  // namespace bayesball::ui
