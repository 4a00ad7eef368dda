// Tables of data, and what is learned from them. shell/api/learning.ts is the other half.
#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "core/base/strings.h"
#include "core/formats/sheet_reader.h"
#include "core/learning/fitting.h"
#include "core/learning/learn.h"
#include "core/learning/model_score.h"
#include "core/model/column_reading.h"
#include "core/model/own_table.h"
#include "web/bindings/api.h"

namespace bayesball::bindings {
namespace {

using emscripten::val;

/// The names of all the columns that were read.
val readData(ApiData& data, SheetReader& reader, const std::string& name, const std::string& lang) {
  data.language = languageOf(lang);
  Result<DataSheet> sheet = reader.finish();
  if (!sheet) {
    // The message names the row already.
    val refusal = failure(sheet.error(), data.language);
    refusal["failure"].set("line", reader.faultRow());
    return refusal;
  }
  data.table = makeOwnTable(name, std::make_shared<const DataSheet>(std::move(*sheet)));
  val names = val::array();
  for (const ColumnChoice& choice : data.table->choices) names.call<void>("push", choice.name);
  return names;
}

/// What `changes` leaves undefined stays as it was proposed.
val chooseColumn(ApiData& data, std::size_t column, const val& changes) {
  ColumnChoice choice = data.table->choices[column];
  if (const val use = changes["use"]; !use.isUndefined()) choice.use = static_cast<ColumnUse>(use.as<int>());
  if (const val name = changes["name"]; !name.isUndefined()) choice.name = name.as<std::string>();
  if (const val cuts = changes["cuts"]; !cuts.isUndefined())
    choice.cuts = emscripten::convertJSArrayToNumberVector<double>(cuts);
  if (const val keeps = changes["keepSpellings"]; !keeps.isUndefined())
    choice.keepsSpellings = keeps.as<bool>();
  if (const val comma = changes["decimalComma"]; !comma.isUndefined()) choice.decimalComma = comma.as<bool>();
  const auto words = emscripten::vecFromJSArray<std::string>(changes["read"]);
  if (!words.empty()) choice.rereadings.clear();
  Result<SharedTable> changed = withChoice(*data.table, column, choice);
  if (changed && !words.empty()) {
    // Only now are the states known that may be read as others.
    const std::vector<std::string> states = (*changed)->readings[column]->column.variable.states;
    for (std::size_t i = 0; i < words.size(); i += 2) {
      if (!states.empty() && std::ranges::find(states, words[i]) == states.end()) {
        const auto unknown =
            fail(ErrorCode::UnknownName, "api.no-value", {choice.name, words[i], join(states, ", ")});
        return failure(unknown.error(), data.language);
      }
      choice.rereadings.push_back({words[i], words[i + 1]});
    }
    changed = withChoice(*data.table, column, std::move(choice));
  }
  if (!changed) return failure(changed.error(), data.language);
  data.table = std::move(*changed);
  return val(true);
}

val describeData(ApiData& data) {
  const OwnTable& table = *data.table;
  if (table.problem) return failure(*table.problem, data.language);
  val object = val::object();
  object.set("columns", variablesOf(networkOfColumns(*table.data)));
  object.set("rowCount", table.data->rowCount);
  object.set("warnings", arrayOf(warningsOf(table), data.language));
  return object;
}

val fitInto(ApiModel& fitted, const ApiModel& model, const ApiData& data, double prior, std::uint32_t seed,
            int iterations) {
  const Language language = model.language;
  Result<FittedNetwork> fit = fitNetwork(*model.network, *data.table->data,
                                         {.prior = prior,
                                          .seed = seed,
                                          .mostIterations = iterations,
                                          .table = data.table,
                                          .noDataRemark = sayPlain(language, "fit.no-data"),
                                          .longTableRemark = sayPlain(language, "fit.long-table-remark")});
  if (!fit) return failure(fit.error(), language);
  val object = adopt(fitted, std::move(fit->network), fit->warnings, language);
  object.set("logLikelihood", fit->logLikelihood);
  object.set("iterations", fit->iterations);
  val emptyRows = val::array();
  for (const std::vector<std::uint32_t>& rows : fit->rowsWithoutData)
    emptyRows.call<void>("push", arrayOf(std::vector<int>(rows.begin(), rows.end())));
  object.set("emptyRows", emptyRows);
  return object;
}

val scoreOn(const ApiModel& model, const ApiData& data, int kind, double prior, bool completeOnly) {
  const Result<double> score =
      scoreModel(*model.network, data.table, {static_cast<ScoreKind>(kind), prior, completeOnly});
  return score ? val(*score) : failure(score.error(), model.language);
}

val learnInto(ApiModel& model, const ApiData& data, int method, double level) {
  Result<Learned> learned = learn(*data.table->data, {static_cast<LearnMethod>(method), level});
  if (!learned) return failure(learned.error(), data.language);
  val object = adopt(model, std::move(learned->network), learned->warnings, data.language);
  object.set("arrows", arrayOf(learned->arrows));
  object.set("lines", arrayOf(learned->lines));
  return object;
}

}  // namespace

EMSCRIPTEN_BINDINGS(api_learning) {
  emscripten::class_<ApiData>("ApiData")
      .constructor<>()
      .function("read", &readData)
      .function("choose", &chooseColumn)
      .function("describe", &describeData);
  emscripten::function("apiFit", &fitInto);
  emscripten::function("apiScore", &scoreOn);
  emscripten::function("apiLearn", &learnInto);
}

}  // namespace bayesball::bindings
