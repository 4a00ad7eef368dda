#include "core/lessons/expressions.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "core/base/strings.h"
#include "core/expressions/expression.h"
#include "core/scene/authoring.h"
#include "core/scene/narrator.h"
#include "core/scene/numbers.h"
#include "core/views/kit/sum_notation.h"

namespace bayesball::lessons {
namespace {

using expressions::Value;

/// As many as authoring.h can insert into mathematics.
constexpr std::size_t kMostExpressions = 10;

Result<Value> valueOn(const Display& display, std::string_view source) {
  return expressions::valueOf(source, {display.model.get(), display.question});
}

/// An expression, perhaps with "=" before it and "as …" after it.
Result<Text> shown(const std::string_view source, const Display& display, Language language) {
  std::string_view expression = trim(source);
  const bool related = expression.starts_with('=');
  if (related) expression.remove_prefix(1);
  const std::size_t as = expression.rfind(" as ");
  const bool formed = as != kNowhere && !expression.substr(as).contains(')');
  const std::string form = formed ? lowered(trim(expression.substr(as + 4))) : "";
  Result<Value> value = valueOn(display, expression.substr(0, formed ? as : kNowhere));
  if (!value) return std::unexpected(value.error());

  Formula formula;
  bool exact = true;
  auto* nodes = std::get_if<NodeSet>(&*value);
  const auto* quantity = std::get_if<Quantity>(&*value);
  const std::optional<Rational> ratio = quantity == nullptr ? std::nullopt : quantity->exact;
  if (nodes != nullptr && form.empty()) {
    std::ranges::sort(*nodes);
    formula = Narrator(*display.model, language).set(*nodes);
  } else if (ratio && ratio->denominator == 1 && ratio->numerator >= 0 && form.empty()) {
    formula = math::number(countText(quantity->value));
  } else if (quantity != nullptr && form.empty()) {
    const Quantity decimal{quantity->value, quantity->power, {}};
    formula = numeral(decimal);
    exact = isExact(decimal);
  } else if (ratio && form == "fraction") {
    formula = math::number(std::to_string(ratio->numerator) +
                           (ratio->denominator == 1 ? "" : "/" + std::to_string(ratio->denominator)));
  } else if (ratio && form == "odds" && ratio->numerator >= 0 && ratio->numerator <= ratio->denominator) {
    formula = math::term({math::number(std::to_string(ratio->numerator)), math::relation(":"),
                          math::number(std::to_string(ratio->denominator - ratio->numerator))});
  } else {
    return fail(ErrorCode::InvalidQuestion, "lessons.cannot-write", {std::string(trim(source))});
  }
  return related ? math::row({equalsSign(exact), std::move(formula)}) : formula;
}

/// The source with an argument's number in the place of each expression.
struct Template {
  std::string source;
  std::vector<Text> arguments;
};

Result<Template> templateOf(const Prose& prose, const Display& display, Language language, bool inMath) {
  std::string_view rest = inLanguage(prose.words, language);
  const int line = rest.data() == prose.words.korean.data() ? prose.koreanLine : prose.line;
  const bool allMath = inMath;
  Template result;
  while (!rest.empty()) {
    if (!rest.starts_with("[[")) {
      const std::string_view taken = rest.substr(0, rest[0] == '\\' ? 2 : 1);
      if (taken == "$") inMath = !inMath;
      if (taken == "{" && !inMath) result.source += '\\';
      if (taken != "$" || !allMath) result.source += taken;
      inMath = inMath || allMath;
      rest.remove_prefix(taken.size());
      continue;
    }
    const std::size_t end = rest.find("]]");
    if (end == kNowhere) return fail(ErrorCode::Syntax, "lessons.open-expression", {}, line);
    if (result.arguments.size() == kMostExpressions)
      return fail(ErrorCode::TooLarge, "lessons.many-expressions", {std::to_string(kMostExpressions)}, line);
    Result<Text> value = shown(rest.substr(2, end - 2), display, language);
    if (!value) return atLine(value.error(), line);
    const std::string index = std::to_string(result.arguments.size());
    result.source += inMath ? "#" + index : "{" + index + "}";
    result.arguments.push_back(std::move(*value));
    rest.remove_prefix(end + 2);
  }
  if (inMath && !allMath) return fail(ErrorCode::Syntax, "lessons.open-math", {}, line);
  return result;
}

}  // namespace

Result<Text> fillProse(const Prose& prose, const Display& display, Language language) {
  const Result<Template> filled = templateOf(prose, display, language, false);
  if (!filled) return std::unexpected(filled.error());
  return parseProse(filled->source, filled->arguments);
}

Result<Formula> fillMath(const Prose& prose, const Display& display, Language language) {
  const Result<Template> filled = templateOf(prose, display, language, true);
  if (!filled) return std::unexpected(filled.error());
  return parseMath(filled->source, filled->arguments);
}

Result<void> verify(const Prose& claim, const Display& display) {
  const std::string& source = claim.words.text;
  const Result<Value> value = valueOn(display, source);
  if (!value) return atLine(value.error(), claim.line);
  const bool* holds = std::get_if<bool>(&*value);
  if (holds != nullptr && *holds) return {};
  return fail(ErrorCode::InvalidQuestion, holds == nullptr ? "lessons.not-a-claim" : "lessons.false-claim",
              {source}, claim.line);
}

}  // namespace bayesball::lessons
