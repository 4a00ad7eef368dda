#include "core/practice/learning/count_problem.h"

#include <algorithm>
#include <cstddef>
#include <memory>
#include <string>
#include <utility>

#include "core/base/sort.h"
#include "core/inference/sampling/sampling_question.h"
#include "core/model/own_table.h"
#include "core/model/question.h"
#include "core/scene/numbers.h"

namespace bayesball {
namespace {

/// With the counts as its last column, and as the rows' weight.
SharedTable tableOfCounts(std::string name, const Network& network, const std::vector<CountedRow>& counts) {
  const NodeSet columns = nodesOf(columnsOf(counts));
  std::vector<std::vector<std::string>> rows{namesOf(network, columns)};
  std::string weight = "count";
  while (findVariable(network, weight)) weight += "′";
  rows[0].push_back(weight);
  for (const CountedRow& row : counts) {
    const std::vector<int> states = statesByNode(network, row.states);
    rows.emplace_back();
    for (const NodeId node : columns)
      rows.back().push_back(states[node] == kNoState ? "" : network.variables[node].states[states[node]]);
    rows.back().push_back(std::to_string(row.count));
  }
  DataSheet sheet = sheetOfRows(rows);
  sheet.fileRows = nullptr;  // There is no file, so the rows count from 1.
  SharedTable table = makeOwnTable(std::move(name), std::make_shared<const DataSheet>(std::move(sheet)));
  for (std::size_t column = 0; column <= columns.size(); ++column) {
    const ColumnUse use = column < columns.size() ? ColumnUse::States : ColumnUse::Weight;
    table = withChoice(*table, column, {.use = use, .name = rows[0][column], .keepsSpellings = true})
                .value_or(table);
  }
  return table;
}

}  // namespace

NodeId drawChild(const SmallGraph& graph, Random& random) {
  Mask children = 0;
  for (NodeId node = 0; node < graph.size; ++node) children |= graph.children[node];
  return drawFrom(children, random);
}

void sortRows(std::vector<CountedRow>& rows, const Network& network) {
  heapSort(rows, {}, [&](const CountedRow& row) {
    std::vector<int> states = statesByNode(network, row.states);
    std::ranges::replace(states, kNoState, kMostCases);
    return states;
  });
}

Tables CountProblem::countsTable(const std::function<Tone(const CountedRow&)>& toneOf) const {
  const NodeSet columns = nodesOf(columnsOf(question.counts) | observedIn(question.event));
  std::vector<Cell> header;
  for (const NodeId node : columns) header.push_back(textCell(name(node)));
  header.push_back(textCell(say("practice.cases")));
  std::vector<std::vector<Cell>> rows;
  for (const CountedRow& row : question.counts) {
    const std::vector<int> states = statesByNode(network, row.states);
    const Tone tone = toneOf ? toneOf(row) : Tone::Plain;
    rows.emplace_back();
    for (const NodeId node : columns)
      rows.back().push_back(
          textCell(states[node] == kNoState ? "?" : narrator.stateName(node, states[node]), tone));
    rows.back().push_back(textCell(countText(row.count), tone));
  }
  // A long table would scroll, and a row that is out of sight would not be counted.
  constexpr std::ptrdiff_t kMostRowsInSight = 8;
  const std::ptrdiff_t count = std::ssize(rows);
  const std::ptrdiff_t parts = (count + kMostRowsInSight - 1) / kMostRowsInSight;
  Tables tables;
  for (std::ptrdiff_t part = 0; part < parts; ++part) {
    tables.tables.push_back(tableOf(
        header, {rows.begin() + (part * count / parts), rows.begin() + ((part + 1) * count / parts)}));
    tables.tables.back().tag = tagOf("counts", static_cast<int>(part));
  }
  return tables;
}

Formula CountProblem::casesWith(const Evidence& findings) const {
  return findings.empty() ? math::symbol("N") : math::apply(math::symbol("N"), narrator.findings(findings));
}

Figure CountProblem::familyFigure() const {
  Figure figure = plainFigure(exercise.network);
  for (const auto [node, state] : together(question.event, question.evidence)) {
    figure.nodes[node].tone = has(observed_, node) ? Tone::Good : Tone::Asked;
    figure.nodes[node].caption = narrator.stateName(node, state);
  }
  return figure;
}

WorkedExample CountProblem::fitting(NodeId node, Params asked) const {
  asked["node"] = writeNodes(network, {node});
  return {.view = "fit",
          .question = std::move(asked),
          .table = tableOfCounts(plainText(say("practice.cases-seen")), network, question.counts)};
}

}  // namespace bayesball
