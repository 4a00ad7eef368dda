// The view `data` without a table of the user's: a sample with its controls, and the invitation to bring one.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/strings.h"
#include "core/export/csv.h"
#include "core/export/file_name.h"
#include "core/formats/examples.h"
#include "core/model/intervals.h"
#include "core/scene/numbers.h"
#include "core/views/kit/blocks.h"
#include "core/views/kit/marks.h"
#include "core/views/learning/data_story.h"

namespace bayesball {
namespace {

/// Examples whose samples are worth learning from.
constexpr std::string_view kSampledExamples[] = {"sprinkler", "student", "asia"};

std::string sampleAsCsv(const Dataset& data) {
  std::vector<std::string> names;
  std::vector<std::vector<std::string>> states;
  for (const DataColumn& column : data.columns) {
    names.push_back(csvCell(column.variable.name));
    states.emplace_back();
    for (const std::string& state : column.variable.states) states.back().push_back(csvState(state));
  }
  std::string text = std::string(kByteOrderMark) + join(names, ",") + "\r\n";
  for (std::size_t row = 0; row < data.rowCount; ++row) {
    for (NodeId column = 0; column < data.size(); ++column) {
      const std::uint8_t state = data.at(row, column);
      text += state == kMissingCell ? "NA" : states[column][state];
      text += column + 1 < data.size() ? "," : "\r\n";
    }
  }
  return text;
}

std::vector<Control> exampleSamplers(Language language, std::string_view current) {
  const std::vector<std::string_view> ids = exampleIds();
  std::vector<Control> controls;
  for (const std::string_view id : kSampledExamples) {
    const Label& title = exampleTitles()[std::ranges::find(ids, id) - ids.begin()];
    controls.push_back(lockable(toggle("from-" + std::string(id), inLanguage(title, language), id == current,
                                       ask(samplingKeys(id)))));
  }
  return controls;
}

Panel bringingPanel(const ViewContext& context) {
  Controls row{{}, bringingControls(context.language)};
  if (context.table)
    row.controls.push_back(
        lockable(button("use-table", say(context.language, "source.use-table"), ask(samplingKeys({})))));
  return panel("bring", say(context.language, "data.bring"),
               {note(say(context.language, "data.invitation")), std::move(row)});
}

/// Takes a whole number in this range, and says `complaint` of anything else.
Control wholeNumberField(const std::string& key, Text label, std::uint64_t number, double least, double most,
                         const Text& complaint) {
  Control control =
      field(key, std::move(label), std::to_string(number), [=](Session& session, std::string_view value) {
        const double typed = readNumeral(trim(value)).value(false).value_or(-1);
        if (typed >= least && typed <= most && typed == std::floor(typed)) {
          session.document.question[key] = std::to_string(std::llround(typed));
        } else {
          session.notice = complaint;
        }
      });
  control.letters = 7;
  return lockable(std::move(control));
}

Control sampledModelMenu(const DataStory& story) {
  const std::string from = lowered(trim(param(story.context().question, "sampled-from")));
  std::vector<Control> items = exampleSamplers(story.context().language, from);
  items.insert(items.begin(),
               toggle("from-model", story.say("open-model"), story.source().truth == story.context().model,
                      ask(samplingKeys("model"))));
  return menu("sampled-from", story.say("sample-from"), std::move(items));
}

Panel samplePanel(const DataStory& story, Controls bar) {
  const DataSource& source = story.source();
  const auto most =
      static_cast<double>(std::min(kMostSampledRows, kMostSampledCells / source.truth->variables.size()));
  Control missing =
      slider("missing", story.say("missing-share"), source.missing, 0, 0.9, 0.05, adjustTo("missing"));
  missing.value = decimalText(100 * source.missing) + "%";
  const Controls numbers{
      {},
      {wholeNumberField("rows", story.say("look-rows"), source.data->rowCount, 1, most,
                        say(story.context().language, "source.bad-rows", {countText(most)})),
       wholeNumberField("seed", story.say("seed"), source.seed, 0, 1e15,
                        say(story.context().language, "source.bad-seed")),
       lockable(button("another-sample", say(story.context().language, "source.another"),
                       adjust({{"seed", std::to_string((source.seed % 1'000'000) + 1)}}))),
       lockable(std::move(missing))}};

  bar.controls.push_back(
      button("download-sample", story.say("download"), [source](Session& session, std::string_view) {
        session.effects.push_back({"download",
                                   {{"name", fileNameOf({source.truth->title.text, "data"}, "csv")},
                                    {"type", "text/csv"},
                                    {"text", sampleAsCsv(*source.data)}}});
      }));
  bar.controls.push_back(
      lockable(button("keep-sample", story.say("keep"), [source](Session& session, std::string_view) {
        keepSample(session, source);
        session.notice = say(session.language, "data.kept");
      })));

  return panel("sample", story.say("sample"), {numbers, std::move(bar)});
}

}  // namespace

Params samplingKeys(std::string_view example) {
  return {{"sampled-from", std::string(example)}, {"rows", ""}, {"unseen", ""}, {"column", ""}};
}

std::vector<Control> bringingControls(Language language) {
  return {lockable(button("open-table", say(language, "source.open"), emitting("open-table"))),
          lockable(button("paste-table", say(language, "data.paste"), emitting("paste-table")))};
}

void keepSample(Session& session, const DataSource& source) {
  session.document.table = tableOfStates(inLanguage(source.truth->title, session.language), *source.data);
  for (const auto& [key, value] : sourceKeys(session.document.question)) session.document.question.erase(key);
}

Scene sampleScene(const DataStory& story, Controls tabs) {
  Scene scene;
  const DataSource& source = story.source();
  scene.question = describeSource(source, story.context().language);
  scene.controls = {sampledModelMenu(story)};
  scene.sentence = story.say("sampled");
  scene.hint = story.say("hint");
  scene.figure = plainFigure(source.truth);
  markNodes(scene.figure, source.hidden, Tone::Muted, story.say("unseen"));
  for (const NodeId node : source.hidden) scene.figure.nodes[node].faded = true;
  scene.panels = {bringingPanel(story.context()), samplePanel(story, std::move(tabs))};
  return scene;
}

Scene sceneWithoutRows(const ViewContext& context, const Error& problem) {
  Scene scene;
  scene.figure = plainFigure(context.model);
  scene.sentence = describe(problem, context.language);
  Controls examples{{}, exampleSamplers(context.language, {})};
  // What was refused may be one of these keys.
  for (std::size_t i = 0; i < examples.controls.size(); ++i)
    examples.controls[i].action = goToView("data", samplingKeys(kSampledExamples[i]));
  scene.panels = {bringingPanel(context),
                  panel("sample", say(context.language, "source.sample-example"),
                        {note(say(context.language, "data.examples")), std::move(examples)})};
  return scene;
}

}  // namespace bayesball
