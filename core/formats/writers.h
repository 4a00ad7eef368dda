#pragma once

#include <string>

#include "core/model/network.h"

namespace bayesball {

std::string writeBayesball(const Network& network);

}  // namespace bayesball
