#include "core/learning/beta.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace bayesball {
namespace {

/// With both parameters past this, the curve is a Gaussian to every digit that is shown.
constexpr double kGaussianBeta = 1e7;

/// 1 + d₁ / (1 + d₂ / (1 + ⋯)) of the incomplete beta function (DLMF 8.17.22), by Lentz's method. It
/// converges quickly for θ below the mean.
double betaFraction(double alpha, double beta, double theta) {
  constexpr int kMostTerms = 20'000;
  const auto nonZero = [](double number) { return number == 0 ? 1e-300 : number; };
  double value = 1;
  double numerators = 1;  // The ratio of two successive ones.
  double denominators = 0;
  for (int term = 1; term <= kMostTerms; ++term) {
    const int m = term / 2;
    const double above = term % 2 == 0 ? m * (beta - m) : -(alpha + m) * (alpha + beta + m);
    const double d = above * theta / ((alpha + term - 1) * (alpha + term));
    denominators = 1 / nonZero(1 + (d * denominators));
    numerators = nonZero(1 + (d / numerators));
    value *= numerators * denominators;
    if (std::abs((numerators * denominators) - 1) < 1e-14) break;
  }
  return value;
}

}  // namespace

double Beta::standardDeviation() const {
  return std::sqrt(mean() * (beta / (alpha + beta)) / (alpha + beta + 1));
}

double Beta::density(double theta) const {
  if (std::min(alpha, beta) > kGaussianBeta) {
    const double z = (theta - mean()) / standardDeviation();
    return std::exp(-z * z / 2) / (standardDeviation() * std::sqrt(2 * std::numbers::pi));
  }
  const double logArea = std::lgamma(alpha) + std::lgamma(beta) - std::lgamma(alpha + beta);
  return std::exp(((alpha - 1) * std::log(theta)) + ((beta - 1) * std::log1p(-theta)) - logArea);
}

double Beta::probabilityBelow(double theta) const {
  if (theta <= 0 || theta >= 1) return theta <= 0 ? 0 : 1;
  if (std::min(alpha, beta) > kGaussianBeta)
    return std::erfc((mean() - theta) / (standardDeviation() * std::numbers::sqrt2)) / 2;
  const double front = density(theta) * theta * (1 - theta);
  if (theta < (alpha + 1) / (alpha + beta + 2)) return front / (alpha * betaFraction(alpha, beta, theta));
  return 1 - (front / (beta * betaFraction(beta, alpha, 1 - theta)));
}

double Beta::quantile(double share) const {
  // Halving the log-odds finds a quantile of 1e-16 to as many digits as one of 0.5.
  const auto thetaAt = [](double logOdds) { return 1 / (1 + std::exp(-logOdds)); };
  double low = -700;
  double high = 40;
  for (int halving = 0; halving < 50; ++halving) {
    const double middle = (low + high) / 2;
    (probabilityBelow(thetaAt(middle)) < share ? low : high) = middle;
  }
  return thetaAt(high);
}

Beta entryPosterior(double count, double total, int states, double prior) {
  return {count + prior, std::max(0.0, total - count) + ((states - 1) * prior)};
}

}  // namespace bayesball
