#include "core/scene/notation_scope.h"

#include <string>
#include <string_view>
#include <utility>

#include "core/base/strings.h"

namespace bayesball {
namespace {

Notation& inForce() {
  thread_local Notation notation = Notation::Standard;
  return notation;
}

bool affirms(const std::string& state, const std::string& other) {
  constexpr std::string_view kOpposites[][2] = {
      {"1", "0"}, {"t", "f"}, {"y", "n"}, {"on", "off"}, {"present", "absent"}, {"positive", "negative"}};
  for (const auto& pair : kOpposites) {
    if (state == pair[0]) return other == pair[1];
  }
  return state == "yes" || state == "true" || state == "예" ||
         (state.starts_with('+') && halfWidth(other) == "-" + state.substr(1));
}

}  // namespace

NotationScope::NotationScope(Notation notation) : outer_(std::exchange(inForce(), notation)) {}
NotationScope::~NotationScope() { inForce() = outer_; }
Notation NotationScope::current() { return inForce(); }

std::optional<int> trueState(const Variable& variable) {
  for (int state = 0; state < 2 && variable.states.size() == 2; ++state) {
    if (affirms(lowered(variable.states[state]), lowered(variable.states[1 - state]))) return state;
  }
  return std::nullopt;
}

}  // namespace bayesball
