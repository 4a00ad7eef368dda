#include "core/model/functions.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/strings.h"

namespace bayesball {
namespace {

using FunctionKind = Function::Kind;

/// The usual name of each comes first.
constexpr std::pair<std::string_view, FunctionKind> kWords[] = {
    {"not", FunctionKind::Not}, {"and", FunctionKind::And},   {"or", FunctionKind::Or},
    {"xor", FunctionKind::Xor}, {"nand", FunctionKind::Nand}, {"nor", FunctionKind::Nor},
    {"sum", FunctionKind::Sum}, {"xnor", FunctionKind::Xnor}, {"max", FunctionKind::Max},
    {"min", FunctionKind::Min}, {"¬", FunctionKind::Not},     {"!", FunctionKind::Not},
    {"~", FunctionKind::Not},   {"∧", FunctionKind::And},     {"&", FunctionKind::And},
    {"∨", FunctionKind::Or},    {"|", FunctionKind::Or},      {"⊕", FunctionKind::Xor},
    {"+", FunctionKind::Sum}};

constexpr std::pair<std::string_view, std::string_view> kOffAndOn[] = {
    {"no", "yes"},    {"false", "true"},     {"f", "t"},       {"n", "y"},     {"off", "on"},
    {"-1", "1"},      {"absent", "present"}, {"neg", "pos"},   {"0", "1"},     {"negative", "positive"},
    {"아니요", "예"}, {"아니오", "예"},      {"없음", "있음"}, {"거짓", "참"}, {"음성", "양성"}};

bool areOffAndOn(const std::string& off, const std::string& on) {
  for (const auto& [no, yes] : kOffAndOn) {
    if (off == no && on == yes) return true;
  }
  for (const char* negation : {"¬", "~", "!", "-", "not ", "not-", "not_"}) {
    if (off == negation + on) return true;
  }
  if (on.starts_with('+') && off == "-" + on.substr(1)) return true;
  // a0 and a1, but not 10 and 11.
  return on.size() > 1 && on.ends_with('1') && off == on.substr(0, on.size() - 1) + "0" &&
         on.find_first_of("0123456789") == on.size() - 1;
}

void collectVariables(const Function& function, std::vector<const Function*>& found) {
  if (function.kind == FunctionKind::Variable) found.push_back(&function);
  for (const Function& argument : function.arguments) collectVariables(argument, found);
}

}  // namespace

std::optional<FunctionKind> functionNamed(std::string_view word) {
  const std::string lower = lowered(word);
  for (const auto& [name, kind] : kWords) {
    if (name == lower) return kind;
  }
  return std::nullopt;
}

std::string_view nameOf(FunctionKind kind) {
  for (const auto& [name, named] : kWords) {
    if (named == kind) return name;
  }
  return {};
}

bool isLogical(FunctionKind kind) {
  return kind != FunctionKind::Variable && kind != FunctionKind::Sum && kind != FunctionKind::Max &&
         kind != FunctionKind::Min;
}

std::optional<int> onState(const Variable& variable) {
  if (variable.states.size() != 2) return std::nullopt;
  const std::array names = {lowered(halfWidth(variable.states[0])), lowered(halfWidth(variable.states[1]))};
  if (areOffAndOn(names[0], names[1])) return 1;
  if (areOffAndOn(names[1], names[0])) return 0;
  return std::nullopt;
}

Function condition(const Network& network, Finding finding) {
  Function function{.node = finding.variable, .on = finding.state};
  function.values.assign(network.stateCount(finding.variable), 0);
  function.values[finding.state] = 1;
  return function;
}

std::optional<Function> bareVariable(const Network& network, NodeId node, bool logical) {
  const Variable& variable = network.variables[node];
  if (!logical) {
    Function numbers{.node = node};
    for (const std::string& state : variable.states) {
      if (const std::optional<double> number = parseDouble(state)) numbers.values.push_back(*number);
    }
    if (numbers.values.size() == variable.states.size()) return numbers;
  }
  const std::optional<int> on = onState(variable);
  if (!on) return std::nullopt;
  return condition(network, {node, *on});
}

double valueOf(const Function& function, const std::vector<int>& states) {
  if (function.kind == FunctionKind::Variable) return function.values[states[function.node]];
  std::size_t truths = 0;
  double sum = 0;
  double least = 0;
  double most = 0;
  const std::size_t count = function.arguments.size();
  for (std::size_t i = 0; i < count; ++i) {
    const double value = valueOf(function.arguments[i], states);
    truths += value != 0 ? 1 : 0;
    sum += value;
    least = i == 0 ? value : std::min(least, value);
    most = i == 0 ? value : std::max(most, value);
  }
  switch (function.kind) {
    case FunctionKind::Sum:
      return sum;
    case FunctionKind::Max:
      return most;
    case FunctionKind::Min:
      return least;
    case FunctionKind::And:
      return truths == count ? 1 : 0;
    case FunctionKind::Nand:
      return truths < count ? 1 : 0;
    case FunctionKind::Or:
      return truths > 0 ? 1 : 0;
    case FunctionKind::Xor:
      return truths % 2 == 1 ? 1 : 0;
    case FunctionKind::Xnor:
      return truths % 2 == 0 ? 1 : 0;
    default:
      return truths == 0 ? 1 : 0;  // `nor`, and `not`, which is `nor` of one.
  }
}

std::vector<const Function*> variablesOf(const Function& function) {
  std::vector<const Function*> found;
  collectVariables(function, found);
  return found;
}

}  // namespace bayesball
