#include <algorithm>
#include <cmath>
#include <utility>

#include "web/ui/blocks/blocks.h"

namespace bayesball::ui {

Piece derivationPiece(const Derivation& derivation, const Space& space) {
  constexpr std::size_t kMostEarlierLines = 40;
  const float em = space.width < 420 ? size::kDisplayMath - 2 : size::kDisplayMath;
  const MathStyle style{.size = em, .width = space.width, .display = true, .targets = true};
  const std::vector<Equation>& lines = derivation.lines;
  // A phone has room only for the lines that this step is about.
  const auto current =
      static_cast<std::size_t>(std::ranges::find(lines, false, &Equation::muted) - lines.begin());
  const std::size_t kept = space.metrics.narrow ? std::size_t{current == lines.size()} : kMostEarlierLines;
  const std::size_t first = current - std::min(current, kept);

  std::vector<Box> lefts(lines.size());
  float column = 0;
  for (std::size_t i = first; i < lines.size(); ++i) {
    std::size_t source = i;
    while (i == first && source > 0 && lines[source].left.empty()) --source;
    if (!lines[source].left.empty()) lefts[i] = typesetMath(lines[source].left, style, em);
    const bool aligned = !lines[i].right.empty() && lefts[i].width <= 0.3F * space.width;
    if (aligned && lefts[i].width > 0) column = std::max(column, lefts[i].width + (0.28F * em));
  }

  Group group;
  for (std::size_t i = first; i < lines.size(); ++i) {
    // A long left side stands on a line of its own, unless the whole equation fits beside it.
    const float besideLeft = lefts[i].width + (0.28F * em);
    const bool overhangs = lefts[i].width > 0 && besideLeft > column + 0.01F;
    const float indent =
        column > 0 ? column
                   : (overhangs || (i > first && lefts[i].width == 0 && !lines[0].left.empty()) ? em : 0);
    MathStyle rest = style;
    rest.width -= indent;
    Box right = lines[i].right.empty() ? Box() : typesetMath(lines[i].right, rest, 1.1F * em);
    Box line;
    if (!overhangs) {
      const float x = lefts[i].width > 0 ? column - besideLeft : 0;
      line.place(std::move(lefts[i]), x, 0);
      line.place(std::move(right), indent, 0);
    } else {
      line = std::move(lefts[i]);
      const bool fits = besideLeft + right.width <= space.width || right.inks.empty();
      const float y = fits ? 0 : std::round(line.descent + (0.35F * em) + right.ascent);
      line.place(std::move(right), fits ? std::min(besideLeft, space.width) : indent, y);
    }
    line.ascent += 3;  // Room for the ground of a lit term.
    line.descent += 3;
    Piece piece = textPiece(std::move(line), lines[i].muted);
    if (!lines[i].muted && current > 0) piece.anchor = Extent{0, piece.height};
    group.addBelow(std::move(piece), 0.22F * em);
  }
  return group.finish();
}

}  // namespace bayesball::ui
