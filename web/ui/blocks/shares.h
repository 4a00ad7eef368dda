#pragma once

#include <vector>

namespace bayesball::ui {

/// Cuts the largest of `wants` down to one level, so that they add up to no more than `total`.
std::vector<float> fairShares(std::vector<float> wants, float total);
float sumOf(const std::vector<float>& lengths);

}  // namespace bayesball::ui
