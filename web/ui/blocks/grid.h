#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "web/ui/blocks/piece.h"

namespace bayesball::ui {

/// How freely a table takes up width.
struct Spread {
  float barLength = 0;  ///< Of a full bar. Bars are the first thing to give up their room.
  bool tight = false;
  bool termAbove = false;  ///< A factor's term stands above the table, and not over its column.
};

/// A table's geometry, and the rows that have been typeset so far.
class Grid {
 public:
  /// Up to this many rows are all measured. A longer table is sampled, and its rows get one height.
  static constexpr std::size_t kMeasuredRows = 64;

  Grid(Table shown, const Space& space, Spread spread);

  float width() const;
  float headerHeight() const { return headerHeight_; }
  float bodyHeight() const { return top(count_); }
  float top(std::size_t row) const;
  /// The first row with a chosen cell, or else with a lit one.
  std::optional<Extent> marked(bool chosenOnly) const;
  /// Where the columns of figures that can be chosen begin; 0 if there are none.
  float figuresStart() const;
  /// Whether the last column is far wider than its figures and their bars need.
  bool lastHeaderIsWide() const;

  void drawHeader(Frame& frame, float x, float y) const;
  void drawBody(Frame& frame, float x, float y);

 private:
  struct Row {
    std::vector<Cell> cells;
    std::vector<Box> boxes;
  };

  void typesetRow(Row& row, bool header) const;
  void typesetAll();
  void widen(std::vector<float>& widths, const Row& row) const;
  void chooseWidths(float room);
  void addBars(float room, float barLength);
  float heightOf(const Row& row) const;
  std::string spokenName(const Row& row, std::size_t column) const;
  void drawRow(Frame& frame, const Row& row, Tag tag, Rect rect) const;
  void drawCell(Frame& frame, const Row& row, std::size_t column, Tag tag, Rect rect) const;
  void drawBar(Painter& paint, const Cell& cell, Tag tag, Rect room) const;

  Table table_;
  Tag tag_;
  Metrics metrics_;
  TypeScale type_;
  std::size_t count_;
  float padding_;
  float headerSize_;
  float headerHeight_ = 0;
  std::vector<float> widths_;
  std::vector<float> figureWidths_;  ///< Of the body alone. A bar starts where they end.
  std::vector<bool> hasBars_;
  float barLength_ = 0;
  std::vector<float> tops_;  ///< Empty if all rows are `rowHeight_` tall.
  float rowHeight_ = 0;
  Row header_;
  std::map<std::size_t, Row> rows_;
};

}  // namespace bayesball::ui
