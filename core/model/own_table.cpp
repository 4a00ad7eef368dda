#include "core/model/own_table.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <utility>

#include "core/base/sort.h"
#include "core/base/strings.h"
#include "core/model/column_reading.h"
#include "core/model/column_values.h"
#include "core/model/intervals.h"

namespace bayesball {
namespace {

/// In the order of `ColumnUse`. Stored choices hold these words.
constexpr std::string_view kUseWords[] = {"states", "intervals", "weight", "left-out"};

/// A line is: use, name, options, cuts, and then each rereading as its value and "=" with its meaning. Tabs
/// separate them, and no name holds one.
std::optional<ColumnChoice> readChoiceLine(std::string_view line) {
  const std::vector<std::string_view> fields = split(line, '\t');
  const auto* use = std::ranges::find(kUseWords, fields[0]);
  if (use == std::end(kUseWords) || fields.size() < 4 || usableName(fields[1]).empty()) return std::nullopt;
  ColumnChoice choice{.use = static_cast<ColumnUse>(use - std::begin(kUseWords)),
                      .name = usableName(fields[1]),
                      .cuts = readCuts(fields[3], false).value_or(std::vector<double>()),
                      .keepsSpellings = fields[2].contains("spellings"),
                      .decimalComma = fields[2].contains("comma")};
  for (std::size_t i = 4; i + 1 < fields.size() && fields[i + 1].starts_with('='); i += 2)
    choice.rereadings.push_back({usableName(fields[i]), usableName(fields[i + 1].substr(1))});
  return choice;
}

std::optional<std::size_t> weightColumnOf(const OwnTable& table) {
  const auto found = std::ranges::find(table.choices, ColumnUse::Weight, &ColumnChoice::use);
  if (found == table.choices.end()) return std::nullopt;
  return static_cast<std::size_t>(found - table.choices.begin());
}

void setColumnChoice(OwnTable& table, std::size_t column, ColumnChoice choice,
                     std::shared_ptr<const ColumnValues> values) {
  if (choice.use == ColumnUse::Intervals && choice.cuts.empty())
    choice.cuts = proposeCuts(*table.sheet, column, *values, kUsualIntervals);
  table.readings[column] =
      std::make_shared<const ColumnReading>(readColumn(*table.sheet, column, choice, std::move(values)));
  table.choices[column] = std::move(choice);
}

void setColumnUse(OwnTable& table, std::size_t column, ColumnUse use) {
  ColumnChoice choice = table.choices[column];
  choice.use = use;
  choice.rereadings.clear();
  setColumnChoice(table, column, std::move(choice), table.readings[column]->values);
}

enum class CountName : std::uint8_t { No, Perhaps, Surely };

CountName countNameOf(std::string_view name) {
  const std::string plain = foldedSpelling(name);
  for (const std::string_view word : {"count", "counts", "freq", "frequency", "도수", "빈도", "가중치"}) {
    if (plain == word) return CountName::Surely;
  }
  for (const std::string_view word : {"n", "weight", "weights", "cases", "개수", "인원"}) {
    if (plain == word) return CountName::Perhaps;
  }
  return CountName::No;
}

bool rowsAllDiffer(const DataSheet& sheet, const std::vector<std::size_t>& columns) {
  std::vector<double> prints(sheet.rowCount);
  for (std::size_t row = 0; row < sheet.rowCount; ++row) {
    std::uint64_t print = 0;
    for (const std::size_t column : columns) {
      print = (print + sheet.columns[column].code(row) + 2) * 0x9E3779B97F4A7C15U;
      print ^= print >> 29U;
    }
    prints[row] = static_cast<double>(print >> 11U);
  }
  heapSort(prints);
  return std::ranges::adjacent_find(prints) == prints.end();
}

/// A table of counts lists each combination once. Rows of single cases all differ too if they are long or
/// hold measurements, but then they are few beside the combinations that there could be.
bool looksLikeCounts(const OwnTable& table, std::size_t column) {
  constexpr std::size_t kMostCountedRows = 200'000;
  constexpr double kSparsest = 20;
  const DataSheet& sheet = *table.sheet;
  const ColumnValues& values = *table.readings[column]->values;
  const CountName name = countNameOf(table.choices[column].name);
  if (name == CountName::No || !values.whole || values.numbers.empty() || values.wordCount > 1 ||
      sheet.rowCount > kMostCountedRows)
    return false;
  if (name == CountName::Perhaps && (values.most <= 1 || values.kind == ColumnKind::RowNumbers)) return false;

  std::vector<std::size_t> others;
  double combinations = 1;
  bool measured = false;
  for (std::size_t other = 0; other < sheet.columns.size(); ++other) {
    const ColumnUse use = table.choices[other].use;
    // Beside nothing but its counts, a column whose values all differ is no identifier.
    const bool alone = sheet.columns.size() == 2 && name == CountName::Surely;
    if (other == column || (use == ColumnUse::LeftOut && !alone)) continue;
    others.push_back(other);
    combinations *= sheet.columns[other].valueCount();
    measured = measured || use == ColumnUse::Intervals;
  }
  const bool dense = combinations <= kSparsest * static_cast<double>(sheet.rowCount);
  const bool likely = name == CountName::Surely ? dense || !measured : dense && !measured;
  return likely && !others.empty() && rowsAllDiffer(sheet, others);
}

void proposeWeight(OwnTable& table) {
  for (std::size_t column = 0; column < table.choices.size(); ++column) {
    if (!looksLikeCounts(table, column)) continue;
    setColumnUse(table, column, ColumnUse::Weight);
    if (table.choices.size() == 2 && table.choices[1 - column].use == ColumnUse::LeftOut)
      setColumnUse(table, 1 - column, ColumnUse::States);
    return;
  }
}

SharedTable withItsData(OwnTable table) {
  Dataset data{.rowCount = table.sheet->rowCount, .fileRows = table.sheet->fileRows};
  table.problem.reset();
  for (const std::shared_ptr<const ColumnReading>& reading : table.readings) {
    if (!table.problem) table.problem = reading->problem;
    if (reading->column.cells) data.columns.push_back(reading->column);
    if (!reading->weights.empty()) data.weights = reading->weights;
  }
  if (data.rowCount == 0) table.problem = fail(ErrorCode::InvalidModel, "column.no-rows").error();
  if (!table.problem && data.columns.empty())
    table.problem = fail(ErrorCode::InvalidModel, "column.none-used").error();
  table.data = table.problem ? nullptr : std::make_shared<const Dataset>(std::move(data));
  return std::make_shared<const OwnTable>(std::move(table));
}

}  // namespace

OwnTableMaker::OwnTableMaker(std::string name, std::shared_ptr<const DataSheet> sheet,
                             std::string_view choices)
    : table_{.name = std::move(name), .sheet = std::move(sheet)} {
  stored_.resize(table_.sheet->columns.size());
  const std::vector<std::string_view> lines = split(choices, '\n');
  for (std::size_t i = 0; i < std::min(lines.size(), stored_.size()); ++i)
    stored_[i] = readChoiceLine(lines[i]);
}

double OwnTableMaker::progress() const {
  return static_cast<double>(table_.choices.size()) / static_cast<double>(stored_.size() + 1);
}

SharedTable OwnTableMaker::work() {
  const std::size_t column = table_.choices.size();
  if (column == stored_.size()) {
    if (std::ranges::none_of(stored_, [](const auto& choice) { return choice.has_value(); }))
      proposeWeight(table_);
    return withItsData(table_);
  }
  const std::optional<ColumnChoice>& stored = stored_[column];
  if (table_.readings.size() == column) {
    table_.readings.push_back(std::make_shared<const ColumnReading>(ColumnReading{
        .examiner = std::make_shared<ColumnExaminer>(
            *table_.sheet, column, stored ? std::optional(stored->decimalComma) : std::nullopt)}));
  }
  std::optional<ColumnValues> examined = table_.readings[column]->examiner->work();
  if (!examined) return nullptr;
  auto values = std::make_shared<const ColumnValues>(std::move(*examined));
  ColumnChoice choice = stored ? *stored : proposeChoice(*table_.sheet, column, *values);
  const std::string stem = usableName(choice.name);
  choice.name = stem;
  for (int copy = 2; findSheetColumn(table_, choice.name); ++copy)
    choice.name = stem + " " + std::to_string(copy);
  if (choice.use == ColumnUse::Weight && weightColumnOf(table_)) choice.use = ColumnUse::LeftOut;
  table_.choices.emplace_back();
  setColumnChoice(table_, column, std::move(choice), std::move(values));
  return nullptr;
}

SharedTable makeOwnTable(std::string name, std::shared_ptr<const DataSheet> sheet, std::string_view choices) {
  OwnTableMaker maker(std::move(name), std::move(sheet), choices);
  SharedTable table;
  while (!table) table = maker.work();
  return table;
}

SharedTable tableOfStates(std::string name, const Dataset& data) {
  OwnTable plain;
  for (const DataColumn& column : data.columns)
    plain.choices.push_back({.name = column.variable.name, .keepsSpellings = true});
  return makeOwnTable(std::move(name), std::make_shared<const DataSheet>(sheetOf(data)), writeChoices(plain));
}

Result<SharedTable> withChoice(const OwnTable& table, std::size_t column, ColumnChoice choice) {
  choice.name = usableName(choice.name);
  if (choice.name.empty()) return fail(ErrorCode::InvalidModel, "edit.empty-name");
  if (findSheetColumn(table, choice.name).value_or(column) != column)
    return fail(ErrorCode::InvalidModel, "edit.name-taken", {choice.name});
  if (!choice.cuts.empty()) {
    Result<std::vector<double>> cuts = readCuts(cutsText(choice.cuts), false);
    if (!cuts) return std::unexpected(std::move(cuts.error()));
    choice.cuts = std::move(*cuts);
  }
  for (Rereading& rereading : choice.rereadings)
    rereading = {usableName(rereading.value), usableName(rereading.meaning)};

  OwnTable changed = table;
  const std::optional<std::size_t> weight = weightColumnOf(table);
  if (choice.use == ColumnUse::Weight && weight && *weight != column)
    setColumnUse(changed, *weight, ColumnUse::LeftOut);
  std::shared_ptr<const ColumnValues> values = table.readings[column]->values;
  if (values->decimalComma != choice.decimalComma)
    values = std::make_shared<const ColumnValues>(examineColumn(*table.sheet, column, choice.decimalComma));
  setColumnChoice(changed, column, std::move(choice), std::move(values));
  return withItsData(std::move(changed));
}

std::optional<std::size_t> findSheetColumn(const OwnTable& table, std::string_view name) {
  const auto found = std::ranges::find(table.choices, name, &ColumnChoice::name);
  if (found == table.choices.end()) return std::nullopt;
  return static_cast<std::size_t>(found - table.choices.begin());
}

std::vector<Message> notesOnColumn(const OwnTable& table, std::size_t column) {
  const ColumnReading& reading = *table.readings[column];
  std::vector<Message> notes = reading.notes;
  if (mayBeWeight(table, column)) notes.push_back({"column.may-be-weight", {table.choices[column].name}});
  return notes;
}

bool mayBeWeight(const OwnTable& table, std::size_t column) {
  const ColumnValues& values = *table.readings[column]->values;
  return values.wordCount == 0 && !values.numbers.empty() &&
         table.choices[column].use != ColumnUse::LeftOut &&
         countNameOf(table.choices[column].name) == CountName::Surely && !weightColumnOf(table);
}

std::vector<Message> warningsOf(const OwnTable& table) {
  std::vector<Message> warnings = table.sheet->notes;
  for (std::size_t column = 0; column < table.choices.size(); ++column) {
    for (Message& note : notesOnColumn(table, column)) warnings.push_back(std::move(note));
  }
  return warnings;
}

std::string writeChoices(const OwnTable& table) {
  std::string text;
  for (const ColumnChoice& choice : table.choices) {
    text.append(kUseWords[static_cast<int>(choice.use)]).append("\t").append(choice.name);
    text.append(choice.decimalComma ? "\tcomma" : "\tpoint")
        .append(choice.keepsSpellings ? " spellings\t" : "\t");
    text.append(choice.cuts.empty() ? "-" : cutsText(choice.cuts));
    for (const Rereading& rereading : choice.rereadings)
      text.append("\t").append(rereading.value).append("\t=").append(rereading.meaning);
    text += '\n';
  }
  return text;
}

}  // namespace bayesball
