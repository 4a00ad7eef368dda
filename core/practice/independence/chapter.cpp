#include <vector>

#include "core/base/declared.h"
#include "core/practice/kit/chapters.h"

namespace bayesball {

std::vector<const Kind*> independenceKinds() {
  return {
      DECLARED(Kind, kSeparationKind),
      DECLARED(Kind, kReachKind),
      DECLARED(Kind, kBallKind),
      DECLARED(Kind, kSeparatorKind),
      DECLARED(Kind, kMinimalSeparatorKind),
      DECLARED(Kind, kSmallestSeparatorKind),
      DECLARED(Kind, kBlanketKind),
      DECLARED(Kind, kNonDescendantsKind),
      DECLARED(Kind, kLocalMarkovKind),
      DECLARED(Kind, kFixedParametersKind),
      DECLARED(Kind, kEquivalenceKind),
  };
}

}  // namespace bayesball
