// The view `data`: what was read or sampled, before anything is learnt from it.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/strings.h"
#include "core/export/csv.h"
#include "core/export/file_name.h"
#include "core/formats/examples.h"
#include "core/model/intervals.h"
#include "core/model/question.h"
#include "core/scene/numbers.h"
#include "core/views/kit/blocks.h"
#include "core/views/kit/marks.h"
#include "core/views/learning/data_story.h"

namespace bayesball {
namespace {

constexpr std::size_t kUsualDataRows = 100;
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

Params fromExample(std::string_view example) {
  return {{"sampled-from", std::string(example)}, {"rows", ""}, {"unseen", ""}, {"column", ""}};
}

std::vector<Control> exampleSamplers(Language language, std::string_view current) {
  const std::vector<std::string_view> ids = exampleIds();
  std::vector<Control> controls;
  for (const std::string_view id : kSampledExamples) {
    const Label& title = exampleTitles()[std::ranges::find(ids, id) - ids.begin()];
    controls.push_back(lockable(
        toggle("from-" + std::string(id), inLanguage(title, language), id == current, ask(fromExample(id)))));
  }
  return controls;
}

std::vector<Control> bringingControls(Language language) {
  return {lockable(button("open-table", say(language, "source.open"), emitting("open-table"))),
          lockable(button("paste-table", say(language, "data.paste"), emitting("paste-table")))};
}

Panel bringingPanel(const ViewContext& context) {
  Controls row{{}, bringingControls(context.language)};
  if (context.table)
    row.controls.push_back(
        lockable(button("use-table", say(context.language, "source.use-table"), ask(fromExample({})))));
  return panel("bring", say(context.language, "data.bring"),
               {note(say(context.language, "data.invitation")), std::move(row)});
}

/// Takes a whole number in this range, and says `complaint` of anything else.
Control wholeNumberField(std::string key, Text label, std::uint64_t number, double least, double most,
                         Text complaint) {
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

void keepSample(Session& session, const DataSource& source) {
  session.document.table = tableOfStates(inLanguage(source.truth->title, session.language), *source.data);
  for (const auto& [key, value] : sourceKeys(session.document.question)) session.document.question.erase(key);
}

class DataPages final : public Walkthrough {
 public:
  DataPages(const ViewContext& context, const DataSource& source)
      : story_(context, source), look_(lowered(trim(param(context.question, "look")))) {
    if (look_ != "columns" && look_ != "rows" && look_ != "model")
      look_ = source.isSample() ? "rows" : "columns";
    const Dataset* data = story_.data();
    if (data == nullptr) {
      alignment_ = std::unexpected(*context.table->problem);
    } else if (look_ == "model" || data->rowCount * data->columns.size() <= kMostSampledCells) {
      alignment_ = alignLeniently(*context.model, *data, story_.table());
    } else {
      // Dragging a cut must not wait for a pass over every column, so only the names are matched.
      alignment_ = alignLeniently(*context.model, firstRows(*data, 0));
    }
  }

  int stepCount() const override { return 1; }

  std::optional<Error> problem() const override {
    return story_.table() ? story_.table()->problem : std::nullopt;
  }

  Scene scene(int /*step*/, std::string_view /*pick*/) const override {
    Scene scene;
    if (story_.table()) {
      tellTable(scene);
    } else {
      tellSample(scene);
    }
    scene.actions = waysOn();
    return scene;
  }

  void clickNode(Session& session, NodeId node) const override {
    const DataSource& source = story_.source();
    if (!source.isSample() || !source.truth->variables[node].isChance()) return;
    if (source.data->size() == 1 && !contains(source.hidden, node)) {
      session.notice = say(session.language, "source.nothing-shown");
    } else {
      session.document.question["unseen"] = writeNodes(*source.truth, toggled(source.hidden, node));
    }
  }

 private:
  Language language() const { return story_.context().language; }
  bool samplesOpenModel() const { return story_.source().truth == story_.context().model; }

  Controls tabs() const {
    Controls row;
    for (const std::string look : {"columns", "rows", "model"}) {
      if (look == "model" && look != look_ && samplesOpenModel()) continue;
      row.controls.push_back(
          toggle("look-" + look, story_.say("look-" + look), look == look_, adjust({{"look", look}})));
      if (look == "model" && alignment_ && !alignment_->strays.empty())
        row.controls.back().label += bold(toned(" !", Tone::Bad));
    }
    return row;
  }

  std::vector<Block> rowsOrMeeting() const {
    return look_ == "rows" ? firstRowsBlocks(story_) : meetingBlocks(story_, alignment_);
  }

  void tellTable(Scene& scene) const {
    const OwnTable& table = *story_.table();
    int counts[4] = {};
    int doubts = 0;
    for (std::size_t column = 0; column < story_.columnCount(); ++column) {
      ++counts[static_cast<int>(table.choices[column].use)];
      doubts += story_.needsLook(column) ? 1 : 0;
    }
    const auto [states, intervals, weights, leftOut] = counts;
    const Text name = table.name.empty() ? story_.say("untitled") : clippedValue(table.name);
    Text size = story_.say("size", {rowsFigure(story_.rowCount()), rowsFigure(story_.columnCount())});
    if (table.data && weights > 0) size += story_.say("cases", {decimalText(caseCount(*table.data))});
    scene.question = name + ": " + size;

    scene.sentence = story_.say("variables", {states + intervals});
    if (intervals > 0) scene.sentence = then(scene.sentence, story_.say("some-cut", {intervals}));
    if (leftOut > 0) scene.sentence = then(scene.sentence, story_.say("some-out", {leftOut}));
    if (doubts > 0) scene.sentence = then(scene.sentence, story_.say("some-doubts", {doubts}));
    if (alignment_ && !alignment_->strays.empty())
      scene.sentence = then(scene.sentence, story_.say("some-strays"));
    if (table.problem) scene.sentence = story_.tell(table.problem->message);

    Controls bar = tabs();
    std::vector<Control> items = bringingControls(language());
    items.push_back(
        lockable(button("sample-model", say(language(), "source.sample-model"), ask(fromExample("model")))));
    items.push_back(
        lockable(button("remove-table", story_.say("remove"), [](Session& session, std::string_view) {
          session.document.table = nullptr;
          session.document.question.clear();
          session.notice = say(session.language, "data.removed");
        })));
    bar.controls.push_back(lockable(menu("table-menu", story_.say("table-menu"), std::move(items))));

    Panel head = panel("table", story_.say("table-menu"),
                       {body(bold(name) + "  " + toned(size, Tone::Muted)), std::move(bar)});
    head.untitled = true;
    if (look_ != "columns") {
      for (Block& block : rowsOrMeeting()) head.blocks.push_back(std::move(block));
      scene.panels = {std::move(head)};
      return;
    }
    scene.panels = columnPanels(story_);
    std::vector<Block>& list = scene.panels[0].blocks;
    for (const Message& message : table.sheet->notes)
      head.blocks.emplace_back(note(story_.tell(message), Tone::Focus));
    list.insert(list.begin(), head.blocks.begin(), head.blocks.end());
    list.emplace_back(note(story_.say("stays-here")));
  }

  Control sampledModelMenu() const {
    const std::string from = lowered(trim(param(story_.context().question, "sampled-from")));
    std::vector<Control> items = exampleSamplers(language(), from);
    items.insert(items.begin(), toggle("from-model", story_.say("open-model"), samplesOpenModel(),
                                       ask(fromExample("model"))));
    return menu("sampled-from", story_.say("sample-from"), std::move(items));
  }

  Panel samplePanel() const {
    const DataSource& source = story_.source();
    const auto most =
        static_cast<double>(std::min(kMostSampledRows, kMostSampledCells / source.truth->variables.size()));
    Control missing =
        slider("missing", story_.say("missing-share"), source.missing, 0, 0.9, 0.05, adjustTo("missing"));
    missing.value = decimalText(100 * source.missing) + "%";
    const Controls numbers{
        {},
        {wholeNumberField("rows", story_.say("look-rows"), source.data->rowCount, 1, most,
                          say(language(), "source.bad-rows", {countText(most)})),
         wholeNumberField("seed", story_.say("seed"), source.seed, 0, 1e15,
                          say(language(), "source.bad-seed")),
         lockable(button("another-sample", say(language(), "source.another"),
                         adjust({{"seed", std::to_string((source.seed % 1'000'000) + 1)}}))),
         lockable(std::move(missing))}};

    Controls bar = tabs();
    bar.controls.push_back(
        button("download-sample", story_.say("download"), [source](Session& session, std::string_view) {
          session.effects.push_back({"download",
                                     {{"name", fileNameOf({source.truth->title.text, "data"}, "csv")},
                                      {"type", "text/csv"},
                                      {"text", sampleAsCsv(*source.data)}}});
        }));
    bar.controls.push_back(
        lockable(button("keep-sample", story_.say("keep"), [source](Session& session, std::string_view) {
          keepSample(session, source);
          session.notice = say(session.language, "data.kept");
        })));

    Panel shown = panel("sample", story_.say("sample"), {numbers, std::move(bar)});
    if (look_ == "columns") {
      BarChart chart = statesChart(story_);
      chart.caption = clippedValue(story_.name(story_.chosen()));
      shown.blocks.emplace_back(Tables{{columnsTable(story_)}});
      shown.blocks.emplace_back(std::move(chart));
    } else {
      for (Block& block : rowsOrMeeting()) shown.blocks.push_back(std::move(block));
    }
    return shown;
  }

  void tellSample(Scene& scene) const {
    const DataSource& source = story_.source();
    scene.question = describeSource(source, language());
    scene.controls = {sampledModelMenu()};
    scene.sentence = story_.say("sampled");
    scene.hint = story_.say("hint");
    scene.figure = plainFigure(source.truth);
    markNodes(scene.figure, source.hidden, Tone::Muted, story_.say("unseen"));
    for (const NodeId node : source.hidden) scene.figure.nodes[node].faded = true;
    if (const auto node = findVariable(*source.truth, story_.name(story_.chosen()));
        node && look_ == "columns")
      scene.figure.nodes[*node].ringed = true;
    scene.panels = {bringingPanel(story_.context()), samplePanel()};
  }

  /// The new model has no tables to sample from, so a sample is kept as it is.
  Action drawingOnColumns() const {
    return [source = story_.source()](Session& session, std::string_view value) {
      if (source.isSample()) keepSample(session, source);
      if (!session.document.table->data) return;
      Network model = networkOfColumns(*session.document.table->data);
      model.title.text = session.document.table->name;
      openModel(session.document, std::move(model));
      goToView("edit", {})(session, value);
    };
  }

  std::vector<Control> waysOn() const {
    const Params keys = sourceKeys(story_.context().question);
    Params naive = keys;
    naive["method"] = "naive-bayes";
    std::vector<Control> ways{
        button("to-fit", story_.say("to-fit"), goToView("fit", keys)),
        button("to-structure", story_.say("to-structure"), goToView("structure", keys)),
        menu("more-ways", story_.say("more-ways"),
             {button("to-naive-bayes", story_.say("to-naive-bayes"), goToView("fit", naive)),
              button("draw-graph", story_.say("draw-graph"), drawingOnColumns())})};
    // There is nothing to fit until the model and the columns agree, and the page on the model says why.
    const bool fits = alignment_ && alignment_->strays.empty();
    if (!fits) ways[0].action = adjust({{"look", "model"}});
    ways[fits ? 0 : 1].primary = true;
    for (Control& way : ways) {
      way.editsQuestion = true;
      way.enabled = story_.data() != nullptr;
    }
    if (!fits && look_ == "model") ways[0].enabled = false;
    return ways;
  }

  DataStory story_;
  std::string look_;
  Result<Alignment> alignment_;
};

OpenedView openDataPages(const ViewContext& context) {
  const std::string from = lowered(trim(param(context.question, "sampled-from")));
  // A table with a problem is shown too, since this is where it is mended.
  if (context.table && (from.empty() || from == kOwnTableSource))
    return std::make_unique<DataPages>(context, DataSource());
  OpenedView opened = withData(context, kUsualDataRows, [&](const DataSource& source) -> OpenedView {
    return std::make_unique<DataPages>(context, source);
  });
  const std::optional<Error> problem = opened ? (*opened)->problem() : std::nullopt;
  if (!problem) return opened;

  Scene scene;
  scene.figure = plainFigure(context.model);
  scene.sentence = describe(*problem, context.language);
  Controls examples{{}, exampleSamplers(context.language, {})};
  // What was refused may be one of these keys.
  for (std::size_t i = 0; i < examples.controls.size(); ++i)
    examples.controls[i].action = goToView("data", fromExample(kSampledExamples[i]));
  scene.panels = {bringingPanel(context),
                  panel("sample", say(context.language, "source.sample-example"),
                        {note(say(context.language, "data.examples")), std::move(examples)})};
  return oneScene(std::move(scene), problem);
}

constexpr Key kDataKeys[] = {{"look", Key::Type::Choice, "columns|rows|model"},
                             {"column"},
                             kSampledFromKey,
                             kRowsKey,
                             kMissingKey,
                             kUnseenKey,
                             kSeedKey};

}  // namespace

extern const View kDataView{
    .id = "data", .chapter = Chapter::Learning, .keys = kDataKeys, .open = openDataPages, .readsTable = true};

}  // namespace bayesball
