#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/strings.h"
#include "core/model/functions.h"
#include "core/scene/numbers.h"
#include "core/views/kit/blocks.h"
#include "core/views/kit/sum_notation.h"
#include "core/views/sampling/time_story.h"

namespace bayesball {
namespace {

/// Below this, a double no longer holds the number itself.
constexpr double kLeastLog = -690;
constexpr int kMostPoints = 120;

bool isTiny(double logarithm) { return logarithm < kLeastLog && std::isfinite(logarithm); }

Formula timeIndex(int time) { return math::number(std::to_string(time)); }

Formula indexed(const std::string& name, Formula index, bool lower) {
  const bool letter = nameFormula(name).kind == Formula::Kind::Symbol;
  return math::script(letter ? math::symbol(lower ? lowered(name) : name) : math::name(name),
                      std::move(index));
}

/// That of +rain or −rain; empty where the state is not written so.
const char* signOf(const TimeStory& story, Finding finding) {
  const std::optional<int> yes = trueState(story.network().variables[finding.variable]);
  if (!yes || story.words.notation() != Notation::Cs188) return "";
  return finding.state == *yes ? "+" : "−";
}

}  // namespace

Formula messageAt(std::string_view letter, int time) {
  return math::script(math::symbol(letter), timeIndex(time));
}

Formula fromLog(double logarithm) {
  if (!isTiny(logarithm)) return math::decimal(std::exp(logarithm));
  // Rounded first, so that 9.99996 does not come out as 10.
  const double digits = logarithm / std::numbers::ln10;
  const double power = std::floor(digits + 2e-5);
  return math::term({math::decimal(std::max(1.0, std::pow(10, digits - power))), math::op("×"),
                     math::script(math::number("10"), {}, math::decimal(power))});
}

Text textFromLog(double logarithm) {
  Formula number = fromLog(logarithm);
  return number.kind == Formula::Kind::Number ? Text(number.text) : Text(std::move(number));
}

Formula signFor(std::initializer_list<double> logs) {
  bool exact = true;
  for (const double value : logs) exact = exact && !isTiny(value) && showsExactly(std::exp(value));
  return equalsSign(exact);
}

Formula sumOfProducts(const ByState& first, const ByState& second, double result) {
  constexpr std::size_t kMostTerms = 4;
  std::vector<Formula> terms;
  bool exact = true;
  for (std::size_t i = 0; i < first.size(); ++i) {
    if (std::isinf(first[i] + second[i])) continue;
    exact = exact && signFor({first[i], second[i]}).text == "=";
    if (terms.size() > kMostTerms) terms.pop_back();
    if (terms.size() == kMostTerms) terms.back() = math::number("⋯");
    terms.push_back(math::term({fromLog(first[i]), math::op("×"), fromLog(second[i])}));
  }
  Formula line;
  for (Formula& term : terms) {
    line += line.empty() ? equalsSign(exact) : math::op("+");
    line += std::move(term);
  }
  line += exact ? signFor({result}) : equalsSign(false);
  line += math::toned(fromLog(result), Tone::Focus);
  return line;
}

void addWorking(Scene& scene, Text title, std::vector<Equation> lines, Table table) {
  Panel working = panel("working", std::move(title));
  if (!lines.empty()) {
    scene.formula = equationFormula(lines.front());
    working.blocks.emplace_back(Derivation{std::move(lines)});
  }
  working.blocks.emplace_back(Tables{{std::move(table)}});
  scene.panels.push_back(std::move(working));
}

void addPlot(Scene& scene, const TimeStory& story, Plot plot) {
  scene.panels.push_back(panel("plot", story.say("time.over-time"), {Plots{{std::move(plot)}}}));
  scene.panels.back().untitled = true;
}

Text TimeStory::say(std::string_view key, std::initializer_list<Text> arguments) const {
  return words.say(key, arguments);
}

int TimeStory::followed() const {
  if (question.follow) return *question.follow;
  if (slices().state.size() == 1 && chain().size() == 2)
    return onState(network().variables[slices().state[0].later()]).value_or(0);
  return last() < 0 ? 0 : likeliestStates(trace().logFiltered(last())).front();
}

std::string TimeStory::stateName(Finding finding) const {
  const std::string sign = signOf(*this, finding);
  // The narrator's +rain1 would name one time only.
  if (!sign.empty()) return sign + lowered(slices().processOf(finding.variable).name);
  return words.stateName(finding.variable, finding.state);
}

std::string TimeStory::stateName(int state) const {
  std::vector<std::string> names;
  for (const Finding finding : jointState(trace().model(), state)) names.push_back(stateName(finding));
  return join(names, ", ");
}

Text TimeStory::statesNamed(const std::vector<int>& states) const {
  return proseList(states, [&](int state) { return Text("“" + stateName(state) + "”"); }, words.language());
}

Text TimeStory::atTimes(int count, int firstAt) const {
  return say(count == 1 ? "time.at-one" : "time.at-several", {time(firstAt), countText(count)});
}

Formula TimeStory::state(const Formula& index, bool lower) const {
  lower = words.notation() == Notation::Bishop || (lower && words.notation() != Notation::Cs188);
  std::vector<Formula> variables;
  for (const Process& process : slices().state) variables.push_back(indexed(process.name, index, lower));
  return math::list(std::move(variables));
}

Formula TimeStory::state(int at, bool lower) const { return state(timeIndex(time(at)), lower); }

Text TimeStory::namesAt(const NodeSet& nodes, int at) const {
  std::vector<Text> names;
  for (const NodeId node : nodes)
    names.emplace_back(indexed(slices().processOf(node).name, timeIndex(time(at)), false));
  return words.prose(names);
}

Formula TimeStory::stateIs(int at, int state) const {
  return written(jointState(trace().model(), state), at);
}

Formula TimeStory::evidence(int from, int to) const {
  bool any = false;
  for (int at = std::max(from, 0); at <= to && !any; ++at) any = !trace().sequence()[at].empty();
  if (!any) return {};
  Formula index = timeIndex(time(to));
  if (from < to) index = math::row({timeIndex(time(from)), math::word(":"), std::move(index)});
  return evidence(std::move(index));
}

Formula TimeStory::evidence(Formula index) const {
  bool taken = false;
  for (const Process& process : slices().state) taken = taken || lowered(process.name) == "e";
  return math::script(math::symbol(taken ? "y" : "e"), std::move(index));
}

Formula TimeStory::findings(int at) const { return written(trace().sequence()[at], at); }

Formula TimeStory::written(const Evidence& evidence, int at) const {
  std::vector<Formula> parts;
  for (const Finding finding : evidence) {
    const std::string& name = slices().processOf(finding.variable).name;
    const std::string sign = signOf(*this, finding);
    const Formula variable = indexed(sign.empty() ? name : lowered(name), timeIndex(time(at)), false);
    parts.push_back(sign.empty() ? math::row({variable, math::relation("="), math::word(stateName(finding))})
                                 : math::row({math::number(sign), variable}));
  }
  return math::list(std::move(parts));
}

Formula TimeStory::belief(int at, int until) const {
  return math::probability(state(at), evidence(0, until));
}

ByState TimeStory::logFiltered(int at) const {
  return at < 0 ? logarithms(chain().prior) : trace().logFiltered(at);
}

std::vector<double> TimeStory::filteredCurve(int state, int until) const {
  std::vector<double> values;
  for (int at = first(); at <= until; ++at)
    values.push_back(at < 0 ? chain().prior[state] : std::exp(trace().logFiltered(at)[state]));
  return values;
}

Table TimeStory::table(const std::vector<StateColumn>& columns) const {
  std::vector<std::string> names;
  for (const Process& process : slices().state) names.push_back(process.name);
  std::vector<Cell> header{textCell(join(names, ", "))};
  for (const StateColumn& column : columns) header.push_back(textCell(column.heading));
  const int chosen = followed();
  std::vector<std::vector<Cell>> rows;
  for (int state = 0; state < chain().size(); ++state) {
    std::vector<Cell>& row = rows.emplace_back();
    Cell& name = row.emplace_back(textCell(stateName(state)));
    name.id = "follow-" + std::to_string(state);
    name.action = adjust({{"follow", jointStateKey(network(), slices(), state)}});
    name.chosen = state == chosen;
    for (const StateColumn& column : columns) {
      Cell& cell = row.emplace_back(textCell(textFromLog(column.logs[state])));
      if (column.bars) cell.bar = {static_cast<float>(std::exp(column.logs[state]))};
      if (column.tag != 0) cell.tag = within(column.tag, state);
      if (column.from != 0) cell.from = {within(column.from, state)};
    }
    if (state == chosen) row.back().fill = Tone::Focus;
  }
  Table made = tableOf(std::move(header), std::move(rows));
  made.litRow = chosen;
  made.tone = Tone::Asked;
  return made;
}

Plot TimeStory::plot(Text caption) const {
  return {.caption = std::move(caption),
          .xLabel = say("time.time"),
          .low = {static_cast<double>(time(first())), 0},
          .high = {static_cast<double>(std::max(time(last()), time(first()) + 1)), 1},
          .wholeX = true};
}

void TimeStory::addSeries(Plot& plot, Plot::Series series, int from,
                          const std::vector<double>& values) const {
  const int count = static_cast<int>(values.size());
  const int stretch = 1 + (last() / kMostPoints);
  Plot::Series band{Plot::Series::Kind::Band, series.tone};
  for (int start = 0; start < count; start += stretch) {
    const int end = std::min(count, start + stretch);
    double sum = 0;
    double low = 1;
    double high = 0;
    for (int i = start; i < end; ++i) {
      sum += values[i];
      low = std::min(low, values[i]);
      high = std::max(high, values[i]);
    }
    const double x = time(from) + ((start + end - 1) / 2.0);
    series.points.push_back({x, sum / (end - start)});
    band.points.insert(band.points.end(), {{x, low}, {x, high}});
  }
  if (stretch > 1 && plot.series.empty()) plot.caption = then(plot.caption, say("time.thinned", {stretch}));
  if (stretch > 1) plot.series.push_back(std::move(band));
  if (last() < 30 && series.kind == Plot::Series::Kind::Line)
    plot.series.push_back({Plot::Series::Kind::Dots, series.tone, {}, series.points});
  plot.series.push_back(std::move(series));
}

}  // namespace bayesball
