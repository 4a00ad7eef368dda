// Presenting, and finding one's way.
#include <gtest/gtest.h>

#include <algorithm>

#include "core/scene/scene.h"
#include "tests/web/ui/support/faults.h"
#include "tests/web/ui/support/glance.h"

namespace bayesball::ui {
namespace {

TEST(Present, HidesTheControlsAndPutsTheSentenceLargeAtTheTop) {
  Screen screen({{"view", "marginalize"}}, kProjector);
  ASSERT_TRUE(screen.click("app-present").app.presenting());
  for (const char* id : {"app-present", "player-next", "menu-options", "mode-ask", "view-beliefs"})
    EXPECT_EQ(screen.find(id), nullptr) << id;
  const std::string sentence = screen.app.announcement();
  const Rect first = placesOf(screen, glyphsOf(sentence.substr(0, sentence.find(' ')))).at(0);
  EXPECT_LT(first.bottom() * 1.5F, screen.find("app-question")->rect.y);
  EXPECT_GT(first.height * 1.5F, 32);
  EXPECT_FALSE(screen.press("Escape").app.presenting());
  EXPECT_NE(screen.find("player-next"), nullptr);
}

TEST(Present, ThePageKeysStepAndABlankScreenComesBackAtTheSameStep) {
  Screen screen({{"view", "separate"}, {"present", ""}, {"controls", "question panels"}});
  EXPECT_EQ(screen.press("PageDown").press("PageDown").press("PageUp").app.step(), 1);
  EXPECT_EQ(screen.press("Blank").app.picture().marks.back().colour, IM_COL32_BLACK);
  EXPECT_EQ(screen.app.controls().size(), 1U);
  EXPECT_EQ(screen.press("PageDown").app.step(), 1);
  EXPECT_EQ(screen.click("present-next").app.step(), 2);
  EXPECT_FALSE(screen.press("Blank").press("Escape").app.presenting());
  EXPECT_NE(screen.find("app-graph"), nullptr);
}

TEST(Present, ALockedStepStaysLocked) {
  Screen screen({{"view", "separate"}, {"present", ""}, {"lock", "step"}});
  EXPECT_EQ(screen.press("PageDown").app.step(), 0);
}

TEST(Present, ThePageKeysStepInTheFullAppButAreAnEmbeddingPagesOwn) {
  Screen screen(Params{{"view", "factorize"}});
  EXPECT_EQ(screen.press("PageDown").app.step(), 1);
  screen.app.configure({{"view", "factorize"}});
  EXPECT_FALSE(screen.app.send({.kind = Event::Kind::Key, .text = "PageDown"}));
}

TEST(Present, ALessonIsADeck) {
  for (const char* lesson : {"marginalization", "d-separation"}) {
    Screen screen({{"lesson", lesson}, {"present", ""}}, kProjector);
    for (int page = 1; page < screen.app.stepCount(); ++page) {
      ASSERT_EQ(screen.press("PageDown").app.step(), page) << lesson;
      EXPECT_EQ(faultsOf(screen), std::vector<std::string>()) << lesson << ", page " << page;
    }
  }
}

TEST(Header, HoldsTheViewsOfOneChapterAndLeadsHome) {
  Screen screen(Params{{"view", "marginalize"}});
  EXPECT_NE(screen.find("view-beliefs"), nullptr);
  EXPECT_EQ(screen.find("view-separate"), nullptr);
  screen.click("menu-chapters").click("chapter-independence-item");
  EXPECT_EQ(screen.app.session().document.view, "separate");
  EXPECT_EQ(screen.find("view-beliefs"), nullptr);
  for (const std::string view : {"factorize", "marginalize", "separate"})
    EXPECT_EQ(screen.click("app-home").click("home-view-" + view).app.session().document.view, view);
}

TEST(Header, OnAPhoneOneMenuHasEveryView) {
  Screen screen({{"view", "marginalize"}}, kPhone);
  screen.click("menu-chapters").click("chapter-independence-item").click("view-moralize-item");
  EXPECT_EQ(screen.app.session().document.view, "moralize");
}

TEST(Question, APlaceIsFilledFromItsMenuOrByTheNextPressOnTheGraph) {
  Screen screen({{"view", "marginalize"}}, kProjector);
  screen.click("mode-observe").click("observe-X3-item").click("observe-X3-0-item");
  EXPECT_EQ(plainText(screen.app.scene().question), "P(X4 | X3 = no)");
  const ImVec2 node = centreOf(screen.click("mode-observe").find("node-X2")->rect);
  screen.send({.kind = Event::Kind::Key, .text = "Escape", .x = node.x, .y = node.y});
  EXPECT_EQ(plainText(screen.app.scene().question), "P(X4 | X3 = no, X2 = yes)");
}

}  // namespace
}  // namespace bayesball::ui
