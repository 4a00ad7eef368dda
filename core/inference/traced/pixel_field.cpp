#include "core/inference/traced/pixel_field.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

#include "core/base/random.h"

namespace bayesball {
namespace {

constexpr int kMostSweeps = 60;
constexpr double kRounding = 1e-9;

/// The sign of `pull`, or in a tie the value that the pixel has.
int decide(double pull, int present) { return pull > kRounding ? 1 : pull < -kRounding ? -1 : present; }

}  // namespace

std::vector<int> PixelField::neighboursOf(int pixel) const {
  std::vector<int> neighbours;
  if (pixel >= width) neighbours.push_back(pixel - width);
  if (pixel % width > 0) neighbours.push_back(pixel - 1);
  if (pixel % width < width - 1) neighbours.push_back(pixel + 1);
  if (std::cmp_less(pixel + width, observed.size())) neighbours.push_back(pixel + width);
  return neighbours;
}

double PixelField::energyOf(const Pixels& hidden) const {
  int agreement = 0;
  int fit = 0;
  for (std::size_t i = 0; i < hidden.size(); ++i) {
    fit += hidden[i] * observed[i];
    if ((i + 1) % width != 0) agreement += hidden[i] * hidden[i + 1];
    if (i + width < hidden.size()) agreement += hidden[i] * hidden[i + width];
  }
  return (-beta * agreement) - (eta * fit);
}

Pixels withNoise(Pixels clean, double noise, std::uint64_t seed) {
  Random random(seed);
  for (int& pixel : clean) {
    if (random.uniform() < noise) pixel = -pixel;
  }
  return clean;
}

double etaOf(double noise) { return std::log((1 - noise) / noise) / 2; }

Cleaning cleanByModes(const PixelField& field) {
  Cleaning cleaning{{field.observed}};
  while (!cleaning.settled && cleaning.sweeps.size() <= kMostSweeps) {
    Pixels hidden = cleaning.sweeps.back();
    for (int i = 0; std::cmp_less(i, hidden.size()); ++i) {
      double pull = field.eta * field.observed[i];
      for (const int j : field.neighboursOf(i)) pull += field.beta * hidden[j];
      hidden[i] = decide(pull, hidden[i]);
    }
    cleaning.settled = hidden == cleaning.sweeps.back();
    cleaning.sweeps.push_back(std::move(hidden));
  }
  return cleaning;
}

// ½ [max(β + pull, −β − pull) − max(−β + pull, β − pull)] = ½ (|pull + β| − |pull − β|)
double maxSumMessage(const PixelField& field, double pull) {
  return std::clamp(pull, -field.beta, field.beta);
}

Cleaning cleanByMaxSum(const PixelField& field) {
  struct Passage {
    int from;
    int to;
  };
  // Passages 2k and 2k + 1 are the two ways along one edge.
  std::vector<Passage> passages;
  std::vector<double> own;
  for (int i = 0; std::cmp_less(i, field.observed.size()); ++i) {
    own.push_back(field.eta * field.observed[i]);
    for (const int j : field.neighboursOf(i)) {
      if (j > i) passages.insert(passages.end(), {{i, j}, {j, i}});
    }
  }
  std::vector<double> messages(passages.size());
  std::vector<double> pulls = own;
  Cleaning cleaning{{field.observed}};
  while (!cleaning.settled && cleaning.sweeps.size() <= kMostSweeps) {
    const std::vector<double> before = messages;
    const std::vector<double> pullsBefore = std::exchange(pulls, own);
    cleaning.settled = true;
    for (std::size_t k = 0; k < passages.size(); ++k) {
      // A pixel is never told what it said itself.
      messages[k] = maxSumMessage(field, pullsBefore[passages[k].from] - before[k ^ 1U]);
      pulls[passages[k].to] += messages[k];
      if (std::abs(messages[k] - before[k]) > kRounding) cleaning.settled = false;
    }
    Pixels hidden = field.observed;
    // The last ties all go one way. Pixels that each kept their own value could mix two best pictures into a
    // worse one.
    for (std::size_t i = 0; i < hidden.size(); ++i)
      hidden[i] = decide(pulls[i], cleaning.settled ? 1 : hidden[i]);
    cleaning.sweeps.push_back(std::move(hidden));
  }
  return cleaning;
}

}  // namespace bayesball
