#include "web/bindings/api.h"

#include <emscripten/bind.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/app/views.h"
#include "core/base/spelling.h"
#include "core/export/exports.h"
#include "core/formats/examples.h"
#include "core/formats/formats.h"
#include "core/model/placement.h"
#include "core/model/question.h"
#include "core/model/separation.h"
#include "core/scene/numbers.h"
#include "web/bindings/compose.h"
#include "web/bindings/values.h"

namespace bayesball::bindings {
namespace {

using emscripten::val;

val parse(ApiModel& model, const val& bytes, const std::string& fileName, const std::string& lang) {
  Result<ReadModel> read = readModel(bytesFrom(bytes), fileName, composed);
  if (!read) return failure(read.error(), languageOf(lang));
  return adopt(model, std::move(read->network), read->warnings, languageOf(lang));
}

val example(ApiModel& model, const std::string& id, const std::string& lang) {
  auto network = loadExample(id);
  if (!network) return failure(network.error(), languageOf(lang));
  return adopt(model, std::move(*network), {}, languageOf(lang));
}

val nodesIn(ApiModel& model, const std::string& text) {
  const auto nodes = readNodes(*model.network, text);
  return nodes ? arrayOf(*nodes) : failure(nodes.error(), model.language);
}

val evidenceIn(ApiModel& model, const std::string& text) {
  const auto evidence = readEvidence(*model.network, text);
  return evidence ? arrayOf(*evidence) : failure(evidence.error(), model.language);
}

/// The memory into which the caller writes the next `Request`.
val request(ApiModel& model, int size) {
  model.request.resize(size);
  return val(emscripten::typed_memory_view(model.request.size(), model.request.data()));
}

val reply(ApiModel& model) {
  return val(emscripten::typed_memory_view(model.reply.size(), model.reply.data()));
}

/// For the plain exports of api_inference.cpp.
std::uintptr_t address(ApiModel& model) { return reinterpret_cast<std::uintptr_t>(&model); }

val separatedIn(ApiModel& model, const val& from, const val& to, const val& given) {
  const auto verdict = isSeparated(*model.network, {nodesFrom(from), nodesFrom(to), nodesFrom(given)});
  return verdict ? val(*verdict) : failure(verdict.error(), model.language);
}

val blanket(ApiModel& model, NodeId node) {
  const auto nodes = markovBlanket(*model.network, node);
  return nodes ? arrayOf(*nodes) : failure(nodes.error(), model.language);
}

/// The view with all its work done, if the question has an answer. `data` is an ApiData, or null.
OpenedView finishedView(ApiModel& model, const std::string& view, const val& question, const val& data,
                        Language language) {
  if (!model.placed) {
    Network placed = *model.network;
    placeNodes(placed);
    model.placed = std::make_shared<const Network>(std::move(placed));
  }
  OpenedView opened = openView(view, {.model = model.placed,
                                      .question = paramsFrom(question),
                                      .language = language,
                                      .table = data.isNull() ? nullptr : data.as<const ApiData&>().table});
  if (!opened) return opened;
  finishWork(**opened);
  if (auto problem = (*opened)->problem()) return std::unexpected(std::move(*problem));
  return opened;
}

val explain(ApiModel& model, const std::string& view, const val& question, const val& data,
            const std::string& lang) {
  const OpenedView opened = finishedView(model, view, question, data, languageOf(lang));
  if (!opened) return failure(opened.error(), languageOf(lang));
  if (const auto error = tooLongToWrite(**opened, (*opened)->stepCount()))
    return failure(*error, languageOf(lang));
  val steps = val::array();
  for (int index = 0; index < (*opened)->stepCount(); ++index) {
    const Scene scene = finishedScene(**opened, index);
    val step = val::object();
    step.set("text", plainText(narration(scene)));
    step.set("latex", toLatex(scene.formula));
    steps.call<void>("push", step);
  }
  return steps;
}

/// A negative `step` is the last.
val exportView(ApiModel& model, const std::string& view, const val& question, const val& data,
               const std::string& lang, const std::string& format, int step) {
  const Language language = languageOf(lang);
  const OpenedView opened = finishedView(model, view, question, data, language);
  if (!opened) return failure(opened.error(), language);
  if (format == "latex" || format == "markdown") {
    if (const auto error = solutionTooLong(**opened)) return failure(*error, language);
    return val((format == "latex" ? solutionAsLatex : solutionAsMarkdown)(**opened, language, {}));
  }

  const int last = (*opened)->stepCount() - 1;
  if (step > last) {
    return failure(
        fail(ErrorCode::InvalidQuestion, "api.no-step", {std::to_string(step), std::to_string(last)}).error(),
        language);
  }
  const Scene scene = finishedScene(**opened, step < 0 ? last : step);
  return val(format == "svg" ? printMarkup(toSvg(scene, language)) : toTikz(scene, language));
}

val serialize(ApiModel& model, const std::string& format) {
  const auto written = writeModel(*model.network, format);
  if (!written) return failure(written.error(), model.language);
  val object = val::object();
  object.set("text", written->text);
  object.set("losses", arrayOf(written->losses, model.language));
  return object;
}

std::string message(const val& keyAndArguments, const std::string& lang) {
  return describe(messageFrom(keyAndArguments), languageOf(lang));
}

std::string nearestName(const std::string& name, const val& names) {
  const auto known = emscripten::vecFromJSArray<std::string>(names);
  return misspeltName(name, known).value_or(synonymousName(name, known).value_or(""));
}

val contents() {
  val examples = val::array();
  for (const std::string_view id : exampleIds()) examples.call<void>("push", std::string(id));
  val viewIds = val::array();
  for (const View* view : views()) viewIds.call<void>("push", std::string(view->id));
  val formats = val::array();
  for (const WritableFormat& format : writableFormats()) {
    formats.call<void>("push", toJs(Params{{"id", std::string(format.id)},
                                           {"name", std::string(format.name)},
                                           {"extension", std::string(format.extension)}}));
  }
  val object = val::object();
  object.set("examples", examples);
  object.set("views", viewIds);
  object.set("formats", formats);
  return object;
}

}  // namespace

val adopt(ApiModel& model, Network network, const std::vector<Message>& warnings, Language language) {
  model.language = language;
  model.network = std::make_shared<const Network>(std::move(network));
  // A few numbers, and then every marginal, or two states of every variable with their nodes.
  std::size_t longestReply = 5;
  for (const Variable& variable : model.network->variables)
    longestReply += std::max<std::size_t>(variable.states.size(), 4);
  model.reply.resize(longestReply);
  val object = val::object();
  object.set("variables", variablesOf(*model.network));
  object.set("edges", arrayOf(edgesOf(*model.network)));
  object.set("undirected", model.network->undirected);
  object.set("warnings", arrayOf(warnings, model.language));
  return object;
}

EMSCRIPTEN_BINDINGS(api) {
  emscripten::class_<ApiModel>("ApiModel")
      .constructor<>()
      .function("parse", &parse)
      .function("example", &example)
      .function("nodesIn", &nodesIn)
      .function("evidenceIn", &evidenceIn)
      .function("request", &request)
      .function("reply", &reply)
      .function("address", &address)
      .function("separated", &separatedIn)
      .function("blanket", &blanket)
      .function("explain", &explain)
      .function("exportView", &exportView)
      .function("serialize", &serialize);

  emscripten::function("apiMessage", &message);
  emscripten::function("apiContents", &contents);
  emscripten::function("apiNearestName", &nearestName);
}

}  // namespace bayesball::bindings
