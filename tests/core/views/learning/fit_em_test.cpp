// The methods em and naive-bayes of the view fit.

#include <gtest/gtest.h>

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "core/base/strings.h"
#include "core/model/own_table.h"
#include "core/model/sheet.h"
#include "tests/support/models.h"
#include "tests/support/read_scene.h"
#include "tests/support/view_checks.h"

namespace bayesball {
namespace {

using reading::Student;

/// The lines of `text` are rows, with spaces between their cells. A last column "n" is their weight.
Student learnerOf(Network network, const std::string& text, Params question) {
  std::vector<std::vector<std::string>> rows;
  for (const std::string_view line : split(text, '\n')) {
    rows.emplace_back();
    for (const std::string_view cell : split(line, ' ')) rows.back().emplace_back(cell);
  }
  SharedTable table = makeOwnTable("rows", std::make_shared<const DataSheet>(sheetOfRows(rows)));
  if (rows[0].back() == "n") {
    ColumnChoice weight = table->choices.back();
    weight.use = ColumnUse::Weight;
    table = orAbort(withChoice(*table, rows[0].size() - 1, weight));
  }
  Student student(std::move(network), "fit", std::move(question));
  student.session.document.table = std::move(table);
  return student;
}

Student withTextbookCandies(Params question = {}) {
  Network start = example("candy");
  setTable(start, 0, {0.6, 0.4});
  for (const NodeId node : {1, 2, 3}) setTable(start, node, {0.6, 0.4, 0.4, 0.6});
  return learnerOf(start,
                   "F W H n\ncherry red yes 273\ncherry red no 93\ncherry green yes 104\ncherry green no 90\n"
                   "lime red yes 79\nlime red no 100\nlime green yes 94\nlime green no 167",
                   std::move(question));
}

/// Every step, from one opening.
std::vector<std::string> pagesOfFit(const Student& student) {
  const auto walkthrough = student.open().value();
  finishWork(*walkthrough);
  std::vector<std::string> pages;
  for (int step = 0; step < walkthrough->stepCount(); ++step) {
    const Scene scene = walkthrough->scene(step, {});
    const reading::Reading page = reading::read(scene);
    EXPECT_FALSE(scene.sentence.empty());
    EXPECT_TRUE(page.idsAreUnique()) << page.text;
    for (const char* fault : {"nan", "inf ", "{0|", "{1|", "P()", "#0", " em.", "naive-bayes."}) {
      EXPECT_FALSE(page.text.contains(fault)) << fault << " in " << page.text;
    }
    pages.push_back(page.text);
  }
  return pages;
}

TEST(FitByEm, WorksTheTextbooksCandies) {
  const std::vector<std::string> pages = pagesOfFit(withTextbookCandies());
  ASSERT_EQ(pages.size(), 10U);
  EXPECT_TRUE(says(pages[0], "missing at random"));
  EXPECT_TRUE(says(pages[2], "0.1296"));  // 0.6⁴, which is 0.8351 of 0.6⁴ + 0.4⁴.
  EXPECT_TRUE(says(pages[2], "0.8351"));
  EXPECT_TRUE(says(pages[3], "228"));
  EXPECT_TRUE(says(pages[5], "0.6684"));
  EXPECT_TRUE(says(pages[6], "from −2,044.26 to −2,021.03"));
  EXPECT_TRUE(says(pages[7], "−1,982.02"));
  EXPECT_TRUE(says(pages[9], "stuck, with states alike"));
}

TEST(FitByEm, CallsStatesSwappedOnlyWhereTheyAre) {
  const std::string last = pagesOfFit(withTextbookCandies()).back();
  int swapped = 0;
  for (const std::string start : {"1", "2", "3"}) {
    Student student = withTextbookCandies({{"restarts", "0"}, {"start", start}});
    ASSERT_TRUE(student.goToEnd().press("adopt"));
    // From the textbook's start, bag 1 ends as the one with the cherries.
    const std::vector<double>& flavours = student.session.document.model->tables[1]->values;
    const std::size_t at = last.find("Random " + start + " ¦");
    ASSERT_NE(at, std::string::npos) << last;
    const std::string line = last.substr(at, last.find('\n', at) - at);
    EXPECT_TRUE(says(line, flavours[0] < flavours[2] ? "states swapped" : "the same tables"));
    swapped += flavours[0] < flavours[2] ? 1 : 0;
  }
  EXPECT_GT(swapped, 0);
}

TEST(FitByEm, LetsAnotherStartBeTakenAndSaysWhenThatIsStuck) {
  Student student = withTextbookCandies();
  ASSERT_TRUE(student.goToEnd().press("take-uniform"));
  const std::vector<std::string> pages = pagesOfFit(student);
  EXPECT_TRUE(says(pages[8], "EM is stuck"));
  EXPECT_TRUE(says(pages[9], "4 other starts end higher"));
}

TEST(FitByEm, DoesNotStartASampleAtTheTruth) {
  const std::vector<std::string> pages = pagesOfFit({example("candy"), "fit", {{"restarts", "0"}}});
  EXPECT_TRUE(says(pages[1], "random tables"));
  EXPECT_TRUE(says(pages[8], "(0.8)"));
}

TEST(FitByEm, FitsADrawnGraphAndMarksARowWithoutData) {
  Student student = learnerOf(model("h {p, q}; latent h; h -> {a, b}; a -> c; c, a {x, y, z}"),
                              "a b c\nx u x\nx u y\ny v y\ny v ?\n? u x", {{"restarts", "0"}});
  EXPECT_TRUE(says(pagesOfFit(student).back(), "c | a=z"));
  ASSERT_TRUE(student.goToEnd().press("adopt"));
  EXPECT_TRUE(hasNumbers(*student.session.document.model));
}

TEST(FitByEm, OffersGapsWhereThereAreNone) {
  Student student(example("sprinkler"), "fit", {{"method", "em"}, {"restarts", "0"}, {"rows", "20"}});
  EXPECT_EQ(pagesOfFit(student).size(), 1U);
  ASSERT_TRUE(student.press("blank-cells"));
  EXPECT_TRUE(says(pagesOfFit(student)[0], "Rows with gaps"));
  ASSERT_TRUE(student.press("show-cells"));
  EXPECT_TRUE(says(student.page(), "No cell is missing"));
  ASSERT_TRUE(student.press("hide-node"));
  EXPECT_FALSE(student.page().contains("spelling"));
  ASSERT_TRUE(student.press("show-cells"));
  EXPECT_TRUE(says(student.page(), "No cell is missing"));
}

TEST(FitByEm, BothMethodsReadSoundlyOnOddModels) {
  for (const char* text :
       {"a {only}; P(a) = 1", "fixed k; a {0, 1}; k -> a; P(a = 0 | k) = 0.2", "a -- b",
        "a, b, c {0, 1}; a -> b -> c; P(a) = 1, 0; P(b = 0 | a) = 1, 0; P(c = 0 | b) = 1, 0.5"}) {
    for (const char* method : {"em", "naive-bayes"}) {
      for (const char* rows : {"1", "8"}) {
        SCOPED_TRACE(std::string(text) + " " + method + " " + rows);
        const bool isOne = rows[0] == '1';
        pagesOfFit({model(text),
                    "fit",
                    {{"method", method},
                     {"rows", rows},
                     {"missing", "0.4"},
                     {"prior", isOne ? "1" : "0"},
                     {"restarts", "1"}},
                    isOne ? Language::English : Language::Korean});
      }
    }
  }
  EXPECT_FALSE(Student(example("candy"), "fit", {{"start", "best"}}).open());
}

/// The last row has a value that nothing else has, and a gap.
std::string spamRows() {
  std::string text = "label word long copy";
  for (int i = 0; i < 5; ++i) text += "\nspam win yes s\nham hello no h\nham hello yes h";
  return text + "\nspam prize ? s";
}

TEST(FitByNaiveBayes, ClassifiesARowAndExplainsAVeto) {
  // The first split that holds the last row out.
  Student student = learnerOf(Network(), spamRows(), {{"method", "naive-bayes"}, {"shown-row", "17"}});
  for (int tries = 0; !student.goTo(3).page().contains("Row 17, held out") && tries < 30; ++tries) {
    ASSERT_TRUE(student.goTo(1).press("another-split"));
    student.session.document.question["shown-row"] = "17";
  }
  std::vector<std::string> pages = pagesOfFit(student);
  ASSERT_EQ(pages.size(), 9U);
  EXPECT_TRUE(says(pages[4], "Only the pseudo-count"));
  EXPECT_TRUE(says(pages[5], "skipped"));
  EXPECT_TRUE(says(pages[7], "“spam”: right"));
  EXPECT_TRUE(says(pages[8], "4 of 4 right: 100%"));
  EXPECT_TRUE(says(pages[8], "from 51% to 100%"));  // Wilson: 4 / (4 + 1.96²).
  EXPECT_TRUE(says(pages[8], "copy is a copy of the class"));

  ASSERT_TRUE(student.goTo(4).press("prior", "0"));
  pages = pagesOfFit(student);
  EXPECT_TRUE(says(pages[4], "vetoes"));
  EXPECT_TRUE(says(pages[7], "Every class was vetoed"));
  EXPECT_TRUE(says(pages[8], "no answer"));
}

// Four cases of each class, of which the splits hold out different ones.
TEST(FitByNaiveBayes, CallsAClassTheCommonestOnlyIfItIs) {
  int ties = 0;
  for (int seed = 1; seed <= 12; ++seed) {
    const std::vector<std::string> pages =
        pagesOfFit(learnerOf(Network(), "a class\nx no\ny no\nx no\ny no\nx yes\ny yes\nx yes\ny yes",
                             {{"method", "naive-bayes"}, {"seed", std::to_string(seed)}}));
    // Of two cases held out, the baseline gets one exactly if each class lost one.
    const bool isTied = pages.back().contains("in learning, gets 50%");
    EXPECT_EQ(pages.back().contains("tied for the commonest"), isTied) << pages.back();
    ties += isTied ? 1 : 0;
  }
  EXPECT_GT(ties, 0);
  EXPECT_LT(ties, 12);
}

TEST(FitByNaiveBayes, TakesAClickAsTheClassAndGivesTheStar) {
  Student student = learnerOf(example("four-cycle"), spamRows(), {{"method", "naive-bayes"}});
  student.session.document.question["predict"] = "nothing";
  EXPECT_TRUE(says(student.page(), "no column named “nothing”"));
  student.open().value()->clickNode(student.session, 2);
  EXPECT_TRUE(says(student.goTo(1).page(), "left out"));
  ASSERT_TRUE(student.goToEnd().press("adopt"));
  const Network& star = *student.session.document.model;
  EXPECT_EQ(star.dag.children(2), (NodeSet{0, 1, 3}));
  EXPECT_TRUE(hasNumbers(star));
}

TEST(FitByNaiveBayes, TellsManyFeaturesInFewStepsAndNeverUnderflows) {
  std::string text;
  for (int row = -1; row < 24; ++row) {
    text += row < 0 ? "label" : row % 2 == 0 ? "\neven" : "\nodd";
    for (int column = 0; column < 400; ++column) {
      text +=
          row < 0 ? " f" + std::to_string(column) : std::string(" ") + "abcdefgh"[((row / 2) + column) % 8];
    }
  }
  const std::vector<std::string> pages = pagesOfFit(learnerOf(Network(), text, {{"method", "naive-bayes"}}));
  ASSERT_EQ(pages.size(), 12U);
  EXPECT_TRUE(says(pages[9], "The other 395 features"));
  EXPECT_TRUE(says(pages[10], "The answer is"));
}

}  // namespace
}  // namespace bayesball
