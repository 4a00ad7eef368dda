#include "core/expressions/probability_argument.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/strings.h"

namespace bayesball::expressions {
namespace {

/// The first of `signs` that is in no quoted name.
std::size_t findUnquoted(std::string_view text, std::string_view signs) {
  bool quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    quoted = quoted != (text[at] == '"');
    if (!quoted && signs.contains(text[at])) return at;
  }
  return kNowhere;
}

/// One item of a list, with the settings that it holds taken out.
struct Item {
  std::string rest;
  std::string_view settings;
  char bracket = 0;  ///< That they were in.
};

/// Reads "a=1", "do(a=1, b=0)" or "y[a=1]=0", and moves past its comma. Brackets that hold no setting, as in
/// x[1], are part of a name.
Item takeItem(std::string_view& list) {
  Item item;
  for (std::size_t at = findUnquoted(list, "([=,"); at != kNowhere && item.bracket == 0;
       at = findUnquoted(list, "([=,")) {
    const char open = list[at];
    if (open == '=' || open == ',') break;
    const std::size_t length = findUnquoted(list.substr(at + 1), open == '(' ? ")" : "]");
    if (length == kNowhere) break;
    const std::string_view inside = trim(list.substr(at + 1, length));
    const bool isDo = open == '(' && lowered(trim(list.substr(0, at))) == "do";
    const bool sets =
        inside.contains('=') || (inside.find_first_of("+-") == 0 && !parseDouble(inside.substr(1)));
    if (isDo || (open == '[' && sets)) {
      item.settings = inside;
      item.bracket = open;
    }
    if (!isDo) item.rest += list.substr(0, item.bracket != 0 ? at : at + length + 2);
    list.remove_prefix(at + length + 2);
  }
  const std::size_t end = std::min(findUnquoted(list, ","), list.size());
  item.rest += list.substr(0, end);
  list.remove_prefix(std::min(end + 1, list.size()));
  return item;
}

void extend(std::string& list, std::string_view item) {
  if (!trim(item).empty()) list.append(list.empty() ? "" : ", ").append(trim(item));
}

std::string withoutSpaces(std::string_view text) {
  std::string dense(text);
  std::erase(dense, ' ');
  return dense;
}

}  // namespace

Result<ProbabilityArgument> splitProbability(std::string_view argument) {
  const auto refuse = [&](std::string_view key) {
    return fail(ErrorCode::InvalidQuestion, key, {std::string(argument)});
  };
  const std::vector<std::string_view> sides = split(argument, '|');
  if (sides.size() > 2) return refuse("expression.two-bars");
  ProbabilityArgument parts;
  for (std::string_view list = sides[0]; !trim(list).empty();) {
    const Item item = takeItem(list);
    if (item.bracket == '(') return refuse("expression.do-in-front");
    if (parts.event.empty()) parts.settings = item.settings;
    if (withoutSpaces(item.settings) != withoutSpaces(parts.settings)) return refuse("expression.one-world");
    extend(parts.event, item.rest);
  }
  parts.imagined = !parts.settings.empty();
  for (std::string_view list = sides.size() > 1 ? sides[1] : ""; !trim(list).empty();) {
    const Item item = takeItem(list);
    if (item.bracket == '[' || (item.bracket != 0 && parts.imagined)) return refuse("expression.one-world");
    if (item.bracket != 0 && item.settings.find_first_not_of(", ") == kNowhere)
      return refuse("expression.empty-do");
    extend(parts.settings, item.settings);
    extend(parts.evidence, item.rest);
  }
  return parts;
}

}  // namespace bayesball::expressions
