#include "core/expressions/expression.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "core/base/strings.h"
#include "core/expressions/arithmetic.h"
#include "core/model/parameters.h"
#include "core/model/question.h"

namespace bayesball::expressions {
namespace {

using Kind = Expression::Kind;

constexpr std::size_t kLongestExpression = 300;

std::unexpected<Error> unreadable(std::string_view source) {
  return fail(ErrorCode::Syntax, "lessons.bad-expression", {std::string(source)});
}

/// A sign as it may be typed, and the one that it stands for.
struct Sign {
  std::string_view typed;
  char meant = 0;
};
constexpr Sign kSigns[] = {{"=", '='}, {"<", '<'}, {">", '>'}, {"+", '+'}, {"∪", '+'}, {"-", '-'}, {"−", '-'},
                           {"∖", '-'}, {"*", '*'}, {"×", '*'}, {"∩", '*'}, {"/", '/'}, {"^", '^'}};

class Reader {
 public:
  explicit Reader(const Subject& subject) : subject_(subject) {
    if (subject.model != nullptr) parameters_ = parametersOf(*subject.model);
  }

  /// Splits at the sign that binds least, and works out the two sides.
  Result<Expression> read(std::string_view source) const {
    source = trim(source);
    if (const std::optional<double> number = parseDouble(source))
      return Expression{Kind::Literal, halfWidth(source), Quantity{*number, 0, exactValue(*number)}};
    if (const NamedParameter* named = parameter(source))
      return Expression{Kind::Parameter, named->name, Quantity{named->value, 0, exactValue(named->value)}};
    if (lowered(source).starts_with("not ")) return function("not", source.substr(4), source);
    for (const std::string_view signs : {"=<>", "+-", "*/"}) {
      const std::vector<std::size_t> places = placesOf(signs, source);
      if (!places.empty()) return operation(source, places.back());
    }
    if (const Sign* sign = signAt(source); sign != nullptr && sign->meant == '-')
      return function("-", source.substr(sign->typed.size()), source);
    if (const std::vector<std::size_t> places = placesOf("^", source); !places.empty())
      return operation(source, places.front());
    return source.starts_with('{') ? set(source) : call(source);
  }

 private:
  static const Sign* signAt(std::string_view text) {
    const Sign* found =
        std::ranges::find_if(kSigns, [&](const Sign& sign) { return text.starts_with(sign.typed); });
    return found == std::end(kSigns) ? nullptr : found;
  }

  const NamedParameter* parameter(std::string_view name) const {
    const auto found = std::ranges::find(parameters_, name, &NamedParameter::name);
    return found == parameters_.end() ? nullptr : &*found;
  }

  /// Whether the sign between these belongs to a name, as in non-descendants, or to a number, as in 1e-3.
  bool joins(std::string_view before, std::string_view after) const {
    const std::size_t blank = before.find_last_of(" +-*/^=<>)");
    const std::string_view word = blank == kNowhere ? before : before.substr(blank + 1);
    if (word.empty() || after.empty() || parameter(word) != nullptr) return false;
    if (isDigit(word[0]) || word[0] == '.') return (word.back() | 0x20) == 'e';
    return isLetter(word.back()) && isLetter(after[0]);
  }

  /// Where any of `signs` stands between two operands, outside all brackets.
  std::vector<std::size_t> placesOf(std::string_view signs, std::string_view source) const {
    std::vector<std::size_t> places;
    int depth = 0;
    bool afterOperand = false;
    for (std::size_t i = 0; i < source.size(); ++i) {
      const char c = source[i];
      depth += c == '(' || c == '{' ? 1 : c == ')' || c == '}' ? -1 : 0;
      const Sign* sign = depth == 0 ? signAt(source.substr(i)) : nullptr;
      if (sign == nullptr || ((c == '-' || c == '+') && joins(source.substr(0, i), source.substr(i + 1)))) {
        afterOperand = afterOperand || (c != ' ' && c != '\t');
        continue;
      }
      if (afterOperand && signs.contains(sign->meant)) places.push_back(i);
      afterOperand = false;
      i += sign->typed.size() - 1;
    }
    return places;
  }

  Result<Expression> operation(std::string_view source, std::size_t at) const {
    const Sign& sign = *signAt(source.substr(at));
    const std::string_view rest = source.substr(at + sign.typed.size());
    if (trim(rest).empty()) return unreadable(source);
    Result<Expression> left = read(source.substr(0, at));
    if (!left) return left;
    Result<Expression> right = read(rest);
    if (!right) return right;
    std::optional<Value> value = combined(left->value, sign.meant, right->value);
    if (!value) return unreadable(source);
    Expression whole{Kind::Operation, std::string(1, sign.meant), std::move(*value)};
    whole.parts.push_back(std::move(*left));
    whole.parts.push_back(std::move(*right));
    return whole;
  }

  /// Brackets, if there is no name.
  Result<Expression> function(std::string name, std::string_view operand, std::string_view source) const {
    if (trim(operand).empty()) return unreadable(source);
    Result<Expression> part = read(operand);
    if (!part) return part;
    std::optional<Value> value = name.empty() ? part->value : applied(name, part->value);
    if (!value) return unreadable(source);
    const Kind kind = name.empty() ? Kind::Brackets : Kind::Function;
    Expression whole{kind, std::move(name), std::move(*value)};
    whole.parts.push_back(std::move(*part));
    return whole;
  }

  Result<Expression> set(std::string_view source) const {
    if (!source.ends_with('}') || subject_.model == nullptr) return unreadable(source);
    const auto nodes = readNodes(*subject_.model, source.substr(1, source.size() - 2));
    if (!nodes) return std::unexpected(nodes.error());
    return Expression{Kind::Literal, std::string(source), *nodes};
  }

  Result<Expression> call(std::string_view source) const {
    const std::size_t open = source.find('(');
    if (open == kNowhere || !source.ends_with(')')) return unreadable(source);
    const std::string_view inside = trim(source.substr(open + 1, source.size() - open - 2));
    std::string name = lowered(trim(source.substr(0, open)));
    if (name.empty() || isFunction(name)) return function(std::move(name), inside, source);
    if (name == "neighbors") name = "neighbours";
    Result<Value> value = fact(name, inside, subject_);
    if (!value) return std::unexpected(value.error());
    return Expression{Kind::Fact, std::move(name), std::move(*value), {}, std::string(inside)};
  }

  const Subject& subject_;
  std::vector<NamedParameter> parameters_;
};

void collectFacts(const Expression& expression, std::vector<const Expression*>& found) {
  for (const Expression& part : expression.parts) collectFacts(part, found);
  if (expression.kind != Kind::Fact && expression.kind != Kind::Parameter) return;
  const auto same = [&](const Expression* other) {
    return other->kind == expression.kind && other->name == expression.name &&
           other->argument == expression.argument;
  };
  if (std::ranges::none_of(found, same)) found.push_back(&expression);
}

}  // namespace

Result<Expression> workOut(std::string_view source, const Subject& subject) {
  if (trim(source).size() > kLongestExpression)
    return fail(ErrorCode::TooLarge, "lessons.long-expression", {std::to_string(kLongestExpression)});
  return Reader(subject).read(source);
}

Result<Value> valueOf(std::string_view source, const Subject& subject) {
  Result<Expression> worked = workOut(source, subject);
  if (!worked) return std::unexpected(worked.error());
  return std::move(worked->value);
}

std::vector<const Expression*> factsIn(const Expression& expression) {
  std::vector<const Expression*> found;
  collectFacts(expression, found);
  return found;
}

bool isCount(const Expression& expression) {
  constexpr std::string_view kCounts[] = {"parameters",
                                          "joint-parameters",
                                          "chain-parameters",
                                          "multiplications",
                                          "brute-force",
                                          "widest",
                                          "members",
                                          "dags",
                                          "classes",
                                          "passing",
                                          "size"};
  const auto* number = std::get_if<Quantity>(&expression.value);
  if (number == nullptr || number->value != std::floor(number->value) || expression.kind == Kind::Parameter)
    return false;
  if (expression.kind == Kind::Literal || std::ranges::count(kCounts, expression.name) > 0) return true;
  const bool keepsWhole = expression.name == "abs" || std::string_view("+-*^").contains(expression.name);
  return keepsWhole && std::ranges::all_of(expression.parts, isCount);
}

}  // namespace bayesball::expressions
