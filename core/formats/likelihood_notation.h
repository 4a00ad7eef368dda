#pragma once

#include <string>
#include <string_view>

#include "core/base/error.h"
#include "core/base/params.h"
#include "core/model/likelihoods.h"

// Likelihoods in a question, with names as in model/question.h and numbers as in probability.h:
//
//   likelihoods="Alarm=(yes: 0.8, no: 0.2), Colour=(green: 70%, blue: 1/4, violet: 0.05)"
//
// `yes=0.8` is read as `yes: 0.8`, and `Alarm=(0.8, 0.2)` takes the states in their order.
namespace bayesball {

/// Refuses whatever `faultInLikelihoods` does, too.
Result<Likelihoods> readLikelihoods(const Network& network, std::string_view text,
                                    const Evidence& evidence = {}, const Evidence& settings = {});
/// What a question has under `likelihoods`; none if it is absent or cannot be read.
Likelihoods likelihoodsAt(const Network& network, const Params& question);
/// Reads back as the same doubles.
std::string writeLikelihoods(const Network& network, const Likelihoods& likelihoods);

}  // namespace bayesball
