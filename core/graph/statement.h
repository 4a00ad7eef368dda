#pragma once

#include "core/graph/node.h"

namespace bayesball {

/// "from ⫫ to | given", claimed or asked. The three sets share no node.
struct Statement {
  NodeSet from;
  NodeSet to;
  NodeSet given;
  bool operator==(const Statement&) const = default;
};

}  // namespace bayesball
