#pragma once

#include <vector>

#include "core/scene/scene.h"

// What every export does alike: cutting what is too long for a page, and saying a graph in words.
namespace bayesball {

/// The most pictures of a gallery that a page shows.
inline constexpr std::size_t kMostInGallery = 60;

/// As much of a table as fits a page. All rows, and the header if there is one, are equally long.
struct Excerpt {
  std::vector<Cell> header;
  std::vector<std::vector<Cell>> rows;
  std::size_t columns = 0;
  Text note;  ///< What was left out, if anything.
};
Excerpt excerptOf(const Table& table, Language language);

/// A chart's labels and values.
Table tableOf(const BarChart& chart);
/// A row for each token, which says where it is.
Table tableOf(const Sieves& sieves, Language language);
/// A row for each group, with its shares and its value.
Table tableOf(const Mixtures& mixtures);
/// A row for each part, with its stretch of the line, and the number beside the one that it fell on.
Table tableOf(const Lottery& lottery, Language language);
/// A row for each state, with its count of particles.
Table tableOf(const Swarm& swarm, Language language);
/// Each picture as lines of ■ and □.
Tables tablesOf(const Bitmaps& bitmaps);
/// What stands for a plot where there can be no picture.
Text inPlaceOf(const Plot& plot, Language language);

/// Whether no shape has a name, as in the picture of a rule. In words, its caption says it all.
bool isSketch(const Figure& figure);
/// One line for the edges, and one for each plate, each node that has something to say, and the ball.
std::vector<Text> graphInWords(const Figure& figure, Language language);

}  // namespace bayesball
