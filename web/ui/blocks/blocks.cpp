#include "web/ui/blocks/blocks.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <variant>

#include "web/ui/blocks/controls.h"

namespace bayesball::ui {
namespace {

Piece blockPiece(const Block& block, const Space& space, const std::string& id) {
  if (const auto* paragraph = std::get_if<Paragraph>(&block)) return paragraphPiece(*paragraph, space);
  if (const auto* derivation = std::get_if<Derivation>(&block)) return derivationPiece(*derivation, space);
  if (const auto* tables = std::get_if<Tables>(&block)) return tablesPiece(*tables, space, id);
  if (const auto* chart = std::get_if<BarChart>(&block)) return barChartPiece(*chart, space, id);
  if (const auto* controls = std::get_if<Controls>(&block)) return controlsPiece(*controls, space);
  if (const auto* plots = std::get_if<Plots>(&block)) return plotsPiece(*plots, space);
  if (const auto* tiles = std::get_if<Tiles>(&block)) return tilesPiece(*tiles, space);
  if (const auto* sieves = std::get_if<Sieves>(&block)) return sievesPiece(*sieves, space);
  if (const auto* mixtures = std::get_if<Mixtures>(&block)) return mixturesPiece(*mixtures, space);
  if (const auto* lottery = std::get_if<Lottery>(&block)) return lotteryPiece(*lottery, space);
  if (const auto* swarm = std::get_if<Swarm>(&block)) return swarmPiece(*swarm, space);
  if (const auto* bitmaps = std::get_if<Bitmaps>(&block)) return bitmapsPiece(*bitmaps, space);
  return galleryPiece(std::get<Gallery>(block), space);
}

/// Lines of plain prose belong together more closely than other blocks do.
bool isProse(const Block& block) {
  const auto* paragraph = std::get_if<Paragraph>(&block);
  return paragraph != nullptr && paragraph->style != Paragraph::Style::Callout;
}

}  // namespace

Piece blocksPiece(const std::vector<Block>& blocks, const Space& space, const std::string& id,
                  std::size_t first, std::optional<std::size_t> key) {
  Group column;
  for (std::size_t i = first; i < blocks.size(); ++i) {
    const bool close = !space.reading && i > 0 && isProse(blocks[i - 1]) && isProse(blocks[i]) &&
                       (std::get<Paragraph>(blocks[i]).style != Paragraph::Style::Heading ||
                        std::get<Paragraph>(blocks[i - 1]).action);
    Piece piece = blockPiece(blocks[i], space, id + "-" + std::to_string(i));
    if (key) piece.anchor = key == i ? std::optional(Extent{0, piece.height}) : std::nullopt;
    const bool centred = space.centresMath && std::holds_alternative<Derivation>(blocks[i]);
    const float left = centred ? std::max(0.0F, std::floor((space.width - piece.width) / 2)) : 0;
    column.addBelow(std::move(piece), space.type.times(close ? size::kBlockGap / 2 : size::kBlockGap), left);
  }
  return column.finish();
}

Piece titlePiece(const Text& title, float width) {
  if (title.empty()) return {};
  Text capitals = title;
  for (Span& span : capitals.spans) {
    for (std::size_t i = 0; i < span.words.size(); ++i) {
      char& c = span.words[i];
      const bool prefix = c == 'd' && span.words.find_first_of("- ", i) == i + 1 &&
                          (i == 0 || span.words[i - 1] == ' ');  // d-separation, d 분리
      const bool part = i > 0 && span.words[i - 1] >= '0' && span.words[i - 1] <= '9';  // Problem 2b
      if (c >= 'a' && c <= 'z' && !prefix && !part) c = static_cast<char>(c - 'a' + 'A');
    }
  }
  return textPiece(typeset(
      capitals,
      {.size = size::kSmallestText, .width = width, .leading = 1.4F, .tone = Tone::Muted, .bold = true}));
}

Piece withFormula(Piece title, const Panel& panel, float size, float width) {
  if (panel.formula.empty()) return title;
  const Piece formula = textPiece(typeset(panel.formula, {.size = size, .width = width, .leading = 1.3F}));
  const bool beside = title.width + 12 + formula.width <= width;
  const float height = beside ? std::max(title.height, formula.height) : title.height;
  Group row;
  row.add(title, 0, (height - title.height) / 2);
  row.add(formula, beside ? width - formula.width : 0, beside ? (height - formula.height) / 2 : height + 2);
  return row.finish();
}

Piece captionPiece(const Text& caption, const Space& space) {
  if (caption.empty()) return {};
  return textPiece(typeset(caption, {.size = space.type.caption(),
                                     .width = space.width,
                                     .leading = 1.35F,
                                     .tone = Tone::Muted,
                                     .targets = true}));
}

}  // namespace bayesball::ui
