// Which piece of work is on screen, and that nothing typed or asked is lost on the way between views.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <regex>

#include "core/app/document.h"
#include "core/app/original.h"
#include "core/app/share_dialog.h"
#include "tests/support/models.h"
#include "tests/web/ui/support/faults.h"

namespace bayesball::ui {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

const Document& documentOn(const Screen& screen) { return screen.app.session().document; }
int pieceOn(const Screen& screen) { return documentOn(screen).identity.number; }
std::string textOn(const Screen& screen) { return screen.find("edit-text")->value; }

/// What a reload does.
void storeAndRestore(Screen& screen) {
  const Document& document = documentOn(screen);
  screen.app.restore(orAbort(readDocument(writeOwnPlace(document) + writeDocumentModel(*document.model))),
                     App::Source::Storage);
  screen.frame();
}

std::string savedName(Screen& screen) {
  screen.click("menu-file").click("menu-save-item").click("app-save-bayesball-item");
  return screen.app.takeEffects().back().fields.at("name");
}

TEST(Identity, LastsThroughEditsAndComesBackWithUndo) {
  Screen screen({{"example", "burglary"}, {"view", "edit"}});
  const int first = pieceOn(screen);
  EXPECT_FALSE(documentOn(screen).identity.edited);
  screen.click("edit-add").click("edit-tidy");
  EXPECT_EQ(pieceOn(screen), first);
  EXPECT_TRUE(documentOn(screen).identity.edited);
  screen.click("menu-examples").click("app-example-burglary-item");
  const int second = pieceOn(screen);
  EXPECT_NE(second, first);
  EXPECT_EQ(pieceOn(screen.click("edit-undo")), first);
  EXPECT_EQ(pieceOn(screen.click("edit-redo")), second);
}

TEST(Identity, UndoSaysWhenItLeavesWorkAndTakesApartOnlyACopy) {
  Screen screen({{"example", "burglary"}, {"view", "edit"}});
  const int first = pieceOn(screen.click("edit-add"));
  screen.click("menu-examples").click("app-example-asia-item");
  EXPECT_EQ(pieceOn(screen.click("edit-undo")), first);
  EXPECT_NE(pieceOn(screen.click("edit-undo")), first);
  EXPECT_EQ(screen.model().size(), 5);
  EXPECT_THAT(screen.app.announcement(), HasSubstr("kept under File › Earlier work"));
  EXPECT_EQ(pieceOn(screen.click("edit-redo")), first);
}

TEST(Identity, AViewThatPutsAnotherModelInPlaceStartsAnotherPiece) {
  for (const auto& [example, view, control] :
       {std::tuple{"regression", "plates", "go-separate"}, {"burglary", "plates", "example-regression"}}) {
    Screen screen({{"example", example}, {"view", view}, {"step", "last"}});
    const int before = pieceOn(screen);
    EXPECT_NE(pieceOn(screen.click(control)), before) << control;
  }
}

TEST(Identity, UndoFromAChangedCopyToItsSourceSaysNothingOfAnotherModel) {
  Screen screen({{"example", "bishop"}, {"view", "separate"}, {"step", "last"}});
  const int first = pieceOn(screen);
  EXPECT_NE(pieceOn(screen.click("find-tables")), first);
  EXPECT_EQ(pieceOn(screen.click("notice-undo")), first);
  EXPECT_TRUE(screen.app.session().notice.empty());
}

TEST(Identity, AnUntitledModelIsSavedUnderItsFilesName) {
  Screen screen;
  screen.app.open(readModel("a -> b"), true, "week 3.v2.bif.gz");
  screen.frame();
  EXPECT_EQ(savedName(screen), "week 3.v2.bb");
  storeAndRestore(screen);
  EXPECT_EQ(savedName(screen), "week 3.v2.bb");
}

TEST(Identity, APastedNumberIsNoModel) {
  for (const char* pasted : {"0.25", "1/4", "25%", "0.2\t0.8", "0.2\n0.8", "0,25", "yes"}) {
    Screen screen;
    const int before = pieceOn(screen);
    screen.app.open(readModel(pasted), true);
    EXPECT_EQ(pieceOn(screen), before) << pasted;
    EXPECT_THAT(screen.app.announcement(), HasSubstr("click a table’s cell")) << pasted;
  }
}

TEST(ChangedModel, IsMarkedAndCanBeReset) {
  Screen screen({{"example", "burglary"}, {"view", "beliefs"}});
  const auto name = [&] { return nameOfModel(documentOn(screen), Language::English); };
  const std::string title = name();
  screen.press("Shift+ArrowLeft", "node-B");
  EXPECT_EQ(name(), title);
  screen.click("node-B").fill("entry-slider", "0.5");
  EXPECT_EQ(name(), "Changed: " + title);
  storeAndRestore(screen);
  EXPECT_EQ(name(), "Changed: " + title);

  const int changed = pieceOn(screen);
  screen.click("menu-file").click("app-reset-item");
  EXPECT_EQ(name(), title);
  EXPECT_EQ(screen.model().tables[0]->values, example("burglary").tables[0]->values);
  EXPECT_NE(pieceOn(screen), changed);
  EXPECT_THAT(faultsOf(screen), IsEmpty());
  EXPECT_EQ(pieceOn(screen.click("notice-undo")), changed);
}

TEST(ChangedModel, SaysSoInWhatIsHandedOn) {
  Screen screen({{"example", "burglary"}, {"view", "beliefs"}});
  const std::string marked = "Changed: " + screen.model().title.text;
  screen.click("node-B").fill("entry-slider", "0.5");
  EXPECT_THAT(elementFor(documentOn(screen), Language::English, false), HasSubstr(marked));
  screen.click("menu-file").click("menu-export-item").click("app-export-markdown-item");
  EXPECT_THAT(screen.app.takeEffects().back().fields.at("text"), HasSubstr(marked));
}

TEST(TextTab, ATextWithAMistakeOutlastsEverything) {
  const std::string faulty = "# mine\na -> b\nb -> -> c";
  Screen screen({{"model", "a -> b"}, {"view", "edit"}});
  screen.click("edit-tab-text").fill("edit-text", "# mine\na -> b\n").fill("edit-text", faulty);
  EXPECT_EQ(textOn(screen.click("edit-tidy")), faulty);
  EXPECT_EQ(textOn(screen.press("Shift+ArrowLeft", "node-a")), faulty);
  screen.click("app-edit");
  EXPECT_THAT(screen.app.announcement(), HasSubstr("still in the editor"));
  screen.press("Shift+ArrowLeft", "node-b");
  storeAndRestore(screen);
  EXPECT_EQ(textOn(screen.click("app-edit")), faulty);
  EXPECT_NE(textOn(screen.click("edit-discard-text")), faulty);
  EXPECT_EQ(textOn(screen.click("notice-undo")), faulty);
}

TEST(TextTab, MendingAnOldTextDoesNotOverwriteLaterEdits) {
  Screen screen({{"model", "a -> b"}, {"view", "edit"}});
  screen.click("edit-tab-text");
  const std::string text = textOn(screen);
  screen.fill("edit-text", text + "b -> ").click("edit-add");
  const int withThirdNode = pieceOn(screen);
  EXPECT_NE(pieceOn(screen.fill("edit-text", text + "b -> c")), withThirdNode);
}

TEST(TextTab, AModelPastedOverAnotherIsANewPieceButAnEditIsNot) {
  Screen screen({{"example", "burglary"}, {"view", "edit"}});
  screen.click("edit-tab-text");
  const int before = pieceOn(screen);
  std::string text = textOn(screen) + "\nM -> Police\n";
  EXPECT_EQ(pieceOn(screen.fill("edit-text", text)), before);
  text.replace(text.find("Police"), 6, "Neighbour");
  EXPECT_EQ(pieceOn(screen.fill("edit-text", text)), before);
  EXPECT_NE(pieceOn(screen.fill("edit-text", "p -> q")), before);
  EXPECT_EQ(pieceOn(screen.click("notice-undo")), before);
  EXPECT_EQ(textOn(screen), text);
}

TEST(TextTab, FollowsAnEditInAnotherView) {
  Screen screen({{"example", "burglary"}, {"view", "beliefs"}});
  screen.click("app-edit").click("edit-tab-text");
  screen.fill("edit-text", textOn(screen) + "\n")
      .click("app-edit")
      .click("node-B")
      .fill("entry-slider", "0.375");
  EXPECT_THAT(textOn(screen.click("app-edit")), HasSubstr("0.375"));
}

TEST(Evidence, FollowsARenameAndLosesOnlyWhatIsDeleted) {
  Screen screen({{"example", "burglary"}, {"view", "beliefs"}, {"evidence", "E=no, J=yes, M=yes"}});
  const auto evidence = [&] { return std::string(param(documentOn(screen).question, "evidence")); };
  screen.click("app-edit").click("node-J").fill("edit-name", "John").fill("edit-state-1", "calls");
  screen.click("app-edit");
  EXPECT_EQ(evidence(), "E=no, John=calls, M=yes");
  screen.click("app-edit").press("Delete", "node-M").click("edit-add").click("app-edit");
  EXPECT_EQ(evidence(), "E=no, John=calls");
  screen.press("Undo").press("Undo").press("Undo").press("Undo").click("app-edit");
  EXPECT_EQ(evidence(), "E=no, J=yes, M=yes");
}

TEST(Evidence, FollowsANameThatIsRetypedInTheText) {
  Screen screen({{"model", "a, b {no, yes}\na -> b"}, {"view", "marginalize"}, {"evidence", "b=yes"}});
  screen.click("app-edit").click("edit-tab-text");
  std::string text = textOn(screen);
  for (std::size_t at = text.find("\nb "); at != std::string::npos; at = text.find(" b\n")) {
    text[at + 1] = 'c';
    screen.fill("edit-text", text);
  }
  EXPECT_EQ(param(documentOn(screen.click("app-edit")).question, "evidence"), "c=yes");
}

TEST(Evidence, FollowsANameThatIsReplacedThroughoutTheText) {
  Screen screen({{"example", "burglary"}, {"view", "beliefs"}, {"evidence", "B=no, J=yes"}});
  screen.click("app-edit").click("edit-tab-text");
  screen.fill("edit-text", std::regex_replace(textOn(screen), std::regex(R"(\bJ\b)"), "John"));
  EXPECT_EQ(param(documentOn(screen.click("app-edit")).question, "evidence"), "B=no, John=yes");
}

TEST(Notice, LeavesTheEditorsToolsFree) {
  Screen screen({{"example", "burglary"}, {"view", "edit"}});
  screen.click("edge-B-A").click("edit-delete-edge");
  const Rect tab = screen.find("edit-tab-text")->rect;
  EXPECT_GT(screen.find("notice-undo")->rect.y, tab.y + (2 * tab.height));
}

TEST(Notice, ThatSpeaksOfUndoHasTheButton) {
  Screen screen({{"example", "burglary"}, {"view", "edit"}}, kPhone);
  screen.click("edge-B-A").click("edit-delete-edge");
  EXPECT_THAT(screen.app.announcement(), HasSubstr("Undo"));
  EXPECT_THAT(faultsOf(screen), IsEmpty());
  EXPECT_EQ(edgesOf(screen.click("notice-undo").model()).size(), 4);
}

TEST(EarlierWork, FitsAtEveryWidth) {
  Params provided{{"count", "4"}};
  for (int i = 0; i < 4; ++i) {
    const std::string row = "-" + std::to_string(i);
    provided["title" + row] =
        i % 2 == 0 ? "Problem set · a long name for the third week · Independence" : std::string(90, 'W');
    provided["kind" + row] = i % 2 == 0 ? "lesson" : "model";
    provided["size" + row] = "12";
    provided["time" + row] = "Dec 29, 2026, 4:27 PM";
    provided["group" + row] = i < 3 ? "own" : "deleted";
  }
  provided["current-0"] = provided["gone-2"] = "";
  for (const char* language : {"en", "ko"}) {
    Screen screen({{"example", "lateness"}, {"lang", language}});
    screen.click("menu-file").click("app-earlier-work-item");
    screen.app.provide(provided);
    for (const Environment& environment : {kDesktop, kTablet, kPhone}) {
      screen.environment = environment;
      EXPECT_THAT(faultsOf(screen), IsEmpty()) << language << ' ' << environment.width;
      EXPECT_NE(screen.find("work-bring-back-3"), nullptr);
    }
  }
}

TEST(ClassLink, OpensAsAStudentsAndSoDoesAnElement) {
  Screen screen;
  screen.app.restore(orAbort(readDocument("bayesball-document 1\nview practice\nquestion count 3\n"
                                          "question page set\nquestion audience instructor\n\n")),
                     App::Source::Link);
  screen.frame();
  EXPECT_EQ(screen.find("print-key"), nullptr);
  EXPECT_EQ(screen.find("page-set"), nullptr);
  EXPECT_EQ(Screen({{"view", "practice"}, {"seed", "week 3"}}).find("page-set"), nullptr);
  EXPECT_NE(Screen({{"view", "practice"}, {"seed", "week 3"}, {"audience", "instructor"}}).find("page-set"),
            nullptr);
}

}  // namespace
}  // namespace bayesball::ui
