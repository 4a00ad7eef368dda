#pragma once

#include <string>
#include <vector>

#include "web/ui/blocks/piece.h"

// Lays out the blocks of a scene. The blocks must outlive their pieces.
namespace bayesball::ui {

Piece paragraphPiece(const Paragraph& paragraph, const Space& space);
Piece derivationPiece(const Derivation& derivation, const Space& space);
/// The width, in ems, at which no line would break.
float unbrokenWidth(const Derivation& derivation);
/// `id` names the panes of tables that scroll.
Piece tablesPiece(const Tables& tables, const Space& space, const std::string& id);
Piece barChartPiece(const BarChart& chart, const Space& space, const std::string& id);
Piece plotsPiece(const Plots& plots, const Space& space);
Piece galleryPiece(const Gallery& gallery, const Space& space);
Piece tilesPiece(const Tiles& tiles, const Space& space);
Piece sievesPiece(const Sieves& sieves, const Space& space);
Piece mixturesPiece(const Mixtures& mixtures, const Space& space);
Piece lotteryPiece(const Lottery& lottery, const Space& space);
Piece swarmPiece(const Swarm& swarm, const Space& space);
Piece bitmapsPiece(const Bitmaps& bitmaps, const Space& space);

/// Of a piece of the bar in a table's cell.
constexpr Tag barTag(Tag cell, std::size_t piece) { return within(cell, static_cast<Tag>(piece)); }

/// One below another, from the block `first` on. If there is a `key` block, it is the anchor.
Piece blocksPiece(const std::vector<Block>& blocks, const Space& space, const std::string& id,
                  std::size_t first = 0, std::optional<std::size_t> key = {});

/// A card's heading, in small capitals.
Piece titlePiece(const Text& title, float width);
/// The panel's formula across from `title`, or under it where they do not share a line.
Piece withFormula(Piece title, const Panel& panel, float size, float width);
/// A quiet line above a table, a chart or a plot.
Piece captionPiece(const Text& caption, const Space& space);

}  // namespace bayesball::ui
