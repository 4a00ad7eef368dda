#include <cmath>
#include <numbers>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/strings.h"
#include "core/scene/numbers.h"
#include "core/views/kit/blocks.h"
#include "core/views/kit/marks.h"
#include "core/views/learning/test_counts.h"

// The level, and how a test is named, marked and chosen.
namespace bayesball {

Action settingPick(std::string id) {
  return [id = std::move(id)](Session& session, std::string_view) { session.document.pick = id; };
}

Formula equalsChance(double logChance, double level) {
  return math::row({math::relation(logChance == 0 ? "=" : "≈"), chanceFormula(logChance, level)});
}

Formula againstLevel(const IndependenceTest& test, double level) {
  return math::row({math::relation(test.rejects(level) ? "≤" : ">"), math::decimal(level, 12)});
}

Result<double> readLevel(const Params& question) {
  const std::string text = halfWidth(param(question, kLevelKey.name));
  if (trim(text).empty()) return kUsualLevel;
  const std::optional<double> level = parseDouble(trim(text));
  if (level && *level > 0 && *level < 1) return *level;
  return fail(ErrorCode::InvalidQuestion, "test-counts.bad-level", {text});
}

std::vector<Control> levelChoices(Language language, double level) {
  std::vector<Control> choices;
  for (const double usual : {0.001, 0.01, 0.05, 0.1, 0.2}) {
    const std::string text = decimalText(usual);
    choices.push_back(toggle("level-" + text, say(language, "test-counts.level", {text}), usual == level,
                             adjust({{"level", text}})));
  }
  return choices;
}

Control usualLevelButton(Language language) {
  return lockable(button("usual-level", say(language, "test-counts.usual-level"), ask({{"level", ""}})));
}

Formula levelFormula(double level) {
  return math::row({math::symbol("α"), math::relation("="), math::decimal(level, 12)});
}

Formula testedStatement(const Narrator& narrator, const IndependenceTest& test) {
  Formula statement = math::row({math::toned(narrator.variable(test.x), Tone::Asked), math::relation("⫫"),
                                 math::toned(narrator.variable(test.y), Tone::Goal)});
  if (test.given.empty()) return statement;
  statement += math::relation("|");
  statement += narrator.variables(test.given);
  return statement;
}

void markTest(Figure& figure, const Narrator& narrator, const IndependenceTest& test) {
  markNodes(figure, {test.x}, Tone::Asked, narrator.say("test-counts.caption-tested"));
  markNodes(figure, {test.y}, Tone::Goal, narrator.say("test-counts.caption-tested"));
  markNodes(figure, test.given, Tone::Observed, narrator.say("test-counts.caption-given"));
  figure.subject = unionOf({test.x, test.y}, test.given);
}

Formula chanceFormula(double logChance, double level) {
  const double chance = std::exp(logChance);
  if (chance > 1e-300) return math::decimal(chance, digitsToTellApart({{chance, level}}, 2));
  // Past the range of a double, only the power of ten is worth reading.
  const double power = std::round(-logChance / std::numbers::ln10);
  return math::script(math::number("10"), {}, math::number("−" + decimalText(power)));
}

Formula pAgainstLevel(const IndependenceTest& test, double level) {
  return math::row({math::symbol("p"), equalsChance(test.logP, level), againstLevel(test, level)});
}

std::string testId(const IndependenceTest& test) {
  return "pair-" + std::to_string(test.x) + "-" + std::to_string(test.y);
}

bool picksTest(std::string_view pick, const IndependenceTest& test) {
  return !pick.empty() && pick.substr(0, pick.find("-cell-")) == testId(test);
}

Cell statementCell(const Narrator& narrator, const IndependenceTest& test) {
  Cell cell = textCell(narrator.independence({test.x}, {test.y}, test.given));
  cell.id = testId(test);
  cell.action = pick(cell.id);
  return cell;
}

Cell chanceCell(const Narrator& narrator, const IndependenceTest& test, double level) {
  const Text chance = chanceFormula(test.logP, level);
  return textCell(test.thin ? narrator.say("test-counts.is-thin", {chance}) : chance);
}

Controls browsingControls(const Narrator& narrator, const IndependenceTest& shown,
                          const IndependenceTest* before, const IndependenceTest* after) {
  // The way back has the id of the row that led here, and so keeps the keyboard's focus.
  Controls made{{}, {button(testId(shown), narrator.say("test-counts.to-list"), settingPick(""))}};
  for (const auto& [id, test] : {std::pair("test-above", before), std::pair("test-below", after)}) {
    made.controls.push_back(button(id, narrator.say(std::string("test-counts.") + id),
                                   settingPick(testId(test != nullptr ? *test : shown))));
    made.controls.back().enabled = test != nullptr;
  }
  return made;
}

}  // namespace bayesball
