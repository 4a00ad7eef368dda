// The method `naive-bayes` of the view `fit`: the class, the star, the split and the tables.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <expected>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/base/strings.h"
#include "core/model/question.h"
#include "core/views/kit/blocks.h"
#include "core/views/kit/graph_notation.h"
#include "core/views/kit/marks.h"
#include "core/views/kit/sum_notation.h"
#include "core/views/kit/workspace.h"
#include "core/views/learning/em_runs.h"
#include "core/views/learning/fit_frame.h"
#include "core/views/learning/fit_tables.h"
#include "core/views/learning/learned_numbers.h"
#include "core/views/learning/naive_bayes_story.h"

namespace bayesball {
namespace {

/// Laplace's, so that no count of 0 vetoes a class unless the student asks for it.
constexpr double kUsualClassPrior = 1;
/// The star, the split and the tables.
constexpr int kStepsBeforeRow = 3;
constexpr std::size_t kStarRowsShown = 5;
constexpr int kMostFeaturesInRow = 3;

/// A few features hang below the class. Many stand in two arcs beside it, where long names lie side by side.
Network drawnStar(const Dataset& data, NodeId label) {
  Network star = naiveBayesGraph(data, label);
  star.title = {"Naive Bayes", "나이브 베이즈"};
  star.variables[label].position = Point{0, 0};
  const NodeSet& features = star.dag.children(label);
  const int count = static_cast<int>(features.size());
  const int left = (count + 1) / 2;
  for (int i = 0; i < count; ++i) {
    Point at{140 * (i - (count - 1) / 2.0), 130};
    if (count > kMostFeaturesInRow) {
      const int side = i < left ? left : count - left;
      const double height = (i < left ? i : i - left) - (side - 1) / 2.0;
      const double bulge = std::sqrt(1 - 0.5 * std::pow(2 * height / side, 2));
      at = {(i < left ? -1 : 1) * bulge * (110 + 12.0 * left), (count > 8 ? 60 : 110) * height};
    }
    star.variables[features[i]].position = at;
  }
  return star;
}

/// It is kept in the workspace, so that choosing another row counts nothing again.
struct NaiveBayesRun {
  std::shared_ptr<const Dataset> data;
  NaiveBayesOptions options;
  std::shared_ptr<const Network> star;
  Result<NaiveBayes> result;
  bool isDone = false;
  double progress = 0;
  Effort effort;
  Task task;
};

std::shared_ptr<NaiveBayesRun> naiveBayesRun(const ViewContext& context, std::shared_ptr<const Dataset> data,
                                             NaiveBayesOptions options) {
  std::shared_ptr<NaiveBayesRun> run = context.workspace ? context.workspace->kept<NaiveBayesRun>() : nullptr;
  if (run && run->data == data && run->options == options) return run;
  run = std::make_shared<NaiveBayesRun>(std::move(data), options);
  run->star = std::make_shared<const Network>(drawnStar(*run->data, options.classColumn));
  run->task = learnNaiveBayes(*run->star, *run->data, options, run->result, run->progress, run->effort);
  if (context.workspace) context.workspace->keep(run);
  return run;
}

class NaiveBayesFit final : public FitWalkthrough {
 public:
  /// `unknown` is a name under `predict` that no column has.
  NaiveBayesFit(FitQuestion question, NodeId label, const std::string& unknown)
      : FitWalkthrough(std::move(question)),
        label_(label),
        run_(naiveBayesRun(context(), source().data,
                           {label, priorOr(kUsualClassPrior), seedOfFit(context(), source())})),
        words_(star(), language()) {
    if (!unknown.empty()) {
      refuse({fail(ErrorCode::UnknownName, "naive-bayes.unknown-class", {unknown}).error(),
              {lockable(button("usual-class", say("naive-bayes.choose", {words_.variable(label)}),
                               choosing(label)))}});
    } else if (data().size() < 2) {
      refuse({fail(ErrorCode::InvalidQuestion, "naive-bayes.no-features").error(), {dataButton(context())}});
    }
    settle();
    workAtOnce();
  }

  void clickNode(Session& session, NodeId node) const override { choosing(node)(session, {}); }

 private:
  const Dataset& data() const { return *run_->data; }
  const Network& star() const { return *run_->star; }
  const NaiveBayes& bayes() const { return *run_->result; }
  Action choosing(NodeId node) const { return ask({{"predict", star().name(node)}, {"shown-row", ""}}); }

  void settle() {
    if (run_->isDone && !run_->result) refuse({run_->result.error(), {dataButton(context())}});
  }
  std::optional<double> shareDone() const override {
    return run_->isDone ? std::nullopt : std::optional(run_->progress);
  }
  void doSlice() override {
    run_->effort.startSlice();
    run_->isDone = run_->task.resume();
    settle();
  }

  int steps() const override { return kStepsBeforeRow + classifyingSteps(data().size() - 1) + 1; }
  Figure figure() const override { return plainFigure(run_->star); }

  void pose(Scene& scene) const override {
    std::vector<Control> columns;
    for (NodeId node = 0; node < data().size(); ++node) {
      columns.push_back(
          toggle("class-" + std::to_string(node), words_.variable(node), node == label_, choosing(node)));
    }
    const Text chosen = say("naive-bayes.class", {words_.variable(label_)});
    scene.controls.push_back(lockable(menu("menu-class", chosen, std::move(columns))));
    scene.hint = say("naive-bayes.hint");
    markNodes(scene.figure, {label_}, Tone::Asked, say("naive-bayes.caption-class"));
    scene.figure.subject = {label_};
  }

  /// The first from `row` on, and past the end from the top again.
  std::size_t heldOutFrom(std::size_t row) const {
    while (bayes().heldOut[row % data().rowCount] == 0) ++row;
    return row % data().rowCount;
  }

  void tell(Scene& scene, int step, std::string_view /*pick*/) const override {
    const auto asked = static_cast<std::size_t>(std::max(0, intParam(context().question, "shown-row", 0)));
    const std::size_t row = heldOutFrom(askedRow());
    const NaiveBayesStory story{star(), data(), words_, bayes(), label_, run_->options.prior, row};
    const Control slider = priorSlider(story.prior);
    if (step < kStepsBeforeRow) {
      step == 0 ? tellStar(scene, story) : step == 1 ? tellSplit(scene, story) : tellTables(scene, story);
    } else if (step < steps() - 1) {
      tellClassifying(scene, story, step - kStepsBeforeRow);
      if (asked > 0 && asked != data().rowNumber(row)) {
        scene.panels[0].blocks.emplace_back(note(story.say("not-held-out", {std::to_string(asked)})));
      }
      scene.panels[0].blocks.emplace_back(Controls{.controls = {rowMenu(story), slider}});
    } else {
      tellAccuracy(scene, story);
      std::vector<Control> more{slider};
      if (!bayes().copies.empty() && !source().isSample()) more.insert(more.begin(), dataButton(context()));
      const auto fit = std::make_shared<const FittedNetwork>(
          fitFromCounts(star(), bayes().counts, fitOptions(story.prior)));
      scene.panels.push_back(
          closingPanel({}, fit->warnings, [fit] { return fit->network; }, std::move(more)));
    }
  }

  Control rowMenu(const NaiveBayesStory& story) const {
    const std::pair<const char*, std::optional<std::size_t>> offers[] = {
        {"next-row", heldOutFrom(story.row + 1)},
        {"wrong-row", bayes().firstWrongRow},
        {"zero-row", bayes().firstZeroRow}};
    std::vector<Control> items;
    for (const auto& [id, row] : offers) {
      if (row)
        items.push_back(
            button(id, story.say(id), adjust({{"shown-row", std::to_string(data().rowNumber(*row))}})));
    }
    return lockable(menu("another-row", say("em.another-row"), std::move(items)));
  }

  /// The first rows. With `split`, each says which side it went to.
  Panel rowsPanel(const NaiveBayesStory& story, bool split) const {
    ShownRows shown{.family = {label_}};
    while (shown.rows.size() < std::min(kStarRowsShown, data().rowCount))
      shown.rows.push_back(shown.rows.size());
    Table table = dataRowsTable(star(), words_, data(), shown);
    std::vector<std::vector<Cell>> rows;
    for (std::size_t row = 0; split && row < table.rowCount; ++row) {
      rows.push_back(table.row(row));
      Cell side;
      if (row < shown.rows.size()) {
        const double held = bayes().heldOut[row];
        side = data().at(row, label_) == kMissingCell ? textCell(story.say("side-none"), Tone::Muted)
               : held == 0                            ? textCell(story.say("side-learnt"))
               : held == data().weight(row)
                   ? textCell(story.say("side-held"), Tone::Focus)
                   : textCell(story.say("side-some", {casesText(held)}), Tone::Focus);
      }
      rows.back().insert(rows.back().begin() + 1, std::move(side));
    }
    if (split) {
      table.header.insert(table.header.begin() + 1, Cell());
      table.row = tableOf({}, std::move(rows)).row;
    }
    return panel("rows", describeSource(source(), language()), {Tables{{std::move(table)}}});
  }

  void tellStar(Scene& scene, const NaiveBayesStory& story) const {
    scene.sentence = story.say("star", {words_.variable(label_)});
    const NodeSet nodes = unionOf({label_}, story.features());
    Formula right = math::row({math::relation("=")});
    append(right, productOf(static_cast<int>(nodes.size()), 5, {}, [&](int i) {
             return math::tagged(tableTerm(star(), words_, nodes[i]), tableTag(nodes[i]));
           }));
    const Equation line{math::probability(briefValues(star(), words_, nodes, 24)), std::move(right)};
    scene.formula = equationFormula(line);
    scene.panels = {rowsPanel(story, false), panel("numbers", story.words.say("fit.method-naive-bayes"),
                                                   {Derivation{{line}}, note(story.say("naive"))})};
  }

  void tellSplit(Scene& scene, const NaiveBayesStory& story) const {
    scene.sentence = story.say("split");
    BarChart chart{story.say("cases")};
    const double all = bayes().learntCases + bayes().heldCases + bayes().unlabelledCases;
    const auto addBar = [&](std::string_view key, double cases, Tone tone) {
      if (cases > 0) chart.bars.push_back({story.say(key), cases / all, 0, casesText(cases), tone});
    };
    addBar("side-learnt", bayes().learntCases, Tone::Asked);
    addBar("side-held", bayes().heldCases, Tone::Focus);
    addBar("side-none", bayes().unlabelledCases, Tone::Muted);
    std::vector<Block> blocks{std::move(chart)};
    if (bayes().unlabelledCases > 0)
      blocks.emplace_back(note(story.say("unlabelled", {words_.variable(label_)})));
    if (!data().weights.empty()) blocks.emplace_back(note(story.say("weights")));
    if (!source().isSample()) {
      const std::string seed = std::to_string(run_->options.seed % 1'000'000 + 1);
      blocks.emplace_back(
          Controls{.controls = {lockable(button("another-split", story.say("another-split"),
                                                adjust({{"seed", seed}, {"shown-row", ""}})))}});
    }
    scene.panels = {rowsPanel(story, true), panel("numbers", story.say("title-split"), std::move(blocks))};
  }

  void tellTables(Scene& scene, const NaiveBayesStory& story) const {
    const NodeId feature = story.features().front();
    scene.sentence = story.say(story.prior > 0 ? "tables-prior" : "tables", {casesText(story.prior)});
    markNodes(scene.figure, {feature}, Tone::Focus);
    markFamily(scene.figure, feature, Tone::Focus);
    scene.figure.subject = {feature, label_};
    std::vector<Block> blocks;
    for (const NodeId node : {label_, feature}) {
      blocks.emplace_back(
          familyTables(star(), words_, {.node = node, .counts = bayes().counts[node], .prior = story.prior}));
    }
    if (!isComplete(data())) blocks.emplace_back(note(story.say("gaps")));
    if (!bayes().copies.empty()) {
      markNodes(scene.figure, bayes().copies, Tone::Bad, story.say("caption-copy"));
    }
    blocks.emplace_back(Controls{.controls = {priorSlider(story.prior)}});
    scene.panels = {panel("numbers", story.say("title-tables"), std::move(blocks))};
  }

  NodeId label_;
  std::shared_ptr<NaiveBayesRun> run_;
  Narrator words_;
};

}  // namespace

Text NaiveBayesStory::say(std::string_view key, std::initializer_list<Text> arguments) const {
  return words.say("naive-bayes." + std::string(key), arguments);
}

OpenedView openNaiveBayesFit(FitQuestion question) {
  const Dataset& data = *question.source.data;
  const std::string name(trim(param(question.context.question, "predict")));
  std::optional<NodeId> label = findColumn(data, name);
  for (NodeId column = 0; column < data.size() && !label; ++column) {
    if (lowered(data.variable(column).name) == lowered(name)) label = column;
  }
  const std::string unknown = label ? "" : name;
  if (const Network* truth = question.source.truth.get(); !label && truth != nullptr) {
    const NodeSet targets = nodesAt(*truth, truth->question, "targets");
    if (!targets.empty()) label = findColumn(data, truth->name(targets.front()));
  }
  const NodeId chosen = label ? *label : likelyClassColumn(data);
  return std::make_unique<NaiveBayesFit>(std::move(question), chosen, unknown);
}

}  // namespace bayesball
