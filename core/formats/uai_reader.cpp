#include <string>
#include <utility>

#include "core/formats/limits.h"
#include "core/formats/readers.h"

// The format of the UAI inference competitions. Variables and states have numbers for names. The last
// variable of a scope varies fastest, and in a BAYES file it is the child.
namespace bayesball {
namespace {

TableDraft readScope(ModelBuilder& model, Tokenizer& tokens) {
  TableDraft table{{}, tokens.peek().at, {}, {}};
  const int size = tokens.count();
  model.within(size, kMaxTableVariables, table.at, "formats.table-too-wide");
  for (int i = 0; i < size && model.ok(); ++i) {
    const Offset at = tokens.peek().at;
    table.scope.push_back(model.find({TokenKind::Word, std::to_string(tokens.count()), at}));
  }
  // A constant changes only Z, which a potential on any one variable does as well.
  if (size == 0) model.admitTable({model.find({TokenKind::Word, "0", table.at})}, table.at);
  model.admitTable(table.scope, table.at);
  return table;
}

/// aGrUM ends each scope with its child's name in a comment, and varies the first parent fastest. Nothing in
/// the file declares that, so the numbers are read in the format's order, with a warning.
void warnOfAgrumOrder(ModelBuilder& model, const TableDraft& table, Offset end) {
  if (table.scope.size() > 2 && model.ok() && model.warnings().empty() &&
      model.text().substr(table.at, end - table.at).contains("   # "))
    model.warn("formats.agrum-order", {"UAI"});
}

}  // namespace

void readUai(ModelBuilder& model) {
  Tokenizer tokens(model, {.symbols = "", .lineComments = "#"});
  const bool markov = tokens.acceptWord("markov");
  if (!markov && !tokens.acceptWord("bayes")) tokens.expected("BAYES, MARKOV");
  model.network().undirected = markov;

  const int variables = tokens.count();
  model.within(variables, kMaxModelVariables, tokens.peek().at, "formats.too-many-variables");
  for (int i = 0; i < variables && model.ok(); ++i) {
    const Offset at = tokens.peek().at;
    model.numberStates(model.declare({TokenKind::Word, std::to_string(i), at}), tokens.count(), at);
  }

  const int count = tokens.count();
  model.within(count, kMaxModelEdges, tokens.peek().at, "formats.long-list");
  std::vector<TableDraft> tables;
  for (int i = 0; i < count && model.ok(); ++i) {
    tables.push_back(readScope(model, tokens));
    if (!markov) warnOfAgrumOrder(model, tables.back(), tokens.peek().at);
  }

  for (TableDraft& table : tables) {
    table.at = tokens.peek().at;
    const int cells = tokens.count();
    model.within(cells, kMaxModelCells, table.at, "formats.too-many-cells");
    for (int i = 0; i < cells && model.ok(); ++i) table.values.push_back(tokens.number());
    if (!model.ok()) return;
    if (table.scope.empty()) {
      if (!markov) continue;
      table.scope = {0};
      if (cells == 1) table.values = std::vector(model.network().stateCount(0), table.values[0]);
    }
    if (markov) {
      model.addPotential(std::move(table));
    } else {
      model.setFamily(table.scope, table.at);
      model.setTable(std::move(table));
    }
  }
  if (!tokens.atEnd()) model.syntax(tokens.peek().at, "formats.after-end", {tokens.peek().text});
}

}  // namespace bayesball
