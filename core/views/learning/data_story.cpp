#include "core/views/learning/data_story.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "core/base/strings.h"
#include "core/learning/counts.h"
#include "core/model/column_reading.h"
#include "core/scene/numbers.h"
#include "core/views/kit/blocks.h"

namespace bayesball {

DataStory::DataStory(ViewContext context, DataSource source)
    : context_(std::move(context)),
      source_(std::move(source)),
      sampled_(std::make_shared<const Network>(source_.data ? networkOfColumns(*source_.data) : Network())),
      words_(*sampled_, context_.language) {
  // By its name, then by its number, and then by a part of its name, as when it is searched for.
  const std::string_view asked = trim(param(context_.question, "column"));
  const std::string part = foldedSpelling(asked);
  for (int attempt = 0; attempt < 3; ++attempt) {
    for (std::size_t index = 0; index < columnCount(); ++index) {
      const bool found = asked.empty()
                             ? needsLook(index) && (attempt > 0 || table()->readings[index]->problem)
                         : attempt == 0 ? name(index) == asked
                         : attempt == 1 ? std::to_string(index + 1) == asked
                                        : foldedSpelling(name(index)).contains(part);
      if (!found) continue;
      chosen_ = index;
      return;
    }
  }
}

std::size_t DataStory::rowCount() const { return table() ? table()->sheet->rowCount : data()->rowCount; }

std::size_t DataStory::columnCount() const {
  return table() ? table()->choices.size() : data()->columns.size();
}

const DataColumn& DataStory::column(std::size_t index) const {
  return table() ? table()->readings[index]->column : data()->columns[index];
}

const std::string& DataStory::stateName(std::size_t index, int state) const {
  return table() ? column(index).variable.states[state] : words_.stateName(static_cast<NodeId>(index), state);
}

std::vector<double> DataStory::cases(std::size_t index) const {
  if (!table()) return countRows(*data(), {static_cast<NodeId>(index)});
  const std::optional<NodeId> weighted =
      data() && !data()->weights.empty() ? findColumn(*data(), name(index)) : std::nullopt;
  return weighted ? countRows(*data(), {*weighted}) : table()->readings[index]->rows;
}

bool DataStory::needsLook(std::size_t index) const {
  if (!table()) return false;
  const ColumnReading& reading = *table()->readings[index];
  return reading.doubtful || reading.problem || mayBeWeight(*table(), index);
}

Action DataStory::choosing(std::size_t index) const {
  return adjust({{"look", "columns"}, {"column", name(index)}});
}

Text DataStory::say(std::string_view key, std::initializer_list<Text> arguments) const {
  return bayesball::say(context_.language, "data." + std::string(key), arguments);
}

Text rowsFigure(std::size_t count) { return countText(static_cast<double>(count)); }

std::string clippedValue(std::string_view text) {
  constexpr int kMostLetters = 24;
  std::size_t end = 0;
  for (int letter = 0; letter < kMostLetters && end < text.size(); ++letter) nextCodePoint(text, end);
  return usableName(text.substr(0, end)) + (end < text.size() ? "…" : "");
}

void setChoice(Session& session, std::size_t column, ColumnChoice choice) {
  const OwnTable& table = *session.document.table;
  if (choice == table.choices[column]) return;
  Result<SharedTable> changed = withChoice(table, column, std::move(choice));
  if (!changed) {
    session.notice = describe(changed.error(), session.language);
    return;
  }
  // It stays the chosen one, though it has a new name or no longer needs a look.
  session.document.question["column"] = (*changed)->choices[column].name;
  session.document.table = std::move(*changed);
}

Action settingChoice(std::size_t column, ColumnChoice choice) {
  return [column, choice = std::move(choice)](Session& session, std::string_view) {
    setChoice(session, column, choice);
  };
}

ColumnChoice withRereading(ColumnChoice choice, const std::string& value, const std::string& meaning) {
  bool isReread = false;
  for (Rereading& rereading : choice.rereadings) {
    isReread = isReread || rereading.value == value;
    if (rereading.meaning == value) rereading.meaning = meaning;
  }
  if (!isReread) choice.rereadings.push_back({value, meaning});
  std::erase_if(choice.rereadings, [](const Rereading& one) { return one.value == one.meaning; });
  return choice;
}

std::vector<Block> firstRowsBlocks(const DataStory& story) {
  constexpr std::size_t kColumnsAtOnce = 40;
  const OwnTable* own = story.table();
  const std::size_t rowCount = std::min<std::size_t>(story.rowCount(), own ? 50 : 12);
  const std::size_t first = story.chosen() / kColumnsAtOnce * kColumnsAtOnce;
  const std::size_t end = std::min(story.columnCount(), first + kColumnsAtOnce);

  std::vector<Cell> header{textCell(story.say("row"))};
  for (std::size_t index = first; index < end; ++index)
    header.push_back(textCell(bold(clippedValue(story.name(index)))));
  std::vector<std::vector<Cell>> rows(rowCount);
  for (std::size_t row = 0; row < rowCount; ++row) {
    rows[row].push_back(textCell(std::to_string(own ? own->sheet->rowNumber(row) : row + 1), Tone::Muted));
    for (std::size_t index = first; index < end; ++index) {
      Cell cell = textCell(toned("?", Tone::Bad));
      if (own == nullptr) {
        const std::uint8_t state = (*story.column(index).cells)[row];
        if (state != kMissingCell) cell = textCell(clippedValue(story.stateName(index, state)));
      } else if (const std::uint32_t code = own->sheet->columns[index].code(row); code != kNoValue) {
        cell = textCell(clippedValue(own->sheet->columns[index].value(code)),
                        own->choices[index].use == ColumnUse::LeftOut ? Tone::Muted : Tone::Plain);
      }
      rows[row].push_back(std::move(cell));
    }
  }

  std::vector<Block> blocks;
  if (story.columnCount() > kColumnsAtOnce) {
    Controls turning{story.say("columns-shown", {rowsFigure(first + 1), rowsFigure(end)})};
    if (first > 0)
      turning.controls.push_back(button("earlier-columns", story.say("earlier-columns"),
                                        adjust({{"column", story.name(first - 1)}})));
    if (end < story.columnCount())
      turning.controls.push_back(
          button("later-columns", story.say("later-columns"), adjust({{"column", story.name(end)}})));
    blocks.emplace_back(std::move(turning));
  }
  Table table = tableOf(std::move(header), std::move(rows));
  table.tag = tagOf("first-rows");
  blocks.emplace_back(Tables{{std::move(table)}});
  blocks.emplace_back(note(story.say(own ? "rows-as-read" : "rows-sampled", {rowsFigure(rowCount)})));
  return blocks;
}

}  // namespace bayesball
