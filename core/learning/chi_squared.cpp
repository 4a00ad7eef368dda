#include "core/learning/chi_squared.h"

#include <cmath>
#include <numbers>

// The tail is the regularised incomplete gamma function Q(a, x), with a = freedom / 2 and x = statistic / 2.
// Its series and its continued fraction each take on the order of √a terms where x is near a, and fewer
// elsewhere.
namespace bayesball {
namespace {

constexpr double kGammaPrecision = 1e-16;

/// ln(xᵃ e⁻ˣ / Γ(a)), by Stirling's series. For a large a its three parts are huge and nearly cancel, so it
/// is written in terms of x / a.
double logGammaWeight(double a, double x) {
  // The series wants a large a, and Γ(a) = Γ(a + 1) / a.
  double shift = 0;
  while (a < 20) {
    shift += std::log(a) - std::log(x);
    a += 1;
  }
  const double inverse = 1 / (a * a);
  const double stirling = (1.0 / 12 - inverse * (1.0 / 360 - inverse * (1.0 / 1260 - inverse / 1680))) / a;
  const double logRatio = x < a / 2 ? std::log(x) - std::log(a) : std::log1p((x - a) / a);
  return shift + a * logRatio - (x - a) + std::log(a / (2 * std::numbers::pi)) / 2 - stirling;
}

/// 1/a + x/(a(a + 1)) + x²/(a(a + 1)(a + 2)) + …, which times the weight is 1 − Q.
double lowerGammaSeries(double a, double x) {
  double term = 1 / a;
  double sum = term;
  for (int n = 1; term > sum * kGammaPrecision; ++n) {
    term *= x / (a + n);
    sum += term;
  }
  return sum;
}

/// b₀ + a₁/(b₁ + a₂/(b₂ + …)) with aₙ = n(a − n) and bₙ = x − a + 2n + 1, by Lentz's method. The weight
/// divided by it is Q. For x ≥ a + 1 no denominator is 0.
double upperGammaFraction(double a, double x) {
  double value = x - a + 1;
  double numerators = value;  // The ratio of each convergent's numerator to the one before.
  double denominators = 0;    // The inverse of that ratio, for the denominators.
  double change = 0;
  for (int n = 1; std::abs(change - 1) > 10 * kGammaPrecision; ++n) {
    const double above = n * (a - n);
    const double below = x - a + 2 * n + 1;
    numerators = below + above / numerators;
    denominators = 1 / (below + above * denominators);
    change = numerators * denominators;
    value *= change;
  }
  return value;
}

}  // namespace

double logChiSquaredTail(double statistic, double freedom) {
  const double a = freedom / 2;
  const double x = statistic / 2;
  if (a <= 0 || x <= 0) return 0;
  if (x < a + 1) return std::log1p(-std::exp(logGammaWeight(a, x)) * lowerGammaSeries(a, x));
  return logGammaWeight(a, x) - std::log(upperGammaFraction(a, x));
}

}  // namespace bayesball
