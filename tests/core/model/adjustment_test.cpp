#include "core/model/adjustment.h"

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include "core/base/strings.h"
#include "core/model/question.h"
#include "tests/support/models.h"

namespace bayesball {
namespace {

using Kind = Flaw::Kind;
using NameSet = std::set<std::string>;

NodeSet nodes(const Network& network, const std::string& names) { return orAbort(readNodes(network, names)); }
CausalQuery xOnY(const Network& network) { return {nodes(network, "X"), nodes(network, "Y")}; }

NameSet namesIn(const Network& network, const NodeSet& set) {
  const std::vector<std::string> names = namesOf(network, set);
  return {names.begin(), names.end()};
}

std::set<NameSet> minimalSets(const Network& network, const CausalQuery& query,
                              EffectKind effect = EffectKind::Total) {
  std::set<NameSet> sets;
  const SeparatorList list = orAbort(minimalAdjustmentSets(network, query, effect, 1000));
  for (const NodeSet& set : list.sets) sets.insert(namesIn(network, set));
  return sets;
}
std::set<NameSet> minimalSets(const Network& network) { return minimalSets(network, xOnY(network)); }

/// `witness` is the flaw's node, its opener and its path, as "C by D: X C Y".
void expectFlaw(const char* text, const char* adjusted, Kind kind, const char* witness,
                EffectKind effect = EffectKind::Total) {
  const Network network = model(text);
  const auto verdict = orAbort(judgeAdjustment(network, xOnY(network), nodes(network, adjusted), effect));
  ASSERT_FALSE(verdict.valid()) << text;
  const Flaw& flaw = verdict.flaws.front();
  EXPECT_EQ(flaw.kind, kind) << text;
  EXPECT_EQ(network.name(flaw.node) + (flaw.opener == kNoNode ? "" : " by " + network.name(flaw.opener)) +
                ": " + join(namesOf(network, flaw.path), " "),
            witness);
}

TEST(ModelAdjustment, GivesEachReasonWithItsWitness) {
  expectFlaw("C -> B -> X -> Y; C -> Y", "", Kind::BackDoor, "C: X B C Y");
  expectFlaw("Y -> X", "", Kind::BackDoor, "Y: X Y");
  expectFlaw("X -> M -> Y", "M", Kind::Mediator, "M: X M Y");
  expectFlaw("X -> M -> Y; M -> D", "D", Kind::Descendant, "M by D: M D");
  expectFlaw("X -> Y -> D -> E", "E", Kind::Descendant, "Y by E: Y D E");
  expectFlaw("X -> Y; X -> C <- Y", "C", Kind::Collider, "C by C: X C Y");
  expectFlaw("X <- A -> C <- B -> Y; C -> D", "D", Kind::Collider, "C by D: X A C B Y");
  expectFlaw("X -> M -> Y; X -> Y", "", Kind::IndirectPath, "M: X M Y", EffectKind::Direct);
  expectFlaw("X -> Y -> D", "D", Kind::Descendant, "Y by D: Y D", EffectKind::Direct);
  expectFlaw("dag { S [selected] X -> S Y -> S }", "", Kind::Selection, "S by S: X S Y");
  expectFlaw("dag { S [selected] X -> Y -> S }", "", Kind::Selection, "Y by S: ");
}

TEST(ModelAdjustment, TellsNoSetFromTheEmptySet) {
  EXPECT_EQ(minimalSets(model("C -> B -> X -> Y; C -> Y")), (std::set<NameSet>{{"B"}, {"C"}}));
  EXPECT_EQ(minimalSets(model("X -> Y")), std::set<NameSet>{NameSet()});
  EXPECT_TRUE(minimalSets(model("X -> Y; X <-> Y")).empty());
  EXPECT_TRUE(minimalSets(model(kConfounded)).empty());
  EXPECT_TRUE(minimalSets(model("dag { S [selected] X -> S Y -> S }")).empty());
  EXPECT_EQ(minimalSets(model("dag { S [selected] X <- A -> S <- B -> Y }")),
            (std::set<NameSet>{{"A"}, {"B"}}));
}

TEST(ModelAdjustment, RefusesWhatCannotBeAsked) {
  const Network network = model(kConfounded);
  EXPECT_EQ(judgeAdjustment(network, xOnY(network), {0}).error().message.key, "kinds.latent-observed");
  EXPECT_EQ(minimalAdjustmentSets(network, {{1}, {1}}).error().message.key, "causes.exposure-and-outcome");
  EXPECT_EQ(findInstruments(model("A -> B -> C"), {{0, 1}, {2}}).error().message.key, "adjustment.one-pair");
}

TEST(ModelAdjustment, HasLeastVarianceWithTheCausesOfTheOutcome) {
  const Network controls = example("controls");
  EXPECT_EQ(namesIn(controls, orAbort(optimalAdjustmentSet(controls, xOnY(controls))).value()),
            (NameSet{"A", "F"}));
  for (const char* text : {"X -> Y; X <-> A; A -> Y", "X <- A -> Y", "dag { S [selected] X -> Y S -> Y }"}) {
    const Network network = model(text);
    EXPECT_FALSE(orAbort(optimalAdjustmentSet(network, xOnY(network)))) << text;
  }
}

TEST(ModelAdjustment, FindsAnInstrumentThatNeedsACondition) {
  const Network network = model("I -> X -> Y; X <-> Y; I <- W -> Y");
  EXPECT_EQ(orAbort(findInstruments(network, xOnY(network))),
            (std::vector<Instrument>{{nodes(network, "I")[0], nodes(network, "W")}}));
}

std::string contentsOf(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

/// Reads the JSON array of arrays of names that follows the next `key` from `at`.
std::set<NameSet> setsAfter(const std::string& json, const std::string& key, std::size_t at) {
  std::set<NameSet> sets;
  for (at = json.find('[', json.find(key, at)) + 1; json[at] != ']'; ++at) {
    if (json[at] != '[') continue;
    NameSet names;
    for (; json[at] != ']'; ++at) {
      if (json[at] != '"') continue;
      const std::size_t end = json.find('"', at + 1);
      names.insert(json.substr(at + 1, end - at - 1));
      at = end;
    }
    sets.insert(names);
  }
  return sets;
}

TEST(ModelAdjustment, ListsTheSameSetsAsDagitty) {
  const std::filesystem::path corpus = "../shared/corpus";
  if (!std::filesystem::exists(corpus / "causal")) GTEST_SKIP();
  int cases = 0;
  for (const auto& file : std::filesystem::directory_iterator(corpus / "causal")) {
    const std::string json = contentsOf(file.path());
    const Network network = orAbort(readModel(contentsOf(corpus / "networks" / file.path().stem()))).network;
    for (std::size_t at = 0; (at = json.find("\"exposure\":", at + 1)) != std::string::npos; ++cases) {
      const auto nodeAfter = [&](const std::string& key) {
        const std::size_t start = json.find(key, at) + key.size() + 1;
        return findVariable(network, json.substr(start, json.find('"', start) - start)).value();
      };
      const CausalQuery query{{nodeAfter("\"exposure\":")}, {nodeAfter("\"outcome\":")}};
      EXPECT_EQ(minimalSets(network, query), setsAfter(json, "\"total\":", at)) << file.path();
      EXPECT_EQ(minimalSets(network, query, EffectKind::Direct), setsAfter(json, "\"direct\":", at))
          << file.path();
    }
  }
  EXPECT_GT(cases, 20);
}

}  // namespace
}  // namespace bayesball
