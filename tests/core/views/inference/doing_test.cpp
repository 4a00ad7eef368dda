#include <gtest/gtest.h>

#include <algorithm>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/random.h"
#include "core/model/question.h"
#include "core/model/random_tables.h"
#include "core/views/inference/beliefs_work.h"
#include "core/views/inference/elimination_question.h"
#include "core/views/inference/parameter_curve.h"
#include "tests/support/causal_oracle.h"
#include "tests/support/models.h"
#include "tests/support/read_scene.h"
#include "tests/support/view_checks.h"

// Beliefs and Marginalize under an intervention.
namespace bayesball {
namespace {

using reading::Student;

double chanceOfYes(const Student& student, std::string_view name) {
  const Network& network = *student.session.document.model;
  const NodeId node = findVariable(network, name).value();
  return student.scene().figure.nodes[node].bars[findState(network.variables[node], "yes").value()].length;
}

int cutCount(const Scene& scene) {
  return static_cast<int>(std::ranges::count(scene.figure.edges, true, &EdgeMark::cut));
}

std::string keyOf(const Student& student, std::string_view key) {
  return std::string(param(student.session.document.question, key, "absent"));
}

constexpr const char* kSprinkler = R"(C, S, R, W {no, yes}
  P(C = yes) = 0.5; P(S = yes | C) = 0.5, 0.1; P(R = yes | C) = 0.2, 0.8
  P(W = yes | S, R) = 0, 0.9, 0.9, 0.99)";

TEST(BeliefsDoing, SeeingTheSprinklerIsNotTurningItOn) {
  Student student(model(kSprinkler), "beliefs", {{"node", "W"}});
  ASSERT_TRUE(student.press("observe-S-1"));
  EXPECT_NEAR(chanceOfYes(student, "R"), 0.3, 1e-12);
  EXPECT_EQ(keyOf(student, "do"), "absent");

  ASSERT_TRUE(student.press("do-S-1"));
  EXPECT_EQ(keyOf(student, "evidence"), "");
  EXPECT_NEAR(chanceOfYes(student, "C"), 0.5, 1e-12);
  EXPECT_NEAR(chanceOfYes(student, "R"), 0.5, 1e-12);
  EXPECT_NEAR(chanceOfYes(student, "W"), 0.945, 1e-12);
  const Scene scene = student.scene();
  EXPECT_EQ(plainText(scene.question), "P(W | do(S = yes))");
  EXPECT_TRUE(says(plainText(scene.sentence), "do(S = yes)"));
  EXPECT_TRUE(says(plainText(scene.formula), "do(S = yes)"));
  EXPECT_EQ(scene.figure.nodes[1].tone, Tone::Goal);
  EXPECT_EQ(scene.figure.nodes[1].caption, "set to yes");
  EXPECT_EQ(cutCount(scene), 1);

  ASSERT_TRUE(student.press("mode-do"));
  student.click("R");
  EXPECT_NEAR(chanceOfYes(student, "W"), 0.99, 1e-12);
  EXPECT_EQ(cutCount(student.scene()), 2);
  student.click("S");
  EXPECT_EQ(keyOf(student, "do"), "S=no, R=yes");
  ASSERT_TRUE(student.press("clear-do"));
  EXPECT_NEAR(chanceOfYes(student, "W"), 0.6471, 1e-12);
}

TEST(BeliefsDoing, EveryStepAndTheEstimateSayWhatWasSet) {
  Student student(model(kSprinkler), "beliefs", {{"do", "S=yes"}, {"evidence", "W=yes"}, {"node", "R"}});
  EXPECT_TRUE(says(student.page(), "P(evidence | do(S = yes)) = 0.945"));
  for (int step = 0; step < (*student.open())->stepCount(); ++step) {
    const Scene scene = student.goTo(step).scene();
    EXPECT_TRUE(says(plainText(scene.sentence), "do(S = yes)")) << step;
    EXPECT_TRUE(says(plainText(scene.formula), "do(S = yes)")) << step;
    EXPECT_EQ(scene.figure.nodes[1].caption, "set to yes");
  }
  ASSERT_TRUE(student.press("option-estimate"));
  EXPECT_TRUE(says(plainText(student.scene().sentence), "do(S = yes)"));
  EXPECT_NEAR(chanceOfYes(student, "R"), 0.495 / 0.945, 0.02);
}

TEST(BeliefsDoing, TablesAreEditedInTheWholeModel) {
  Student student(model(kSprinkler), "beliefs", {{"do", "S=yes"}, {"node", "S"}});
  ASSERT_TRUE(student.press("entry-slider", "0.25"));
  const Network& edited = *student.session.document.model;
  EXPECT_EQ(edited.dag.parents(1), NodeSet{0});
  EXPECT_EQ(edited.tables[1]->values, (std::vector{0.25, 0.75, 0.9, 0.1}));
  EXPECT_NEAR(chanceOfYes(student, "W"), 0.945, 1e-12);
  EXPECT_EQ(student.scene().figure.diagram->model, student.session.document.model);
}

TEST(BeliefsDoing, AParametersCurveIsOfTheIntervention) {
  const char* text =
      "q = 0.3; Z, X, Y {no, yes}; P(Z = yes) = q; P(X = yes | Z) = 0.1, 0.9\n"
      "P(Y = yes | X, Z) = 0, 0, 0.2, 0.7";
  ParameterCurve curve(shared(model(text)), {.range = {0, 1, 0.01}, .node = 2, .settings = {{1, 1}}});
  while (curve.progress()) curve.work();
  ASSERT_GT(curve.samples().size(), 40U);
  for (const ParameterCurve::Sample& sample : curve.samples())
    EXPECT_NEAR(sample.answer[1], 0.2 + (0.5 * sample.value), 1e-12);

  Student student(model(text), "beliefs", {{"do", "X=yes"}, {"node", "Y"}});
  ASSERT_TRUE(student.press("parameter-q", "0.6"));
  EXPECT_NEAR(chanceOfYes(student, "Y"), 0.5, 1e-12);
  EXPECT_EQ(student.session.document.model->dag.parents(1), NodeSet{0});
  EXPECT_TRUE(says(student.page(), "P(Y = yes | do(X = yes))"));
}

TEST(BeliefsDoing, TheEngineKeepsItsMessagesWhileTheInterventionStays) {
  const auto network = shared(example("asia"));
  const auto workspace = std::make_shared<Workspace>();
  const auto cellsFor = [&](const char* evidence) {
    const Evidence findings = orAbort(readEvidence(*network, evidence));
    const auto cut = orAbort(
        keptIntervention(network, orAbort(readEvidence(*network, "bronc=yes")), findings, workspace.get()));
    BeliefsWork work(cut, findings, {}, 0, workspace);
    EXPECT_NE(work.given(findings.size()), nullptr);
    return workspace->engine.cellsVisited();
  };
  const double first = cellsFor("xray=yes");
  EXPECT_LT(cellsFor("xray=yes"), first);
}

TEST(MarginalizeDoing, TheTreatmentsTermFallsOutInAStepOfItsOwn) {
  Student student(example("kidney-stones"), "marginalize", {{"do", "T=A"}});
  EXPECT_EQ(plainText(student.scene().formula), "P(z, t, y) = P(z) P(t | z) P(y | t, z)");
  EXPECT_EQ(cutCount(student.scene()), 0);
  EXPECT_EQ(plainText(student.goTo(1).scene().formula), "P(z, y | do(T = A)) = P(z) P(y | T = A, z)");
  EXPECT_EQ(cutCount(student.scene()), 1);
  for (int step = 1; step < (*student.open())->stepCount(); ++step)
    EXPECT_TRUE(says(plainText(student.goTo(step).scene().formula), "do(T = A)")) << step;
  EXPECT_TRUE(says(plainText(student.goToEnd().scene().formula), "0.8325"));
  ASSERT_TRUE(student.press("do-T-1"));
  EXPECT_TRUE(says(plainText(student.goToEnd().scene().formula), "0.778875"));
  ASSERT_TRUE(student.press("observe-T-1"));
  EXPECT_EQ(plainText(student.scene().question), "P(Y | T = B)");
  EXPECT_TRUE(says(plainText(student.goToEnd().scene().formula), "0.8257"));
}

TEST(MarginalizeDoing, SubscriptsNameWhatIsSet) {
  const Student student(example("kidney-stones"), "marginalize", {{"do", "T=A"}, {"notation", "subscript"}});
  EXPECT_TRUE(says(plainText(student.scene().question), "do(T))(y | do(A))"));
}

TEST(MarginalizeDoing, SettingAnEffectLeavesItsCauseAlone) {
  Student student(
      model("A, B, C {no, yes}; P(A = yes) = 0.3; P(B = yes | A) = 0.1, 0.9; P(C = yes | B) = 0, 1"),
      "marginalize", {{"targets", "A"}, {"do", "C=yes"}});
  EXPECT_EQ(plainText(student.goToEnd().scene().formula), "P(A = yes | do(C = yes)) = 0.3");
}

TEST(Doing, BothViewsGiveTheTruncatedProduct) {
  Random random(14);
  for (int trial = 0; trial < 24; ++trial) {
    const Network network =
        withRandomTables(model("a -> b -> c -> e; a -> d -> e; b -> d; a -> c; c -> f <- e"), random);
    NodeSet nodes{0, 1, 2, 3, 4, 5};
    random.shuffle(nodes);
    Evidence settings{{nodes[1], trial % 2}};
    if (trial % 3 == 0) settings.push_back({nodes[2], 1});
    const Evidence evidence(trial % 4 == 0 ? 0 : 1, {nodes[3], 0});
    const Params question{{"targets", network.name(nodes[0])},
                          {"do", writeEvidence(network, settings)},
                          {"evidence", writeEvidence(network, evidence)},
                          {"expand", trial % 5 == 0 ? "on" : "off"},
                          {"prune", trial % 7 == 0 ? "off" : "on"}};
    const double expected = oracle::afterDoing(network, {nodes[0]}, settings, evidence)[0];
    const EliminationTrace trace = orAbort(workQuestion(network, question)).trace;
    EXPECT_NEAR(quantityAt(trace, {trace.answer, 0}).value, expected, 1e-12);
    EXPECT_NEAR(Student(network, "beliefs", question).scene().figure.nodes[nodes[0]].bars[0].length, expected,
                1e-12);
    if (trial < 8) {
      const Student student(network, "marginalize", question,
                            trial % 2 == 0 ? Language::Korean : Language::English);
      EXPECT_TRUE(says(student.allPages(), "do("));
    }
  }
}

TEST(Doing, WhatCannotBeSetIsRefusedWithItsCause) {
  const auto refusal = [](Network network, const char* view, Params question) {
    const OpenedView opened = Student(std::move(network), view, std::move(question)).open();
    return opened ? std::string() : describe(opened.error(), Language::English);
  };
  for (const char* view : {"beliefs", "marginalize"}) {
    EXPECT_TRUE(says(refusal(example("four-cycle"), view, {{"do", "A=1"}}), "Markov random field"));
    EXPECT_TRUE(says(refusal(model(kSprinkler), view, {{"do", "S=yes"}, {"evidence", "S=no"}}),
                     "both set and observed"));
    EXPECT_FALSE(Student(example("four-cycle"), view).press("mode-do"));
  }
  EXPECT_TRUE(says(refusal(model(kSprinkler), "marginalize", {{"do", "S=yes"}, {"targets", "S"}}),
                   "both asked about and set"));
}

}  // namespace
}  // namespace bayesball
