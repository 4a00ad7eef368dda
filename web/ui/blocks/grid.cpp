#include "web/ui/blocks/grid.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "web/ui/blocks/blocks.h"
#include "web/ui/blocks/controls.h"
#include "web/ui/blocks/shares.h"

namespace bayesball::ui {
namespace {

constexpr std::size_t kMeasuredProseRows = 300;
/// A browser cannot scroll through much more.
constexpr std::size_t kMostRows = 500'000;
constexpr float kFieldWidth = 76;
constexpr float kTightPadding = 5;
constexpr float kShortestBar = 26;
/// Before a number that has a bar. It is set to the left, and must not run into the state before it.
constexpr float kBeforeBarredNumber = 13;

/// A table is in place before anything travels to it.
constexpr Timing kTable{.move{0, 0.45F}, .recolour{0.2F, 0.6F}, .enter{0.25F, 0.5F}};
constexpr Timing kArriving{.move{0.45F, 1}, .recolour{0.5F, 1}, .enter{0.8F, 1}};

std::vector<Tag> numbersOf(std::vector<Tag> cells) {
  for (Tag& cell : cells) cell = within(cell, tagOf("number"));
  return cells;
}

Tag tagOfTable(const Table& table) {
  if (table.tag != 0) return within(tagOf("table"), table.tag);
  std::string words = plainText(table.caption);
  for (const Cell& cell : table.header) words += "|" + plainText(cell.text);
  return tagOf(words);
}

}  // namespace

Grid::Grid(Table shown, const Space& space, Spread spread)
    : table_(std::move(shown)),
      tag_(tagOfTable(table_)),
      metrics_(space.metrics),
      type_(space.type),
      count_(std::min(table_.rowCount, kMostRows)),
      padding_(spread.tight        ? type_.times(kTightPadding + 0.5F)
               : space.width < 420 ? 7
                                   : std::max(11.0F, type_.times(8))),
      headerSize_(table_.prose ? type_.caption() : type_.figures) {
  const Table& table = table_;
  const std::size_t measured = table.prose ? kMeasuredProseRows : kMeasuredRows;
  const std::size_t stride = count_ <= measured ? 1 : (count_ / (kMeasuredRows / 2)) | 1U;
  header_.cells = table.header;
  for (std::size_t i = 0; i < count_; i += stride) rows_[i].cells = table.row(i);
  if (count_ > 0 && !rows_.contains(count_ - 1)) rows_[count_ - 1].cells = table.row(count_ - 1);
  chooseWidths(space.width);
  if (!table.prose && width() > space.width) {
    // The figures are in the last columns, so they would be the ones out of sight.
    padding_ = kTightPadding;
    headerSize_ -= 2;
    widths_.clear();
    chooseWidths(space.width);
  }
  addBars(space.width, spread.barLength);
  headerHeight_ = header_.cells.empty() ? 0 : heightOf(header_);
  tops_ = {0};
  for (const auto& [index, row] : rows_) {
    rowHeight_ = std::max(rowHeight_, heightOf(row));
    tops_.push_back(tops_.back() + heightOf(row));
  }
  if (stride > 1) tops_.clear();
}

float Grid::width() const { return sumOf(widths_); }

bool Grid::lastHeaderIsWide() const {
  return !widths_.empty() && widths_.back() > figureWidths_.back() + barLength_ + (2 * type_.figures);
}

float Grid::top(std::size_t row) const {
  return tops_.empty() ? rowHeight_ * static_cast<float>(row) : tops_[row];
}

std::optional<Extent> Grid::marked(bool chosenOnly) const {
  constexpr std::size_t kSearched = 512;
  std::optional<Extent> found;
  const std::size_t end = std::min(count_, table_.litRow ? *table_.litRow + 1 : kSearched);
  for (std::size_t i = table_.litRow.value_or(0); i < end; ++i) {
    const auto known = rows_.find(i);
    for (const Cell& cell : known == rows_.end() ? table_.row(i) : known->second.cells) {
      if (cell.chosen) return Extent{top(i), top(i + 1)};
      if (cell.fill == Tone::Focus && !found && !chosenOnly) found = Extent{top(i), top(i + 1)};
    }
  }
  return found;
}

float Grid::figuresStart() const {
  if (rows_.empty()) return 0;
  const std::vector<Cell>& cells = rows_.begin()->second.cells;
  float x = 0;
  for (std::size_t i = 0; i < std::min(cells.size(), widths_.size()); x += widths_[i++]) {
    if (cells[i].action && !cells[i].editable) return x;
  }
  return 0;
}

/// With no widths yet, as wide as the cells like.
void Grid::typesetRow(Row& row, bool header) const {
  row.boxes.clear();
  for (std::size_t i = 0; i < row.cells.size(); ++i) {
    const Cell& cell = row.cells[i];
    TextStyle style{.size = header         ? headerSize_
                            : table_.prose ? type_.caption()
                                           : type_.figures,
                    .leading = 1.3F,
                    .targets = !cell.action};
    if (header || cell.fill == Tone::Muted) style.tone = Tone::Muted;
    if (header && cell.fill != Tone::Plain && cell.fill != Tone::Muted) style.tone = Tone::Plain;
    // A figure that is longer than those that were measured runs into the padding, and is never cut.
    // Nor is a header that fits, though a name may otherwise take only a share of its line.
    const bool whole =
        header ? i < widths_.size() && typeset(cell.text, style).width <= widths_[i] - (2 * padding_)
               : !table_.prose;
    if (i < widths_.size() && !whole) style.width = widths_[i] - (2 * padding_) + 0.5F;
    row.boxes.push_back(cell.editable ? Box() : typeset(cell.text, style));
  }
}

void Grid::typesetAll() {
  typesetRow(header_, true);
  for (auto& [index, row] : rows_) typesetRow(row, false);
}

void Grid::widen(std::vector<float>& widths, const Row& row) const {
  widths.resize(std::max(widths.size(), row.cells.size()));
  for (std::size_t i = 0; i < row.cells.size(); ++i) {
    const float least = row.cells[i].editable ? kFieldWidth : row.cells[i].action ? metrics_.target() : 0;
    widths[i] = std::max({widths[i], least, std::ceil(row.boxes[i].width) + (2 * padding_)});
  }
}

void Grid::chooseWidths(float room) {
  typesetAll();
  figureWidths_.clear();
  for (const auto& [index, row] : rows_) widen(figureWidths_, row);
  std::vector<float> wants = figureWidths_;
  widen(wants, header_);
  figureWidths_.resize(wants.size());
  widths_ = fairShares(wants, room);
  for (std::size_t i = 0; i < wants.size(); ++i) {
    // Headers and prose may wrap; figures may not, so a table of them scrolls sideways instead.
    const float spare = rows_.size() == count_ ? 0.0F : padding_ == kTightPadding ? 4.0F : 14.0F;
    widths_[i] = std::max(std::floor(widths_[i]), std::min(wants[i], table_.prose ? 72.0F : 150.0F));
    if (!table_.prose) widths_[i] = std::max(widths_[i], figureWidths_[i]) + spare;
    figureWidths_[i] += spare;
  }
  const float slack =
      table_.prose && !wants.empty() ? std::floor((room - width()) / static_cast<float>(wants.size())) : 0;
  if (sumOf(wants) > width()) typesetAll();
  for (float& column : widths_) column += std::max(slack, 0.0F);
}

void Grid::addBars(float room, float barLength) {
  hasBars_.assign(widths_.size(), false);
  for (const auto& [index, row] : rows_) {
    for (std::size_t i = 0; i < row.cells.size(); ++i) hasBars_[i] = hasBars_[i] || !row.cells[i].bar.empty();
  }
  for (std::size_t i = 0; i < widths_.size(); ++i)
    figureWidths_[i] += hasBars_[i] ? std::max(0.0F, kBeforeBarredNumber - padding_) : 0;
  // Under a long header there is room for a bar already.
  const auto columns = static_cast<float>(std::ranges::count(hasBars_, true));
  float free = room - width();
  for (std::size_t i = 0; i < widths_.size(); ++i) free += hasBars_[i] ? widths_[i] - figureWidths_[i] : 0;
  barLength_ = columns == 0 ? 0 : std::floor(std::min(barLength, (free / columns) - padding_));
  std::vector<float> widths = widths_;
  for (std::size_t i = 0; i < widths.size(); ++i) {
    if (hasBars_[i]) widths[i] = std::max(widths[i], figureWidths_[i] + barLength_ + padding_);
  }
  if (barLength_ >= kShortestBar && sumOf(widths) <= room) {
    widths_ = std::move(widths);
  } else {
    hasBars_.assign(widths_.size(), false);
    barLength_ = 0;
  }
}

float Grid::heightOf(const Row& row) const {
  float height = type_.row();
  for (std::size_t i = 0; i < row.cells.size(); ++i) {
    const Cell& cell = row.cells[i];
    height = std::max({height, std::ceil(row.boxes[i].height()) + (table_.prose ? 6 : 3),
                       cell.action ? metrics_.target() : 0,
                       cell.editable ? std::max(metrics_.target(), 28.0F) + 4 : 0});
  }
  return height;
}

std::string Grid::spokenName(const Row& row, std::size_t column) const {
  if (!row.cells[column].spoken.empty()) return row.cells[column].spoken;
  std::string name;
  for (std::size_t i = 0; i <= column; ++i) {
    if (i < column && row.cells[i].action) continue;
    if (!name.empty()) name += ", ";
    if (&row != &header_ && i < header_.cells.size()) {
      const Cell& heading = header_.cells[i];
      name += (heading.text.empty() ? heading.spoken : plainText(heading.text)) + " ";
    }
    name += plainText(row.cells[i].text);
  }
  return name;
}

void Grid::drawHeader(Frame& frame, float x, float y) const {
  if (headerHeight_ > 0) drawRow(frame, header_, tag_, {x, y, width(), headerHeight_});
}

void Grid::drawBody(Frame& frame, float x, float y) {
  std::size_t first = 0;
  std::size_t end = count_;
  if (tops_.empty() && count_ > 0) {
    // Rows just out of sight are listed too, so that the keyboard can move on to them.
    const Rect& clip = frame.paint.clip();
    first = std::min(count_, static_cast<std::size_t>(std::max(0.0F, ((clip.y - y) / rowHeight_) - 2)));
    end = std::min(count_, first + static_cast<std::size_t>(clip.height / rowHeight_) + 6);
    if (rows_.size() > 4 * kMeasuredProseRows) rows_.clear();
  }
  for (std::size_t i = first; i < end; ++i) {
    Row& row = rows_[i];
    if (row.cells.empty()) {
      row.cells = table_.row(i);
      typesetRow(row, false);
    }
    drawRow(frame, row, within(tag_, static_cast<Tag>(i)), {x, y + top(i), width(), top(i + 1) - top(i)});
  }
}

void Grid::drawRow(Frame& frame, const Row& row, Tag tag, Rect rect) const {
  const Theme& theme = frame.paint.theme;
  const Acting acts(frame.paint, tag, kTable);
  if (count_ > 0)
    frame.paint.fill({rect.x, rect.bottom() - 1, rect.width, 1},
                     &row == &header_ ? theme.controlBorder : theme.rule);
  // One stroke goes through neighbouring cells that are struck.
  Rect struck;
  for (std::size_t i = 0; i < std::min(row.cells.size(), widths_.size()); rect.x += rect.width, ++i) {
    rect.width = widths_[i];
    drawCell(frame, row, i, within(tag, static_cast<Tag>(i)), rect);
    if (!row.cells[i].struck) continue;
    struck = i > 0 && row.cells[i - 1].struck ? hull(struck, rect) : rect;
    if (i + 1 < row.cells.size() && row.cells[i + 1].struck) continue;
    const Acting strikes(frame.paint, within(tag, tagOf("strike")), kTable);
    const float y = centreOf(rect).y;
    frame.paint.line({struck.x + (padding_ / 2), y}, {struck.right() - (padding_ / 2), y},
                     theme.ink(Tone::Bad), 1.6F);
  }
}

void Grid::drawCell(Frame& frame, const Row& row, std::size_t column, Tag tag, Rect rect) const {
  const Cell& cell = row.cells[column];
  if (cell.editable) {
    drawField(frame,
              {.id = cell.id,
               .role = Role::Field,
               .label = spokenName(row, column),
               .value = plainText(cell.text),
               .rect = rect.inset(2, 2),
               .alignRight = true,
               .inGrid = true},
              cell.action, cell.fill);
    return;
  }
  const bool hovered = cell.action && frame.addButton({.id = cell.id,
                                                       .role = Role::Toggle,
                                                       .label = spokenName(row, column),
                                                       .rect = rect,
                                                       .selected = cell.chosen},
                                                      cell.action);
  Painter& paint = frame.paint;
  const bool filled = cell.fill != Tone::Plain && cell.fill != Tone::Muted;
  const bool barred = hasBars_[column];
  const bool made = !cell.from.empty();
  const Rect ground{rect.x, rect.y, rect.width, rect.height - 1};
  if (filled || hovered || cell.chosen) {
    const Acting acts(paint, within(tag, tagOf("ground")), made ? Timing{.move = kTable.move} : kTable);
    const Colour tint = mixed(paint.theme.card, paint.theme.tint(cell.fill), barred ? 0.55F : 1);
    if (filled || hovered) paint.fill(ground, filled ? tint : paint.theme.page, 3);
    if (cell.chosen) paint.outline(ground, paint.theme.ink(filled ? cell.fill : Tone::Focus), 4, 2);
  }

  // Bars travel where each source makes one piece of this one's; otherwise the numbers do.
  const Tag own = cell.tag != 0 ? cell.tag : tag;
  const bool stacks = barred && cell.bar.size() == cell.from.size();
  const bool copied = cell.from.size() == 1;
  const Box& box = row.boxes[column];
  const float x = table_.prose ? rect.x + padding_
                  : barred     ? rect.x + std::min(kBeforeBarredNumber, rect.width - box.width)
                               : rect.right() - padding_ - box.width;
  {
    const Acting acts(paint, {.tag = within(own, tagOf("number")),
                              .sources = stacks && !copied ? std::vector<Tag>() : numbersOf(cell.from),
                              .timing = made ? kArriving : kTable,
                              .manner = Actor::Manner::Travels});
    drawText(frame, box, x, rect.y + ((rect.height - 1 - box.height()) / 2),
             cell.struck ? std::optional(paint.theme.quiet) : std::nullopt);
  }
  if (barred)
    drawBar(paint, cell, own,
            around({rect.x + figureWidths_[column] + (barLength_ / 2), centreOf(ground).y}, barLength_,
                   type_.figures));
}

void Grid::drawBar(Painter& paint, const Cell& cell, Tag tag, Rect room) const {
  const Theme& theme = paint.theme;
  const Tone tone = cell.struck ? Tone::Plain : table_.tone;
  const bool stacks = cell.bar.size() == cell.from.size();
  float start = 0;
  for (std::size_t i = 0; i < cell.bar.size(); ++i) {
    const Acting acts(paint, {.tag = barTag(tag, i),
                              .sources = stacks ? std::vector{barTag(cell.from[i], 0)} : std::vector<Tag>(),
                              .timing = cell.from.empty() ? kTable : kArriving,
                              .manner = Actor::Manner::Travels});
    const float length = std::clamp(cell.bar[i], 0.0F, 1 - start);
    // Neighbouring pieces differ in shade, and no piece that is more than nothing is too thin to see.
    const float depth = cell.struck ? 0.4F : (cell.bar.size() - i) % 2 == 0 ? 0.6F : 1;
    paint.bar({room.x + (start * room.width), room.y, length > 0 ? std::max(length * room.width, 1.5F) : 0,
               room.height},
              mixed(theme.card, theme.bar(tone), depth), 2);
    start += length;
  }
}

}  // namespace bayesball::ui
