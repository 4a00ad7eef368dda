#include "core/formats/writers.h"

namespace bayesball {
namespace {

std::string line(const std::string& tag, std::string_view text) {
  return "  <" + tag + ">" + xmlEscaped(text) + "</" + tag + ">\n";
}

}  // namespace

std::string writeXmlBif(const Network& network) {
  std::string text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<BIF VERSION=\"0.3\">\n<NETWORK>\n";
  text += line("NAME", network.title.text.empty() ? "unknown" : network.title.text);
  for (const Variable& variable : network.variables) {
    text += "<VARIABLE TYPE=\"nature\">\n" + line("NAME", variable.name);
    for (const std::string& state : variable.states) text += line("OUTCOME", state);
    if (!variable.label.text.empty()) text += line("PROPERTY", "label = \"" + variable.label.text + "\"");
    if (variable.position)
      text += line("PROPERTY", "position = (" + pointText(*variable.position, ", ") + ")");
    // aGrUM cannot read a variable that has no property.
    if (variable.label.text.empty() && !variable.position) text += line("PROPERTY", "");
    text += "</VARIABLE>\n";
  }
  for (NodeId node = 0; node < network.size(); ++node) {
    text += "<DEFINITION>\n" + line("FOR", network.name(node));
    for (const NodeId parent : network.dag.parents(node)) text += line("GIVEN", network.name(parent));
    text += line("TABLE", numberList(network.tables[node]->values, " ")) + "</DEFINITION>\n";
  }
  return text + "</NETWORK>\n</BIF>\n";
}

}  // namespace bayesball
