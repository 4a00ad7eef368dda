// How a problem and its parts are arranged on paper.

#include <algorithm>
#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "core/export/exports.h"
#include "core/export/handout.h"
#include "core/practice/sheet.h"
#include "core/practice/work.h"
#include "core/views/kit/blocks.h"

namespace bayesball {
namespace {

// Blocks and figures hold actions, and cannot be compared. Two are the same here if they print the same.

std::string printed(const Block& block) { return toMarkdown(std::vector{block}, Language::English); }
std::string printed(const Figure& figure) {
  return figure.diagram ? printMarkup(toSvg(figure, Language::English)) : "";
}

Figure unmarked(const Figure& figure) { return {figure.diagram, std::vector<NodeMark>(figure.nodes.size())}; }

void append(std::vector<Block>& blocks, std::vector<Block> more) {
  for (Block& block : more) blocks.push_back(std::move(block));
}

/// A part, less what has been printed above it.
struct Remainder {
  const SheetPart* part;
  std::vector<Block> setting;
  ProblemStatement statement;
  bool graphIsAbove = false;
};

/// The paragraphs that all the parts start with.
std::vector<Block> takeSetting(std::vector<Remainder>& parts) {
  std::vector<Block> shared;
  const auto startsAlike = [&](const Remainder& part) {
    return !part.setting.empty() && printed(part.setting[0]) == printed(parts[0].setting[0]);
  };
  while (std::ranges::all_of(parts, startsAlike)) {
    shared.push_back(parts[0].setting[0]);
    for (Remainder& part : parts) part.setting.erase(part.setting.begin());
  }
  return shared;
}

/// The graph that most of the parts show, if several do. It keeps its marks only if they all have the same.
Figure takeGraph(std::vector<Remainder>& parts) {
  std::map<std::string, std::vector<Remainder*>> byGraph;
  for (Remainder& part : parts) {
    if (part.statement.figure.diagram && !part.statement.comparesGraphs)
      byGraph[printed(unmarked(part.statement.figure))].push_back(&part);
  }
  const auto most =
      std::ranges::max_element(byGraph, {}, [](const auto& entry) { return entry.second.size(); });
  if (most == byGraph.end() || most->second.size() < 2) return {};
  const Figure first = most->second[0]->statement.figure;
  const bool markedAlike = std::ranges::all_of(most->second, [whole = printed(first)](const Remainder* part) {
    return printed(part->statement.figure) == whole;
  });
  for (Remainder* part : most->second) {
    part->statement.figure = {};
    part->graphIsAbove = true;
  }
  return markedAlike ? first : unmarked(first);
}

/// Calls `visit` with each table, paragraph and formula of the parts, and removes those for which it is true.
void removeBlocks(std::vector<Remainder>& parts, const std::function<bool(const Block&)>& visit) {
  for (Remainder& part : parts) {
    for (Block& block : std::exchange(part.statement.blocks, {})) {
      auto* row = std::get_if<Tables>(&block);
      if (row != nullptr)
        std::erase_if(row->tables, [&](const Table& table) { return visit(Tables{{table}}); });
      const bool stays =
          row != nullptr ? !row->tables.empty() : std::holds_alternative<Gallery>(block) || !visit(block);
      if (stays) part.statement.blocks.push_back(std::move(block));
    }
  }
}

/// What more than one part shows of the model: its tables in one row, and then its rules and parameters.
void takeModel(std::vector<Remainder>& parts, SheetItem& item) {
  std::map<std::string, int> uses;
  removeBlocks(parts, [&](const Block& block) {
    ++uses[printed(block)];
    return false;
  });
  Tables tables;
  std::vector<Block> others;
  std::set<std::string> taken;
  removeBlocks(parts, [&](const Block& block) {
    const std::string key = printed(block);
    if (uses[key] < 2) return false;
    if (!taken.insert(key).second) return true;
    if (const auto* row = std::get_if<Tables>(&block)) {
      tables.tables.push_back(row->tables[0]);
    } else {
      others.push_back(block);
    }
    return true;
  });
  if (!tables.tables.empty()) (item.figure.diagram ? item.words : item.below).emplace_back(std::move(tables));
  append(item.below, std::move(others));
}

SheetItem takeShared(std::vector<Remainder>& parts) {
  SheetItem item{.words = takeSetting(parts), .leadsOn = true};
  const auto modelOf = [](const Remainder& part) { return fingerprintOf(&part.part->problem->network); };
  if (std::ranges::count(parts, modelOf(parts[0]), modelOf) < std::ssize(parts)) return item;
  item.figure = takeGraph(parts);
  takeModel(parts, item);
  return item;
}

/// "A." for the first option. Parts have the small letters.
Text letterAt(std::size_t place) { return std::string{static_cast<char>('A' + place % 26), '.'}; }

Tables tableToFill(const AnswerTable& asked) {
  std::vector<Cell> header;
  for (const Text& name : asked.conditions) header.push_back(textCell(name));
  for (const Text& name : asked.columns) header.push_back(textCell(name));
  std::vector<std::vector<Cell>> rows;
  for (const std::vector<Text>& names : asked.rows) {
    std::vector<Cell>& row = rows.emplace_back();
    for (const Text& name : names) row.push_back(textCell(name));
    row.resize(header.size(), textCell("..............", Tone::Muted));
  }
  Table table = tableOf(std::move(header), std::move(rows));
  table.caption = asked.caption;
  return {{std::move(table)}};
}

/// What the screen offers as buttons.
std::vector<Block> optionsOf(const Problem& problem, bool isKey) {
  std::vector<Block> lines;
  for (const auto& [number, label] : problem.options())
    lines.emplace_back(body(then(letterAt(lines.size()), label)));
  // The kind's own prompt ends in its question, but an instructor's may not say what yes stands for.
  if (!isKey && problem.exercise.form == AnswerForm::YesNo && !problem.wording.prompt.empty()) {
    const std::string key = "choice." + problem.exercise.recipe.kind;
    lines.emplace_back(body("○ " + problem.say(key + "-yes") + "\u2003○ " + problem.say(key + "-no")));
  }
  return lines;
}

Text answerOf(const Problem& problem, const Solution& solution) {
  const std::optional<int> right = problem.answerBy(kNoMistake).choice;
  const std::vector<std::pair<int, Text>> options = problem.options();
  for (std::size_t place = 0; place < options.size(); ++place) {
    if (options[place].first == right) return then(letterAt(place), solution.answer);
  }
  return solution.answer;
}

bool isCalculation(const Problem& problem) {
  const AnswerForm form = problem.exercise.form;
  return form == AnswerForm::Number || form == AnswerForm::Table || form == AnswerForm::Elimination ||
         form == AnswerForm::States;
}

void addSolution(SheetItem& item, const Remainder& part) {
  const Problem& problem = *part.part->problem;
  Solution solution = problem.explained(problem.answerBy(kNoMistake));
  // The reason for a set or a verdict is drawn on the graph, so there the key shows it again.
  const bool redraws = part.graphIsAbove && !isCalculation(problem) && problem.options().empty() &&
                       printed(solution.reason.figure) != printed(unmarked(solution.reason.figure));
  if (item.figure.diagram || redraws) item.figure = std::move(solution.reason.figure);
  std::vector<Block>& place = item.below.empty() ? item.words : item.below;
  place.emplace_back(body(
      then(bold(problem.say("practice.answer-is", {answerOf(problem, solution)})), solution.reason.text)));
  append(place, std::move(solution.working));
}

SheetItem itemOf(Remainder part, bool isKey) {
  const Problem& problem = *part.part->problem;
  ProblemStatement& statement = part.statement;
  SheetItem item{{}, std::move(part.setting), std::move(statement.figure), std::move(statement.blocks)};
  Text prompt = std::move(statement.prompt);
  if (!part.part->points.empty())
    prompt = then(std::move(prompt), toned("[" + part.part->points + "]", Tone::Muted));
  item.words.emplace_back(body(std::move(prompt)));
  if (const char letter = part.part->label.back(); letter >= 'a' && letter <= 'z') {
    const Text mark = bold(std::string{'(', letter, ')'});
    if (!std::holds_alternative<Paragraph>(item.words[0])) item.words.insert(item.words.begin(), body({}));
    Text& first = std::get<Paragraph>(item.words[0]).text;
    first = then(mark, first);
  }
  if (statement.comparesGraphs) {
    // On paper the two graphs stand side by side, each with its name.
    auto& graphs = std::get<Gallery>(item.below[0]).items;
    graphs.insert(graphs.begin(), Gallery::Item())->figure = std::exchange(item.figure, {});
    graphs[0].caption = statement.question;
  } else if (!problem.wording.prompt.empty() && !statement.question.empty()) {
    // On screen these signs stand above the graph, and the instructor's words may count on them.
    item.words.emplace_back(note(statement.question));
  }
  append(item.below.empty() ? item.words : item.below, optionsOf(problem, isKey));
  if (isKey) {
    addSolution(item, part);
    return item;
  }
  if (problem.exercise.form == AnswerForm::Table) item.below.emplace_back(tableToFill(problem.answerTable()));
  const bool hasTables = !item.below.empty() && std::holds_alternative<Tables>(item.below[0]);
  item.workingRoom = hasTables || (part.graphIsAbove && isCalculation(problem)) ? 35 : 8;
  return item;
}

}  // namespace

std::vector<SheetItem> itemsOf(const SheetProblem& problem, bool isKey) {
  std::vector<Remainder> parts;
  for (const SheetPart& part : problem.parts)
    parts.push_back({&part, part.problem->wording.setting, part.problem->asPosed()});
  std::vector<SheetItem> items;
  if (parts.size() > 1) {
    SheetItem shared = takeShared(parts);
    if (!shared.words.empty() || shared.figure.diagram || !shared.below.empty())
      items.push_back(std::move(shared));
  }
  for (Remainder& part : parts) items.push_back(itemOf(std::move(part), isKey));
  items[0].heading = problem.heading;
  return items;
}

Tables answerList(const Sheet& sheet, Language language) {
  constexpr std::size_t kMostRows = 30;  // An export cuts a longer table.
  std::vector<Cell> header{textCell(say(language, "practice.column-problem")),
                           textCell(say(language, "paper.answer"))};
  std::vector<std::vector<std::vector<Cell>>> runs;
  for (const SheetProblem& problem : sheet.problems) {
    for (const SheetPart& part : problem.parts) {
      if (runs.empty() || runs.back().size() == kMostRows) runs.emplace_back();
      const Solution solution = part.problem->solution(part.problem->answerBy(kNoMistake));
      runs.back().push_back({textCell(part.label), textCell(answerOf(*part.problem, solution))});
      if (part.points.empty()) continue;
      runs.back().back().push_back(textCell(part.points, Tone::Muted));
      header.resize(3, textCell(say(language, "paper.worth")));
    }
  }
  Tables list;
  for (std::vector<std::vector<Cell>>& rows : runs)
    list.tables.push_back(proseTable(header, std::move(rows)).tables[0]);
  return list;
}

}  // namespace bayesball
