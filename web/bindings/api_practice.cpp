#include <emscripten/bind.h>

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/formats/formats.h"
#include "core/practice/generator.h"
#include "web/bindings/api.h"
#include "web/bindings/values.h"

namespace bayesball::bindings {
namespace {

using emscripten::val;

val wordsOf(const std::vector<std::string_view>& words) {
  val array = val::array();
  for (const std::string_view word : words) array.call<void>("push", std::string(word));
  return array;
}

val questionToJs(const Question& question) {
  val object = val::object();
  object.set("x", arrayOf(question.x));
  object.set("y", arrayOf(question.y));
  object.set("exposure", arrayOf(question.x));
  object.set("outcome", arrayOf(question.y));
  object.set("do", arrayOf(question.settings));
  object.set("given", arrayOf(question.given));
  object.set("hidden", arrayOf(question.hidden));
  object.set("eliminate", arrayOf(question.eliminate));
  object.set("node", question.node);
  object.set("event", arrayOf(question.event));
  object.set("evidence", arrayOf(question.evidence));
  object.set("edges", arrayOf(question.edges));
  object.set("joint", val::array(question.joint));
  object.set("targets", arrayOf(question.targets));
  object.set("value", question.value);
  val counts = val::array();
  for (const CountedRow& row : question.counts) {
    val item = val::object();
    item.set("states", arrayOf(row.states));
    item.set("count", row.count);
    counts.call<void>("push", item);
  }
  object.set("counts", counts);
  object.set("prior", question.prior);
  object.set("stage", question.stage);
  return object;
}

/// An exercise with the instructor's wording, if any, which is plain text.
struct Worded {
  Exercise exercise;
  std::string wording;

  std::unique_ptr<Problem> open(Language language) const {
    std::unique_ptr<Problem> problem = openProblem(exercise, language);
    if (!wording.empty()) problem->wording.prompt = wording;
    return problem;
  }
};

val rowsToJs(const AnswerTable& table) {
  val rows = val::array();
  for (const std::vector<Text>& states : table.rows) {
    val row = val::array();
    for (const Text& state : states) row.call<void>("push", plainText(state));
    rows.call<void>("push", row);
  }
  return rows;
}

/// `keys` holds kind, level, seed, generator, lang, wording and tolerance. `question` may be null.
val pose(Worded& worded, const val& keys, const val& model, const val& question) {
  const Params params = paramsFrom(keys);
  const Language language = languageOf(param(params, "lang"));
  const std::optional<Tolerance> tolerance = readTolerance(param(params, "tolerance"));
  if (params.contains("tolerance") && !tolerance) {
    return failure(
        fail(ErrorCode::InvalidQuestion, "own.bad-tolerance", {std::string(param(params, "tolerance"))})
            .error(),
        language);
  }
  auto made =
      makeExercise({.kind = std::string(param(params, "kind")),
                    .level = intParam(params, "level", 1),
                    .seed = seedOf(param(params, "seed")),
                    .generator = intParam(params, "generator", kGeneratorVersion),
                    .model = networkOf(model),
                    .question = question.isNull() ? std::nullopt : std::optional(paramsFrom(question)),
                    .tolerance = tolerance});
  if (!made) return failure(made.error(), language);
  worded = {std::move(*made), std::string(param(params, "wording"))};
  const Exercise& exercise = worded.exercise;
  const std::unique_ptr<Problem> problem = worded.open(language);
  const auto written = writeModel(*exercise.network, "bayesball");
  if (!written) return failure(written.error(), language);

  val object = val::object();
  object.set("level", exercise.recipe.level);
  object.set("seed", exercise.recipe.seed);
  object.set("generator", exercise.recipe.generator);
  object.set("model", written->text);
  object.set("prompt", plainText(problem->asPosed().prompt));
  const AnswerTable table = problem->answerTable();
  object.set("rows", rowsToJs(table));
  object.set("columns", static_cast<int>(table.columns.size()));
  val options = val::array();
  for (const auto& [number, label] : problem->options()) options.call<void>("push", plainText(label));
  object.set("options", options);
  object.set("variables", variablesOf(*exercise.network));
  object.set("question", questionToJs(exercise.question));
  object.set("questionKeys", wordsOf(exercise.questionKeys));
  object.set("form", static_cast<int>(exercise.form));
  return object;
}

val key(Worded& worded) {
  const Answer answer = keyOf(worded.exercise);
  val groups = val::array();
  for (const NodeSet& group : answer.groups) groups.call<void>("push", arrayOf(group));
  val object = val::object();
  object.set("yes", answer.yes.value_or(false));
  object.set("none", answer.none);
  object.set("nodes", arrayOf(answer.nodes));
  object.set("factors", arrayOf(answer.factors));
  object.set("groups", groups);
  object.set("number", answer.number);
  object.set("cells", wordsOf({answer.cells.begin(), answer.cells.end()}));
  object.set("choice", answer.choice.value_or(-1));
  return object;
}

val gradeAnswer(Worded& worded, const val& given, const std::string& lang) {
  Answer answer{.none = given["none"].isTrue(),
                .nodes = nodesFrom(given["nodes"]),
                .factors = nodesFrom(given["factors"]),
                .number = given["number"].as<std::string>()};
  if (worded.exercise.form == AnswerForm::YesNo) answer.yes = given["yes"].isTrue();
  if (worded.exercise.form == AnswerForm::Choice) answer.choice = given["choice"].as<int>();
  const val groups = given["groups"];
  for (int i = 0; i < groups["length"].as<int>(); ++i) answer.groups.push_back(nodesFrom(groups[i]));
  const val cells = given["cells"];
  for (int i = 0; i < cells["length"].as<int>(); ++i) answer.cells.push_back(cells[i].as<std::string>());

  const std::unique_ptr<Problem> problem = worded.open(languageOf(lang));
  const auto result = problem->grade(answer);
  if (!result) return failure(result.error(), languageOf(lang));
  val object = val::object();
  object.set("correct", result->correct);
  object.set("credit", problem->credit(answer));
  object.set("feedback", plainText(result->feedback));
  object.set("mistakes", wordsOf(result->mistakes));
  return object;
}

val kinds() { return wordsOf(exerciseKinds()); }

}  // namespace

EMSCRIPTEN_BINDINGS(api_practice) {
  emscripten::class_<Worded>("ApiExercise")
      .constructor<>()
      .function("pose", &pose)
      .function("key", &key)
      .function("grade", &gradeAnswer);

  emscripten::function("apiExerciseKinds", &kinds);
}

}  // namespace bayesball::bindings
