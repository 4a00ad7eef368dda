// Tables side by side: their captions, their scrolling, and what joins one to the next.
#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "web/ui/blocks/blocks.h"
#include "web/ui/blocks/grid.h"

namespace bayesball::ui {
namespace {

constexpr float kThumbRoom = 10;
/// A table of more rows than this may scroll.
constexpr std::size_t kFewRows = 8;

struct Placed {
  Piece piece;
  std::shared_ptr<Grid> grid;
  bool scrolls = false;

  /// From the top of the piece.
  float middleOf(std::size_t row) const {
    return piece.height - grid->bodyHeight() + ((grid->top(row) + grid->top(row + 1)) / 2);
  }
};

Piece headerPiece(const std::shared_ptr<Grid>& grid) {
  return {grid->width(), grid->headerHeight(),
          [grid](Frame& frame, float x, float y) { grid->drawHeader(frame, x, y); }};
}

/// The header and the rows. A long table scrolls under its header, and leaves what follows it in sight.
Piece gridPiece(Placed& table, bool isLong, const Space& space, const std::string& id,
                const std::string& label) {
  const std::shared_ptr<Grid>& grid = table.grid;
  Piece body{grid->width(), grid->bodyHeight(),
             [grid](Frame& frame, float x, float y) { grid->drawBody(frame, x, y); }, grid->marked(true)};
  const float row = space.type.row();
  const float tallest =
      std::max(space.height, space.type.figures > size::kControlText ? 5.5F * row : 8.5F * row);
  if (isLong && body.height > tallest + row) {
    // The lit row starts as the second in the window, close to the header.
    const std::optional<Extent> chosen = std::exchange(body.anchor, grid->marked(false));
    const Extent lit = body.anchor.value_or(Extent());
    const float start = std::clamp(lit.top - (lit.bottom - lit.top), 0.0F, body.height - tallest);
    body.start = ImVec2(0, start);
    body = pane(id + "-rows", label, std::move(body), {grid->width() + kThumbRoom, tallest}, space.epoch);
    if (chosen) body.anchor = Extent{chosen->top - start, chosen->bottom - start};
    table.scrolls = true;
  }
  Group rows;
  rows.add(headerPiece(grid), 0, 0);
  rows.add(std::move(body), 0, grid->headerHeight());
  return rows.finish();
}

Placed placedTable(const Table& table, const Space& space, Spread spread, const std::string& id) {
  const bool isLong = table.rowCount > kFewRows;
  Space inner = space.narrowed(space.width - (isLong ? kThumbRoom : 0));
  // The long name of a single number wraps before other tables lose their bars.
  if (spread.termAbove && table.header.size() == 1)
    inner.width = std::min(inner.width, space.type.times(115));
  Placed placed{.grid = std::make_shared<Grid>(table, inner, spread)};
  // A factor's term is far wider than its figures, so it gives up its column and stands above the table.
  Piece term;
  const bool endsInTerm =
      table.header.size() > 1 && table.header.back().action && !table.header[table.header.size() - 2].action;
  if (endsInTerm &&
      (placed.grid->width() > inner.width || (spread.termAbove && placed.grid->lastHeaderIsWide()))) {
    term =
        headerPiece(std::make_shared<Grid>(tableOf({table.header.back()}, {}), inner, Spread{.tight = true}));
    Table narrowed = table;
    narrowed.header.back() = {.spoken = plainText(table.header.back().text)};
    placed.grid = std::make_shared<Grid>(std::move(narrowed), inner, spread);
  }
  const std::string label =
      table.caption.empty() ? sayPlain(space.language, "app.table") : plainText(table.caption);
  Piece whole = gridPiece(placed, isLong, space, id, label);
  if (whole.width > space.width + 0.5F) {
    // What must be out of sight is the first columns, not the figures.
    const std::optional<Extent> anchor = std::exchange(whole.anchor, std::nullopt);
    whole.start = ImVec2(placed.grid->figuresStart(), 0);
    whole = pane(id, label, whole, {space.width, whole.height + 8}, space.epoch);
    whole.anchor = anchor;
    placed.scrolls = true;
  }

  Group captioned;
  captioned.addBelow(
      captionPiece(table.caption, space.narrowed(std::min(space.width, std::max(whole.width, 260.0F)))), 0);
  const float indent = std::max(0.0F, std::min(placed.grid->width(), inner.width) - term.width);
  captioned.addBelow(std::move(term), 2, indent);
  captioned.addBelow(std::move(whole), table.caption.empty() ? 0 : 2);
  placed.piece = captioned.finish();
  return placed;
}

struct Tie {
  std::size_t fromRow = 0;
  std::size_t toRow = 0;
  bool lit = false;
};

/// Which rows of `before` go into which of `table`. None unless it is made of that table alone.
std::vector<Tie> tiesBetween(const Table& before, const Table& table) {
  constexpr std::size_t kMostTies = 16;
  if (before.rowCount > kMostTies || table.rowCount > kMostTies) return {};
  std::vector<Tag> sources;
  for (std::size_t row = 0; row < before.rowCount; ++row) sources.push_back(before.row(row).back().tag);
  std::vector<Tie> ties;
  for (std::size_t row = 0; row < table.rowCount; ++row) {
    const Cell cell = table.row(row).back();
    for (const Tag source : cell.from) {
      const auto found = std::ranges::find(sources, source);
      if (found == sources.end()) return {};
      ties.push_back({static_cast<std::size_t>(found - sources.begin()), row, cell.chosen});
    }
  }
  return ties;
}

/// Curves across a gap of this width. Both tables are centred on the piece's top edge.
Piece tiesPiece(std::vector<Tie> ties, const Placed& before, const Placed& table, float width) {
  std::vector<std::vector<ImVec2>> curves;
  for (const Tie& tie : ties) {
    const float from = before.middleOf(tie.fromRow) - (before.piece.height / 2);
    const float to = table.middleOf(tie.toRow) - (table.piece.height / 2);
    curves.emplace_back();
    for (int i = 0; i <= 12; ++i) {
      const float t = static_cast<float>(i) / 12;
      curves.back().emplace_back(t * width, std::lerp(from, to, Cue().at(t)));
    }
  }
  return {width, 0, [ties = std::move(ties), curves = std::move(curves)](Frame& frame, float x, float y) {
            const Theme& theme = frame.paint.theme;
            for (const bool lit : {false, true}) {
              for (std::size_t i = 0; i < ties.size(); ++i) {
                if (ties[i].lit != lit) continue;
                std::vector<ImVec2> curve = curves[i];
                for (ImVec2& point : curve) point += ImVec2(x, y);
                const Acting acts(
                    frame.paint,
                    tagOf("tie", static_cast<int>(ties[i].fromRow), static_cast<int>(ties[i].toRow)),
                    {.enter{0.45F, 0.95F}});
                frame.paint.polyline(curve, lit ? theme.ball : theme.track, lit ? 2.4F : 1.6F);
              }
            }
          }};
}

/// The tables in rows, so spread.
Piece tablesWith(Spread spread, const Tables& tables, const Space& space, const std::string& id,
                 bool& wraps) {
  const float gap = space.width < 420 ? 8 : 16;
  const bool joined =
      std::ranges::any_of(tables.tables, [](const Table& table) { return !table.joiner.empty(); });
  std::vector<Piece> pieces;
  Placed before;
  float used = -gap;
  for (const Table& table : tables.tables) {
    // The sign stays with the table after it, also when that starts a new row.
    Piece sign;
    if (!table.joiner.empty())
      sign = textPiece(typesetMath(math::number(table.joiner), {.size = space.type.figures + 5}));
    const float signRoom = sign.width > 0 ? sign.width + gap : 0;
    Placed placed = placedTable(table, space.narrowed(space.width - signRoom), spread,
                                id + "-" + std::to_string(pieces.size()));
    const float tieWidth = space.type.times(space.width < 420 ? 24 : 44);
    const bool beside = !wraps && used + gap + tieWidth + placed.piece.width <= space.width;
    if (table.joiner == "→" && pieces.size() == 1 && beside && !before.scrolls && !placed.scrolls) {
      std::vector<Tie> ties = tiesBetween(tables.tables[0], table);
      if (!ties.empty()) sign = tiesPiece(std::move(ties), before, placed, tieWidth);
    }
    pieces.push_back(sign.width > 0
                         ? flow({sign, placed.piece}, kUnbounded, sign.height > 0 ? gap : gap / 2, 0)
                         : placed.piece);
    used += pieces.back().width + (joined ? gap : gap + 10);
    wraps = wraps || used > space.width + 0.5F;
    before = std::move(placed);
  }
  return flow(std::move(pieces), space.width, joined ? gap : gap + 10, size::kBlockGap, joined);
}

}  // namespace

Piece tablesPiece(const Tables& tables, const Space& space, const std::string& id) {
  const bool hasBars = std::ranges::any_of(tables.tables, [](const Table& table) {
    return table.rowCount > 0 &&
           std::ranges::any_of(table.row(0), [](const Cell& cell) { return !cell.bar.empty(); });
  });
  // The tables spread as far as lets them stand in one row; and have short bars, if nothing does.
  const auto attempt = [&](Spread spread) {
    spread.barLength = space.type.times(spread.barLength);
    bool wraps = false;
    Piece piece = tablesWith(spread, tables, space, id, wraps);
    return std::pair(std::move(piece), wraps);
  };
  auto [generous, wraps] = attempt({140});
  if (!wraps) return generous;
  auto [closest, stillWraps] = attempt({0, true, true});
  if (stillWraps) return hasBars ? attempt({36}).first : generous;
  for (const Spread spread : {Spread{90}, Spread{52}, Spread{52, false, true}, Spread{28, true},
                              Spread{24, true, true}, Spread{0, true}}) {
    if (!hasBars && spread.barLength > 0) continue;
    if (auto [piece, overflows] = attempt(spread); !overflows) return piece;
  }
  return closest;
}

}  // namespace bayesball::ui
