// Uncertain evidence: its notation, its two readings in Beliefs and Marginalize, and its way through the app.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "core/app/attributes.h"
#include "core/app/other_questions.h"
#include "core/base/random.h"
#include "core/formats/likelihood_notation.h"
#include "core/inference/engine/posterior.h"
#include "core/inference/traced/elimination.h"
#include "core/model/edits.h"
#include "core/model/likelihoods.h"
#include "core/model/question.h"
#include "core/teaching/fitting_exercises.h"
#include "tests/core/app/visitor.h"
#include "tests/support/brute_force.h"
#include "tests/support/models.h"
#include "tests/support/read_scene.h"
#include "tests/support/view_checks.h"

namespace bayesball {
namespace {

using reading::Student;

constexpr const char* kHeard = "A=(yes: 0.8, no: 0.2)";
constexpr const char* kCloth = R"(Colour {green, blue, violet}; Sold {no, yes}; Colour -> Sold
  P(Colour) = 0.3, 0.3, 0.4; P(Sold = yes | Colour) = 0.4, 0.4, 0.8)";
/// b copies a, and c is never "yes".
constexpr const char* kCopy =
    "a, b, c {no, yes}; a -> b; P(a = yes) = 0.5; P(b = yes | a) = 0, 1; P(c = yes) = 0";

/// The likelihoods as they are written back, or the key of the refusal.
std::string reread(const Network& network, std::string_view text, const Evidence& evidence = {},
                   const Evidence& settings = {}) {
  const Result<Likelihoods> read = readLikelihoods(network, text, evidence, settings);
  return read ? writeLikelihoods(network, *read) : read.error().message.key;
}

/// The two readings in the last row of the panel's table.
std::vector<double> lastReadings(const Scene& scene) {
  const Panel& panel = *std::ranges::find(scene.panels, "uncertain", &Panel::id);
  const Table& table = std::get<Tables>(panel.blocks[panel.keyBlock.value()]).tables[0];
  const std::vector<Cell> row = table.row(table.rowCount - 1);
  return row.size() < 4 ? std::vector<double>() : std::vector<double>{row[2].bar[0], row[3].bar[0]};
}

/// ∑ P(v, e) ∏ λ by joint state of `targets`, the last fastest.
std::vector<double> weighedMass(const Network& network, const NodeSet& targets, const Evidence& evidence,
                                const Likelihoods& likelihoods) {
  std::vector<double> sums(oracle::mass(network, targets).size());
  std::vector<int> states(network.size());
  do {
    double weight = oracle::weight(network, states);
    for (const auto [node, state] : evidence) weight *= states[node] == state ? 1 : 0;
    for (const auto& [node, weights] : likelihoods) weight *= weights[states[node]];
    sums[oracle::indexOf(network, targets, states)] += weight;
  } while (oracle::advance(network, states));
  return sums;
}

TEST(LikelihoodNotation, ReadsWhatPeopleType) {
  const Network burglary = example("burglary");
  for (const char* text : {kHeard, "A=(no: 20%, yes: 4/5)", " A = ( yes=.8 , no=.2, ) ,", "A(0.2, 0.8)",
                           "A=(예：０.８, 아니요: 2e-1)", "\"A\"=(\"yes\": 0.8,\r\n no : 0.2)"})
    EXPECT_EQ(reread(burglary, text), "A=(no: 0.2, yes: 0.8)") << text;
  EXPECT_EQ(reread(burglary, "J=(1/3, 1), A=(1e300, 1e290)"),
            "J=(no: 1/3, yes: 1), A=(no: 1e+300, yes: 1e+290)");

  Network odd;
  addVariable(odd, {.name = "a, (b)", .states = {"12:30", " x=y ", "0"}});
  const Likelihoods weights{{0, {0.1, 0, 7}}};
  EXPECT_EQ(orAbort(readLikelihoods(odd, writeLikelihoods(odd, weights))), weights);
}

TEST(LikelihoodNotation, NamesTheCauseOfEachRefusal) {
  const Network burglary = example("burglary");
  for (const auto& [text, key] :
       std::vector<std::pair<const char*, const char*>>{{"A", "form"},
                                                        {"A=yes", "form"},
                                                        {"A=", "form"},
                                                        {"A=(", "form"},
                                                        {"A=(yes: 1, no: 1", "form"},
                                                        {"A=()", "count"},
                                                        {"A=(1, 2, 3)", "count"},
                                                        {"A=(yes: 0.8)", "left-out"},
                                                        {"A=(yes: 0,8, no: 0,2)", "mixed"},
                                                        {"A=(yes: -1, no: 1)", "not-a-number"},
                                                        {"A=(yes: 1e999, no: 1)", "not-a-number"},
                                                        {"A=(yes:, no: 1)", "not-a-number"},
                                                        {"A=(0, 0)", "all-zero"},
                                                        {"A=(1e-200, 1e200)", "too-small"},
                                                        {"A=(yes: 1, yes: 2)", "state-twice"},
                                                        {"A=(1, 2), A=(1, 2)", "twice"}})
    EXPECT_EQ(reread(burglary, text), "likelihoods." + std::string(key)) << text;
  EXPECT_EQ(reread(burglary, "Q=(1, 2)"), "question.unknown-variable");
  EXPECT_EQ(reread(burglary, "A=(loud: 1, no: 2)"), "question.unknown-state");
  EXPECT_EQ(reread(burglary, kHeard, {{2, 0}}), "likelihoods.observed");
  EXPECT_EQ(reread(burglary, kHeard, {}, {{2, 0}}), "likelihoods.set");
  for (const double weight : {-1.0, std::numeric_limits<double>::infinity()})
    EXPECT_EQ(faultInLikelihoods(burglary, {{2, {weight, 1}}}).value().message.key,
              "likelihoods.not-a-weight");
}

TEST(Likelihoods, OnlyTheirRatiosCountAtAnyScale) {
  const Network burglary = example("burglary");
  for (const double scale : {1e-305, 1.0, 1.7e308}) {
    const WithReports asked = withReports(burglary, {{2, {scale / 4, scale}}});
    const Posterior found = orAbort(posterior(asked.network, {0}, asked.evidence));
    EXPECT_NEAR(found.marginals[0][1], 0.003791, 5e-7);
    EXPECT_NEAR(found.logEvidenceProbability + asked.logScale, std::log(scale) + std::log(0.2518873315),
                1e-9);
    EXPECT_NEAR(sharesOf({scale / 4, scale})[1], 0.8, 1e-15);
  }
  // The evidence leaves only states whose weights are tiny, and it is still possible.
  const WithReports tiny = withReports(model(kCopy), {{0, {1e-290, 1}}, {1, {1, 3e-290}}, {2, {1e-290, 1}}});
  EXPECT_NEAR(orAbort(posterior(tiny.network, {0}, tiny.evidence)).marginals[0][1], 0.75, 1e-9);
}

TEST(Likelihoods, BothViewsAndBothReadingsAgreeWithBruteForce) {
  for (unsigned seed = 0; seed < 24; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const Network network = seed % 3 == 0 ? oracle::randomField(random, 5) : oracle::randomNetwork(random, 5);
    const Evidence evidence = seed % 2 == 0 ? Evidence() : Evidence{{4, 1}};
    Likelihoods likelihoods;
    for (NodeId node = seed % 4 < 2 ? 2 : 1; node < 3; ++node) {
      likelihoods.push_back({node, {}});
      for (int state = 0; state < network.stateCount(node); ++state)
        likelihoods.back().weights.push_back(0.1 * (state + random.below(8)) + (state == 0 ? 0.1 : 0));
    }
    const double total = weighedMass(network, {}, evidence, likelihoods)[0];
    const double weighed = weighedMass(network, {0}, evidence, likelihoods).back() / total;
    // Jeffrey's rule by its definition, ∑ q(x) P(target | x, all else).
    const std::vector<double>& belief = likelihoods.back().weights;
    double believed = 0;
    double sum = 0;
    for (int state = 0; state < network.stateCount(2); ++state) {
      Evidence more = evidence;
      more.push_back({2, state});
      const Likelihoods others(likelihoods.begin(), likelihoods.end() - 1);
      believed += belief[state] * weighedMass(network, {0}, more, others).back() /
                  weighedMass(network, {}, more, others)[0];
      sum += belief[state];
    }

    const WithReports asked = withReports(network, likelihoods, evidence);
    const Posterior found = orAbort(posterior(asked.network, {0}, asked.evidence));
    EXPECT_NEAR(found.marginals[0].back(), weighed, 1e-12);
    EXPECT_NEAR(found.evidenceProbability * std::exp(asked.logScale), total / oracle::mass(network, {})[0],
                1e-12);
    const EliminationTrace trace =
        orAbort(eliminate(network, {.evidence = evidence, .likelihoods = likelihoods}));
    EXPECT_NEAR(quantityAt(trace, {trace.answer, 0}).value / total, 1, 1e-12);
    for (const char* view : {"beliefs", "marginalize"}) {
      Student student(network, view,
                      {{"targets", "v0"},
                       {"evidence", writeEvidence(network, evidence)},
                       {"likelihoods", writeLikelihoods(network, likelihoods)}});
      const std::vector<double> shown = lastReadings(student.goToEnd().scene());
      ASSERT_EQ(shown.size(), 2U);
      EXPECT_NEAR(shown[0], weighed, 1e-6) << view;
      EXPECT_NEAR(shown[1], believed / sum, 1e-6) << view;
    }
  }
}

TEST(UncertainEvidence, TheAlarmAndTheClothHaveTheirTextbookNumbers) {
  for (const char* view : {"beliefs", "marginalize"}) {
    const std::string alarm =
        Student(example("burglary"), view, {{"targets", "B"}, {"likelihoods", kHeard}}).goToEnd().page();
    for (const char* number : {"0.003791", "0.298853", "0.00999", "0.002516", "1585.546 : 1"})
      EXPECT_TRUE(says(alarm, number)) << view;
    const std::string cloth =
        Student(model(kCloth), view, {{"targets", "Sold"}, {"likelihoods", "Colour=(70%, 25%, 5%)"}})
            .goToEnd()
            .page();
    EXPECT_TRUE(says(cloth, "0.42623")) << view;
    EXPECT_TRUE(says(cloth, "0.42 ")) << view;
  }
}

TEST(UncertainEvidence, AFindingIsMadeUncertainSlidTypedAndMadeCertainAgain) {
  for (const char* view : {"beliefs", "marginalize"}) {
    Student student(example("burglary"), view, {{"targets", "B"}, {"evidence", "A=no, J=yes"}});
    const auto key = [&](const char* name) {
      return std::string(param(student.session.document.question, name));
    };
    ASSERT_TRUE(student.press("observe-A-uncertain"));
    EXPECT_EQ(key("evidence") + "; " + key("likelihoods"), "J=yes; A=(no: 0.8, yes: 0.2)");
    ASSERT_TRUE(student.press("weight-1", "0"));
    ASSERT_TRUE(student.press("weight-0", "0"));
    EXPECT_TRUE(says(plainText(student.session.notice), "Every weight of A is 0"));
    ASSERT_TRUE(student.press("typed-weight-1", "lots"));
    EXPECT_TRUE(says(plainText(student.session.notice), "“lots” cannot be a weight of A"));
    ASSERT_TRUE(student.press("typed-weight-1", "3.2"));
    EXPECT_EQ(key("likelihoods"), "A=(no: 0.8, yes: 3.2)");

    const double believed = lastReadings(student.goToEnd().scene()).at(1);
    ASSERT_TRUE(student.press("uncertain-jeffrey"));
    EXPECT_NEAR(lastReadings(student.scene()).at(0), believed, 1e-7);
    student.session.undo(student.session, {});
    EXPECT_EQ(key("likelihoods"), "A=(no: 0.8, yes: 3.2)");
    ASSERT_TRUE(student.press("observe-M-uncertain"));
    EXPECT_TRUE(says(student.goToEnd().page(), "is applied to M alone"));
    ASSERT_TRUE(student.press("observe-A-1"));
    EXPECT_EQ(key("evidence") + "; " + key("likelihoods"), "J=yes, A=yes; M=(no: 0.2, yes: 0.8)");
    ASSERT_TRUE(student.press("uncertain-remove"));
    EXPECT_FALSE(student.page().contains("λ"));
  }
}

TEST(UncertainEvidence, WhatIsImpossibleIsNamed) {
  for (const char* view : {"beliefs", "marginalize"}) {
    const Student clash(model(kCopy), view,
                        {{"targets", "c"}, {"evidence", "b=yes"}, {"likelihoods", "a=(1, 0), c=(1, 2)"}});
    const Error error = clash.open().value()->problem().value();
    EXPECT_EQ(error.code, ErrorCode::ImpossibleEvidence);
    EXPECT_EQ(error.nodes, (NodeSet{1, 0}));
    EXPECT_TRUE(says(clash.page(), "The likelihood of a rules out a = yes."));
    Student revived(model(kCopy), view, {{"targets", "a"}, {"likelihoods", "c=(1, 1)"}});
    EXPECT_TRUE(says(revived.goToEnd().page(), "It would believe in c = yes, which has probability 0"));
    EXPECT_TRUE(lastReadings(revived.scene()).empty());
  }
}

TEST(UncertainEvidence, TheRestOfBeliefsStaysTrue) {
  const Network burglary = example("burglary");
  Student student(burglary, "beliefs", {{"node", "B"}, {"likelihoods", kHeard}});
  EXPECT_TRUE(says(student.page(), "P(evidence) ≈ 0.2015"));  // 0.8 × 0.002516 + 0.2 × 0.997484
  EXPECT_TRUE(says(student.goTo(1).page(), "before anything is observed"));
  EXPECT_TRUE(says(student.goTo(2).page(), "rises from 0.002516 to 0.00999"));

  // With no earthquake, 0.001 × (0.94 × 0.8 + 0.06 × 0.2) against 0.999 × (0.001 × 0.8 + 0.999 × 0.2).
  const Params underDo{{"targets", "B"}, {"do", "E=no"}, {"likelihoods", kHeard}};
  for (const char* view : {"beliefs", "marginalize"}) {
    Student doing(burglary, view, underDo, Language::Korean);
    EXPECT_FALSE(doing.allPages().contains("uncertain."));
    EXPECT_NEAR(lastReadings(doing.goToEnd().scene()).at(0), 0.000764 / (0.000764 + 0.2003994), 1e-8);
  }

  const Student estimated(model(kCloth), "beliefs",
                          {{"likelihoods", "Colour=(14, 5, 1)"}, {"samples", "4000"}});
  const auto view = estimated.open().value();
  const Scene scene = finishedScene(*view, 0);
  EXPECT_NEAR(scene.figure.nodes[1].bars[1].length, 26.0 / 61, scene.figure.nodes[1].bars[1].error);
  EXPECT_TRUE(says(reading::read(scene).text, "shown only beside exact beliefs"));

  const Student curved(model("p = 0.5; a, b {no, yes}; a -> b; P(a = yes) = p; P(b = yes | a) = 0, 1"),
                       "beliefs", {{"node", "a"}, {"likelihoods", "b=(1, 4)"}});
  const Scene plotted = finishedScene(*curved.open().value(), 0);
  const Plot& plot =
      std::get<Plots>(std::ranges::find(plotted.panels, "parameters", &Panel::id)->blocks[1]).plots[0];
  ASSERT_GT(plot.series[0].points.size(), 20U);
  for (const Point point : plot.series[0].points)
    EXPECT_NEAR(point.y, 4 * point.x / (1 + (3 * point.x)), 1e-12);
}

TEST(UncertainEvidence, InMarginalizeItIsOneMoreFactor) {
  Student student(example("burglary"), "marginalize",
                  {{"targets", "B"}, {"likelihoods", kHeard}, {"numbers", "fractions"}});
  const Scene first = student.scene();
  EXPECT_TRUE(says(plainText(first.formula), "λ(a)"));
  ASSERT_EQ(first.figure.diagram->size(), 6);
  EXPECT_EQ(first.figure.diagram->name(5), "λ(A)");
  student.open().value()->clickNode(student.session, 5);
  EXPECT_EQ(student.session.document.pick, "term-5");
  const Scene last = student.goToEnd().scene();
  EXPECT_TRUE(last.figure.nodes[5].faded);
  EXPECT_FALSE(student.allPages().contains("A (alarm) is barren"));
  ASSERT_TRUE(student.press("expand"));
  EXPECT_TRUE(says(student.goToEnd().page(), "0.003791"));
}

TEST(UncertainEvidence, TravelsBetweenViewsAndFollowsEdits) {
  Visitor visitor(example("burglary"), "beliefs", {{"node", "B"}, {"evidence", ""}});
  EXPECT_EQ(visitor.press("observe-A-uncertain").go("marginalize").key("likelihoods"),
            "A=(no: 0.2, yes: 0.8)");
  EXPECT_EQ(visitor.reload().go("junction-tree").question(), "P(B)");
  EXPECT_TRUE(says(plainText(visitor.session.notice), "leaves out the uncertain evidence"));
  EXPECT_EQ(visitor.press("observe-A-1").go("beliefs").question(), "P(B | A = yes)");
  visitor.press("observe-A-uncertain").go("marginalize").press("uncertain-remove");
  EXPECT_EQ(visitor.go("beliefs").question(), "P(B)");

  const Network cloth = model(kCloth);
  Network edited = cloth;
  const auto carried = [&] {
    return carriedQuestion({{"likelihoods", "Colour=(7, 2, 1)"}}, cloth, edited)["likelihoods"];
  };
  ASSERT_TRUE(renameVariable(edited, 0, "Dye") && renameState(edited, 0, 1, "navy"));
  EXPECT_EQ(carried(), "Dye=(green: 7, navy: 2, violet: 1)");
  edited = cloth;
  removeState(edited, 0, 1);
  EXPECT_EQ(carried(), "Colour=(green: 7, violet: 1)");
  edited = cloth;
  ASSERT_TRUE(addState(edited, 0));
  EXPECT_EQ(carried(), "");
  removeVariable(edited, 0);
  EXPECT_EQ(carried(), "");
}

TEST(UncertainEvidence, NothingElsePretendsToTakeIt) {
  const auto burglary = shared(example("burglary"));
  Params attributes{{"likelihoods", kHeard}};
  const Document implied = documentOf(attributes, burglary);
  EXPECT_EQ(implied.view, "marginalize");
  EXPECT_FALSE(misnamedAttribute(attributes, implied));
  EXPECT_EQ(teaching::fittingExercises(implied, Language::English).error().message.key,
            "uncertain.no-exercise");
  attributes["view"] = "junction-tree";
  EXPECT_EQ(misnamedAttribute(attributes, documentOf(attributes, burglary)).value().key,
            "uncertain.left-out");
}

}  // namespace
}  // namespace bayesball
