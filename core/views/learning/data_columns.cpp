// The page of columns: all of them in a list, and the chosen one with the controls for its use.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/strings.h"
#include "core/model/column_reading.h"
#include "core/scene/numbers.h"
#include "core/views/kit/blocks.h"
#include "core/views/learning/data_story.h"
#include "core/views/learning/learned_numbers.h"

namespace bayesball {
namespace {

/// In the order of `ColumnUse`.
constexpr std::string_view kUseIds[] = {"use-states", "use-intervals", "use-weight", "use-left-out"};
/// In the order of `ColumnKind`.
constexpr std::string_view kLeftOutKeys[] = {
    "out", "out", "out-empty", "out-row-numbers", "out-identifier", "out-text", "out-many"};
constexpr int kMostChartedStates = 30;

/// A share that is neither none nor all never reads as one of those.
std::string dataPercent(double share) {
  if (share > 0 && share < 0.005) return "<1%";
  if (share < 1 && share >= 0.995) return ">99%";
  return std::to_string(std::lround(100 * share)) + "%";
}

/// The states in a few letters, or else how many they are, over a bar that has a piece for each.
Cell useCell(const DataStory& story, std::size_t index) {
  const OwnTable* table = story.table();
  const ColumnUse use = table ? table->choices[index].use : ColumnUse::States;
  if (table && table->readings[index]->problem) return textCell(toned(story.say("unusable"), Tone::Bad));
  if (use == ColumnUse::Weight) return textCell(story.say("weight"));
  if (use == ColumnUse::LeftOut)
    return textCell(story.say(kLeftOutKeys[static_cast<int>(table->readings[index]->values->kind)]),
                    Tone::Muted);

  const std::vector<double> cases = story.cases(index);
  const int count = static_cast<int>(cases.size());
  std::string names;
  for (int state = 0; state < std::min(count, 8); ++state)
    names += (state > 0 ? ", " : "") + story.stateName(index, state);
  Cell cell = textCell(use == ColumnUse::Intervals               ? story.say("intervals", {count})
                       : count > 8 || codePointCount(names) > 18 ? story.say("states", {count})
                                                                 : names);
  const double total = std::accumulate(cases.begin(), cases.end(), 0.0);
  for (const double some : cases) cell.bar.push_back(total > 0 ? static_cast<float>(some / total) : 0);
  return cell;
}

Controls useControls(const DataStory& story) {
  const std::size_t index = story.chosen();
  const ColumnChoice& choice = story.table()->choices[index];
  const ColumnValues& values = *story.table()->readings[index]->values;
  const bool allowed[] = {!values.rows.empty() && values.rows.size() <= kMaxDataStates,
                          !values.numbers.empty(), !values.numbers.empty(), true};
  Controls row;
  for (int use = 0; use < 4; ++use) {
    ColumnChoice changed = choice;
    changed.use = static_cast<ColumnUse>(use);
    const bool selected = changed.use == choice.use;
    if (!selected) changed.rereadings.clear();
    row.controls.push_back(lockable(toggle(std::string(kUseIds[use]), story.say(kUseIds[use]), selected,
                                           settingChoice(index, std::move(changed)))));
    row.controls.back().enabled = selected || allowed[use];
  }
  return row;
}

/// For `M` beside `male`, and for 999 where it means "unknown".
Control rereadMenu(const DataStory& story) {
  const std::size_t index = story.chosen();
  const std::vector<std::string>& states = story.column(index).variable.states;
  std::vector<Control> items;
  for (std::size_t state = 0; state < states.size(); ++state) {
    const std::string id = "reread-" + std::to_string(state);
    std::vector<Control> meanings;
    // The last is no state, but a missing cell.
    for (std::size_t other = 0; other <= states.size(); ++other) {
      const bool missing = other == states.size();
      if (other == state) continue;
      meanings.push_back(
          button(id + "-" + (missing ? "missing" : std::to_string(other)),
                 missing ? story.say("as-missing") : story.say("as-state", {clippedValue(states[other])}),
                 settingChoice(index, withRereading(story.table()->choices[index], states[state],
                                                    missing ? "" : states[other]))));
    }
    items.push_back(menu(id, clippedValue(states[state]), std::move(meanings)));
  }
  return lockable(menu("reread", story.say("reread"), std::move(items)));
}

/// The answers to what the notes on the column say.
Controls noteAnswers(const DataStory& story) {
  const std::size_t index = story.chosen();
  const ColumnChoice& choice = story.table()->choices[index];
  const ColumnReading& reading = *story.table()->readings[index];
  Controls row;
  const auto offer = [&](std::string id, std::string_view key, ColumnChoice changed) {
    row.controls.push_back(
        lockable(button(std::move(id), story.say(key), settingChoice(index, std::move(changed)))));
  };
  if (reading.hasSpellings) {
    ColumnChoice changed = choice;
    changed.keepsSpellings = !choice.keepsSpellings;
    offer("spellings", choice.keepsSpellings ? "merge-spellings" : "keep-spellings", std::move(changed));
  }
  if (reading.values->ambiguous && (choice.use == ColumnUse::Intervals || choice.use == ColumnUse::Weight))
    offer("decimal-mark", choice.decimalComma ? "decimal-point" : "decimal-comma",
          {.use = choice.use, .name = choice.name, .decimalComma = !choice.decimalComma});
  if (!choice.rereadings.empty()) {
    ColumnChoice changed = choice;
    changed.rereadings.clear();
    offer("as-in-file", "as-in-file", std::move(changed));
  }
  return row;
}

}  // namespace

Panel chosenColumnPanel(const DataStory& story) {
  const std::size_t index = story.chosen();
  const OwnTable& table = *story.table();
  const ColumnChoice& choice = table.choices[index];
  const ColumnReading& reading = *table.readings[index];

  Control name = field("column-name", story.say("name"), choice.name,
                       [index, choice](Session& session, std::string_view value) {
                         ColumnChoice renamed = choice;
                         renamed.name = value;
                         setChoice(session, index, std::move(renamed));
                       });
  Controls naming{{}, {lockable(std::move(name))}};
  const int states = static_cast<int>(reading.column.variable.states.size());
  if (choice.use == ColumnUse::States && states > 1 && states <= kMostChartedStates)
    naming.controls.push_back(rereadMenu(story));

  std::vector<Block> blocks{heading(clippedValue(choice.name)), useControls(story)};
  if (reading.problem) blocks.emplace_back(callout(story.tell(reading.problem->message), Tone::Bad));
  Text notes;
  for (const Message& message : notesOnColumn(table, index)) {
    if (message.key != "column.cut")
      notes = notes.empty() ? story.tell(message) : then(notes, story.tell(message));
  }
  if (!notes.empty())
    blocks.emplace_back(story.needsLook(index) ? callout(std::move(notes), Tone::Focus)
                                               : body(std::move(notes)));
  if (Controls answers = noteAnswers(story); !answers.controls.empty())
    blocks.emplace_back(std::move(answers));

  if (reading.column.cells) {
    if (choice.use == ColumnUse::Intervals) addCutBlocks(story, blocks);
    blocks.emplace_back(statesChart(story));
  } else if (const SheetColumn& source = table.sheet->columns[index]; source.valueCount() > 0) {
    std::vector<std::string> some;
    for (std::uint32_t code = 0; code < std::min(source.valueCount(), 5U); ++code)
      some.push_back(clippedValue(source.value(code)));
    blocks.emplace_back(note(story.say("some-values", {join(some, "; ")})));
  }
  blocks.emplace_back(std::move(naming));
  Panel shown = panel("column", story.say("chosen-column"), std::move(blocks));
  shown.untitled = true;
  return shown;
}

Controls columnFinders(const DataStory& story) {
  Controls row;
  if (story.columnCount() > 20) {
    const bool typed = param(story.context().question, "column") != story.name(story.chosen());
    row.controls.push_back(field("find-column", story.say("find"),
                                 typed ? std::string(param(story.context().question, "column")) : "",
                                 adjustTo("column")));
  }
  for (std::size_t ahead = 1; ahead < story.columnCount(); ++ahead) {
    const std::size_t index = (story.chosen() + ahead) % story.columnCount();
    if (!story.needsLook(index)) continue;
    row.controls.push_back(button("next-doubt", story.say("next-doubt", {clippedValue(story.name(index))}),
                                  story.choosing(index)));
    break;
  }
  return row;
}

Table columnsTable(const DataStory& story) {
  std::vector<std::vector<Cell>> rows;
  for (std::size_t index = 0; index < story.columnCount(); ++index) {
    const bool doubtful = story.needsLook(index);
    Cell name = textCell(clippedValue(story.name(index)), doubtful ? Tone::Focus : Tone::Plain);
    if (doubtful) name.text += bold(toned(" !", Tone::Focus));
    name.id = "column-" + std::to_string(index);
    name.action = story.choosing(index);
    name.chosen = index == story.chosen();
    name.spoken = doubtful ? plainText(story.say("needs-look", {story.name(index)})) : story.name(index);
    const std::size_t missing = story.column(index).cells ? story.column(index).missing
                                                          : story.table()->sheet->columns[index].missing;
    Cell use = useCell(story, index);
    if (use.bar.empty()) use.bar = {0};  // A table has room for bars only if its first row has one.
    rows.push_back({std::move(name), std::move(use),
                    missing == 0 ? textCell("–", Tone::Muted) : textCell(rowsFigure(missing))});
  }
  Table table =
      tableOf({textCell(story.say("column")), textCell(story.say("read-as")), textCell(story.say("missing"))},
              std::move(rows));
  table.tone = Tone::Asked;
  table.litRow = story.chosen();
  return table;
}

BarChart statesChart(const DataStory& story) {
  const std::size_t index = story.chosen();
  const std::vector<double> cases = story.cases(index);
  const int count = static_cast<int>(cases.size());
  const double known = std::accumulate(cases.begin(), cases.end(), 0.0);
  const double all = story.data() ? caseCount(*story.data()) : static_cast<double>(story.rowCount());
  BarChart chart;
  const auto add = [&](Text label, double some, Tone tone) {
    chart.bars.push_back({.label = std::move(label),
                          .length = some / all,
                          .value = casesText(some) + toned(" (" + dataPercent(some / all) + ")", Tone::Muted),
                          .tone = tone});
  };
  const int shown = count > kMostChartedStates + 1 ? kMostChartedStates : count;
  for (int state = 0; state < shown; ++state)
    add(clippedValue(story.stateName(index, state)), cases[state], Tone::Asked);
  if (shown < count)
    add(story.say("other-states", {count - shown}), std::accumulate(cases.begin() + shown, cases.end(), 0.0),
        Tone::Asked);
  if (story.column(index).missing > 0)
    add(toned(story.say("missing"), Tone::Muted), std::max(all - known, 0.0), Tone::Muted);
  return chart;
}

}  // namespace bayesball
