#include "core/practice/exercise.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "core/model/placement.h"
#include "core/practice/kind.h"
#include "core/practice/networks.h"
#include "core/strings.h"

namespace bayesball {
namespace {

constexpr int kNetworksTried = 60;
constexpr int kQuestionsTried = 8;

struct Posed {
  Fit fit = Fit::Unusable;
  Network network;
  Question question;
};

/// The first problem that is good `enough`, or else the first of the best.
Posed search(const Kind& kind, int level, std::uint32_t seed, const Network* model, Fit enough) {
  Random random((std::uint64_t{seedOf(kind.id) + static_cast<std::uint32_t>(level)} << 32U) | seed);
  const int aim = random.below(60);
  Posed best;
  for (int tried = 0; tried < kNetworksTried && best.fit < enough; ++tried) {
    Network network =
        model != nullptr ? partOfNetwork(*model, kind, level, random) : inventNetwork(kind, level, random);
    if (network.size() < 2) continue;
    const SmallGraph graph(network.dag);
    const Fit before = best.fit;
    for (int i = kind.questionKeys.empty() ? 1 : kQuestionsTried; i > 0 && best.fit < enough; --i) {
      Draft draft{network, graph, level, aim, random, {}};
      const Fit fit = kind.pose(draft);
      if (fit <= best.fit) continue;
      best.fit = fit;
      best.question = std::move(draft.question);
    }
    if (best.fit > before) best.network = std::move(network);
  }
  return best;
}

/// On a circle the places tell nothing of the edges, and any edge can be drawn without meeting a node.
void placeOnCircle(Network& network) {
  const double radius = 60.0 + 15.0 * network.size();
  for (NodeId node = 0; node < network.size(); ++node) {
    const double angle = std::numbers::pi * (2.0 * node - 1) / network.size();
    network.variables[node].position =
        Point{std::round(radius * std::sin(angle)), std::round(-radius * std::cos(angle))};
  }
}

bool isPlainDag(const Network& model) {
  return !model.undirected && std::ranges::none_of(model.variables, [](const Variable& variable) {
    return variable.kind == VariableKind::Latent;
  });
}

}  // namespace

std::vector<std::string_view> exerciseKinds() {
  std::vector<std::string_view> ids;
  for (const Kind& kind : allKinds()) ids.push_back(kind.id);
  return ids;
}

bool canPose(const Kind& kind, const Network& model) {
  return isPlainDag(model) && search(kind, 1, 0, &model, Fit::WellPosed).fit != Fit::Unusable;
}

Result<Exercise> makeExercise(const Recipe& recipe) {
  const Kind* kind = findKind(recipe.kind);
  if (kind == nullptr) return unknownKind(recipe.kind);
  if (recipe.level < 1 || recipe.level > kHardestLevel)
    return fail(ErrorCode::InvalidQuestion, "practice.bad-level", {std::to_string(recipe.level)});
  if (recipe.generator != kGeneratorVersion)
    return fail(ErrorCode::Unsupported, "practice.bad-generator", {std::to_string(recipe.generator)});
  const Network* model = recipe.model.get();
  if (model != nullptr && !isPlainDag(*model)) return fail(ErrorCode::Unsupported, "practice.needs-dag");

  Posed posed = search(*kind, recipe.level, recipe.seed, model, Fit::Ideal);
  // Where usable questions are rare, fall back on the one that `canPose` finds, so that its promise holds.
  if (posed.fit == Fit::Unusable) posed = search(*kind, 1, 0, model, Fit::WellPosed);
  if (posed.fit == Fit::Unusable)
    return fail(ErrorCode::InvalidModel, "practice.cannot-pose", {std::string(kind->id)});
  if (kind->form == AnswerForm::Edges) {
    placeOnCircle(posed.network);
  } else if (model != nullptr && model->size() > kind->mostOwnNodes) {
    tidyLayout(posed.network);
  } else if (model != nullptr) {
    placeNodes(posed.network);
  }

  Exercise exercise{recipe,
                    std::make_shared<const Network>(std::move(posed.network)),
                    std::move(posed.question),
                    {},
                    kind->form};
  exercise.recipe.kind = kind->id;
  if (!kind->questionKeys.empty()) exercise.questionKeys = split(kind->questionKeys, ' ');
  return exercise;
}

std::uint32_t seedOf(std::string_view text) {
  text = trim(text);
  if (!text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos) {
    const double number = parseDouble(text).value_or(0x1p32);
    if (number < 0x1p32) return static_cast<std::uint32_t>(number);
  }
  std::uint32_t hash = 2166136261U;  // FNV-1a
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 16777619U;
  return hash;
}

std::unique_ptr<Problem> openProblem(const Exercise& exercise, Language language) {
  return findKind(exercise.recipe.kind)->open(exercise, language);
}

Text promptOf(const Exercise& exercise, Language language) {
  return openProblem(exercise, language)->statement().prompt;
}

Answer keyOf(const Exercise& exercise) {
  return openProblem(exercise, Language::English)->answerBy(Mistake::None);
}

Result<Grade> grade(const Exercise& exercise, const Answer& answer, Language language) {
  return openProblem(exercise, language)->grade(answer);
}

}  // namespace bayesball
