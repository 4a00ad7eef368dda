#include "core/practice/generator.h"

#include <algorithm>
#include <utility>

#include "core/base/strings.h"
#include "core/graph/drawing.h"
#include "core/model/placement.h"
#include "core/model/worlds.h"
#include "core/practice/networks.h"
#include "core/practice/own_question.h"

namespace bayesball {
namespace {

constexpr int kNetworksTried = 60;
constexpr int kQuestionsTried = 8;
constexpr int kStrata = 60;  ///< Which 2, 3, 4, 5, 6 and 12 all divide.

// The seeds of `Choosiness`.
constexpr std::uint32_t kSeedsInRange = 1U << 20U;
constexpr std::uint32_t kFirstSeedForAnyOfLevel = 0xF0000000U;
constexpr std::uint32_t kFirstSeedForAny = kFirstSeedForAnyOfLevel + kSeedsInRange;

struct Posed {
  Fit fit = Fit::Unusable;
  Network network;
  Question question;
};

/// The first problem that is good `enough`, or else the first of the best.
Posed search(const Kind& kind, int level, std::uint32_t seed, int generator, const Network* model,
             Fit enough) {
  Random random((std::uint64_t{seedOf(kind.id) + static_cast<std::uint32_t>(level)} << 32U) | seed);
  const int stratum = random.below(kStrata);
  Posed best;
  for (int tried = 0; tried < kNetworksTried && best.fit < enough; ++tried) {
    Network network = model != nullptr ? partOfNetwork(*model, kind, level, generator, random)
                                       : inventNetwork(kind, level, generator, stratum, random);
    if (network.size() < 2) continue;
    const SmallGraph graph(network.dag);
    const Fit before = best.fit;
    // A network's own question may leave nothing to draw.
    const bool settled =
        kind.questionKeys.empty() || network.question.size() == split(kind.questionKeys, ' ').size();
    for (int i = settled ? 1 : kQuestionsTried; i > 0 && best.fit < enough; --i) {
      Draft draft{network, graph, level, stratum, random, {}};
      const Fit fit = kind.pose(draft);
      if (fit <= best.fit) continue;
      best.fit = fit;
      best.question = std::move(draft.question);
    }
    if (best.fit > before) best.network = std::move(network);
  }
  return best;
}

/// The question that shows that the model can carry the kind, whatever the generator.
Posed anyQuestion(const Kind& kind, const Network* model) {
  return search(kind, 1, 0, 1, model, Fit::WellPosed);
}

Choosiness choosinessOf(const Recipe& recipe) {
  if (recipe.generator == 1 || !recipe.model) return Choosiness::Best;
  if (recipe.seed - kFirstSeedForAnyOfLevel < kSeedsInRange) return Choosiness::AnyOfLevel;
  return recipe.seed - kFirstSeedForAny < kSeedsInRange ? Choosiness::Any : Choosiness::Best;
}

/// On a circle the places tell nothing of the edges, and any edge can be drawn without meeting a node.
void arrangeInCircle(Network& network) {
  for (NodeId node = 0; node < network.size(); ++node)
    network.variables[node].position = placeOnCircle(node, network.size());
}

/// Only the kinds about causes draw questions on a model with latent nodes.
bool suits(const Kind& kind, const Network& model) {
  return !model.undirected && std::ranges::none_of(model.variables, [&](const Variable& variable) {
    return (variable.isLatent() && kind.invent == nullptr) || variable.isSelected();
  });
}

}  // namespace

bool canPose(const Kind& kind, const Network& model) {
  return kind.pose != nullptr && suits(kind, model) && anyQuestion(kind, &model).fit != Fit::Unusable;
}

std::uint32_t drawSeed(Choosiness choosiness, Random& random) {
  const auto seed = static_cast<std::uint32_t>(random.next() >> 32U);
  if (choosiness == Choosiness::Best) return seed;
  return (choosiness == Choosiness::Any ? kFirstSeedForAny : kFirstSeedForAnyOfLevel) + seed % kSeedsInRange;
}

Result<Exercise> poseExercise(const Recipe& recipe) {
  const Kind* kind = findKind(recipe.kind);
  if (kind == nullptr) return unknownKind(recipe.kind);
  if (recipe.level < 1 || recipe.level > kHardestLevel)
    return fail(ErrorCode::InvalidQuestion, "practice.bad-level", {std::to_string(recipe.level)});
  if (recipe.generator < 1 || recipe.generator > kGeneratorVersion)
    return fail(ErrorCode::Unsupported, "practice.bad-generator", {std::to_string(recipe.generator)});
  if (recipe.question || kind->pose == nullptr) return poseOwnQuestion(*kind, recipe);
  const Network* model = recipe.model.get();
  if (model != nullptr && !suits(*kind, *model)) return fail(ErrorCode::Unsupported, "practice.needs-dag");

  const Choosiness choosiness = choosinessOf(recipe);
  const int level =
      choosiness == Choosiness::Any ? 1 + static_cast<int>(recipe.seed % kHardestLevel) : recipe.level;
  Posed posed = search(*kind, level, recipe.seed, recipe.generator, model,
                       choosiness == Choosiness::Best ? Fit::Ideal : Fit::WellPosed);
  // Where usable questions are rare, fall back on the one that `canPose` finds, so that its promise holds.
  if (posed.fit == Fit::Unusable) posed = anyQuestion(*kind, model);
  if (posed.fit == Fit::Unusable && kind->twoWorlds && model != nullptr) {
    if (auto fault = faultAsFunctions(*model)) return std::unexpected(std::move(*fault));
  }
  if (posed.fit == Fit::Unusable)
    return fail(ErrorCode::InvalidModel, "practice.cannot-pose", {std::string(kind->id)});

  Exercise exercise{recipe,
                    std::make_shared<const Network>(std::move(posed.network)),
                    std::move(posed.question),
                    {},
                    kind->form};
  exercise.recipe.kind = kind->id;
  if (!kind->questionKeys.empty()) exercise.questionKeys = split(kind->questionKeys, ' ');
  return exercise;
}

Result<Exercise> makeExercise(const Recipe& recipe) {
  Result<Exercise> exercise = poseExercise(recipe);
  if (!exercise) return exercise;
  Network network = *exercise->network;
  if (exercise->form == AnswerForm::Edges) {
    arrangeInCircle(network);
  } else if (!recipe.question && recipe.model && recipe.model->size() > findKind(recipe.kind)->mostOwnNodes) {
    tidyLayout(network);
  } else if (recipe.model) {
    placeNodes(network);
  }
  exercise->network = std::make_shared<const Network>(std::move(network));
  return exercise;
}

std::unique_ptr<Problem> openProblem(const Exercise& exercise, Language language) {
  return findKind(exercise.recipe.kind)->open(exercise, language);
}

Text promptOf(const Exercise& exercise, Language language) {
  return openProblem(exercise, language)->asPosed().prompt;
}

Answer keyOf(const Exercise& exercise) {
  return openProblem(exercise, Language::English)->answerBy(kNoMistake);
}

Result<Grade> grade(const Exercise& exercise, const Answer& answer, Language language) {
  return openProblem(exercise, language)->grade(answer);
}

}  // namespace bayesball
