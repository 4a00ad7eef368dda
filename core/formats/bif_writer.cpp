#include "core/base/strings.h"
#include "core/formats/readers.h"
#include "core/formats/writers.h"

// The dialect of bnlearn, aGrUM and pgmpy, with rows by label.
namespace bayesball {
namespace {

std::string bifWord(std::string_view name) {
  return isPlainWord(name, kBifLexicon) ? std::string(name) : inQuotes(name);
}

/// A property is free text up to a semicolon, and the format has no escapes. Readers stumble on quotes and
/// comment marks in it, and pgmpy on "=" and on the words that open a block. Those get \xHH, which we undo.
std::string propertyText(std::string_view text) {
  constexpr std::string_view kHex = "0123456789abcdef";
  std::string written = "\"";
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::string_view rest = text.substr(i);
    const auto byte = static_cast<unsigned char>(text[i]);
    if (byte < ' ' || std::string_view("\";\\=").contains(text[i]) || rest.starts_with("//") ||
        rest.starts_with("/*") || rest.starts_with("variable") || rest.starts_with("probability")) {
      written += {'\\', 'x', kHex[byte / 16], kHex[byte % 16]};
    } else {
      written += text[i];
    }
  }
  return written + '"';
}

/// The title's ASCII letters and digits, with underscores between its words.
std::string networkName(std::string_view title) {
  std::string name;
  for (const char c : title) {
    if (static_cast<unsigned char>(c) < 0x80 && isIdentifier(std::string{'a', c})) {
      name += c;
    } else if (!name.empty() && !name.ends_with('_')) {
      name += '_';
    }
  }
  if (name.ends_with('_')) name.pop_back();
  return isPortableInBif(name) ? name : "unknown";
}

}  // namespace

bool isPortableInBif(std::string_view name) {
  constexpr std::string_view kKeywords = " network table default property type discrete ";
  // pgmpy takes these two for the start of a block wherever they stand.
  return codePointCount(name) == name.size() && isIdentifier(name) && !name.contains("variable") &&
         !name.contains("probability") && !kKeywords.contains(" " + std::string(name) + " ");
}

std::string writeBif(const Network& network) {
  const std::string& title = network.title.text;
  std::string text = "network " + networkName(title) + " {\n";
  if (!title.empty()) text += "  property title = " + propertyText(title) + ";\n";
  text += "}\n";
  std::vector<std::vector<std::string>> states(network.size());
  for (NodeId node = 0; node < network.size(); ++node) {
    const Variable& variable = network.variables[node];
    for (const std::string& state : variable.states) states[node].push_back(bifWord(state));
    text += "variable " + bifWord(variable.name) + " {\n  type discrete [ " +
            std::to_string(variable.states.size()) + " ] { " + join(states[node], ", ") + " };\n";
    if (!variable.label.text.empty())
      text += "  property label = " + propertyText(variable.label.text) + ";\n";
    if (variable.position) text += "  property position = (" + pointText(*variable.position, ", ") + ");\n";
    text += "}\n";
  }
  for (const SharedFactor& table : network.tables) {
    const std::size_t parents = table->scope.size() - 1;
    text += "probability ( " + bifWord(network.name(table->scope.back()));
    for (std::size_t i = 0; i < parents; ++i)
      text += (i == 0 ? " | " : ", ") + bifWord(network.name(table->scope[i]));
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
