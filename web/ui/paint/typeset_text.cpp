#include "web/ui/paint/typeset_text.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace bayesball::ui {
namespace {

/// Computer Modern is small on its body; this much larger it matches the x-height of the text.
constexpr float kMathScale = 1.14F;

class Paragraph {
 public:
  explicit Paragraph(const TextStyle& style)
      : style_(style), space_(glyphBox(" ", Face::Sans, style.size).width) {}

  void addWords(const Span& span) {
    const Face face = span.bold || style_.bold ? Face::SansBold : Face::Sans;
    std::string_view rest = span.words;
    while (!rest.empty()) {
      const std::size_t end = std::min(rest.find_first_of(" \n"), rest.size());
      if (end > 0) addWord(glyphsOf(rest.substr(0, end)), face, toneOf(span));
      if (end < rest.size() && next_ != Unit::Break::Always) {
        next_ = rest[end] == '\n' ? Unit::Break::Always : Unit::Break::Allowed;
      }
      rest.remove_prefix(std::min(end + 1, rest.size()));
    }
  }

  void addFormula(const Span& span) {
    std::vector<Unit> parts = mathUnits(span.formula, {.size = std::round(style_.size * kMathScale),
                                                       .width = style_.width,
                                                       .targets = style_.targets,
                                                       .tone = toneOf(span)});
    float width = 0;
    for (const Unit& part : parts) width += part.space + part.box.width;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      if (i == 0) {
        push(std::move(parts[i].box));
        continue;
      }
      if (width < 0.4F * style_.width)
        parts[i].breaks = Unit::Break::Never;  // Short formulas read better whole.
      units_.push_back(std::move(parts[i]));
    }
  }

  Box finish() {
    return breakLines(
        std::move(units_),
        {.width = style_.width, .size = style_.size, .leading = style_.leading, .centred = style_.centred});
  }

 private:
  Tone toneOf(const Span& span) const { return span.tone == Tone::Plain ? style_.tone : span.tone; }

  void addWord(const std::u32string& glyphs, Face face, Tone tone) {
    Box word = glyphBox(glyphs, face, style_.size, tone);
    if (word.width <= style_.width) {
      push(std::move(word));
      return;
    }
    for (const char32_t glyph : glyphs) push(glyphBox(std::u32string(1, glyph), face, style_.size, tone));
  }

  void push(Box box) {
    units_.push_back({std::move(box), next_ == Unit::Break::Never ? 0 : space_, next_});
    next_ = Unit::Break::Never;
  }

  TextStyle style_;
  float space_;
  std::vector<Unit> units_;
  Unit::Break next_ = Unit::Break::Never;
};

}  // namespace

Box typeset(const Text& text, const TextStyle& style) {
  Paragraph paragraph(style);
  for (const Span& span : text.spans) {
    if (span.formula.empty()) {
      paragraph.addWords(span);
    } else {
      paragraph.addFormula(span);
    }
  }
  return paragraph.finish();
}

}  // namespace bayesball::ui
