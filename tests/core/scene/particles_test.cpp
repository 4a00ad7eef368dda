#include <gtest/gtest.h>

#include <array>

#include "core/scene/authoring.h"
#include "core/scene/narrator.h"

namespace bayesball {
namespace {

std::string with(std::string_view source, const Text& word) {
  return plainText(parseProse(source, std::array{word}));
}

TEST(Particles, FollowAHangulSyllablesFinalConsonant) {
  EXPECT_EQ(with("{0}은(는) {0}이(가) {0}을(를) {0}과(와) {0}(으)로 {0}(이)면", "알람"),
            "알람은 알람이 알람을 알람과 알람으로 알람이면");
  EXPECT_EQ(with("{0}은(는) {0}이(가) {0}을(를) {0}과(와) {0}(으)로 {0}(이)면", "비"),
            "비는 비가 비를 비와 비로 비면");
  EXPECT_EQ(with("{0}은(는) {0}(으)로", "지하철"), "지하철은 지하철로");
}

TEST(Particles, FollowTheWayADigitOrALetterIsRead) {
  const std::pair<const char*, const char*> cases[] = {
      {"X1", "X1을"},     {"X2", "X2를"},      {"X3", "X3을"},     {"X4", "X4를"},       {"X10", "X10을"},
      {"a", "a를"},       {"L", "L을"},        {"m", "m을"},       {"R", "R을"},         {"μ", "μ를"},
      {"σ²", "σ^2을"},    {"lung", "lung을"},  {"asia", "asia를"}, {"smoke", "smoke를"}, {"CVP", "CVP를"},
      {"Fuel", "Fuel을"}, {"Alarm", "Alarm을"}};
  for (const auto& [name, expected] : cases) EXPECT_EQ(with("{0}을(를)", nameFormula(name)), expected);
  EXPECT_EQ(with("{0}(으)로", "0.6448"), "0.6448로");
  EXPECT_EQ(with("{0}(으)로", "0.16"), "0.16으로");
}

TEST(Particles, ReadAFormulaAsItIsSpoken) {
  EXPECT_EQ(with("$P(x_1)$이(가) $P(x_1 | x_2)$이(가)", {}), "P(x1)이 P(x1 | x2)가");
  EXPECT_EQ(with("$\\frac{1}{2}$은(는)", {}), "1/2은");  // 이분의 일
}

TEST(Particles, SkipQuotesAndAsides) {
  EXPECT_EQ(with("“{0}”을(를)", "늦잠"), "“늦잠”을");
  EXPECT_EQ(with("{0}($X_2$)이(가)", "늦잠"), "늦잠(X2)이");
}

TEST(Particles, KeepBothFormsAfterAWordThatCannotBeRead) { EXPECT_EQ(with("{0}이(가)", "雨"), "雨이(가)"); }

}  // namespace
}  // namespace bayesball
