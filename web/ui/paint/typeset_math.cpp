#include "web/ui/paint/typeset_math.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

#include "web/ui/paint/theme.h"

// Lengths are in ems, after the parameters of Computer Modern (Knuth, The TeXbook, appendix G).
namespace bayesball::ui {
namespace {

using FormulaKind = Formula::Kind;

constexpr float kAxis = 0.25F;  // Of fraction bars and big operators, above the baseline.
constexpr float kThinSpace = 0.17F;
constexpr float kMediumSpace = 0.22F;
constexpr float kThickSpace = 0.28F;

/// TeX's classes of atom, which decide the space between neighbours.
enum class Atom : std::uint8_t {
  Start,
  Ordinary,
  Word,
  Term,
  BigOperator,
  Binary,
  Relation,
  Punctuation,
  Close
};

Atom atomOf(const Formula& formula) {
  switch (formula.kind) {
    case FormulaKind::Name:
    case FormulaKind::Word:
      return Atom::Word;
    case FormulaKind::Operator:
      return Atom::Binary;
    case FormulaKind::Relation:
      return Atom::Relation;
    case FormulaKind::Punctuation:
      return Atom::Punctuation;
    case FormulaKind::BigOperator:
      return Atom::BigOperator;
    case FormulaKind::Term:
    case FormulaKind::Fraction:
    case FormulaKind::Underbrace:
      return Atom::Term;
    default:
      return formula.text == "?" ? Atom::Term : Atom::Ordinary;
  }
}

float spaceBetween(Atom left, Atom right) {
  const auto either = [&](Atom atom) { return left == atom || right == atom; };
  if (left == Atom::Start || right == Atom::Punctuation || right == Atom::Close) return 0;
  if (either(Atom::Relation)) return kThickSpace;
  if (either(Atom::Binary)) return kMediumSpace;
  if (left == Atom::Punctuation) return kMediumSpace;
  if (left == Atom::Word && right == Atom::Word) return kThickSpace;
  return either(Atom::Term) || either(Atom::BigOperator) ? kThinSpace : 0;
}

Unit::Break breakBetween(Atom left, Atom right) {
  if (left == Atom::Start || left == Atom::Binary || left == Atom::Relation || left == Atom::BigOperator) {
    return Unit::Break::Never;
  }
  if (right == Atom::Binary || right == Atom::Relation || left == Atom::Punctuation)
    return Unit::Break::Allowed;
  if (left == Atom::Word) return right == Atom::Word ? Unit::Break::Allowed : Unit::Break::Never;
  return right == Atom::Term || right == Atom::BigOperator ? Unit::Break::WithTimes : Unit::Break::Never;
}

MathStyle scriptStyle(MathStyle style, float scale = 0.7F) {
  style.size = std::max(std::round(style.size * scale), size::kSmallestText);
  style.display = false;
  style.script = true;
  return style;
}

Box wrapped(const Formula& formula, const MathStyle& style) {
  return breakLines(mathUnits(formula, style),
                    {.width = style.width, .size = style.size, .gap = 4, .centred = true});
}

/// Signs that the fonts lack, or that must be crisp, are built from rules.
Box sign(const std::string& text, const MathStyle& style) {
  const float em = style.size;
  const float rule = em / 19;
  Box box{0, kAscent * em, kDescent * em, {}};
  if (text == "|") {
    box.width = 0.2F * em;
    box.mark(Ink::Kind::Rule, {0.08F * em, -0.75F * em, rule, em}, style.tone);
  } else if (text.starts_with("⫫")) {
    box.width = 0.86F * em;
    box.mark(Ink::Kind::Rule, {0.04F * em, -rule, 0.78F * em, rule}, style.tone);
    for (const float x : {0.31F, 0.51F})
      box.mark(Ink::Kind::Rule, {x * em, -0.66F * em, rule, 0.66F * em}, style.tone);
    if (text != "⫫")
      box.mark(Ink::Kind::Slash, {0.16F * em, -0.74F * em, 0.54F * em, 0.92F * em}, style.tone);
  } else if (text == "≠") {
    box = glyphBox("=", Face::Math, em, style.tone);
    box.mark(Ink::Kind::Slash, {0.2F * em, -0.68F * em, 0.38F * em, 0.86F * em}, style.tone);
  } else {
    box = clippedGlyphBox(text == "·" ? "⋅" : text, Face::Math, em, style.tone, style.width);
  }
  return box;
}

Box withScripts(Box base, const Formula& below, const Formula& above, const MathStyle& style, float lean) {
  const float x = base.width;
  const float rise = std::max(0.38F * style.size, base.ascent - (0.45F * style.size));
  const float drop =
      std::max((above.empty() ? 0.17F : 0.3F) * style.size, base.descent - (0.2F * style.size));
  if (!below.empty()) base.place(wrapped(below, scriptStyle(style)), x - lean, std::round(drop));
  if (!above.empty()) base.place(wrapped(above, scriptStyle(style)), x, -std::round(rise));
  base.width += 0.04F * style.size;
  return base;
}

/// `parts` one above another and centred, each with its baseline at its y.
Box stacked(std::vector<std::pair<Box, float>> parts, float width = 0) {
  Box box;
  for (const auto& part : parts) width = std::max(width, part.first.width);
  for (auto& [part, y] : parts) {
    const float x = (width - part.width) / 2;
    box.place(std::move(part), x, std::round(y));
  }
  box.width = width;
  return box;
}

Box bigOperator(const Formula& formula, const MathStyle& style) {
  const bool integral = formula.text == "∫";
  const float em = std::round(style.size * (style.display ? 0.95F : 0.68F) * (integral ? 0.8F : 1));
  const float half = (integral ? 1.11F : 0.7F) * em;
  Box box{0, half + (kAxis * style.size), half - (kAxis * style.size), {}};
  if (formula.text.ends_with("max")) {
    // A word needs more air than a sign does.
    Box word = sign(formula.text, style);
    box = {0, word.ascent, word.descent, {}};
    box.place(std::move(word), 0.12F * style.size, 0);
    box.width += 0.12F * style.size;
  } else {
    box.place(glyphBox(formula.text, Face::MathLarge, em, style.tone), 0, kAxis * (em - style.size));
  }
  const Formula& below = formula.children[0];
  const Formula& above = formula.children[1];
  if (integral) box.width += 0.35F * em;
  if (!style.display || integral)
    return withScripts(std::move(box), below, above, style, integral ? 0.35F * em : 0);

  MathStyle limits = scriptStyle(style, 0.78F);
  limits.width = std::min(style.width * 0.6F, 9 * style.size);
  std::vector<std::pair<Box, float>> parts;
  if (!below.empty()) {
    Box limit = wrapped(below, limits);
    const float y = box.descent + limit.ascent;
    parts.emplace_back(std::move(limit), y);
  }
  if (!above.empty()) {
    Box limit = wrapped(above, limits);
    const float y = -box.ascent - limit.descent;
    parts.emplace_back(std::move(limit), y);
  }
  parts.emplace_back(std::move(box), 0);
  return stacked(std::move(parts));
}

Box fraction(const Formula& formula, MathStyle style) {
  const float em = style.size;
  if (!style.display && formula.children[0].kind == FormulaKind::Number &&
      formula.children[1].kind == FormulaKind::Number) {
    return sign(formula.children[0].text + "/" + formula.children[1].text, style);
  }
  if (!style.display) style.size = std::max(std::round(0.85F * em), size::kSmallestText);
  style.width -= 2.6F * em;  // Leaves room for a relation in front.
  Box top = wrapped(formula.children[0], style);
  Box bottom = wrapped(formula.children[1], style);
  const float clearance = (style.display ? 0.2F : 0.08F) * em;
  const float up = (-kAxis * em) - clearance - top.descent;
  const float down = (-kAxis * em) + clearance + 1 + bottom.ascent;
  const float width = std::max(top.width, bottom.width) + (0.3F * em);
  Box box = stacked({{std::move(top), up}, {std::move(bottom), down}}, width);
  box.mark(Ink::Kind::Rule, {0, -kAxis * em, width, em / 22}, style.tone);
  return box;
}

Box bracket(char which, const Box& content, const MathStyle& style) {
  if (content.height() < 1.65F * style.size)
    return glyphBox(std::string(1, which), Face::Math, style.size, style.tone);
  Box box{0.5F * style.size, content.ascent + 1, content.descent + 1, {}};
  const Rect rect{0.1F * style.size, -box.ascent, 0.3F * style.size, box.height()};
  Ink& ink = box.mark(Ink::Kind::Bracket, rect, style.tone);
  ink.glyphs.push_back(static_cast<char32_t>(which));
  ink.size = 0.9F * style.size;
  return box;
}

Box underbrace(const Formula& formula, MathStyle style) {
  style.width -= 1.4F * style.size;  // Leaves room for the × that starts a continued line.
  Box content = typesetMath(formula.children[0], style, style.size);
  MathStyle smaller = scriptStyle(style, 0.8F);
  smaller.display = style.display;  // So that its terms are marked.
  Box label = wrapped(formula.children[1], smaller);
  const float width = content.width;
  const float top = content.descent + 2;
  const float depth = 0.45F * style.size;
  const float labelY = top + depth + 3 + label.ascent;
  Box box = stacked({{std::move(content), 0}, {std::move(label), labelY}});
  box.mark(Ink::Kind::Brace, {(box.width - width) / 2, top, width, depth}, style.tone).size =
      1.2F * style.size;
  return box;
}

/// Marks the inks as one term, which moves as a whole.
void claim(Box& box, const Formula& formula, Tag wording) {
  for (Ink& ink : box.inks) {
    ink.term = formula.tag != 0 ? formula.tag : wording;
    ink.from = formula.from;
  }
}

/// dw, at the end of an integral.
bool isDifferential(const Formula& formula) {
  return formula.kind == FormulaKind::Term && formula.children.size() == 2 &&
         formula.children[0].text == "d" && formula.children[1].kind != FormulaKind::Brackets;
}

/// What a unit is the first of.
enum class Starts : std::uint8_t { Nothing, Sum, Summand };

class Row {
 public:
  std::vector<Unit> units;

  /// Takes away the breaks inside each small sum, and inside each small product between two signs.
  void keepSmallPartsWhole(const MathStyle& style) {
    float width = 0;
    std::size_t end = units.size();
    for (std::size_t i = units.size(); i-- > 0;) {
      width += units[i].space + units[i].box.width;
      const bool small = width + (3 * style.size) <= 0.8F * style.width;
      if (small && (starts_[i] == Starts::Sum || starts_[i] == Starts::Summand)) {
        for (std::size_t inner = i + 1; inner < end; ++inner) units[inner].breaks = Unit::Break::Never;
      }
      if (starts_[i] != Starts::Summand) continue;
      width = 0;
      end = i;
    }
  }

  void add(const Formula& formula, MathStyle style) {
    if (formula.tone != Tone::Plain) style.tone = formula.tone;
    const std::size_t first = units.size();
    if (formula.kind == FormulaKind::Row) {
      for (const Formula& part : formula.children) add(part, style);
    } else if (formula.kind == FormulaKind::Term || formula.kind == FormulaKind::Brackets) {
      addWhole(formula, style);
    } else {
      push(single(formula, style), atomOf(formula), style);
      if (formula.kind == FormulaKind::BigOperator) starts_.back() = Starts::Sum;
      if (formula.kind == FormulaKind::Relation || formula.text == "+" || formula.text == "−")
        starts_.back() = Starts::Summand;
    }
    decorate(formula, style, first);
    // Fractions, brackets and braces hold terms; anything else is one, and so is whatever has a tag.
    const bool holdsTerms = formula.kind == FormulaKind::Row || formula.kind == FormulaKind::Brackets ||
                            formula.kind == FormulaKind::Fraction || formula.kind == FormulaKind::Underbrace;
    if (isDifferential(formula) && first < units.size()) units[first].breaks = Unit::Break::Never;
    if (!style.display || (holdsTerms && formula.tag == 0)) return;
    const Tag wording = tagOf(plainText(formula));
    for (std::size_t i = first; i < units.size(); ++i) claim(units[i].box, formula, wording);
  }

 private:
  static Box single(const Formula& formula, const MathStyle& style) {
    switch (formula.kind) {
      case FormulaKind::Symbol: {
        Box box = glyphBox(formula.text, Face::MathItalic, style.size, style.tone);
        box.width += overhang(box);
        return box;
      }
      case FormulaKind::Script: {
        Box base = wrapped(formula.children[0], style);
        const float lean = formula.children[0].kind == FormulaKind::Symbol ? overhang(base) : 0;
        Box box = withScripts(std::move(base), formula.children[1], formula.children[2], style, lean);
        const Tag symbol = wordingOf(box);
        for (Ink& ink : box.inks) ink.symbol = box.inks.size() <= 3 ? symbol : ink.symbol;
        return box;
      }
      case FormulaKind::BigOperator:
        return bigOperator(formula, style);
      case FormulaKind::Fraction:
        return fraction(formula, style);
      case FormulaKind::Underbrace:
        return underbrace(formula, style);
      default: {
        MathStyle shorter = style;
        shorter.width -= 2 * style.size;
        return sign(formula.text, shorter);
      }
    }
  }

  void push(Box box, Atom atom, const MathStyle& style) {
    const float space = spaceBetween(last_, atom) * style.size * (style.script ? 0.3F : 1);
    units.push_back({std::move(box), space, breakBetween(last_, atom)});
    starts_.push_back(Starts::Nothing);
    last_ = atom;
  }

  /// A term or a bracket stays in one piece if it fits on a line.
  void addWhole(const Formula& formula, const MathStyle& style) {
    Row inside;
    for (const Formula& part : formula.children) inside.add(part, style);
    Box extent;
    for (const Unit& unit : inside.units)
      extent.append({unit.box.width, unit.box.ascent, unit.box.descent, {}}, unit.space);
    if (formula.kind == FormulaKind::Brackets) {
      inside.units.insert(inside.units.begin(), {bracket(formula.text.front(), extent, style)});
      inside.units.push_back({bracket(formula.text.back(), extent, style)});
    }
    if (inside.units.empty()) return;
    const bool fits = extent.width + (2.2F * style.size) <= style.width;
    push(std::move(inside.units.front().box), atomOf(formula), style);
    for (std::size_t i = 1; i < inside.units.size(); ++i) {
      Unit& unit = inside.units[i];
      // A list of findings breaks at its commas.
      if (!unit.box.inks.empty() && unit.box.inks.front().glyphs == U"=") unit.breaks = Unit::Break::Never;
      if (fits) {
        units.back().box.append(std::move(unit.box), unit.space);
      } else {
        units.push_back(std::move(unit));
        starts_.push_back(Starts::Nothing);
      }
    }
  }

  void decorate(const Formula& formula, const MathStyle& style, std::size_t first) {
    const bool target = style.targets && !formula.id.empty();
    if (!formula.struck && !formula.lit && !target) return;
    float width = 0;
    for (std::size_t i = first; i < units.size(); ++i) width += units[i].space + units[i].box.width;
    // One mark covers the whole part, if that can stay on one line.
    for (; width + (2 * style.size) <= style.width && units.size() > first + 1;
         units.erase(units.begin() + static_cast<int>(first) + 1)) {
      units[first].box.append(std::move(units[first + 1].box), units[first + 1].space);
    }
    starts_.resize(units.size());
    for (std::size_t i = first; i < units.size(); ++i) {
      Box& box = units[i].box;
      const Rect rect{0, -box.ascent, box.width, box.height()};
      if (formula.struck)
        box.mark(Ink::Kind::Slash, rect.inset(-1, 0.1F * style.size), Tone::Bad).size = style.size;
      if (formula.lit)
        box.mark(Ink::Kind::Tint, rect.inset(-2, -3), style.tone == Tone::Plain ? Tone::Focus : style.tone);
      if (target) box.mark(Ink::Kind::Target, rect.inset(-2, -3), style.tone).part = &formula;
    }
  }

  std::vector<Starts> starts_;  ///< For each unit.
  Atom last_ = Atom::Start;
};

}  // namespace

std::vector<Unit> mathUnits(const Formula& formula, const MathStyle& style) {
  Row row;
  row.add(formula, style);
  row.keepSmallPartsWhole(style);
  return std::move(row.units);
}

Box typesetMath(const Formula& formula, const MathStyle& style, float indent) {
  return breakLines(mathUnits(formula, style),
                    {.width = style.width, .size = style.size, .gap = 0.35F * style.size, .indent = indent});
}

}  // namespace bayesball::ui
