#include "core/export/measure.h"

#include <algorithm>
#include <utility>

#include "core/base/strings.h"

namespace bayesball {
namespace {

using Kind = Formula::Kind;

constexpr double kScriptSize = 0.75;
constexpr double kWidestLeftSide = 12;

/// The parts between which a line may break, each with the marks of the rows around it.
void flatten(Formula formula, std::vector<Formula>& parts) {
  if (formula.kind != Kind::Row) {
    parts.push_back(std::move(formula));
    return;
  }
  for (Formula& child : formula.children) {
    if (child.tone == Tone::Plain) child.tone = formula.tone;
    child.struck = child.struck || formula.struck;
    flatten(std::move(child), parts);
  }
}

bool isSign(const Formula& part) { return part.kind == Kind::Relation || part.kind == Kind::Operator; }

}  // namespace

double widthOf(std::string_view words) {
  double width = 0;
  for (std::size_t offset = 0; offset < words.size();) {
    const char32_t c = nextCodePoint(words, offset);
    const bool narrow = c < 128 && std::string_view(" .,:;'|!()[]fijlrtI").contains(static_cast<char>(c));
    const bool broad = (c >= 'A' && c <= 'Z') || c == 'm' || c == 'w';
    width += c >= 0x1100 ? 1 : narrow ? 0.35 : broad ? 0.76 : 0.54;
  }
  return width;
}

double widthOf(const Formula& formula) {
  const std::vector<Formula>& parts = formula.children;
  switch (formula.kind) {
    case Kind::Row:
    case Kind::Term: {
      double width = formula.kind == Kind::Term ? 0.17 : 0;
      for (const Formula& part : parts) width += widthOf(part);
      return width;
    }
    case Kind::Operator:
    case Kind::Relation:
      return formula.text == "|" ? 0.85 : 1.35;
    case Kind::Punctuation:
      return 0.45;
    case Kind::Script:
      return widthOf(parts[0]) + kScriptSize * std::max(widthOf(parts[1]), widthOf(parts[2]));
    case Kind::BigOperator:
      return 0.2 + std::max({1.45, widthOf(std::string_view(formula.text)), kScriptSize * widthOf(parts[0]),
                             kScriptSize * widthOf(parts[1])});
    case Kind::Fraction:
      return 0.25 + std::max(widthOf(parts[0]), widthOf(parts[1]));
    case Kind::Brackets:
      return 0.8 + widthOf(parts[0]);
    case Kind::Underbrace:
      return std::max(widthOf(parts[0]), kScriptSize * widthOf(parts[1]));
    default:
      return widthOf(std::string_view(formula.text));
  }
}

double widthOf(const Text& text) {
  double width = 0;
  for (const Span& span : text.spans) width += widthOf(std::string_view(span.words)) + widthOf(span.formula);
  return width;
}

std::vector<Formula> brokenLines(const Formula& formula, double width) {
  if (widthOf(formula) <= width) return {formula};
  std::vector<Formula> parts;
  flatten(formula, parts);
  std::vector<Formula> lines(1);
  double used = 0;
  for (std::size_t first = 0, end = 0; first < parts.size(); first = end) {
    // A sign or a sum goes with what follows it, and a comma with what comes before.
    double groupWidth = 0;
    do {
      groupWidth += widthOf(parts[end++]);
    } while (end < parts.size() && (parts[end].kind == Kind::Punctuation ||
                                    (groupWidth < width / 2 &&
                                     (isSign(parts[end - 1]) || parts[end - 1].kind == Kind::BigOperator))));
    if (used > 0 && used + groupWidth > width) {
      lines.emplace_back();
      used = 0;
    }
    used += groupWidth;
    for (std::size_t i = first; i < end; ++i) lines.back() += std::move(parts[i]);
  }
  return lines;
}

std::vector<Equation> brokenLines(const Derivation& derivation) {
  double leftWidth = 0;
  for (const Equation& equation : derivation.lines) leftWidth = std::max(leftWidth, widthOf(equation.left));
  const bool aligned = leftWidth <= kWidestLeftSide;
  std::vector<Equation> lines;
  for (const Equation& equation : derivation.lines) {
    Formula left = aligned ? equation.left : Formula();
    const Formula rest = aligned ? equation.right : math::row({equation.left, equation.right});
    bool carriesOn = false;
    for (Formula& line : brokenLines(rest, kLineWidth - 2 - (aligned ? leftWidth : 0))) {
      if (std::exchange(carriesOn, true)) line = math::row({math::word("\u2003\u2003"), std::move(line)});
      lines.push_back({std::exchange(left, {}), std::move(line), equation.muted});
    }
  }
  return lines;
}

}  // namespace bayesball
