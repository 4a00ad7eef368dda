#pragma once

#include <string>
#include <vector>

#include "core/model/network.h"

// How people write time into a name: Rain0 and Rain1, X0 and Xt, X[t-1] and X[t], X and X′.
namespace bayesball {

/// One way of writing it, with the variables that it pairs.
struct Naming {
  std::string before;  ///< How names end in the earlier slice,
  std::string after;   ///< and in the later one.
  std::vector<Edge> pairs;
};

/// Every naming that pairs some variables. Fixed parameters take no part.
std::vector<Naming> namingsOf(const Network& network);

/// The name without the ending `after`, and without what sets that off: "Rain" of "Rain_t1" or "Rain[1]".
std::string withoutTime(const std::string& name, const std::string& after);

/// For each node, the one whose name has the next number at its end, or `kNoNode`: R3 for R2.
NodeSet nextByNumber(const Network& network);

}  // namespace bayesball
