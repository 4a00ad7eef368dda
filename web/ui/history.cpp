#include "web/ui/history.h"

#include <cstddef>
#include <utility>

#include "core/model/own_table.h"

namespace bayesball::ui {
namespace {

constexpr std::size_t kMostHeldCells = 200'000'000;

/// Of data, but for those of the newest. Neighbouring snapshots share a sheet, and each column whose choice
/// is the same.
std::size_t cellsHeldBy(const std::vector<Document>& snapshots) {
  std::size_t cells = 0;
  for (std::size_t i = 1; i < snapshots.size(); ++i) {
    const SharedTable& older = snapshots[i - 1].table;
    const SharedTable& newer = snapshots[i].table;
    if (!older || older == newer) continue;
    const bool sameSheet = newer && newer->sheet == older->sheet;
    cells += older->sheet->rowCount * (sameSheet ? 1 : 2 * older->sheet->columns.size());
  }
  return cells;
}

}  // namespace

void History::record(const Document& before, std::string_view gesture) {
  // Snapshots share their tables but not their variables, so the memory goes by the number of nodes.
  constexpr int kMostNodes = 300'000;
  future_.clear();
  if (!gesture.empty() && gesture == gesture_) return;
  gesture_ = gesture;
  past_.push_back(before);
  int nodes = 0;
  for (const Document& document : past_) nodes += document.model->size() + 10;
  if (nodes > kMostNodes && past_.size() > 1) past_.erase(past_.begin());
  while (cellsHeldBy(past_) > kMostHeldCells) past_.erase(past_.begin());
}

void History::moveEdits(int number, int copy) {
  for (auto edit = past_.rbegin(); edit != past_.rend() && edit->identity.number == number; ++edit)
    edit->identity.number = copy;
}

void History::move(std::vector<Document>& from, std::vector<Document>& to, Document& document) {
  if (from.empty()) return;
  to.push_back(std::exchange(document, std::move(from.back())));
  from.pop_back();
  endGesture();
}

}  // namespace bayesball::ui
