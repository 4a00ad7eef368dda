#include <algorithm>

#include "core/formats/readers.h"
#include "core/formats/writers.h"
#include "core/strings.h"

// The dialect of bnlearn and aGrUM, with rows by label.
namespace bayesball {
namespace {

std::string word(std::string_view name) {
  return isPlainWord(name, kBifLexicon) ? std::string(name) : inQuotes(name);
}

/// A property is free text up to a semicolon, without escapes.
std::string propertyText(std::string text) {
  std::ranges::replace(text, '"', '\'');
  std::ranges::replace(text, ';', ',');
  std::ranges::replace_if(text, [](char c) { return c == '\\' || c == '\n' || c == '\r'; }, ' ');
  return '"' + text + '"';
}

}  // namespace

std::string writeBif(const Network& network) {
  std::string text =
      "network " + (network.title.text.empty() ? "unknown" : propertyText(network.title.text)) + " {\n}\n";
  std::vector<std::vector<std::string>> states(network.size());
  for (NodeId node = 0; node < network.size(); ++node) {
    const Variable& variable = network.variables[node];
    for (const std::string& state : variable.states) states[node].push_back(word(state));
    text += "variable " + word(variable.name) + " {\n  type discrete [ " +
            std::to_string(variable.states.size()) + " ] { " + join(states[node], ", ") + " };\n";
    if (!variable.label.text.empty())
      text += "  property label = " + propertyText(variable.label.text) + ";\n";
    if (variable.position) text += "  property position = (" + pointText(*variable.position, ", ") + ");\n";
    text += "}\n";
  }
  for (const SharedFactor& table : network.tables) {
    const std::size_t parents = table->scope.size() - 1;
    text += "probability ( " + word(network.name(table->scope.back()));
    for (std::size_t i = 0; i < parents; ++i)
      text += (i == 0 ? " | " : ", ") + word(network.name(table->scope[i]));
    text += " ) {\n";
    const std::size_t width = table->sizes.back();
    for (std::size_t cell = 0; cell < table->values.size(); cell += width) {
      const std::vector<int> row = statesOfCell(table->sizes, cell);
      for (std::size_t i = 0; i < parents; ++i)
        text += (i == 0 ? "  (" : ", ") + states[table->scope[i]][row[i]];
      text += (parents == 0 ? "  table " : ") ") +
              numberList(std::span(table->values).subspan(cell, width), ", ") + ";\n";
    }
    text += "}\n";
  }
  return text;
}

}  // namespace bayesball
