#include <emscripten/val.h>
#include <emscripten/wire.h>

#include <initializer_list>
#include <string>
#include <vector>

#include "web/bindings/api.h"

namespace bayesball::bindings {

using emscripten::val;

const Request& requested(ApiModel& model) {
  Request& request = model.asked;
  const int* next = model.request.data();
  request.targets.resize(*next++);
  request.settings.resize(*next++);
  request.evidence.resize(*next++);
  request.isWeighed = *next++ != 0;
  for (NodeId& target : request.targets) target = *next++;
  for (Evidence* findings : {&request.settings, &request.evidence}) {
    for (Finding& finding : *findings) {
      finding.variable = *next++;
      finding.state = *next++;
    }
  }
  return request;
}

val failure(const Error& error, Language language) {
  val fields = val::object();
  fields.set("code", std::string(codeName(error.code)));
  fields.set("message", describe(error, language));
  fields.set("line", error.line);
  fields.set("column", error.column);
  val object = val::object();
  object.set("failure", fields);
  return object;
}

val arrayOf(const std::vector<int>& numbers) { return val::array(numbers); }

val arrayOf(const std::vector<Message>& messages, Language language) {
  val array = val::array();
  for (const Message& message : messages) array.call<void>("push", describe(message, language));
  return array;
}

val arrayOf(const Evidence& evidence) {
  val array = val::array();
  for (const auto& [variable, state] : evidence) array.call<void>("push", variable, state);
  return array;
}

val arrayOf(const std::vector<Edge>& edges) {
  val array = val::array();
  for (const auto& [from, to] : edges) array.call<void>("push", from, to);
  return array;
}

val numbersOf(const std::vector<double>& numbers) {
  return val(emscripten::typed_memory_view(numbers.size(), numbers.data())).call<val>("slice");
}

val numbersOf(const NodeSet& nodes, const std::vector<std::vector<double>>& rows) {
  std::vector<double> numbers;
  for (const NodeId node : nodes) numbers.insert(numbers.end(), rows[node].begin(), rows[node].end());
  return numbersOf(numbers);
}

NodeSet nodesFrom(const val& array) { return emscripten::convertJSArrayToNumberVector<NodeId>(array); }

val variablesOf(const Network& network) {
  val array = val::array();
  for (NodeId node = 0; node < network.size(); ++node) {
    const Variable& variable = network.variables[node];
    val object = val::object();
    object.set("name", variable.name);
    object.set("states", val::array(variable.states));
    object.set("parents", arrayOf(network.dag.parents(node)));
    object.set("listed", !isHiddenCause(network, node));
    object.set("latent", variable.isLatent());
    object.set("selected", variable.isSelected());
    array.call<void>("push", object);
  }
  return array;
}

}  // namespace bayesball::bindings
