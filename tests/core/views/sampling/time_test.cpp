#include <gtest/gtest.h>

#include <memory>
#include <string>
#include <utility>
#include <variant>

#include "core/views/kit/workspace.h"
#include "tests/support/models.h"
#include "tests/support/read_scene.h"
#include "tests/support/view_checks.h"

namespace bayesball {
namespace {

using reading::Student;

Student umbrella(Params question = {}) { return {example("umbrella-world"), "time", std::move(question)}; }

std::string sequenceOf(const Student& student) { return student.session.document.question.at("sequence"); }

/// On a node of the unrolled network, which the model does not have.
void click(Student& student, const char* name) {
  student.open().value()->clickNode(student.session,
                                    findShape(*student.scene().figure.diagram, name).value_or(0));
}

constexpr const char* kTwoCoins =
    "C0, C1 {fair, trick}; F1 {heads, tails}; P(C0) = 0.5, 0.5; P(C1 | C0) = 1, 0, 0, 1; P(F1 | C1) = 0.5, "
    "0.5, 1, 0";
constexpr const char* kTwoOfEach =
    "A0, A1, B0, B1, S1 {no, yes}; T1 {low, high}; P(A0) = .5, .5; P(B0) = .2, .8; P(A1 = yes | A0) = .1, "
    ".8; "
    "P(B1 = yes | B0, A1) = .1, .5, .6, .9; P(S1 = yes | A1) = .2, .7; P(T1 = high | B1) = .1, .6";

INSTANTIATE_TEST_SUITE_P(TimeView, SumViews, testing::Values("time"));

TEST(TimeView, SaysWhatItTookAsWhat) {
  EXPECT_TRUE(says(umbrella().page(), "The prior is on Rain0. The transition to Rain1 repeats"));
  const Student unrolled(example("hmm"), "time");
  EXPECT_TRUE(says(unrolled.page(), "(R1, R2) and (U1, U2). R3 and U3 only repeat the later slice."));
  EXPECT_TRUE(says(unrolled.allPages(), "0.8834"));
}

TEST(TimeView, PredictsAndThenUpdates) {
  EXPECT_TRUE(says(umbrella().goTo(1).page(), "e_(1:t) stands for all the findings from time 1"));
  EXPECT_TRUE(says(umbrella().goTo(3).page(), "≈ 0.7 × 0.8182 + 0.3 × 0.1818 ≈ 0.6273"));
  EXPECT_TRUE(says(umbrella().goTo(4).page(), "≈ 0.8834"));
  EXPECT_TRUE(says(umbrella().goToEnd().page(), "≈ 0.8673"));
  EXPECT_TRUE(says(umbrella().goToEnd().page(), "≈ 0.0343"));
}

TEST(TimeView, SmoothsWithTheBackwardMessage) {
  Student student = umbrella({{"task", "smooth"}, {"sequence", "yes, yes"}});
  EXPECT_TRUE(says(student.goTo(3).page(), "= 0.7 × 0.9 + 0.3 × 0.2 = 0.69"));
  EXPECT_TRUE(says(student.goToEnd().page(), "at time 1, from 0.8182 to 0.8834"));
}

TEST(TimeView, FindsThePathBesideEachTimesOwnBest) {
  Student student = umbrella({{"task", "viterbi"}});
  EXPECT_TRUE(says(student.goTo(2).page(), "max(0.7 × 0.45, 0.3 × 0.1) = 0.2835"));
  EXPECT_TRUE(says(student.goToEnd().page(), "path is yes, yes, no, yes, yes. Here each"));
  EXPECT_TRUE(says(student.page(), "≈ 0.3374"));
  EXPECT_TRUE(says(umbrella({{"task", "viterbi"}, {"sequence", "yes, ?, no"}}).goToEnd().page(),
                   "Several paths tie"));
  // The paths aa, ba and bb have 0.4, 0.3 and 0.3, so the first time is more likely b.
  const Network differing = model(
      "X0, X1, E0, E1 {a, b}; P(X0) = .4, .6; P(X1 | X0) = 1, 0, .5, .5; "
      "P(E0 = a | X0) = .5, .5; P(E1 = a | X1) = .5, .5");
  EXPECT_TRUE(says(Student(differing, "time", {{"task", "viterbi"}, {"sequence", "a, a"}}).goToEnd().page(),
                   "path is a, a. Another state is likelier by itself at time 0:"));
  EXPECT_TRUE(says(student.page(), "its chance alone"));
  EXPECT_TRUE(says(student.page(), "0.2835"));
  EXPECT_TRUE(
      says(Student(model(kTwoOfEach), "time", {{"task", "viterbi"}, {"sequence", "no, low"}}).goTo(1).page(),
           "A0, B0 are summed out"));
}

TEST(TimeView, KeepsToTheReadersNotation) {
  const std::string signs = umbrella({{"notation", "cs188"}}).goTo(2).page();
  EXPECT_TRUE(says(signs, "P(+rain1 | e1)"));
  EXPECT_FALSE(says(signs, "= +"));
  Student bishop(example("hmm"), "time", {{"notation", "bishop"}, {"task", "smooth"}});
  EXPECT_TRUE(says(bishop.goTo(2).page(), "b is β"));
  EXPECT_TRUE(says(bishop.goTo(3).page(), "p(r2 | r1)"));
}

TEST(TimeView, SetsANumberedStateApartFromItsProbability) {
  const auto caption = [](const char* task) {
    Student student(model("X0, X1 {1, 2}; P(X0) = 1, 0; P(X1 | X0) = 1/3, 2/3, 0, 1"), "time",
                    {{"task", task}, {"sequence", "?"}, {"follow", "1"}});
    const Figure figure = student.goTo(1).scene().figure;
    return figure.nodes.front().caption + "; " + figure.nodes.back().caption;
  };
  EXPECT_EQ(caption("filter"), "P(1) = 1; P(1) ≈ 0.333");
  EXPECT_TRUE(says(caption("particles"), "P(1) ≈ 1;"));
}

TEST(TimeView, TellsTheLongRunTruthfully) {
  EXPECT_TRUE(says(Student(example("weather"), "time").goToEnd().page(), "settles on it from any start"));
  Student flip(model("X0, X1 {a, b}; P(X0) = 1, 0; P(X1 | X0) = 0, 1, 1, 0"), "time");
  EXPECT_TRUE(says(flip.goToEnd().page(), "has period 2"));
  Student coins(model(kTwoCoins), "time", {{"task", "chain"}});
  EXPECT_TRUE(says(coins.goToEnd().page(), "2 sets of states that it never leaves"));
  ASSERT_TRUE(coins.press("origin-1"));
  EXPECT_TRUE(says(coins.page(), "“trick”, where the chain ends up with probability 1."));
}

TEST(TimeView, UnrollsAsFindingsAreAdded) {
  Student student = umbrella({{"sequence", ""}});
  EXPECT_EQ(student.open().value()->stepCount(), 1);
  for (const char* id : {"add-0", "add-none", "add-1"}) ASSERT_TRUE(student.press(id));
  EXPECT_EQ(sequenceOf(student), "yes, ?, no");
  EXPECT_TRUE(says(student.page(), "from time 2 to time 3"));
  const Figure figure = student.scene().figure;
  EXPECT_EQ(figure.diagram->shapes.back().from.at(0), "Umbrella₂");
  click(student, "Umbrella₂");
  EXPECT_EQ(sequenceOf(student), "yes, yes, no");
  click(student.goToEnd(), "Umbrella₄");
  EXPECT_EQ(sequenceOf(student), "yes, yes, no, yes");
  ASSERT_TRUE(student.press("remove-last"));
  EXPECT_EQ(sequenceOf(student), "yes, yes, no");

  Student repeated = umbrella({{"sequence", "(yes, no)*20"}});
  ASSERT_TRUE(repeated.press("add-0"));
  EXPECT_EQ(sequenceOf(repeated), "(yes, no)*20, yes");
  ASSERT_TRUE(repeated.press("remove-last"));
  EXPECT_EQ(sequenceOf(repeated), "(yes, no)*20");

  Student several(model(kTwoOfEach), "time");
  for (const char* id : {"add-T-1", "add-S-0", "add-S-1"}) ASSERT_TRUE(several.press(id));
  EXPECT_EQ(sequenceOf(several), "(no, high), (yes, ?)");
}

TEST(TimeView, KeepsATypedSequenceThatItCannotUse) {
  Student student = umbrella({{"sequence", "yes, yse"}});
  EXPECT_TRUE(says(student.page(), "At time 2: Umbrella has no state “yse”"));
  student.press("add-0");
  EXPECT_EQ(sequenceOf(student), "yes, yse");

  Student coins(model(kTwoCoins), "time", {{"sequence", "(C=trick), tails, heads"}});
  EXPECT_TRUE(says(coins.page(), "At time 2, F = tails is impossible"));
  ASSERT_TRUE(coins.press("drop-finding"));
  EXPECT_EQ(sequenceOf(coins), "(C=trick), ?, heads");
  EXPECT_FALSE(coins.open().value()->problem());
}

TEST(TimeView, OffersWaysOutOfAModelThatItCannotRead) {
  Student student(example("lateness"), "time");
  ASSERT_TRUE(student.press("example-corridor"));
  EXPECT_FALSE(student.open().value()->problem());
  Student sensors(model("X0, X1, S0, S1 {a, b}; P(X0) = 1, 0; P(X1=a | X0) = .1, .2; P(S0=a | X1) = .3, .4; "
                        "P(S1=a | X1) = .5, .6"),
                  "time");
  EXPECT_TRUE(says(sensors.page(), "would run back in time"));
  ASSERT_TRUE(sensors.press("pair-likely"));
  EXPECT_TRUE(says(sensors.page(), "So do the sensors S01 and S1."));
}

TEST(TimeView, ParticlesAreCopiesOfTheOnesBefore) {
  Student student(example("corridor"), "time", {{"task", "particles"}, {"particles", "12"}});
  const auto swarmAt = [&](int step) {
    return std::get<Swarm>(student.goTo(step).scene().panels[0].blocks[0]);
  };
  const Swarm weighed = swarmAt(3);
  const Swarm drawn = swarmAt(4);
  ASSERT_EQ(drawn.particles.size(), 12U);
  for (const Swarm::Particle& copy : drawn.particles) {
    int parents = 0;
    for (const Swarm::Particle& old : weighed.particles)
      parents += old.tag == copy.from && old.state == copy.state ? 1 : 0;
    EXPECT_EQ(parents, 1);
  }
  const std::string before = student.page();
  ASSERT_TRUE(student.press("reseed"));
  EXPECT_NE(student.page(), before);
  EXPECT_TRUE(says(
      Student(model(kTwoCoins), "time", {{"task", "particles"}, {"sequence", "heads*40, tails"}}).allPages(),
      "Every weight is 0"));
  ASSERT_TRUE(student.press("particles", "20000"));
  EXPECT_TRUE(says(student.page(), "from 1 to 10,000"));
}

TEST(TimeView, TellsEveryTaskOnEveryShapeOfModel) {
  const std::pair<Network, const char*> cases[] = {
      {example("hmm"), "?, yes, ?"},
      {model(kTwoOfEach), "(yes, low)*4, (A=no), (?, high)*5"},
      {model("X0, X1, E0 , E1 {only}; P(X0) = 1; P(X1 | X0) = 1; P(E0 | X0) = 1; P(E1 | X1) = 1"), "only"}};
  for (const auto& [network, sequence] : cases) {
    for (const char* task : {"chain", "filter", "smooth", "viterbi", "particles"}) {
      const auto opened = Student(network, "time", {{"task", task}, {"sequence", sequence}}).open().value();
      ASSERT_FALSE(opened->problem());
      for (int step = 0; step < opened->stepCount(); ++step) {
        const reading::Reading page = reading::read(opened->scene(step, {}));
        EXPECT_TRUE(page.idsAreUnique()) << page.text;
        for (const char* wrong : {"nan", "inf ", "time.t", "{0", "{1"}) EXPECT_FALSE(says(page.text, wrong));
      }
    }
  }
}

TEST(TimeView, StaysSmallOverTenThousandSteps) {
  const ViewContext context{shared(example("umbrella-world")),
                            {{"task", "smooth"}, {"sequence", "(yes, no)*5000"}},
                            Language::English,
                            {},
                            std::make_shared<Workspace>()};
  const auto opened = openView("time", context).value();
  ASSERT_TRUE(opened->progress());
  finishWork(*opened);
  EXPECT_FALSE(openView("time", context).value()->progress());
  EXPECT_LT(opened->stepCount(), 20);
  const Scene scene = opened->scene(opened->stepCount() - 1, {});
  EXPECT_LE(scene.figure.diagram->size(), 8);
  // Two steps multiply by a matrix with the trace 0.1891 and the determinant 0.002304, so by 0.17601 in the
  // end.
  EXPECT_TRUE(says(reading::read(scene).text, "−3773"));
  for (const Plot::Series& series : std::get<Plots>(scene.panels[1].blocks[0]).plots[0].series)
    EXPECT_LE(series.points.size(), 250U);

  Student student = umbrella({{"sequence", "yes*30"}});
  ASSERT_TRUE(student.press("moment", "17"));
  EXPECT_TRUE(says(student.page(), "from time 16 to time 17"));
}

}  // namespace
}  // namespace bayesball
