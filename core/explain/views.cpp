#include "core/explain/views.h"

#include <string>
#include <vector>

#include "core/strings.h"

namespace bayesball {

std::span<const View> views() {
  static constexpr View kViews[] = {
      {"lessons", openLessons},
      {"factorize", openFactorize},
      {"marginalize", openMarginalize},
      {"separate", openSeparate},
      {"blanket", openBlanket},
      {"filter", openFilter},
      {"beliefs", openBeliefs},
      {"practice", openPractice},
      {"local-markov", openLocalMarkov},
      {"proofs", openProofs},
      {"independences", openIndependences},
      {"equivalence", openEquivalence},
      {"moralize", openMoralize},
      {"plates", openPlates},
      {"gaussian", openGaussian},
      {"junction-tree", openJunctionTree},
  };
  return kViews;
}

OpenedView openView(std::string_view id, const ViewContext& context) {
  std::vector<std::string> known;
  for (const View& view : views()) {
    if (view.id == id) return view.open(context);
    known.emplace_back(view.id);
  }
  return fail(ErrorCode::InvalidQuestion, "question.unknown-view", {std::string(id), join(known, ", ")});
}

void finishWork(Walkthrough& walkthrough) {
  while (walkthrough.progress()) walkthrough.work();
}

}  // namespace bayesball
