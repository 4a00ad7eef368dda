#include "core/views/learning/source.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "core/base/strings.h"
#include "core/formats/examples.h"
#include "core/inference/engine/posterior.h"
#include "core/learning/sampled_data.h"
#include "core/model/own_table.h"
#include "core/model/question.h"
#include "core/scene/numbers.h"
#include "core/views/kit/blocks.h"
#include "core/views/kit/workspace.h"

namespace bayesball {
namespace {

constexpr double kMostMissingShare = 0.9;
constexpr std::size_t kRowsOnOffer[] = {10, 30, 100, 300, 1'000, 5'000, 20'000};

/// The latest sample, so that a change of any other key finds the same rows at the same address.
struct KeptSample {
  std::string from;
  std::shared_ptr<const Network> truth;
  SampleRecipe recipe;
  std::shared_ptr<const Dataset> data;
};

std::size_t mostRowsOf(const Network& truth) {
  return std::min(kMostSampledRows, kMostSampledCells / std::max<std::size_t>(truth.variables.size(), 1));
}

std::optional<Error> whyNotSampled(const Network& model) {
  if (model.undirected) return fail(ErrorCode::Unsupported, "source.field").error();
  if (!model.plates.empty()) return fail(ErrorCode::Unsupported, "source.plates").error();
  if (model.size() == 0 || std::ssize(nodesWithNumbers(model)) < model.size())
    return fail(ErrorCode::InvalidModel, "source.no-tables").error();
  if (model.variables.size() > kMaxDataColumns)
    return fail(ErrorCode::TooLarge, "source.many-nodes", {countText(kMaxDataColumns)}).error();
  return std::nullopt;
}

Result<SampleRecipe> readSampleRecipe(const Params& question, const Network& truth, std::size_t usualRows) {
  const auto number = [&](std::string_view key, double usual, double least, double most) {
    const std::string_view text = trim(param(question, key));
    const std::optional<double> value = text.empty() ? usual : parseDouble(text);
    return value && *value >= least && *value <= most ? value : std::nullopt;
  };
  const auto most = static_cast<double>(mostRowsOf(truth));
  const std::optional<double> rows = number("rows", std::min(static_cast<double>(usualRows), most), 1, most);
  if (!rows || *rows != std::floor(*rows))
    return fail(ErrorCode::InvalidQuestion, "source.bad-rows", {countText(most)});
  const std::optional<double> missing = number("missing", 0, 0, kMostMissingShare);
  if (!missing) return fail(ErrorCode::InvalidQuestion, "source.bad-missing");
  const std::optional<double> seed = number("seed", 1, 0, 0x1p53);
  if (!seed || *seed != std::floor(*seed)) return fail(ErrorCode::InvalidQuestion, "source.bad-seed");
  Result<NodeSet> hidden = readNodes(truth, param(question, "unseen"));
  if (!hidden) return std::unexpected(std::move(hidden.error()));
  return SampleRecipe{static_cast<std::size_t>(*rows), static_cast<std::uint64_t>(*seed), *missing,
                      std::move(*hidden)};
}

Result<std::shared_ptr<const Network>> modelToSample(const ViewContext& context, const std::string& from,
                                                     const KeptSample* kept) {
  if (from == "model") return context.model;
  if (kept != nullptr && kept->from == from) return kept->truth;
  Result<Network> example = loadExample(from);
  if (!example) return std::unexpected(std::move(example.error()));
  return std::make_shared<const Network>(std::move(*example));
}

Result<DataSource> sampledSource(const ViewContext& context, const std::string& from, std::size_t usualRows) {
  const auto kept = context.workspace ? context.workspace->kept<KeptSample>() : nullptr;
  const auto truth = modelToSample(context, from, kept.get());
  if (!truth) return std::unexpected(truth.error());
  if (std::optional<Error> fault = whyNotSampled(**truth)) return std::unexpected(std::move(*fault));
  const Result<SampleRecipe> recipe = readSampleRecipe(context.question, **truth, usualRows);
  if (!recipe) return std::unexpected(recipe.error());

  DataSource source{nullptr, *truth, recipe->seed, recipe->missing, recipe->hidden};
  if (kept && kept->recipe == *recipe && kept->truth->tables == (*truth)->tables &&
      haveSameVariables(*kept->truth, **truth)) {
    source.data = kept->data;
    return source;
  }
  Result<Dataset> data = sampleData(**truth, *recipe);
  if (!data) return std::unexpected(std::move(data.error()));
  source.data = std::make_shared<const Dataset>(std::move(*data));
  if (context.workspace)
    context.workspace->keep(std::make_shared<KeptSample>(KeptSample{from, *truth, *recipe, source.data}));
  return source;
}

std::string originOfRows(const ViewContext& context) {
  const std::string from = lowered(trim(param(context.question, "sampled-from")));
  return !from.empty() ? from : std::string(context.table ? kOwnTableSource : "model");
}

Result<DataSource> ownSource(const ViewContext& context) {
  if (!context.table) return fail(ErrorCode::InvalidQuestion, "source.no-table");
  if (context.table->problem) return std::unexpected(*context.table->problem);
  return DataSource{.data = context.table->data, .name = context.table->name};
}

/// Forgets how the last sample was drawn, which may not suit the next model.
Action samplingFrom(std::string from) {
  return ask(
      {{"sampled-from", std::move(from)}, {"rows", ""}, {"missing", ""}, {"unseen", ""}, {"seed", ""}});
}

Control openTableButton(Language language) {
  return lockable(button("open-table", say(language, "source.open"), emitting("open-table")));
}

Control useTableButton(const ViewContext& context) {
  return lockable(
      button("use-table", say(context.language, "source.use-table"), ask({{"sampled-from", ""}})));
}

Control sampleModelButton(Language language) {
  return lockable(button("sample-model", say(language, "source.sample-model"), samplingFrom("model")));
}

}  // namespace

Result<DataSource> readSource(const ViewContext& context, std::size_t usualRows) {
  const std::string from = originOfRows(context);
  return from == kOwnTableSource ? ownSource(context) : sampledSource(context, from, usualRows);
}

OpenedView withData(const ViewContext& context, std::size_t usualRows,
                    const std::function<OpenedView(const DataSource&)>& open) {
  const Result<DataSource> source = readSource(context, usualRows);
  if (source) return open(*source);

  Refusal refusal{source.error()};
  const bool own = originOfRows(context) == kOwnTableSource;
  if (context.table) refusal.waysOut.push_back(own ? dataButton(context) : useTableButton(context));
  refusal.waysOut.push_back(openTableButton(context.language));
  refusal.waysOut.push_back(
      whyNotSampled(*context.model)
          ? lockable(button("sample-example", say(context.language, "source.sample-example"),
                            [](Session& session, std::string_view value) {
                              if (Result<Network> model = loadExample("sprinkler"))
                                openModel(session.document, std::move(*model));
                              samplingFrom("model")(session, value);
                            }))
          : sampleModelButton(context.language));
  return refuse(context, std::move(refusal));
}

bool haveSameVariables(const Network& a, const Network& b) {
  return std::ranges::equal(a.variables, b.variables, [](Variable one, const Variable& other) {
    one.position = other.position;
    return one == other;
  });
}

Dataset resampled(const DataSource& source, std::size_t rows) {
  return sampleData(*source.truth, {rows, source.seed, source.missing, source.hidden}).value_or(Dataset());
}

Text describeSource(const DataSource& source, Language language) {
  const Text rows = countText(static_cast<double>(source.data->rowCount));
  if (!source.isSample())
    return say(language, source.name.empty() ? "source.own-untitled" : "source.own", {rows, source.name});
  const std::string& title = inLanguage(source.truth->title, language);
  return say(language, title.empty() ? "source.sampled-untitled" : "source.sampled", {rows, title});
}

Control sourceMenu(const ViewContext& context, const DataSource& source) {
  const Language language = context.language;
  const auto rowsText = [&](std::string_view key, std::size_t rows) {
    return say(language, key, {countText(static_cast<double>(rows))});
  };
  std::vector<Control> items;
  if (source.isSample()) {
    for (const std::size_t rows : kRowsOnOffer) {
      if (rows > mostRowsOf(*source.truth)) break;
      const std::string count = std::to_string(rows);
      items.push_back(toggle("rows-" + count, rowsText("source.rows", rows), rows == source.data->rowCount,
                             ask({{"rows", count}})));
    }
    items.push_back(button("another-sample", say(language, "source.another"),
                           ask({{"seed", std::to_string((source.seed % 1'000'000) + 1)}})));
    if (context.table) items.push_back(useTableButton(context));
  } else if (!whyNotSampled(*context.model)) {
    items.push_back(sampleModelButton(language));
  }
  // The views differ in how many rows they take unasked.
  ViewContext sameRows = context;
  if (source.isSample()) sameRows.question["rows"] = std::to_string(source.data->rowCount);
  items.push_back(dataButton(sameRows));
  items.push_back(openTableButton(language));
  // A panel may have the same buttons.
  for (Control& item : items) {
    if (item.kind == Control::Kind::Button && item.id != "another-sample") item.id = "source-" + item.id;
  }
  return menu("source",
              rowsText(source.isSample() ? "source.sampled-rows" : "source.rows", source.data->rowCount),
              std::move(items));
}

Control adoptButton(Language language, std::function<Network()> learned) {
  return lockable(button("adopt", say(language, "source.adopt"),
                         [learned = std::move(learned)](Session& session, std::string_view value) {
                           branchModel(session.document, learned());
                           goToView("beliefs", {})(session, value);
                         }));
}

Params sourceKeys(const Params& question) {
  Params keys;
  for (const Key& key : {kSampledFromKey, kRowsKey, kMissingKey, kUnseenKey, kSeedKey}) {
    if (const std::string_view value = param(question, key.name); !value.empty())
      keys.emplace(key.name, value);
  }
  return keys;
}

Control dataButton(const ViewContext& context) {
  return lockable(button("to-data", say(context.language, "source.to-data"),
                         goToView("data", sourceKeys(context.question))));
}

}  // namespace bayesball
