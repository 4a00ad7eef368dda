#pragma once

#include <cstdint>

#include "core/base/error.h"
#include "core/model/network.h"
#include "core/model/own_table.h"

// One number for how well a model's graph suits a table, whose columns are matched to it by name.
namespace bayesball {

enum class ScoreKind : std::uint8_t { LogLikelihood, Bic, Bdeu };

struct ScoreOptions {
  ScoreKind kind = ScoreKind::Bic;
  double sampleSize = 1;      ///< Of BDeu's prior.
  bool completeOnly = false;  ///< Passes over the rows with gaps, as the searches do.
};

/// As in scores.h. Where cells or variables are missing, ln L is that of the given cells at the maximum that
/// EM reaches, so no row is dropped unasked. Fails as `fitNetwork` does, and
///   InvalidQuestion  BDeu is asked of rows with gaps, or `completeOnly` leaves no row
Result<double> scoreModel(const Network& model, const SharedTable& table, const ScoreOptions& options);

}  // namespace bayesball
