#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

#include "core/base/random.h"
#include "core/views/kit/workspace.h"
#include "tests/support/brute_force.h"
#include "tests/support/models.h"
#include "tests/support/read_scene.h"
#include "tests/support/shapes.h"
#include "tests/support/view_checks.h"

namespace bayesball {
namespace {

using reading::Student;

INSTANTIATE_TEST_SUITE_P(BeliefsView, EngineViews, testing::Values("beliefs"));

void clickBar(Student& student, NodeId node, int state) {
  student.scene().figure.nodes[node].bars[state].action(student.session, {});
}

double belief(const Student& student, NodeId node) {
  return student.scene().figure.nodes[node].bars[0].length;
}

std::string sentenceAtEnd(Network network, const char* evidence) {
  return plainText(
      Student(std::move(network), "beliefs", {{"evidence", evidence}}).goToEnd().scene().sentence);
}

TEST(BeliefsView, AClickObservesAStateAndShowsTheResultAtOnce) {
  Student student(shapes::lateness(), "beliefs");
  EXPECT_NEAR(belief(student, 3), 0.6448, 1e-15);
  clickBar(student, 3, 0);
  EXPECT_NEAR(belief(student, 1), 88.0 / 403, 1e-15);
  EXPECT_TRUE(says(student.page(), "P(evidence) = 0.6448"));
  EXPECT_TRUE(says(student.page(), "≈ −0.4388"));
  clickBar(student, 2, 1);
  EXPECT_NEAR(belief(student, 1), 12.0 / 61, 1e-15);
  clickBar(student, 2, 0);
  EXPECT_NEAR(belief(student, 1), 16.0 / 37, 1e-15);
  clickBar(student, 2, 0);
  EXPECT_EQ(param(student.session.document.question, "evidence"), "X4=yes");
  ASSERT_TRUE(student.press("observe-X4-none"));
  EXPECT_NEAR(belief(student, 1), 0.16, 1e-15);
}

TEST(BeliefsView, TheQuestionIsItsOwnControlAndTheChartComesFirst) {
  Student student(shapes::lateness(), "beliefs");
  ASSERT_TRUE(student.press("ask-X2"));
  ASSERT_TRUE(student.press("mode-observe"));
  student.click("X4");
  EXPECT_TRUE(says(student.page(), "Given X4 = yes, the chance of X2 = yes is about 0.2184."));
  for (int step = 0; step < 3; ++step) {
    const Scene scene = student.goTo(step).scene();
    EXPECT_EQ(scene.blanks.size(), 3);
    EXPECT_EQ(scene.controls.size(), 1);
    ASSERT_EQ(scene.panels.size(), 2);
    EXPECT_TRUE(std::holds_alternative<BarChart>(scene.panels[0].blocks[0]));
  }
  student.click("X4");
  EXPECT_EQ(param(student.session.document.question, "evidence"), "X4=no");
  student.click("X4");
  EXPECT_NEAR(belief(student, 1), 0.16, 1e-15);
  ASSERT_TRUE(student.press("observe-X1-1"));
  EXPECT_NEAR(belief(student, 1), 0.7, 1e-15);
  ASSERT_TRUE(student.press("clear-evidence"));
  EXPECT_NEAR(belief(student, 1), 0.16, 1e-15);
}

TEST(BeliefsView, TheReplaySaysWhatMovedAndByWhichRoute) {
  Student student(shapes::lateness(), "beliefs", {{"evidence", "X4=yes, X3=yes"}});
  EXPECT_EQ(student.open().value()->stepCount(), 4);
  EXPECT_NEAR(belief(student.goTo(1), 1), 0.16, 1e-15);
  EXPECT_TRUE(
      says(student.goTo(2).page(), "X3 = no rises from 0.8 to 0.9082. The news runs against the arrows"));
  EXPECT_TRUE(says(student.goTo(3).page(),
                   "X2 = yes rises from 0.2184 to 0.4324. The news crosses an opened head-to-head"));
  EXPECT_TRUE(
      says(sentenceAtEnd(shapes::lateness(), "X1=no"), "from 0.16 to 0.7. The news runs along the arrows"));
  EXPECT_TRUE(says(Student(shapes::lateness(), "beliefs", {{"evidence", "X1=no"}}).goToEnd().page(),
                   "X3 cannot move: given what was already known, it is d-separated from X1."));
  EXPECT_TRUE(says(sentenceAtEnd(shapes::chain(3), "x1=yes, x0=no"), "No other belief moves"));

  Network fork = shapes::star(1, {0.9, 0.1});
  addVariable(fork, {.name = "many", .states = {"a", "b", "c"}});
  fork.dag.addEdge(0, 2);
  setTable(fork, 2, {1, 0, 0, 0, 0.5, 0.5});
  fork.variables[0].type = kLatent;
  EXPECT_TRUE(says(sentenceAtEnd(fork, "c1=yes"), "common ancestor hub"));
}

TEST(BeliefsView, TheSliderRescalesTheRestOfItsRowAndSharesTheOtherTables) {
  Network network = shapes::lateness();
  addVariable(network, {.name = "mood", .states = {"good", "fair", "bad"}});
  setTable(network, 4, {0.5, 0.4, 0.1});
  Student student(network, "beliefs");
  student.click("X2");
  ASSERT_TRUE(student.press("entry-2"));
  ASSERT_TRUE(student.press("entry-slider", "0.2"));
  EXPECT_NEAR(belief(student, 1), (0.9 * 0.1) + (0.1 * 0.2), 1e-15);
  EXPECT_EQ(student.session.document.model->tables[3], network.tables[3]);

  student.click("mood");
  for (const char* value : {"1", "1", "0.75"}) ASSERT_TRUE(student.press("entry-slider", value));
  EXPECT_THAT(student.session.document.model->tables[4]->values,
              testing::Pointwise(testing::DoubleNear(1e-14), {0.75, 0.2, 0.05}));
}

TEST(BeliefsView, AFieldHasSlidersOnItsPotentials) {
  Random random(4);
  Student student(oracle::randomField(random, 4, 1), "beliefs", {{"node", "v3"}, {"evidence", "v0=s1"}});
  ASSERT_TRUE(student.press("entry-4-1"));
  ASSERT_TRUE(student.press("entry-slider", "7"));
  const Network& field = *student.session.document.model;
  EXPECT_EQ(field.potentials[4]->values[1], 7);
  EXPECT_NEAR(belief(student, 2), oracle::posterior(field, {2}, {{0, 1}})[0], 1e-14);
  EXPECT_TRUE(says(student.page(), "ln Z"));
}

TEST(BeliefsView, ImpossibleEvidenceLightsTheConflictAndCanBeReleased) {
  Student student(shapes::asia(), "beliefs", {{"evidence", "smoke=yes, either=yes, lung=no, tub=no"}});
  EXPECT_EQ(student.open().value()->problem()->code, ErrorCode::ImpossibleEvidence);
  const Scene scene = student.scene();
  for (NodeId node = 0; node < 8; ++node)
    EXPECT_EQ(scene.figure.nodes[node].tone == Tone::Bad, node % 2 == 1 && node < 7);
  EXPECT_EQ(plainText(scene.figure.nodes[7].bars[0].value), "–");
  clickBar(student, 3, 1);
  EXPECT_EQ(belief(student, 3), 1);
}

TEST(BeliefsView, ShowsEvidenceThatUnderflows) {
  std::string evidence;
  for (int child = 1; child <= 200; ++child) evidence += "c" + std::to_string(child) + "=yes, ";
  Student student(shapes::star(200, {0.02, 0.02}), "beliefs", {{"evidence", evidence}});
  EXPECT_TRUE(says(student.page(), "P(evidence) ≈ 1.607 × 10"));  // 2²⁰⁰ = 1.6069…e60
  EXPECT_TRUE(says(student.page(), "−340"));
  EXPECT_TRUE(says(student.goToEnd().page(), "remaining 189 findings"));
}

TEST(BeliefsView, PastTheBudgetItGivesTheSizeAndOffersALabelledEstimate) {
  Student student(shapes::asia(), "beliefs", {{"evidence", "dysp=yes"}});
  const auto small = std::make_shared<Workspace>(Budget{.cells = 10});
  const Document& document = student.session.document;
  const auto refused =
      openView("beliefs", {document.model, document.question, Language::English, {}, small}).value();
  EXPECT_EQ(refused->problem()->code, ErrorCode::TooLarge);
  const reading::Reading page = reading::read(refused->scene(0, {}));
  EXPECT_TRUE(says(page.text, "needs a junction tree of"));
  std::ranges::find(page.actions, "estimate", &std::pair<std::string, Action>::first)
      ->second(student.session, {});

  EXPECT_TRUE(says(student.page(), "estimates, not exact"));
  EXPECT_TRUE(says(student.page(), "effective sample size"));
  const Bar bar = student.scene().figure.nodes[2].bars[0];
  EXPECT_LT(bar.error, 0.02);
  EXPECT_NEAR(bar.length, oracle::posterior(shapes::asia(), {2}, {{7, 0}})[0], bar.error);
}

TEST(BeliefsView, AnEstimateLeadsToSampleIfThatCanAskTheSame) {
  const Params question{{"node", "B"}, {"evidence", "J=yes"}, {"samples", "200"}};
  Student student(example("burglary"), "beliefs", question);
  ASSERT_TRUE(student.press("go-sample"));
  EXPECT_EQ(student.session.document.view, "sample");
  EXPECT_EQ(student.session.document.question,
            (Params{{"node", "B"}, {"evidence", "J=yes"}, {"method", "likelihood-weighting"}}));
  for (const auto& [key, value] :
       Params{{"do", "A=yes"}, {"likelihoods", "M=(0.2, 0.8)"}, {"samples", "0"}}) {
    Params other = question;
    other[key] = value;
    EXPECT_FALSE(Student(example("burglary"), "beliefs", other).press("go-sample")) << key;
  }
}

TEST(BeliefsView, KeepsTheLastBarsMutedWhileItWorksAndCanBeCancelled) {
  Random random(1);
  const auto model = std::make_shared<const Network>(shapes::grid(13, random));
  const auto workspace = std::make_shared<Workspace>();
  const auto open = [&](const Params& question) {
    return openView("beliefs", {model, question, Language::English, {}, workspace}).value();
  };
  const auto first = open({{"samples", "200"}});
  const Bar shown = first->scene(0, {}).figure.nodes[5].bars[0];

  const auto pending = open({{"evidence", "v168=s0"}});
  ASSERT_TRUE(pending->progress());
  const Figure figure = pending->scene(0, {}).figure;
  EXPECT_EQ(figure.nodes[5].bars[0].tone, Tone::Muted);
  EXPECT_EQ(figure.nodes[5].bars[0].length, shown.length);
  EXPECT_TRUE(figure.nodes[168].bars[0].selected);
  pending->cancel();
  EXPECT_FALSE(pending->progress());
  EXPECT_TRUE(says(reading::read(pending->scene(0, {})).text, "[Try again]"));

  const auto sampling = open({{"samples", "1000000"}});
  sampling->cancel();
  EXPECT_FALSE(sampling->problem());
  EXPECT_GT(sampling->scene(0, {}).figure.nodes[5].bars[0].error, 0);
}

TEST(BeliefsView, AnswersWhereTablesExistAndOffersTheRest) {
  Network network = shapes::lateness();
  network.tables[2] = nullptr;
  Student student(network, "beliefs");
  EXPECT_NEAR(belief(student, 1), 0.16, 1e-15);
  EXPECT_TRUE(student.scene().figure.nodes[3].bars.empty());
  ASSERT_TRUE(student.press("random-tables"));
  EXPECT_NEAR(belief(student, 1), 0.16, 1e-15);
  EXPECT_EQ(student.scene().figure.nodes[3].bars.size(), 2);
  EXPECT_TRUE(says(Student(network, "beliefs", {{"evidence", "X4=yes"}}).page(), "“X3”, which has no table"));
}

/// The right side of the line under the chart that starts with `left`.
std::string stated(const Student& student, std::string_view left) {
  const Scene scene = student.scene();
  for (const Equation& line : std::get<Derivation>(scene.panels[0].blocks[1]).lines) {
    if (plainText(line.left).starts_with(left)) return plainText(line.right);
  }
  return {};
}

TEST(RoundingNoise, TheLogarithmOfZIsZeroWhereThePotentialsMakeADistribution) {
  Random random(13);
  for (int round = 0; round < 30; ++round) {
    Network field = oracle::randomField(random, 2 + random.below(3));
    const double total = oracle::mass(field, {})[0];
    Factor first = *field.potentials[0];
    for (double& value : first.values) value /= total;
    field.potentials[0] = std::make_shared<const Factor>(std::move(first));
    EXPECT_TRUE(stated(Student(field, "beliefs"), "ln Z").ends_with("= 0")) << "round " << round;
  }
}

TEST(RoundingNoise, TheLogarithmOfCertainEvidenceIsZero) {
  Random random(13);
  for (int round = 0; round < 30; ++round) {
    Network network = oracle::randomVariables(random, 4, 2);
    for (NodeId parent = 0; parent < 3; ++parent) network.dag.addEdge(parent, 3);
    oracle::fillTables(network, random);
    setTable(network, 3, {1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0});
    EXPECT_TRUE(stated(Student(network, "beliefs", {{"evidence", "v3=s0"}}), "ln P").ends_with("= 0"))
        << "round " << round;
  }
}

TEST(RoundingNoise, ALogarithmThatIsMerelySmallIsShown) {
  const Student student(model("a {no, yes}; P(a) = 0.999999999, 0.000000001"), "beliefs",
                        {{"evidence", "a=no"}});
  EXPECT_TRUE(stated(student, "ln P").contains("−1")) << stated(student, "ln P");
}

}  // namespace
}  // namespace bayesball
