#include "core/app/home.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "core/app/attributes.h"
#include "core/lessons/answers.h"
#include "core/lessons/lesson_list.h"
#include "tests/core/app/visitor.h"
#include "tests/support/view_checks.h"

namespace bayesball {
namespace {

std::string gauges(Visitor& visitor) {
  std::string text;
  for (const NodeMark& mark : visitor.scene().figure.nodes)
    text += (mark.gauge ? plainText(mark.gauge->value) : mark.caption) + "; ";
  return text;
}

std::vector<Tiles::Tile> tilesOf(Visitor& visitor) {
  return std::get<Tiles>(visitor.scene().panels[1].blocks[0]).tiles;
}

TEST(Home, OpensOnlyInTheFullAppWhereThePageAsksForNothing) {
  const auto viewFor = [](const Params& attributes) {
    return documentOf(attributes, std::make_shared<const Network>(example("lateness"))).view;
  };
  EXPECT_EQ(
      viewFor({{"full", ""}, {"lang", "ko"}, {"theme", "dark"}, {"notation", "bishop"}, {"v-cloak", ""}}),
      kHomeView.id);
  EXPECT_EQ(viewFor({}), "factorize");
  for (const char* name : {"example", "src", "model", "order", "step", "autoplay", "present", "controls"})
    EXPECT_EQ(viewFor({{"full", ""}, {name, ""}}), "factorize") << name;
  EXPECT_EQ(viewFor({{"full", ""}, {"evidence", "X1=no"}}), "marginalize");
  EXPECT_EQ(findView(kHomeView.id), nullptr);
  EXPECT_TRUE(questionOf({{"present", ""}}).empty());
}

TEST(Home, AClickObservesYesThenNoAndThenReleases) {
  Visitor visitor(example("asia"), "home");
  const std::string start = "90%; 16%; 20%; ? make your guess; ";
  EXPECT_EQ(gauges(visitor), start);
  // P(late) is 0.628 with the alarm and 0.796 without.
  EXPECT_EQ(gauges(visitor.click(0)), "yes; 10%; 20%; 63%; ");
  EXPECT_EQ(gauges(visitor.click(0).reload()), "no; 70%; 20%; 80%; ");
  EXPECT_EQ(plainText(visitor.scene().sentence),
            "Given “Alarm rings: no”, the chance that you are late is 80%.");
  EXPECT_EQ(gauges(visitor.click(0)), start);
  // 1413/1612, 88/403 and 37/403.
  EXPECT_EQ(gauges(visitor.click(3)), "88%; 22%; 9%; yes; ");
  EXPECT_EQ(visitor.scene().figure.diagram->model, nullptr);
}

TEST(Home, LeavesTheOpenModelAndItsPlaceAsTheyWere) {
  Visitor visitor(example("asia"), "marginalize", {{"targets", "tub"}, {"evidence", "xray=yes"}});
  const Document before = visitor.seek(4).document();
  visitor.go("home").click(0).click(3).press("home-view-marginalize");
  EXPECT_EQ(visitor.document().model, before.model);
  EXPECT_EQ(visitor.document().question, before.question);
  EXPECT_EQ(visitor.document().step, 4);
}

TEST(Home, TheBetOpensTheLatenessModelAsAnotherPieceOfWorkUnlessItIsOpen) {
  Visitor first(example("lateness"), "home");
  EXPECT_TRUE(
      says(reading::read(first.press("home-bet").open()->scene(first.open()->stepCount() - 1, {})).text,
           "0.6448"));
  EXPECT_EQ(first.go("home").press("home-ball").document().view, "separate");
  EXPECT_EQ(first.key("given"), "X4");
  EXPECT_EQ(first.document().identity.number, 1);

  Network own = example("lateness");
  setTable(own, 0, {0.5, 0.5});
  Visitor second(own, "home");
  second.document().identity.edited = true;
  second.click(0).click(3).press("home-bet");
  EXPECT_NE(second.document().identity.number, 1);
  EXPECT_EQ(second.document().model->tables[0]->values, example("lateness").tables[0]->values);
  EXPECT_EQ(second.key("evidence"), "X1=yes");
  EXPECT_TRUE(says(plainText(second.session.notice), "Earlier work"));
}

TEST(Home, HasATileForEachChapterThatHasViewsInBothLanguages) {
  for (const Language language : {Language::English, Language::Korean}) {
    Visitor visitor(example("lateness"), "home");
    visitor.session.language = language;
    const reading::Reading page = reading::read(visitor.scene());
    EXPECT_TRUE(page.idsAreUnique());
    EXPECT_FALSE(page.text.contains("home.")) << page.text;
    for (const View* view : views()) {
      const std::string id = "home-" + std::string(chapterId(view->chapter));
      EXPECT_EQ(std::ranges::count(page.ids, id), view->chapter == Chapter::None ? 0 : 1) << id;
    }
  }
  for (const std::string view : {"factorize", "marginalize", "separate"})
    EXPECT_EQ(Visitor(example("lateness"), "home").press("home-view-" + view).document().view, view);
}

TEST(Home, CountsFinishedLessonsAndContinuesWithTheNext) {
  Visitor visitor(example("lateness"), "home");
  const auto all = lessons::builtInLessons();
  EXPECT_EQ(tilesOf(visitor)[0].done, 0);
  for (int step = 0; step < std::ssize(all[0].steps); ++step)
    lessons::markDone(visitor.session.progress, all[0], step);
  EXPECT_EQ(tilesOf(visitor)[0].done, 1);
  EXPECT_TRUE(plainText(tilesOf(visitor)[0].status).starts_with("1 of "));
  EXPECT_EQ(visitor.press("home-continue").key("lesson"), all[1].id);
  EXPECT_EQ(visitor.go("home").press("home-graphs").key("lesson"), all[1].id);
  EXPECT_EQ(visitor.go("home").press("home-lessons").key("lesson"), "absent");
  EXPECT_EQ(visitor.go("home").press("home-practice").document().view, "practice");
  EXPECT_EQ(visitor.go("home").press("home-instructors").document().view, "teach");
}

}  // namespace
}  // namespace bayesball
