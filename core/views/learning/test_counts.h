#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.h"
#include "core/learning/independence_test.h"
#include "core/scene/narrator.h"
#include "core/views/kit/view.h"

// One test of independence on screen: in the graph, as a formula, and as its counts. Node i of the narrator
// and of the figure is column i of the data.
namespace bayesball {

/// The level of significance.
inline constexpr Key kLevelKey{"level", Key::Type::Number};
Result<double> readLevel(const Params& question);
/// A toggle for each of the usual levels.
std::vector<Control> levelChoices(Language language, double level);
/// A way out of a level that cannot be read.
Control usualLevelButton(Language language);
/// α = 0.05
Formula levelFormula(double level);

/// X ⫫ Y | Z, in the colours of `markTest`.
Formula testedStatement(const Narrator& narrator, const IndependenceTest& test);
void markTest(Figure& figure, const Narrator& narrator, const IndependenceTest& test);

/// The chance with this logarithm, however small, to the digits that tell it from `level`.
Formula chanceFormula(double logChance, double level);
/// "≈ 0.54", or "= 1".
Formula equalsChance(double logChance, double level);
/// "> 0.05", or "≤ 0.05".
Formula againstLevel(const IndependenceTest& test, double level);
/// p ≈ 0.54 > 0.05
Formula pAgainstLevel(const IndependenceTest& test, double level);

/// "pair-2-5": the pick that chooses a test. Its cells' ids go on from there.
std::string testId(const IndependenceTest& test);
/// Whether the pick is that id, or a cell of that test.
bool picksTest(std::string_view pick, const IndependenceTest& test);
/// `pick` would clear a cell's id at a second click, and the pick also says which test is shown.
Action settingPick(std::string id);
/// For a list of tests: the statement, which a click picks, and the p-value, marked if its counts are thin.
Cell statementCell(const Narrator& narrator, const IndependenceTest& test);
Cell chanceCell(const Narrator& narrator, const IndependenceTest& test, double level);

/// Stands in for the list while one of its tests is shown. Either neighbour may be null.
Controls browsingControls(const Narrator& narrator, const IndependenceTest& shown,
                          const IndependenceTest* before, const IndependenceTest* after);

struct PanelsOfTest {
  Panel formula;  ///< `test`: G² and p, with their numbers.
  Panel counts;   ///< `counts`: observed beside expected.
};
/// The p-value is held to `level` if `judged`.
PanelsOfTest testPanels(const Dataset& data, const Narrator& narrator, const IndependenceTest& test,
                        double level, bool judged, std::string_view pick);

}  // namespace bayesball
