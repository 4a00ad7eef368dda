#include "core/teaching/assignment_sheets.h"

#include <gtest/gtest.h>

#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/strings.h"
#include "core/lessons/lessons.h"
#include "core/scene/numbers.h"
#include "core/teaching/gradebook.h"
#include "core/teaching/submission.h"
#include "tests/core/teaching/homework.h"
#include "tests/support/paper.h"
#include "tests/support/read_scene.h"
#include "tests/support/tex.h"

namespace bayesball::teaching {
namespace {

using enum WorksheetOptions::Format;
using enum WorksheetOptions::Part;

std::string printed(std::string_view text, std::vector<std::string> students, WorksheetOptions options) {
  return wholeOf(orAbort(sheetsOf(assignmentIn(text, options.language), std::move(students))), options);
}

int countIn(std::string_view text, std::string_view part) {
  int count = 0;
  for (std::size_t at = text.find(part); at != std::string_view::npos; at = text.find(part, at + part.size()))
    ++count;
  return count;
}

/// Without tags.
std::string wordsOf(std::string_view html) {
  std::string words;
  for (const std::string_view piece : split(html.substr(html.find("<main>")), '<'))
    words += piece.substr(piece.find('>') + 1);
  return words;
}

TEST(AssignmentSheets, EachStudentHasTheirOwnEffectAndItsKey) {
  const char* text = R"(bayesball-lesson 2
title: Causes
points: 1
model: clinic
  Z, X, Y {no, yes}
  P(Z = yes) = q
  q = 0.5
  P(X = yes | Z) = 0.2, 0.9
  P(Y = yes | X, Z) = 0.1, 0.3, 0.4, 0.9
end
draw: q from 0.1 to 0.9 by 0.1
problem: A treatment
use: clinic
exercise: number value="q"
exercise: causal-effect event="Y=yes" do="X=yes"
exercise: adjustment-set exposure=X outcome=Y
problem: A graph of your own
exercise: identifiable level=2 seed=student
problem: What if
exercise: counterfactual level=1 seed=student
)";
  const lessons::Assignment assignment = assignmentIn(text, Language::English);
  std::set<std::string> drawn;
  for (const char* student : {"s1", "s2", "s3", "s4"}) {
    const std::vector<lessons::Part> parts = assignment.partsFor(student);
    const std::string q = parts[0].posed.problem->answerBy(kNoMistake).number;
    drawn.insert(q);
    EXPECT_EQ(parts[1].posed.problem->credit({.number = std::to_string(0.4 + (0.5 * std::stod(q)))}), 1);
  }
  EXPECT_GT(drawn.size(), 1U);
  EXPECT_TRUE(wordsOf(printed(text, {"s1"}, {Html, Key})).contains("out of the product"));
  EXPECT_FALSE(wordsOf(printed(text, {"s1"}, {Html, Problems})).contains("out of the product"));
}

TEST(AssignmentSheets, MaximaMessagesSamplesAndTimeAreDealtMarkedAndPrinted) {
  std::string text = R"lesson(bayesball-lesson 2
title: Inference
points: 1
model: days
  R0, R1, U1 {no, yes}
  P(R0 = yes) = 0.6
  P(R1 = yes | R0) = 0.3, 0.7
  P(U1 = yes | R1) = 0.2, 0.9
end
problem: Rain
use: days
exercise: most-probable targets="R0, R1" evidence="U1=yes"
exercise: message edges="R1 -> R0" event="R0=yes" evidence="U1=yes"
exercise: sample-weight event="R0=no, R1=yes" evidence="U1=yes"
exercise: gibbs event="R1=yes" evidence="R0=no, U1=yes"
exercise: filtering event="R1=yes" evidence="U1=yes"
)lesson";
  // 0.6 × 0.7 × 0.9 is the largest product; 0.3 × 0.2 + 0.7 × 0.9; 0.27 / (0.27 + 0.14); 0.486 / (0.486 +
  // 0.092).
  std::vector<std::vector<Answer>> right{
      {{.cells = {"1", "1"}}}, {typed("0.69")}, {typed("0.9")}, {typed("27/41")}, {typed("486/578")}};
  for (const std::string kind : {"most-probable", "message", "sample-weight", "gibbs", "filtering"})
    text += "problem: Your own\nexercise: " + kind + " level=1 seed=student\n";
  const lessons::Assignment assignment = assignmentIn(text);
  const std::vector<lessons::Part> parts = assignment.partsFor("s1");
  ASSERT_EQ(parts.size(), 10U);
  for (std::size_t part = right.size(); part < parts.size(); ++part)
    right.push_back({parts[part].posed.problem->answerBy(kNoMistake)});

  Gradebook book(assignment);
  book.add(readSubmission("a", handInOf(assignment, "s1", right), nullptr));
  book.add(readSubmission(
      "b",
      handInOf(assignment, "s2",
               {{{.cells = {"0", "1"}}}, {typed("0.63")}, {typed("0.108")}, {typed("0.3")}, {typed("0.54")}}),
      nullptr));
  ASSERT_EQ(book.rows().size(), 2U);
  EXPECT_EQ(book.rows()[0]->total, 10);
  EXPECT_EQ(book.rows()[1]->total, 0);
  EXPECT_EQ(book.rows()[1]->parts[4].slips.at(0).mistake.id, "update-skipped");

  const std::string problems = wordsOf(printed(text, {"s1"}, {Html, Problems}));
  const std::string key = wordsOf(printed(text, {"s1"}, {Html, Key}));
  EXPECT_EQ(countIn(problems, "Your own"), 5);
  for (const char* answer : {"0.378", "0.6585", "0.8408"}) {
    EXPECT_TRUE(key.contains(answer)) << answer;
    EXPECT_FALSE(problems.contains(answer)) << answer;
  }
}

TEST(AssignmentSheets, PartsShareTheirSettingGraphAndTables) {
  const std::string html = printed(homeworkText(), {"s1"}, {Html, Problems});
  const std::string words = wordsOf(html);
  EXPECT_EQ(countIn(words, "A clinic screens"), 1);
  EXPECT_EQ(countIn(html, "<svg"), 2);
  EXPECT_EQ(countIn(html, "<table"), 2);
  for (const char* part :
       {"Homework 1", "Seed “week 3”", "ID: s1", "8 points in all", "Problem 1 · A positive test",
        "(a) How many tests are positive?", "[2 points]", "(b) How likely", "Problem 2 · A blanket"}) {
    EXPECT_TRUE(words.contains(part)) << part << " in " << words;
  }
  EXPECT_FALSE(words.contains("0.27"));
}

TEST(AssignmentSheets, PartsShareTheValueOfAParameter) {
  const std::string text = replaced(homeworkText(), "P(D = yes) = 0.1", "q = 0.125\n  P(D = yes) = q");
  EXPECT_EQ(countIn(wordsOf(printed(text, {}, {Html, Problems})), "q=0.125"), 1);
}

TEST(AssignmentSheets, TheSameProblemsNeedOneKey) {
  const std::string words = wordsOf(printed(homeworkText(), {"s1", "s2", "s3"}, {Html, Both}));
  EXPECT_EQ(countIn(words, "ID: s"), 3);
  EXPECT_EQ(countIn(words, "worked key"), 1);
  EXPECT_TRUE(words.contains("1aP(T=positive)=0.272 points")) << words;
}

TEST(AssignmentSheets, AStudentsSheetHasTheNumbersOfTheirScreen) {
  const std::string text =
      replaced(replaced(homeworkText(), "end\n", "end\ndraw: P(D=yes) from 0.101 to 0.499 by 0.002\n"),
               "a disease.", "a disease of probability [[P(D=yes)]]!");
  std::set<std::string> drawn;
  const std::vector<std::string> ids = orAbort(numberedIds(2));
  for (const std::string& id : {ids[0], ids[1], std::string("Kim Minji"), std::string("ｓ１０２４")}) {
    // Typed in another way on screen.
    reading::Student student(model("a"), "lessons",
                             {{std::string(lessons::kOwnTextKey), text},
                              {std::string(lessons::kStudentKey), " " + lowered(halfWidth(id))}});
    const std::string screen = student.goTo(1).page();
    ASSERT_TRUE(screen.contains("of probability ")) << screen;
    const std::size_t start = screen.find("of probability ") + std::string_view("of probability ").size();
    const std::string number = screen.substr(start, screen.find('!', start) - start);
    drawn.insert(number);

    const double prior = parseDouble(number).value_or(0);
    const std::string sheet = wordsOf(printed(text, {id}, {Html, Problems}));
    EXPECT_TRUE(sheet.contains("of probability " + number + "!")) << number << " in " << sheet;
    EXPECT_EQ(countIn(sheet, number), 2);
    const std::string key = wordsOf(printed(text, {"somebody else", id}, {Html, Key}));
    EXPECT_TRUE(key.substr(key.find("ID: " + id))
                    .contains("1aP(T=positive)=" + decimalText((0.9 * prior) + (0.2 * (1 - prior)))))
        << key;
  }
  EXPECT_GT(drawn.size(), 2U);
}

TEST(AssignmentSheets, PrintsOptionsAndCellsToFillIn) {
  const std::string text =
      replaced(homeworkText(), "problem: A blanket",
               "exercise: table targets=D given=T\n"
               "exercise: choice\nask: Which?\nwrong: Tea\nright: Milk\nchoice-order: 1 2\n"
               "problem: A blanket");
  const std::string sheet = wordsOf(printed(text, {}, {Html, Problems}));
  EXPECT_EQ(countIn(sheet, ".............."), 4);
  EXPECT_TRUE(sheet.contains("A. TeaB. Milk")) << sheet;
  EXPECT_TRUE(wordsOf(printed(text, {}, {Html, Key})).contains("1dB. Milk"));
}

TEST(AssignmentSheets, NamesStayText) {
  const std::string text = replaced(replaced(homeworkText(), "Homework 1", R"(<b>H_1</b> 100% & #1 \\input)"),
                                    "week 3", R"(}~^$\end)");
  const std::vector<std::string> ids{"<script>alert(1)</script>", R"(\input{x}%#_&$^~)", "김민지 Ωж"};
  const std::string html = printed(text, ids, {Html, Both});
  EXPECT_FALSE(html.contains("<script") || html.contains("<b>H"));
  EXPECT_TRUE(html.contains("&lt;script&gt;alert(1)"));
  const std::string latex = printed(text, ids, {Latex, Both, Language::Korean});
  EXPECT_FALSE(latex.contains("\\input"));
  if (!hasTex()) GTEST_SKIP() << "TeX Live is not installed; docs/instructors/exports.md lists the packages";
  expectCompiles("class", latex);
}

}  // namespace
}  // namespace bayesball::teaching
