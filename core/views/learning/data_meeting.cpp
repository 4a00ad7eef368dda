// How the columns meet the open model, and the mending of what does not.

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/strings.h"
#include "core/learning/abbreviations.h"
#include "core/model/edits.h"
#include "core/views/kit/blocks.h"
#include "core/views/learning/data_story.h"

namespace bayesball {
namespace {

/// The next ones come up as these are mended.
constexpr std::size_t kMostMendedAtOnce = 4;
constexpr std::size_t kMostInMendingMenu = 60;

Action addingStrayState(NodeId node, std::string value) {
  return [node, value = std::move(value)](Session& session, std::string_view) {
    Network model = *session.document.model;
    Result<void> added = addState(model, node);
    if (added) added = renameState(model, node, model.stateCount(node) - 1, value);
    if (!added) {
      session.notice = describe(added.error(), session.language);
      return;
    }
    session.notice = say(session.language, "data.state-added", {model.name(node), value});
    setModel(session.document, std::move(model));
  };
}

Controls strayControls(const DataStory& story, const StrayValue& stray, const std::string& id) {
  Controls row;
  if (const OwnTable* table = story.table()) {
    const std::size_t column = *findSheetColumn(*table, stray.column);
    const auto meaning = [&](const std::string& state) {
      return settingChoice(column, withRereading(table->choices[column], stray.value, state));
    };
    const std::vector<std::string>& states = story.context().model->variables[stray.node].states;
    std::vector<Control> items;
    for (std::size_t state = 0; state < states.size(); ++state)
      items.push_back(button(id + "-means-" + std::to_string(state), clippedValue(states[state]),
                             meaning(states[state])));
    row.controls = {lockable(menu(id + "-means", story.say("means"), std::move(items))),
                    lockable(button(id + "-missing", story.say("is-missing"), meaning({})))};
  }
  row.controls.push_back(
      lockable(button(id + "-add", story.say("add-state"), addingStrayState(stray.node, stray.value))));
  return row;
}

/// The first columns that have no variable.
std::vector<std::size_t> freeColumns(const DataStory& story, const std::vector<std::string>& taken) {
  std::vector<std::size_t> free;
  for (std::size_t column = 0; column < story.columnCount() && free.size() < kMostInMendingMenu; ++column) {
    if (story.column(column).cells && std::ranges::count(taken, story.name(column)) == 0)
      free.push_back(column);
  }
  return free;
}

/// Says which columns look like abbreviations of variables, with a button that takes them all.
void offerAbbreviations(const DataStory& story, const NodeSet& hidden, const std::vector<std::size_t>& free,
                        std::vector<Block>& blocks) {
  const Network& model = *story.context().model;
  std::vector<const Variable*> columns;
  columns.reserve(free.size());
  for (const std::size_t column : free) columns.push_back(&story.column(column).variable);
  const NodeSet meant = guessAbbreviated(model, hidden, columns);
  std::vector<std::string> pairs;
  std::vector<std::string> names(story.columnCount());
  for (std::size_t i = 0; i < free.size(); ++i) {
    if (meant[i] == kNoNode) continue;
    names[free[i]] = model.name(meant[i]);
    pairs.push_back(clippedValue(columns[i]->name) + "\u00A0=\u00A0" + clippedValue(model.name(meant[i])));
  }
  if (pairs.empty()) return;
  Control take =
      button("match-guesses", story.say("match-guesses"), [names](Session& session, std::string_view) {
        for (std::size_t column = 0; column < names.size(); ++column) {
          ColumnChoice renamed = session.document.table->choices[column];
          renamed.name = names[column];
          if (!renamed.name.empty()) setChoice(session, column, std::move(renamed));
        }
      });
  take.primary = true;
  blocks.emplace_back(note(story.say("abbreviated", {join(pairs, ", ")})));
  blocks.emplace_back(Controls{{}, {lockable(std::move(take))}});
}

/// A menu for each of the variables that have no column, of the columns that have no variable.
Controls matchingControls(const DataStory& story, const NodeSet& hidden,
                          const std::vector<std::size_t>& free) {
  const OwnTable* table = story.table();
  Controls row{story.say("match-by-hand")};
  for (const NodeId node : hidden) {
    const Variable& variable = story.context().model->variables[node];
    if (free.empty() || variable.isLatent() || row.controls.size() == 2 * kMostMendedAtOnce) continue;
    const std::string id = "match-" + std::to_string(node);
    std::vector<Control> items;
    for (const std::size_t column : free) {
      ColumnChoice renamed = table->choices[column];
      renamed.name = variable.name;
      items.push_back(button(id + "-" + std::to_string(column), clippedValue(story.name(column)),
                             settingChoice(column, std::move(renamed))));
    }
    row.controls.push_back(lockable(menu(id, clippedValue(variable.name), std::move(items))));
  }
  return row;
}

}  // namespace

Table meetingTable(const DataStory& story, const Alignment& alignment) {
  const Network& model = alignment.model;
  const Narrator words(model, story.context().language);
  std::vector<bool> lacks(model.size());
  for (const StrayValue& stray : alignment.strays) lacks[stray.node] = true;
  std::vector<std::vector<Cell>> rows;
  for (NodeId node = 0; node < model.size(); ++node) {
    if (model.variables[node].isFixed()) continue;
    const bool hidden = alignment.columns[node].empty();
    const bool meant = model.variables[node].isLatent();
    const Text verdict = hidden        ? toned(story.say("meets-hidden"), meant ? Tone::Muted : Tone::Focus)
                         : lacks[node] ? toned(story.say("meets-strays"), Tone::Bad)
                                       : toned(story.say("meets-well"), Tone::Good);
    rows.push_back({textCell(words.variable(node)),
                    hidden ? textCell("–", Tone::Muted) : textCell(clippedValue(alignment.columns[node])),
                    textCell(verdict)});
  }
  return tableOf(
      {textCell(story.say("variable")), textCell(story.say("column")), textCell(story.say("values"))},
      std::move(rows));
}

std::vector<Block> meetingBlocks(const DataStory& story, const Result<Alignment>& alignment) {
  std::vector<Block> blocks;
  const auto offerMatching = [&](const NodeSet& hidden, const std::vector<std::string>& taken) {
    if (story.table() == nullptr) return;
    const std::vector<std::size_t> free = freeColumns(story, taken);
    offerAbbreviations(story, hidden, free, blocks);
    if (Controls row = matchingControls(story, hidden, free); !row.controls.empty())
      blocks.emplace_back(std::move(row));
  };
  const Network& model = *story.context().model;
  if (!alignment) {
    if (alignment.error().message.key != "align.nothing-shared")
      return {callout(story.tell(alignment.error().message), Tone::Bad)};
    blocks = {callout(story.say("other-model"), Tone::Focus)};
    if (model.size() > 0) blocks.emplace_back(note(story.tell(alignment.error().message)));
    NodeSet chance;
    for (NodeId node = 0; node < model.size(); ++node) {
      if (model.variables[node].isChance()) chance.push_back(node);
    }
    offerMatching(chance, {});
    return blocks;
  }

  const std::vector<StrayValue>& strays = alignment->strays;
  if (strays.empty()) {
    const auto hidden = static_cast<int>(alignment->hidden.size());
    blocks.emplace_back(hidden == 0 ? callout(story.say("all-meet"), Tone::Good)
                                    : callout(story.say("some-hidden", {hidden}), Tone::Focus));
  }
  for (std::size_t i = 0; i < std::min(strays.size(), kMostMendedAtOnce); ++i) {
    const StrayValue& stray = strays[i];
    blocks.emplace_back(callout(story.say("stray", {stray.column, clippedValue(stray.value),
                                                    std::to_string(stray.firstRow), rowsFigure(stray.rows)}),
                                Tone::Bad));
    blocks.emplace_back(strayControls(story, stray, "stray-" + std::to_string(i)));
  }
  if (strays.size() > kMostMendedAtOnce)
    blocks.emplace_back(note(story.say("more-strays", {rowsFigure(strays.size() - kMostMendedAtOnce)})));
  offerMatching(alignment->hidden, alignment->columns);

  // The last notes are on what is hidden or unused, which matters most.
  constexpr std::size_t kMostNotes = 12;
  const std::vector<Message>& notes = alignment->notes;
  for (std::size_t i = 0; i < std::min(notes.size(), kMostNotes); ++i)
    blocks.emplace_back(note(story.tell(notes[notes.size() - 1 - i])));
  if (notes.size() > kMostNotes)
    blocks.emplace_back(note(story.say("more-notes", {rowsFigure(notes.size() - kMostNotes)})));
  return blocks;
}

}  // namespace bayesball
