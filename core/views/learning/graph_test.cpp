#include "core/learning/graph_test.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/learning/alignment.h"
#include "core/model/separation.h"
#include "core/scene/numbers.h"
#include "core/views/kit/blocks.h"
#include "core/views/kit/graph_notation.h"
#include "core/views/kit/marks.h"
#include "core/views/kit/workspace.h"
#include "core/views/learning/structure_frame.h"
#include "core/views/learning/test_counts.h"

namespace bayesball {
namespace {

/// With more statements, only the few with the smallest p-values have a step of their own.
constexpr int kMostStatementSteps = 8;
constexpr int kWorstStatementSteps = 3;
constexpr int kMostFailuresMarked = 20;

/// The tests of one graph on one table.
struct GraphTrial {
  std::shared_ptr<const Dataset> rows;
  Network drawn;  ///< As `bareGraph` gives it.
  Alignment aligned;
  NodeSet unmeasured;  ///< Ordinary nodes without a column. `tested` has them as latent.
  Network tested;
  std::optional<GraphTest> tests;
};

/// Only the graph is on trial. Without states, a node takes its column's, so no value can be a stray one.
Network bareGraph(const Network& model) {
  Network graph{.undirected = model.undirected, .dag = model.dag, .links = model.links};
  for (const Variable& variable : model.variables)
    graph.variables.push_back(
        {.name = variable.name, .label = variable.label, .type = {.role = variable.type.role}});
  graph.tables.resize(model.variables.size());
  return graph;
}

Result<std::shared_ptr<GraphTrial>> trialOf(const ViewContext& context, const DataSource& source) {
  const Network& model = *context.model;
  if (model.size() > kMostTestedNodes)
    return fail(ErrorCode::TooLarge, "graph-test.many-nodes",
                {std::to_string(kMostTestedNodes), countText(model.size())});
  Network drawn = bareGraph(model);
  auto trial = context.workspace ? context.workspace->kept<GraphTrial>() : nullptr;
  if (trial && trial->rows == source.data && trial->drawn.variables == drawn.variables &&
      trial->drawn.undirected == drawn.undirected && edgesOf(trial->drawn) == edgesOf(drawn))
    return trial;

  Network names;
  for (Variable variable : drawn.variables) {
    if (!variable.isChance()) variable.type = kLatent;
    addVariable(names, std::move(variable));
  }
  Result<Alignment> aligned = alignTo(names, *source.data, context.table.get());
  if (!aligned) return std::unexpected(std::move(aligned.error()));
  trial = std::make_shared<GraphTrial>();
  trial->rows = source.data;
  trial->tested = drawn;
  for (const NodeId node : ordinaryNodes(drawn)) {
    if (!aligned->columns[node].empty()) continue;
    trial->unmeasured.push_back(node);
    trial->tested.variables[node].type = kLatent;
  }
  trial->drawn = std::move(drawn);
  trial->aligned = std::move(*aligned);
  trial->tests.emplace(trial->tested, trial->aligned.data);
  if (context.workspace) context.workspace->keep(trial);
  return trial;
}

/// The steps: the statements, the test of each or of the worst, Holm's method, and the verdict.
class GraphTestWalkthrough final : public StructureWalkthrough {
 public:
  GraphTestWalkthrough(const ViewContext& context, const DataSource& source)
      : StructureWalkthrough(context, source, "test") {
    const Result<double> level = readLevel(context.question);
    level_ = level.value_or(kUsualLevel);
    if (!level) {
      refuseWith({level.error(), {usualLevelButton(context.language)}});
    } else if (const auto trial = trialOf(context, source); !trial) {
      refuseWith({trial.error(), {editorButton(), dataButton(context), methodButton("pc")}});
    } else {
      trial_ = *trial;
      names_.emplace(trial_->aligned.model, context.language);
    }
  }

 private:
  /// How much of the list is told.
  enum class Told : std::uint8_t { Statements, Adjusted, Verdicts };

  bool searchSlice() override { return trial_->tests->work(); }
  double searchProgress() const override { return trial_->tests->progress(); }
  void prepare() override {
    for (const ImpliedTest& implied : tests()) failures_ += implied.fails(level_) ? 1 : 0;
  }

  const std::vector<ImpliedTest>& tests() const { return trial_->tests->result().tests; }
  int count() const { return static_cast<int>(tests().size()); }
  int testSteps() const { return count() <= kMostStatementSteps ? count() : kWorstStatementSteps; }
  int ownSteps() const override { return count() == 0 ? 1 : testSteps() + (count() == 1 ? 2 : 3); }

  Text say(std::string_view key, std::initializer_list<Text> arguments = {}) const {
    return words().say("graph-test." + std::string(key), arguments);
  }
  Control editorButton() const { return lockable(button("to-editor", say("edit"), goToView("edit", {}))); }

  void addControls(Scene& scene) const override {
    scene.controls.push_back(
        lockable(menu("level", levelFormula(level_), levelChoices(words().language(), level_))));
  }

  void tell(Scene& scene, int step, std::string_view pick) const override {
    scene.figure = plainFigure(story().context().model);
    for (const NodeId node : trial_->unmeasured) {
      markNodes(scene.figure, {node}, Tone::Plain, say("caption-unmeasured"));
      scene.figure.nodes[node].faded = true;
    }
    if (step >= 1 && step <= testSteps()) {
      const IndependenceTest& test = tests()[step - 1].test;
      scene.sentence = say(count() > testSteps() ? "one-of-worst" : "one",
                           {independenceInWords(*names_, {{test.x}, {test.y}, test.given}),
                            chanceFormula(test.logP, level_), countText(count())});
      return showTest(scene, test, Tone::Focus, pick);
    }
    const Told told = step == 0 ? Told::Statements : step + 1 < ownSteps() ? Told::Adjusted : Told::Verdicts;
    scene.panels = {told == Told::Statements ? opening(scene)
                    : told == Told::Adjusted ? holm(scene)
                                             : verdict(scene)};
    if (count() == 0) return;
    int chosen = count() - 1;
    while (chosen >= 0 && !picksTest(pick, tests()[chosen].test)) --chosen;
    if (chosen < 0) return scene.panels.push_back(list(told));
    const ImpliedTest& implied = tests()[chosen];
    const bool fails = told == Told::Verdicts && implied.fails(level_);
    scene.panels.clear();
    scene.figure.edges.clear();
    scene.hint = {};
    showTest(scene, implied.test, fails ? Tone::Bad : Tone::Focus, pick);
    std::vector<Block>& working = scene.panels.front().blocks;
    if (told == Told::Verdicts) {
      working.emplace_back(body(say(fails ? "this-fails" : "this-stands",
                                    {chanceFormula(implied.logAdjusted, level_), levelFormula(level_)}),
                                fails ? Tone::Bad : Tone::Plain));
    }
    working.emplace_back(browsingControls(*names_, implied.test,
                                          chosen > 0 ? &tests()[chosen - 1].test : nullptr,
                                          chosen + 1 < count() ? &tests()[chosen + 1].test : nullptr));
  }

  Controls waysOn(const IndependenceTest& test) const {
    const Formula asked = names_->independence({test.x}, {test.y}, test.given);
    const Params question = questionOf(trial_->drawn, {{test.x}, {test.y}, test.given});
    return {{},
            {lockable(button("watch-ball", words().say("statement.watch-ball", {asked}),
                             goToView("separate", question))),
             editorButton()}};
  }

  static void markMissingEdge(Figure& figure, const IndependenceTest& test, Tone tone) {
    EdgeMark& mark = markEdge(figure, {test.x, test.y}, tone);
    mark.undirected = mark.dashed = true;
  }

  void showTest(Scene& scene, const IndependenceTest& test, Tone tone, std::string_view pick) const {
    markTest(scene.figure, *names_, test);
    markMissingEdge(scene.figure, test, tone);
    scene.figure.edges.back().caption = plainText(say(tone == Tone::Bad ? "fails" : "caption-missing"));
    scene.formula = testedStatement(*names_, test);
    PanelsOfTest panels = testPanels(trial_->aligned.data, *names_, test, level_, false, pick);
    panels.counts.blocks.emplace_back(waysOn(test));
    scene.panels.push_back(std::move(panels.formula));
    scene.panels.push_back(std::move(panels.counts));
  }

  /// What could not be tested, and why.
  void addLimits(Panel& about) const {
    const GraphTestResult& result = trial_->tests->result();
    if (!trial_->unmeasured.empty())
      about.blocks.emplace_back(note(say("unmeasured", {names_->prose(trial_->unmeasured)})));
    if (result.inseparable > 0)
      about.blocks.emplace_back(note(say("inseparable", {countText(result.inseparable)})));
    if (result.untestable > 0)
      about.blocks.emplace_back(note(say("untestable", {countText(result.untestable)}), Tone::Bad));
  }

  Panel opening(Scene& scene) const {
    scene.sentence = say(count() == 0 ? "nothing" : "opening", {countText(count())});
    Panel about = panel("about", say("about"), {body(say("about-statements"))});
    addLimits(about);
    for (NodeId node = 0; node < trial_->drawn.size(); ++node) {
      const std::string& column = trial_->aligned.columns[node];
      if (isOrdinary(trial_->tested, node) && column != trial_->drawn.name(node))
        about.blocks.emplace_back(note(say("matched", {names_->variable(node), column})));
    }
    addRowNotes(about);
    if (count() == 0) about.blocks.emplace_back(Controls{{}, {editorButton(), methodButton("pc")}});
    return about;
  }

  Panel holm(Scene& scene) const {
    scene.sentence = say("holm", {countText(count()), levelFormula(level_)});
    return panel(
        "about", say("many-tests"),
        {body(say("about-holm", {countText(count()), countText(count() - 1), levelFormula(level_)}))});
  }

  Panel verdict(Scene& scene) const {
    const IndependenceTest& worst = tests().front().test;
    scene.sentence = say(failures_ == 0 ? "none-fail" : "some-fail",
                         {countText(failures_), countText(count()),
                          names_->independence({worst.x}, {worst.y}, worst.given), levelFormula(level_)});
    for (int i = 0; i < std::min(failures_, kMostFailuresMarked); ++i)
      markMissingEdge(scene.figure, tests()[i].test, Tone::Bad);
    if (failures_ > 0) {
      scene.hint = say(failures_ > kMostFailuresMarked ? "marks-worst" : "marks", {kMostFailuresMarked});
      scene.figure.edges.front().caption = plainText(say("fails"));
      scene.figure.subject = {worst.x, worst.y};
    }
    Panel about = panel("about", say("verdict"),
                        {callout(say(failures_ == 0 ? "about-passing" : "about-failing"),
                                 failures_ == 0 ? Tone::Good : Tone::Bad)});
    addLimits(about);
    about.blocks.emplace_back(failures_ > 0 ? waysOn(worst) : Controls{{}, {editorButton()}});
    return about;
  }

  Panel list(Told told) const {
    std::vector<Cell> header{textCell("#", Tone::Muted), textCell(say("statement"), Tone::Muted)};
    if (told != Told::Statements) {
      header.push_back(textCell(math::symbol("p"), Tone::Muted));
      header.push_back(textCell(say("adjusted"), Tone::Muted));
      header.insert(told == Told::Adjusted ? header.end() - 1 : header.end(),
                    textCell(say(told == Told::Adjusted ? "times" : "result"), Tone::Muted));
    }
    Tables made = proseTable(std::move(header), {});
    Table& table = made.tables.front();
    table.rowCount = count();
    table.row = [trial = trial_, names = *names_, level = level_, told](std::size_t row) {
      const std::vector<ImpliedTest>& all = trial->tests->result().tests;
      const ImpliedTest& implied = all[row];
      std::vector<Cell> cells{textCell(static_cast<int>(row) + 1, Tone::Muted),
                              statementCell(names, implied.test)};
      if (told == Told::Statements) return cells;
      cells.push_back(chanceCell(names, implied.test, level));
      if (told == Told::Adjusted) cells.push_back(textCell(countText(static_cast<double>(all.size() - row))));
      cells.push_back(textCell(chanceFormula(implied.logAdjusted, level)));
      if (told == Told::Adjusted) return cells;
      const bool fails = implied.fails(level);
      cells.push_back(textCell(names.say(fails ? "graph-test.fails" : "graph-test.stands"),
                               fails ? Tone::Bad : Tone::Plain));
      return cells;
    };
    return panel("statements", say("statements"), {std::move(made), note(say("choose"))});
  }

  double level_ = kUsualLevel;
  std::shared_ptr<GraphTrial> trial_;
  std::optional<Narrator> names_;  ///< About the graph's nodes, with the states of their columns.
  int failures_ = 0;
};

}  // namespace

OpenedView openTestMode(const ViewContext& context, const DataSource& source) {
  return StructureWalkthrough::start(std::make_unique<GraphTestWalkthrough>(context, source));
}

}  // namespace bayesball
