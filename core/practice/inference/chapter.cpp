#include <vector>

#include "core/base/declared.h"
#include "core/practice/kit/chapters.h"

namespace bayesball {

std::vector<const Kind*> inferenceKinds() {
  return {
      DECLARED(Kind, kEliminationKind), DECLARED(Kind, kOrderKind),        DECLARED(Kind, kMarginalKind),
      DECLARED(Kind, kPosteriorKind),   DECLARED(Kind, kMostProbableKind), DECLARED(Kind, kMessageKind),
  };
}

}  // namespace bayesball
