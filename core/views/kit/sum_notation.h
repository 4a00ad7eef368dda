#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/inference/traced/elimination.h"
#include "core/scene/narrator.h"
#include "core/views/kit/blocks.h"
#include "core/views/kit/graph_notation.h"
#include "core/views/kit/keys.h"
#include "core/views/kit/marks.h"
#include "core/views/kit/refusal.h"

// How the views that multiply and add write their numbers, products and tables.
namespace bayesball {

/// The most cells of a table that these views show.
inline constexpr double kMostShownCells = 100'000;

/// As a fraction if it has one. Otherwise to six digits where that is exact, and to four where it is not.
Formula numeral(const Quantity& quantity);
/// The same on one line, for a table.
Text numeralText(const Quantity& quantity);
/// Whether `numeral` shows all of it.
bool isExact(const Quantity& quantity);
Quantity inDecimals(double value);
/// "=" or "≈".
Formula equalsSign(bool exact);
/// A count of any size, infinity included.
Text largeCountText(double count);

/// Appends a row's parts one by one, so that a line can break between them.
void append(Formula& row, Formula parts);
Formula equationFormula(const Equation& equation);

/// x₁, x₂, x₃, cut in the middle where the names would take more than `letters` characters.
Formula briefValues(const Network& network, const Narrator& words, const NodeSet& nodes, int letters = 36);
/// ∑ over `nodes` of `body`; an integral over those that are continuous.
Formula summed(const Network& network, const Narrator& words, const NodeSet& nodes, Formula body);
/// "max" or "arg max", with `nodes` below it.
Formula maxSign(const Network& network, const Narrator& words, const NodeSet& nodes,
                std::string_view sign = "max");
/// Terms 0 … count − 1 side by side. Past `most`, "⋯" stands for all but the ends and those in `kept`.
Formula productOf(int count, int most, const std::vector<int>& kept, const std::function<Formula(int)>& term);

bool anyContinuous(const Network& network, const NodeSet& nodes);
NodeSet withoutFixed(const Network& network, NodeSet nodes);
/// The state called yes or true, if there is one.
std::optional<int> affirmativeState(const Variable& variable);
/// The cell in which each variable is affirmative, or else in its first state.
std::size_t leadingCell(const Network& network, const NodeSet& scope);
/// The number after `prefix` in a pick such as "term-3", if it is from 0 to `count` − 1.
std::optional<int> pickedNumber(std::string_view pick, std::string_view prefix, double count);

/// A row for each joint state of `scope`: the states, and then what `values` gives for that row.
Table stateTable(const Network& network, const Narrator& words, const NodeSet& scope,
                 std::vector<Cell> headings, std::function<std::vector<Cell>(std::size_t)> values);

/// What to add to a panel where a model has no numbers, or has plates that these views read as one copy.
void addModelNotes(Panel& panel, const Network& network, const Narrator& words, bool numbers);

}  // namespace bayesball
