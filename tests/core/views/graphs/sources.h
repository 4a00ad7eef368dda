#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "tests/support/read_scene.h"

// Checks that whatever says where it comes from names something that is there.
namespace bayesball::sources {

template <class Kind>
std::vector<Kind> blocksOf(const Scene& scene) {
  std::vector<Kind> found;
  for (const Panel& panel : scene.panels) {
    for (const Block& block : panel.blocks) {
      if (const auto* one = std::get_if<Kind>(&block)) found.push_back(*one);
    }
  }
  return found;
}

inline std::vector<Formula> taggedParts(const Formula& formula) {
  std::vector<Formula> parts;
  if (formula.tag != 0) parts.push_back(formula);
  for (const Formula& child : formula.children) {
    for (const Formula& part : taggedParts(child)) parts.push_back(part);
  }
  return parts;
}

/// Of the first rows of each table.
inline std::vector<Cell> cellsOf(const Scene& scene) {
  std::vector<Cell> cells;
  for (const Tables& block : blocksOf<Tables>(scene)) {
    for (const Table& table : block.tables) {
      for (std::size_t row = 0; row < std::min<std::size_t>(table.rowCount, 64); ++row) {
        for (const Cell& cell : table.row(row)) cells.push_back(cell);
      }
    }
  }
  return cells;
}

/// How many terms, cells and shapes of a walkthrough have a source.
struct Counts {
  int terms = 0;
  int cells = 0;
  int shapes = 0;
};

inline int checkTerms(const Derivation& derivation) {
  int count = 0;
  std::set<Tag> lines;
  std::set<Tag> above;
  for (const Equation& line : derivation.lines) {
    EXPECT_TRUE(line.tag != 0 && lines.insert(line.tag).second) << plainText(line.right);
    const std::vector<Formula> parts = taggedParts(math::row({line.left, line.right}));
    std::set<Tag> own;
    for (const Formula& part : parts) EXPECT_TRUE(own.insert(part.tag).second) << plainText(part);
    for (const Formula& part : parts) {
      if (part.from == 0) continue;
      EXPECT_TRUE(own.contains(part.from) || above.contains(part.from)) << plainText(part);
      ++count;
    }
    above = own;
  }
  return count;
}

inline Counts check(const reading::Student& student) {
  Counts counts;
  const auto walkthrough = student.open().value();
  Scene before = walkthrough->scene(0, {});
  for (int step = 0; step < walkthrough->stepCount(); ++step) {
    SCOPED_TRACE(step);
    const Scene scene = walkthrough->scene(step, {});
    for (const Derivation& derivation : blocksOf<Derivation>(scene)) counts.terms += checkTerms(derivation);
    const std::vector<Cell> cells = cellsOf(scene);
    std::set<Tag> tags;
    for (const Cell& cell : cells) EXPECT_TRUE(cell.tag == 0 || tags.insert(cell.tag).second);
    for (const Cell& cell : cells) {
      for (const Tag source : cell.from) EXPECT_TRUE(tags.contains(source));
      counts.cells += cell.from.empty() ? 0 : 1;
    }
    for (const Shape& shape : scene.figure.diagram->shapes) {
      for (const std::string& name : shape.from) EXPECT_TRUE(findShape(*before.figure.diagram, name)) << name;
      counts.shapes += shape.from.empty() ? 0 : 1;
    }
    before = scene;
  }
  return counts;
}

}  // namespace bayesball::sources
