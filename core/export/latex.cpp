#include "core/export/latex.h"

#include <algorithm>
#include <array>
#include <cstdio>

#include "core/base/strings.h"
#include "core/export/exports.h"
#include "core/export/measure.h"
#include "core/scene/palette.h"

namespace bayesball {
namespace {

using Kind = Formula::Kind;

/// A sign and then its command for maths mode, with a space after each. A minus sign is "-" there.
constexpr std::string_view kSigns =
    R"(α\alpha β\beta γ\gamma δ\delta ε\varepsilon ϵ\epsilon ζ\zeta η\eta θ\theta ϑ\vartheta ι\iota κ\kappa )"
    R"(λ\lambda μ\mu µ\mu ν\nu ξ\xi οo π\pi ρ\rho ς\varsigma σ\sigma τ\tau υ\upsilon φ\varphi ϕ\phi χ\chi )"
    R"(ψ\psi ω\omega Γ\Gamma Δ\Delta Θ\Theta Λ\Lambda Ξ\Xi Π\Pi Σ\Sigma Υ\Upsilon Φ\Phi Ψ\Psi Ω\Omega )"
    R"(Α\mathrm{A} Β\mathrm{B} Ε\mathrm{E} Ζ\mathrm{Z} Η\mathrm{H} Ι\mathrm{I} Κ\mathrm{K} Μ\mathrm{M} )"
    R"(Ν\mathrm{N} Ο\mathrm{O} Ρ\mathrm{P} Τ\mathrm{T} Χ\mathrm{X} 𝒩\mathcal{N} ℓ\ell )"
    R"(−- ×\times ÷\div ·\cdot ⋅\cdot ±\pm ≈\approx ≠\neq ≤\leq ≥\geq ≡\equiv ∈\in ∉\notin ∝\propto ∼\sim )"
    R"(→\to ←\gets ↔\leftrightarrow ⇒\Rightarrow ⇐\Leftarrow ⇔\Leftrightarrow ↑\uparrow ↓\downarrow )"
    R"(⇄\rightleftarrows ∣\mid ⊥\perp ⫫\perp\mkern-10mu\perp ∅\emptyset …\ldots ⋯\cdots ⋮\vdots ∑\sum )"
    R"(∏\prod ∫\int ∞\infty ∪\cup ∩\cap ∖\setminus ⊂\subset ⊆\subseteq ⊕\oplus ¬\neg ∧\wedge ∨\vee √\surd )"
    R"(✓\checkmark ✔\checkmark ✗\times ✕\times ✘\times •\bullet ●\bullet ○\circ ∗\ast ′{}^{\prime} )"
    R"(⁰{}^0 ¹{}^1 ²{}^2 ³{}^3 ⁴{}^4 ⁵{}^5 ⁶{}^6 ⁷{}^7 ⁸{}^8 ⁹{}^9 ⁻{}^- ⁿ{}^n ₀{}_0 ₁{}_1 ₂{}_2 ₃{}_3 ₄{}_4 )"
    R"(₅{}_5 ₆{}_6 ₇{}_7 ₈{}_8 ₉{}_9 ᵢ{}_i ⱼ{}_j ₙ{}_n )"
    "\u2003\\quad \u2009\\, \u202F\\, ";

std::string_view commandFor(std::string_view character) {
  const std::size_t at = character.size() > 1 ? kSigns.find(character) : std::string_view::npos;
  if (at == std::string_view::npos) return {};
  const std::string_view rest = kSigns.substr(at + character.size());
  return rest.substr(0, rest.find(' '));
}

/// For text mode. No bare $, | or < is left, as those would end a formula or a cell in Markdown.
std::string escaped(char32_t c, bool doubled) {
  switch (c) {
    case '\\':
      return "\\textbackslash{}";
    case '^':
      return "\\textasciicircum{}";
    case '~':
      return "\\textasciitilde{}";
    case '$':
      return "\\textdollar{}";
    case '|':
      return "\\textbar{}";
    case '<':
      return "\\textless{}";
    case '>':
      return "\\textgreater{}";
    case '#':
    case '%':
    case '&':
    case '_':
    case '{':
    case '}':
      return "\\" + encodeUtf8(c);
    case '[':  // After \\ or \item these would start an argument.
    case ']':
    case '*':
    case '`':
      return "{" + encodeUtf8(c) + "}";
    case '-':  // Two of these make a ligature.
    case '\'':
    case ',':
      return (doubled ? "{}" : "") + encodeUtf8(c);
    case 0xA0:
      return "~";
    default:
      return c < ' ' || (c >= 0x7F && c < 0xA0) ? " " : encodeUtf8(c);
  }
}

/// Words in runs of text and single signs. `textCommand` wraps the runs for maths mode; without one the
/// result is for text mode.
std::string words(std::string_view text, std::string_view textCommand) {
  std::string out;
  bool inRun = false;
  char32_t previous = 0;
  for (std::size_t offset = 0; offset < text.size();) {
    const char32_t c = nextCodePoint(text, offset);
    std::string command(commandFor(encodeUtf8(c)));
    if (c == U'⫫' && text.substr(offset).starts_with("\u0338")) {
      command = "\\not\\mkern-3mu" + command;
      nextCodePoint(text, offset);
    }
    if (!textCommand.empty() && inRun != command.empty()) out += inRun ? "}" : std::string(textCommand) + "{";
    inRun = command.empty();
    out += inRun                 ? escaped(c, c == previous)
           : textCommand.empty() ? "\\({" + command + "}\\)"
                                 : "{" + command + "}";
    previous = c;
  }
  return inRun && !textCommand.empty() ? out + "}" : out;
}

bool consistsOf(std::string_view text, std::string_view allowed) {
  return !text.empty() && text.find_first_not_of(allowed) == std::string_view::npos;
}

std::string leaf(const Formula& formula) {
  const std::string& text = formula.text;
  const std::string command(codePointCount(text) == 1 ? commandFor(text) : "");
  const bool relation = formula.kind == Kind::Relation;
  if (relation || formula.kind == Kind::Operator) {
    if (text == "|") return " \\mid ";
    if (consistsOf(text, "=<>+-:")) return " " + text + " ";
    if (!command.empty() && text != "⫫") return " " + command + " ";
    return (relation ? " \\mathrel{" : " \\mathbin{") + words(text, "\\text") + "} ";
  }
  if (formula.kind == Kind::Word) return words(text, "\\text");
  if (formula.kind == Kind::Name) return words(text, "\\textit");
  if (!command.empty()) return command + " ";
  if (formula.kind == Kind::Punctuation && consistsOf(text, ",;")) return text + " ";
  const bool letter = text.size() == 1 && (text[0] | 0x20) >= 'a' && (text[0] | 0x20) <= 'z';
  if (letter || consistsOf(text, "0123456789./?!()")) return text;
  if (text == "+") return "{+}";
  if (text.starts_with("−")) return "{-}" + leaf(math::number(text.substr(std::string_view("−").size())));
  return words(text, "\\text");
}

bool isTall(const Formula& formula) {
  return formula.kind == Kind::Fraction || formula.kind == Kind::BigOperator ||
         std::ranges::any_of(formula.children, isTall);
}

bool isLetters(const Formula& part) { return part.kind == Kind::Name || part.kind == Kind::Word; }
bool isSignOrPunctuation(const Formula& part) {
  return part.kind == Kind::Relation || part.kind == Kind::Operator || part.kind == Kind::Punctuation;
}

std::string maths(const Formula& formula, LatexStyle style);

std::string stacked(const Formula& formula, LatexStyle style) {
  constexpr double kInnerWidth = kLineWidth - 12;
  if (!style.display || widthOf(formula) <= kInnerWidth) return maths(formula, style);
  std::vector<std::string> lines;
  for (const Formula& line : brokenLines(formula, kInnerWidth)) lines.push_back(maths(line, style));
  return lines.size() == 1 ? lines[0] : "\\begin{gathered}{}" + join(lines, "\\\\{}") + "\\end{gathered}";
}

std::string scripts(const Formula& below, const Formula& above, LatexStyle style) {
  style.display = false;
  return (below.empty() ? "" : "_{" + std::string(trim(maths(below, style))) + "}") +
         (above.empty() ? "" : "^{" + std::string(trim(maths(above, style))) + "}");
}

std::string sideBySide(const Formula& row, LatexStyle style) {
  std::string out;
  const Formula* previous = nullptr;
  for (const Formula& part : row.children) {
    if (part.empty()) continue;
    const Formula* first = &part;
    while (first->kind == Kind::Row && !first->empty()) first = &first->children.front();
    const bool applies = previous != nullptr && previous->text == "do" && first->kind == Kind::Brackets;
    if (previous != nullptr && row.kind == Kind::Row && !applies && !isSignOrPunctuation(*previous) &&
        !isSignOrPunctuation(*first)) {
      const bool factors = previous->kind == Kind::Term || first->kind == Kind::Term;
      out += isLetters(*previous) || isLetters(*first)        ? "\\;"
             : factors && previous->kind != Kind::BigOperator ? "\\,"
                                                              : "";
    }
    std::string piece = maths(part, style);
    if (out.ends_with(' ') && piece.starts_with(' ')) piece.erase(0, 1);
    out += piece;
    if (style.page && !style.display && part.kind == Kind::Punctuation) out += "\\allowbreak ";
    previous = &part;
    while (previous->kind == Kind::Row && !previous->empty()) previous = &previous->children.back();
  }
  return out;
}

std::string unmarked(const Formula& formula, LatexStyle style) {
  const std::vector<Formula>& parts = formula.children;
  switch (formula.kind) {
    case Kind::Row:
    case Kind::Term:
      return sideBySide(formula, style);
    case Kind::Script: {
      const std::string base(trim(maths(parts[0], style)));
      const bool simple =
          base.size() == 1 || (parts[0].kind == Kind::Symbol && base == commandFor(parts[0].text));
      return (simple ? base : "{" + base + "}") + scripts(parts[1], parts[2], style);
    }
    case Kind::BigOperator:
      if (formula.text.ends_with("max"))
        return (formula.text == "max" ? "\\max" : "\\operatorname*{arg\\,max}") +
               scripts(parts[0], parts[1], style) + " ";
      return std::string(trim(leaf(formula))) + scripts(parts[0], parts[1], style) + " ";
    case Kind::Fraction:
      return "\\frac{" + stacked(parts[0], style) + "}{" + stacked(parts[1], style) + "}";
    case Kind::Brackets: {
      const std::string inside = stacked(parts[0], style);
      const std::string escape = formula.text == "{}" ? "\\" : "";
      const bool tall = isTall(parts[0]) || inside.contains("\\begin{gathered}");
      return (tall ? "\\left" : "") + escape + formula.text.front() + inside + (tall ? "\\right" : "") +
             escape + formula.text.back();
    }
    case Kind::Underbrace:
      return "\\underbrace{" + stacked(parts[0], style) + "}" + scripts(parts[1], {}, style);
    default:
      return leaf(formula);
  }
}

std::string maths(const Formula& formula, LatexStyle style) {
  std::string out = unmarked(formula, style);
  if (formula.struck) out = "\\cancel{" + out + "}";
  // Unlike braces, this kind of group keeps the spacing around a sign.
  if (style.page && formula.tone != Tone::Plain)
    return "\\begingroup\\color{" + latexColour(formula.tone) + "}" + out + "\\endgroup ";
  return out;
}

}  // namespace

std::string toLatex(const Formula& formula, LatexStyle style) {
  return std::string(trim(maths(formula, style)));
}
std::string toLatex(const Formula& formula) { return toLatex(formula, {}); }

std::string toLatex(const Text& text, LatexStyle style) {
  std::string out;
  for (const Span& span : text.spans) {
    std::string piece =
        span.formula.empty() ? words(span.words, "") : "\\(" + toLatex(span.formula, style) + "\\)";
    if (style.page && span.tone != Tone::Plain && piece.starts_with(' '))
      piece.insert(0, "{}");  // Or it is lost.
    if (span.bold) piece = "\\textbf{" + piece + "}";
    out += style.page && span.tone != Tone::Plain
               ? "\\textcolor{" + latexColour(span.tone) + "}{" + piece + "}"
               : piece;
  }
  return out;
}
std::string toLatex(const Text& text) { return toLatex(text, {}); }

std::string alignedLines(const Derivation& derivation, LatexStyle style) {
  style.display = true;
  std::vector<std::string> lines;
  for (const Equation& line : brokenLines(derivation)) {
    // A bracket at the start of a line would be read as the argument of \\.
    const std::string left = toLatex(line.left, style);
    lines.push_back((left.starts_with('[') ? "{}" : "") + left + " &" + toLatex(line.right, style));
  }
  return join(lines, " \\\\\n");
}

std::string toneName(Tone tone) {
  constexpr const char* kNames[] = {"plain", "muted", "focus", "asked",  "goal",  "observed",
                                    "good",  "bad",   "first", "second", "third", "fourth"};
  return kNames[static_cast<int>(tone)];
}

std::string latexColour(Tone tone, bool tint) { return "bb" + toneName(tone) + (tint ? "tint" : ""); }

std::string latexColourDefinitions(Tone tone) {
  const ToneColours colours = coloursOf(tone, false);
  std::array<char, 120> line{};
  std::snprintf(line.data(), line.size(), "\\definecolor{%s}{HTML}{%06X}\\definecolor{%s}{HTML}{%06X}%%\n",
                latexColour(tone).c_str(), colours.ink, latexColour(tone, true).c_str(), colours.tint);
  return line.data();
}

}  // namespace bayesball
