#include "core/practice/worksheet.h"

#include <gtest/gtest.h>

#include <memory>
#include <string>

#include "core/practice/generator.h"
#include "tests/support/models.h"
#include "tests/support/paper.h"

namespace bayesball {
namespace {

using enum WorksheetOptions::Format;
using enum WorksheetOptions::Part;

std::string worksheet(const ProblemSet& set, WorksheetOptions options, int variants = 1) {
  return wholeOf(orAbort(sheetsOf(set, variants, options.language)), options);
}

TEST(Worksheet, HasItsVariantsAndKeepsTheKeyApart) {
  const ProblemSet set =
      orAbort(readProblemSet({{"kinds", "posterior"}, {"count", "1"}, {"level", "2"}}, nullptr));
  for (const auto format : {Html, Latex}) {
    const std::string problems = worksheet(set, {format, Problems}, 2);
    const std::string key = worksheet(set, {format, Key}, 2);
    EXPECT_TRUE(problems.contains("variant 2"));
    EXPECT_FALSE(problems.contains("variant 3"));
    for (int variant = 0; variant < 2; ++variant) {
      const std::string number = keyOf(orAbort(makeExercise(recipeAt(set, 0, variant)))).number;
      EXPECT_TRUE(key.contains(number)) << number;
      EXPECT_FALSE(problems.contains(number)) << number;
    }
  }
}

TEST(Worksheet, TakesFiveHundredVariantsOfTwentyProblems) {
  const auto fits = [](const char* count, int variants) {
    return sheetsOf(orAbort(readProblemSet({{"count", count}}, nullptr)), variants, Language::English)
        .has_value();
  };
  EXPECT_TRUE(fits("20", 500));
  EXPECT_FALSE(fits("21", 500));
  EXPECT_FALSE(fits("1", 501));
  EXPECT_FALSE(fits("1", 0));
}

TEST(Worksheet, CarriesTheNameAndTheSeedAsTyped) {
  const ProblemSet set = orAbort(readProblemSet(
      {{"name", " Quiz <2>: 50% "}, {"seed", "week 3"}, {"kinds", "blanket"}, {"count", "1"}}, nullptr));
  for (const auto part : {Problems, Key}) {
    const std::string html = worksheet(set, {Html, part});
    EXPECT_TRUE(html.contains("Quiz &lt;2&gt;: 50%"));
    EXPECT_TRUE(html.contains("Seed “week 3”"));
    EXPECT_FALSE(html.contains(std::to_string(set.seed)));
    const std::string latex = worksheet(set, {Latex, part});
    EXPECT_TRUE(latex.contains(R"(Quiz \textless{}2\textgreater{}: 50\%)"));
    EXPECT_TRUE(latex.contains("Seed “week 3”"));
  }
  EXPECT_EQ(Printout(orAbort(sheetsOf(set, 1, Language::English)), {Latex, Key}).fileName(),
            "Quiz-2-50-worksheet-key.tex");
}

TEST(Worksheet, PrintsEveryKindAndKeepsNamesText) {
  const auto own = std::make_shared<const Network>(model(R"("<b>" -> "a_b%" -> "$x" -> 지각)"));
  const ProblemSet set =
      orAbort(readProblemSet({{"count", std::to_string(allKinds().size())}, {"network", "own"}}, own));
  std::vector<std::string_view> posable = exerciseKinds();
  std::erase(posable, "counterfactual");  // It needs a model of functions.
  std::erase(posable, "filtering");       // And this one a model of time.
  EXPECT_EQ(set.kinds, posable);
  const std::string html = worksheet(set, {Html, Key, Language::Korean});
  EXPECT_TRUE(html.contains("&lt;b&gt;"));
  const std::string latex = worksheet(set, {Latex, Key});
  EXPECT_TRUE(latex.contains(R"(a\_b\%)"));
  EXPECT_FALSE(latex.contains("a_b%"));
}

TEST(Worksheet, WithoutACountHoldsTheFirstProblemsOnScreen) {
  for (const char* generator : {"1", "2"}) {
    for (const char* kinds : {"", "posterior"}) {
      const ProblemSet set =
          orAbort(readProblemSet({{"kinds", kinds}, {"seed", "week 3"}, {"generator", generator}}, nullptr));
      const std::string key = worksheet(set, {Latex, Key});
      std::size_t at = 0;
      for (int index = 0; index < 10; ++index) {
        const Exercise onScreen = orAbort(makeExercise(recipeAt(set, index)));
        at = key.find(plainText(say(Language::English, "skill." + onScreen.recipe.kind)), at + 1);
        at = key.find(keyOf(onScreen).number, at);
        ASSERT_NE(at, std::string::npos) << generator << kinds << index;
      }
    }
  }
}

}  // namespace
}  // namespace bayesball
