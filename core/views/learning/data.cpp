// The view `data`: what was read or sampled, before anything is learnt from it.

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/strings.h"
#include "core/model/question.h"
#include "core/views/kit/blocks.h"
#include "core/views/learning/data_story.h"
#include "core/views/learning/fit_counted.h"
#include "core/views/learning/learned_numbers.h"

namespace bayesball {
namespace {

class DataPages final : public Walkthrough {
 public:
  DataPages(const ViewContext& context, const DataSource& source)
      : story_(context, source), look_(lowered(trim(param(context.question, "look")))) {
    if (look_ != "columns" && look_ != "rows" && look_ != "model")
      look_ = source.isSample() && param(context.question, "column").empty() ? "rows" : "columns";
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
      scene = sampleScene(story_, tabs());
      std::vector<Block>& blocks = scene.panels.back().blocks;
      for (Block& block : samplePage()) blocks.push_back(std::move(block));
      const std::optional<NodeId> node = findVariable(*story_.source().truth, story_.name(story_.chosen()));
      if (node && look_ == "columns") scene.figure.nodes[*node].ringed = true;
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

  /// Whether some of the open model's variables have a column, but too few for Fit to go on unasked.
  bool hasFewColumns() const {
    return story_.table() != nullptr && alignment_ && whyFewColumns(*alignment_, story_.source());
  }

  Controls tabs() const {
    Controls row;
    for (const std::string look : {"columns", "rows", "model"}) {
      if (look == "model" && look != look_ && story_.source().truth == story_.context().model) continue;
      row.controls.push_back(
          toggle("look-" + look, story_.say("look-" + look), look == look_, adjust({{"look", look}})));
      if (look == "model" && alignment_ && !alignment_->strays.empty())
        row.controls.back().label += bold(toned(" !", Tone::Bad));
    }
    return row;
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
    if (table.data && weights > 0) size += story_.say("cases", {casesText(caseCount(*table.data))});
    scene.question = name + ": " + size;

    scene.sentence = story_.say("variables", {states + intervals});
    const auto add = [&](std::string_view key, int count) {
      if (count > 0) scene.sentence = then(scene.sentence, story_.say(key, {count}));
    };
    const int strays = alignment_ ? static_cast<int>(alignment_->strays.size()) : 0;
    if (doubts + strays == 0) add("some-cut", intervals);
    add("some-out", leftOut);
    add(doubts > 0 ? "some-doubts" : "some-strays", doubts > 0 ? doubts : strays);
    if (hasFewColumns() && doubts + strays == 0)
      scene.sentence = then(scene.sentence, story_.say("few-columns"));
    if (table.problem) scene.sentence = story_.tell(table.problem->message);

    Controls bar = tabs();
    std::vector<Control> items = bringingControls(language());
    items.push_back(
        lockable(button("sample-model", say(language(), "source.sample-model"), ask(samplingKeys("model")))));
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
    for (const Message& message : table.sheet->notes)
      head.blocks.emplace_back(note(story_.tell(message), Tone::Focus));
    if (look_ == "rows") {
      for (Block& block : firstRowsBlocks(story_)) head.blocks.push_back(std::move(block));
      scene.panels = {std::move(head)};
      return;
    }

    Panel detail = panel("meeting", story_.say("look-model"));
    if (look_ == "columns") {
      head.blocks.emplace_back(Tables{{columnsTable(story_)}});
      if (Controls finders = columnFinders(story_); !finders.controls.empty())
        head.blocks.emplace_back(std::move(finders));
      detail = chosenColumnPanel(story_);
    } else {
      if (alignment_) head.blocks.emplace_back(Tables{{meetingTable(story_, *alignment_)}});
      detail.blocks = meetingBlocks(story_, alignment_);
    }
    head.blocks.emplace_back(note(story_.say("stays-here")));
    head.half = detail.half = true;
    scene.panels = {std::move(head), std::move(detail)};
  }

  std::vector<Block> samplePage() const {
    if (look_ == "rows") return firstRowsBlocks(story_);
    if (look_ == "model") return meetingBlocks(story_, alignment_);
    BarChart chart = statesChart(story_);
    chart.caption = clippedValue(story_.name(story_.chosen()));
    return {Tables{{columnsTable(story_)}}, std::move(chart)};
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
    const bool few = hasFewColumns();
    if (!fits || (few && look_ != "model")) ways[0].action = adjust({{"look", "model"}});
    ways[fits && !few ? 0 : 1].primary = true;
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
  OpenedView opened = withData(context, kUsualRows, [&](const DataSource& source) -> OpenedView {
    return std::make_unique<DataPages>(context, source);
  });
  const std::optional<Error> problem = opened ? (*opened)->problem() : std::nullopt;
  if (!problem) return opened;

  return oneScene(sceneWithoutRows(context, *problem), problem);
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
