#include "core/scene/authoring.h"

#include <algorithm>
#include <string>
#include <utility>

#include "core/base/strings.h"
#include "core/scene/particles.h"

namespace bayesball {
namespace {

using Kind = Formula::Kind;

struct Sign {
  std::string_view source;
  std::string_view text;
  Kind kind;
};

// clang-format off
constexpr Sign kSigns[] = {
    {"+", "+", Kind::Operator}, {"-", "−", Kind::Operator}, {"\\times", "×", Kind::Operator},
    {"\\cdot", "·", Kind::Operator}, {"=", "=", Kind::Relation}, {"<", "<", Kind::Relation},
    {">", ">", Kind::Relation}, {"|", "|", Kind::Relation}, {":", ":", Kind::Relation},
    {"\\mid", "|", Kind::Relation}, {"\\to", "→", Kind::Relation}, {"\\gets", "←", Kind::Relation},
    {"\\approx", "≈", Kind::Relation}, {"\\neq", "≠", Kind::Relation}, {"\\le", "≤", Kind::Relation},
    {"\\ge", "≥", Kind::Relation}, {"\\in", "∈", Kind::Relation}, {"\\propto", "∝", Kind::Relation},
    {"\\sim", "∼", Kind::Relation}, {"\\indep", "⫫", Kind::Relation}, {"\\nindep", "⫫̸", Kind::Relation},
    {",", ",", Kind::Punctuation}, {";", ";", Kind::Punctuation}, {"/", "/", Kind::Number},
    {"?", "?", Kind::Number}, {"'", "′", Kind::Number}, {"\\emptyset", "∅", Kind::Number},
    {"\\ldots", "…", Kind::Number}, {"\\cdots", "⋯", Kind::Number}, {"\\sum", "∑", Kind::BigOperator},
    {"\\prod", "∏", Kind::BigOperator}, {"\\int", "∫", Kind::BigOperator}, {"\\alpha", "α", Kind::Symbol},
    {"\\beta", "β", Kind::Symbol}, {"\\theta", "θ", Kind::Symbol}, {"\\lambda", "λ", Kind::Symbol},
    {"\\mu", "μ", Kind::Symbol}, {"\\rho", "ρ", Kind::Symbol}, {"\\sigma", "σ", Kind::Symbol},
    {"\\tau", "τ", Kind::Symbol}, {"\\phi", "ϕ", Kind::Symbol}, {"\\psi", "ψ", Kind::Symbol},
    {"\\gamma", "γ", Kind::Symbol}, {"\\delta", "δ", Kind::Symbol}, {"\\epsilon", "ε", Kind::Symbol},
    {"\\varepsilon", "ε", Kind::Symbol}, {"\\eta", "η", Kind::Symbol}, {"\\pi", "π", Kind::Symbol},
    {"\\omega", "ω", Kind::Symbol}, {"\\Pr", "P", Kind::Symbol}, {"\\perp", "⊥", Kind::Relation},
    {"\\bot", "⊥", Kind::Relation}, {"\\neg", "¬", Kind::Number}, {"\\lnot", "¬", Kind::Number},
    {"\\land", "∧", Kind::Operator}, {"\\wedge", "∧", Kind::Operator}, {"\\lor", "∨", Kind::Operator},
    {"\\vee", "∨", Kind::Operator}, {"\\oplus", "⊕", Kind::Operator}, {"\\cup", "∪", Kind::Operator},
    {"\\cap", "∩", Kind::Operator}, {"\\setminus", "∖", Kind::Operator}, {"\\subseteq", "⊆", Kind::Relation},
    {"\\leq", "≤", Kind::Relation}, {"\\geq", "≥", Kind::Relation}, {"\\ne", "≠", Kind::Relation},
    {"\\rightarrow", "→", Kind::Relation}, {"\\leftarrow", "←", Kind::Relation}, {"\\dots", "…", Kind::Number},
    {"\\max", "max", Kind::BigOperator}, {"\\argmax", "arg max", Kind::BigOperator},
    {"\\infty", "∞", Kind::Number}, {"\\%", "%", Kind::Number},
};
// clang-format on

Formula single(Formula row) {
  if (row.children.size() != 1) return row;
  return std::move(row.children.front());
}

Formula asFormula(const Text& text) {
  Formula row;
  for (const Span& span : text.spans) {
    if (!span.formula.empty()) {
      row += span.formula;
    } else {
      row += parseDouble(span.words) ? math::number(span.words) : math::word(span.words);
    }
  }
  return single(std::move(row));
}

class MathParser {
 public:
  MathParser(std::string_view source, std::span<const Text> arguments)
      : rest_(source), arguments_(arguments) {}

  Formula row(std::string_view closer) {
    Formula parts;
    // Lessons come from instructors too, so nesting is bounded; what lies deeper is shown as it was typed.
    if (++depth_ > kDeepest) parts += math::word(std::exchange(rest_, {}));
    while (!(rest_ = trim(rest_)).empty() && (closer.empty() || !take(closer))) {
      Formula next = scripted();
      const bool applies =
          next.kind == Kind::Brackets && next.text == "()" && !parts.empty() &&
          (parts.children.back().kind == Kind::Symbol || parts.children.back().kind == Kind::Script);
      if (applies) {
        parts.children.back() =
            math::apply(std::move(parts.children.back()), std::move(next.children.front()));
      } else {
        parts += std::move(next);
      }
    }
    --depth_;
    return single(std::move(parts));
  }

 private:
  static constexpr int kDeepest = 24;

  bool take(std::string_view token) {
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  std::string_view takeBytes(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  Formula scripted() {
    Formula base = atom();
    Formula below;
    Formula above;
    while (rest_.starts_with('_') || rest_.starts_with('^')) {
      Formula& script = takeBytes(1) == "_" ? below : above;
      script = atom();
    }
    if (base.kind == Kind::BigOperator)
      return math::bigOperator(base.text, std::move(below), std::move(above));
    if (below.empty() && above.empty()) return base;
    return math::script(std::move(base), std::move(below), std::move(above));
  }

  Formula atom() {
    if (rest_.empty()) return {};
    if (take("{")) return row("}");
    if (take("(")) return math::brackets(row(")"));
    if (take("[")) return math::brackets(row("]"), "[]");
    if (take("\\{")) return math::brackets(row("\\}"), "{}");
    if (take("\\frac{")) {
      Formula numerator = row("}");
      return math::fraction(std::move(numerator), take("{") ? row("}") : Formula());
    }
    if (take("\\text{") || take("\\mathrm{")) {
      const std::string_view words = takeBytes(rest_.find('}'));
      take("}");
      return math::word(words);
    }
    if (rest_.size() > 1 && rest_[0] == '#' && isDigit(rest_[1])) {
      const std::size_t index = takeBytes(2)[1] - '0';
      return index < arguments_.size() ? asFormula(arguments_[index]) : Formula();
    }
    if (isDigit(rest_[0]) || rest_[0] == '.')
      return math::number(takeBytes(rest_.find_first_not_of("0123456789.")));
    return sign();
  }

  Formula sign() {
    std::size_t length = 0;
    if (rest_.starts_with("\\%")) {
      length = 2;
    } else if (nextCodePoint(rest_, length) == '\\') {
      while (length < rest_.size() && isLetter(rest_[length])) ++length;
    }
    const std::string_view token = takeBytes(length);
    const auto* known =
        std::ranges::find_if(kSigns, [&](const Sign& s) { return s.source == token || s.text == token; });
    if (known == std::end(kSigns)) return token[0] == '\\' ? math::word(token) : math::symbol(token);
    if (known->kind == Kind::BigOperator) return math::bigOperator(known->text, {});
    Formula formula = math::symbol(known->text);
    formula.kind = known->kind;
    return formula;
  }

  std::string_view rest_;
  std::span<const Text> arguments_;
  int depth_ = 0;
};

/// The inside of {0} or {0|one|many}.
Text placeholder(std::string_view inside, std::span<const Text> arguments) {
  const std::vector<std::string_view> parts = split(inside, '|');
  const auto index = static_cast<std::size_t>(parseInt(parts[0]).value_or(-1));
  if (index >= arguments.size()) return "{" + std::string(inside) + "}";
  if (parts.size() < 3) return arguments[index];
  return parts[plainText(arguments[index]) == "1" ? 1 : 2];
}

}  // namespace

Formula parseMath(std::string_view source, std::span<const Text> arguments) {
  return MathParser(source, arguments).row("");
}

Text parseProse(std::string_view source, std::span<const Text> arguments) {
  Text text;
  bool strong = false;
  const auto append = [&](const Text& piece) { text += strong ? bold(piece) : piece; };
  while (!source.empty()) {
    if (source.starts_with("”") || source.starts_with(')')) {
      const std::size_t length = source.starts_with(')') ? 1 : std::string_view("”").size();
      append(source.substr(0, length));
      source.remove_prefix(length);
    }
    if (const auto particle = takeParticle(source, text)) append(*particle);
    const std::size_t special = source.find_first_of("$*{\\");
    append(source.substr(0, special));
    if (special == std::string_view::npos) break;
    const char opener = source[special];
    source.remove_prefix(special + 1);
    if (opener == '*') {
      strong = !strong;
      continue;
    }
    const std::size_t end = opener == '\\' ? 1 : source.find(opener == '$' ? '$' : '}');
    const std::string_view inside = source.substr(0, end);
    source.remove_prefix(std::min(source.size(), inside.size() + (opener == '\\' ? 0 : 1)));
    if (opener == '$') append(parseMath(inside, arguments));
    if (opener == '{') append(placeholder(inside, arguments));
    if (opener == '\\') append(inside);
  }
  return text;
}

}  // namespace bayesball
