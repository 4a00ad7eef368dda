#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "core/formats/probability.h"
#include "core/formats/readers.h"
#include "core/formats/writers.h"
#include "core/strings.h"

namespace bayesball {
namespace {

std::string word(std::string_view text) {
  return isPlainWord(text, kBayesballLexicon) ? std::string(text) : inQuotes(text);
}

std::string variableName(std::string_view name) {
  constexpr std::array<std::string_view, 10> kKeywords = {"bayesball", "title",     "source", "ko",
                                                          "question",  "plate",     "fixed",  "continuous",
                                                          "latent",    "undirected"};
  return std::ranges::count(kKeywords, lowered(name)) > 0 ? inQuotes(name) : word(name);
}

std::vector<std::string> words(const std::vector<std::string>& texts) {
  std::vector<std::string> written;
  written.reserve(texts.size());
  for (const std::string& text : texts) written.push_back(word(text));
  return written;
}

std::string quotedAfter(std::string_view before, std::string_view text, std::string_view after = {}) {
  return text.empty() ? "" : std::string(before) + inQuotes(text) + std::string(after);
}

class BayesballWriter {
 public:
  explicit BayesballWriter(const Network& network) : network_(network) {
    for (const Variable& variable : network.variables) {
      names_.push_back(variableName(variable.name));
      states_.push_back(words(variable.states));
    }
  }

  std::string write() {
    text_ = "bayesball " + std::to_string(kBayesballVersion) + "\n";
    text_ += quotedAfter("title ", network_.title.text, "\n") + quotedAfter("source ", network_.source, "\n");
    paragraph();
    for (NodeId node = 0; node < network_.size(); ++node) declaration(node);
    paragraph();
    graph();
    for (const SharedFactor& table : network_.tables) {
      if (table && network_.variables[table->scope.back()].kind != VariableKind::Fixed) factor(*table, false);
    }
    for (const SharedFactor& potential : network_.potentials) factor(*potential, true);
    paragraph();
    for (const auto& [key, value] : network_.question)
      text_ += (text_.ends_with('\n') ? "question " : " ") + word(key) + "=" + inQuotes(value);
    paragraph();
    korean();
    paragraph();
    text_.pop_back();
    return std::move(text_);
  }

 private:
  void paragraph() {
    while (!text_.ends_with("\n\n")) text_ += '\n';
  }

  std::string namesOf(const NodeSet& nodes) const {
    std::vector<std::string> names;
    for (const NodeId node : nodes) names.push_back(names_[node]);
    return join(names, ", ");
  }

  void declaration(NodeId node) {
    constexpr std::array<std::string_view, 4> kKinds = {"", "continuous ", "fixed ", "latent "};
    const Variable& variable = network_.variables[node];
    text_ += kKinds[static_cast<std::size_t>(variable.kind)];
    text_ += names_[node] + quotedAfter(" ", variable.label.text);
    if (variable.kind == VariableKind::Fixed && variable.states.size() == 1) {
      if (variable.states[0] != "fixed") text_ += " = " + states_[node][0];
    } else if (!variable.states.empty()) {
      text_ += " {" + join(states_[node], ", ") + "}";
    }
    if (const auto& at = variable.position)
      text_ += " at (" + losslessDecimal(at->x) + ", " + losslessDecimal(at->y) + ")";
    text_ += '\n';
  }

  void graph() {
    const std::vector<Edge> edges = edgesOf(network_);
    if (network_.undirected && edges.empty()) text_ += "undirected\n";
    for (const Edge& edge : edges)
      text_ += names_[edge.from] + (network_.undirected ? " -- " : " -> ") + names_[edge.to] + "\n";
    for (const Plate& plate : network_.plates)
      text_ += "plate " + word(plate.name) + " = " + std::to_string(plate.count) + " {" +
               namesOf(plate.nodes) + "}\n";
  }

  void factor(const Factor& table, bool potential) {
    // Labels on every row of a huge table would take it past the limit on text, and nobody would read them.
    constexpr std::size_t kMostLabelledCells = 10'000;
    const NodeSet labelled(table.scope.begin(), table.scope.end() - (potential ? 0 : 1));
    paragraph();
    text_ += potential ? "potential(" : "P(" + names_[table.scope.back()] + (labelled.empty() ? "" : " | ");
    text_ += namesOf(labelled) + ")";
    const bool flat = labelled.empty() || table.values.size() > kMostLabelledCells;
    const std::size_t width = potential ? 1 : table.sizes.back();
    for (std::size_t cell = 0; cell < table.values.size(); ++cell) {
      if (flat) {
        text_ += cell == 0 ? " = " : ", ";
      } else if (cell % width != 0) {
        text_ += ", ";
      } else {
        const std::vector<int> states = statesOfCell(table.sizes, cell);
        for (std::size_t i = 0; i < labelled.size(); ++i)
          text_ += (i == 0 ? "\n  " : ", ") + states_[labelled[i]][states[i]];
        text_ += ": ";
      }
      text_ += losslessProbability(table.values[cell]);
    }
  }

  void korean() {
    text_ += quotedAfter("ko title ", network_.title.korean, "\n");
    for (NodeId node = 0; node < network_.size(); ++node) {
      const Variable& variable = network_.variables[node];
      std::string line = quotedAfter(" ", variable.label.korean);
      if (!variable.koreanStates.empty()) line += " {" + join(words(variable.koreanStates), ", ") + "}";
      if (!line.empty()) text_ += "ko " + names_[node] + line + "\n";
    }
  }

  const Network& network_;
  std::vector<std::string> names_;
  std::vector<std::vector<std::string>> states_;
  std::string text_;
};

}  // namespace

std::string writeBayesball(const Network& network) { return BayesballWriter(network).write(); }

}  // namespace bayesball
