// Drawing on a picture, and cleaning it.
#include <gtest/gtest.h>

#include <string>

#include "core/scene/axis.h"
#include "tests/support/read_scene.h"
#include "tests/support/view_checks.h"
#include "tests/web/ui/support/sound.h"

namespace bayesball::ui {
namespace {

Params picture(Params more = {}) {
  more.insert({{"view", "messages"}, {"subject", "picture"}});
  return more;
}

std::string drawn(const Screen& screen) { return screen.app.session().document.question.at("picture"); }

/// An event at the middle of a pixel, in a picture of five columns.
void touch(Screen& screen, Event::Kind kind, float column, float row) {
  static Rect rect;  // The hand keeps to where the picture was when the stroke began.
  if (kind != Event::Kind::Drag) rect = screen.find("denoise-picture")->rect;
  const float side = rect.width / 5;
  screen.send(
      {kind, "denoise-picture", "", rect.x + ((column + 0.5F) * side), rect.y + ((row + 0.5F) * side)});
}

TEST(Denoising, AStrokeInksItsWholeLineOrRubsItOut) {
  Screen screen(picture({{"picture", "...../...../....."}}), kTablet);
  screen.frame();
  touch(screen, Event::Kind::DragStart, 0, 1);
  touch(screen, Event::Kind::Drag, 9, 1);
  EXPECT_EQ(drawn(screen), "...../#####/.....");
  touch(screen, Event::Kind::DragStart, 2, 1);
  touch(screen, Event::Kind::Drag, 2, 2);
  touch(screen, Event::Kind::Activate, 4, 0);
  EXPECT_EQ(drawn(screen), "....#/##.##/.....");
  screen.press("Undo").press("Undo");
  EXPECT_EQ(drawn(screen), "...../#####/.....");
}

TEST(Denoising, AQuickStrokeInALessonLeavesNoGap) {
  const char* lesson =
      "bayesball-lesson 2\ntitle: T\nstep: S\nuse: chain\ntry: Draw.\n"
      "show: messages subject=picture picture=\"...../...../.....\"\n";
  Screen screen({{"view", "lessons"}, {"lesson-text", lesson}});
  screen.frame();
  touch(screen, Event::Kind::DragStart, 0, 1);
  touch(screen, Event::Kind::Drag, 4, 1);
  const Params& question = screen.app.session().document.question;
  EXPECT_TRUE(says(question.at("try"), "#####"));
}

TEST(Denoising, EveryStepFitsEveryScreen) {
  for (const Environment& size : {kPhone, kDesktop}) {
    Screen screen(picture({{"cleaner", size.touch ? "max-sum" : "icm"}, {"lang", size.touch ? "ko" : "en"}}),
                  size);
    screen.frame();
    ASSERT_EQ(screen.app.stepCount(), 6);
    for (int step = 0; step < 6; ++step) {
      screen.app.seek(step);
      EXPECT_EQ(faultsOf(screen), std::vector<std::string>()) << step;
    }
  }
}

TEST(Denoising, APictureMayBeTypedInAnyUsualWay) {
  const auto pages = [](const std::string& text) {
    return reading::Student(Network(), "messages", {{"subject", "picture"}, {"picture", text}}).allPages();
  };
  EXPECT_EQ(pages("\r\n0, 1, 1\r\n\r\n1 0\r\nx\r\n"), pages(".##/#../#.."));
  EXPECT_TRUE(says(pages("##/#?"), "Row 2 of the picture"));
  EXPECT_TRUE(says(pages(std::string(41, '#')), "at most 40 rows"));
}

TEST(Denoising, WithNoRewardForAgreeingNothingTurns) {
  const std::string pages =
      reading::Student(Network(), "messages", {{"subject", "picture"}, {"coupling", "0"}}).allPages();
  EXPECT_TRUE(says(pages, "Nothing turned"));
  EXPECT_FALSE(pages.contains("sweep again"));
}

TEST(Denoising, ARubbedOutPictureCanBeBroughtBack) {
  reading::Student student(Network(), "messages", {{"subject", "picture"}, {"picture", ".##/#../#.."}});
  const std::string before = student.page();
  ASSERT_TRUE(student.press("denoise-clear"));
  EXPECT_EQ(student.session.document.question.at("picture"), ".../.../...");
  student.session.undo(student.session, {});
  EXPECT_EQ(student.page(), before);
}

TEST(Axis, TicksAreRoundOnEveryKindOfScale) {
  using Ticks = std::vector<double>;
  EXPECT_EQ((Axis{0, 1}.ticks(2)), (Ticks{0, 0.5, 1}));
  EXPECT_EQ((Axis{1, 3, false, true}.ticks(8)), (Ticks{1, 2, 3}));
  EXPECT_EQ((Axis{5, 1000, true}.ticks(8)), (Ticks{10, 100, 1000}));
  EXPECT_NEAR((Axis{1, 10000, true}.shareAt(100)), 0.5, 1e-12);
}

}  // namespace
}  // namespace bayesball::ui
