#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <utility>

#include "core/graph/equivalence.h"
#include "core/inference/engine/posterior.h"
#include "core/views/graphs/filter_panels.h"
#include "core/views/graphs/filter_question.h"
#include "core/views/graphs/filter_typing.h"
#include "core/views/kit/keys.h"
#include "core/views/kit/sum_notation.h"

namespace bayesball {
namespace {

constexpr std::array kStream{JointKind::Factorized, JointKind::Arbitrary,  JointKind::Independent,
                             JointKind::Nudged,     JointKind::OtherGraph, JointKind::Factorized,
                             JointKind::OtherGraph, JointKind::Arbitrary};
constexpr std::array kKindKeys{"filter.kind-factorized", "filter.kind-arbitrary", "filter.kind-independent",
                               "filter.kind-nudged", "filter.kind-other"};
constexpr int kStreamLength = static_cast<int>(kStream.size());

// The steps. For three variables the gallery follows the summary.
constexpr int kFactorizing = 1;
constexpr int kSeparating = 2;
constexpr int kBoth = 3;
constexpr int kStreaming = 4;
constexpr int kSummary = kStreaming + kStreamLength;

/// The question's own distribution is number 0, and those of the stream follow. At each step of the stream
/// one more is tested.
int lastTested(int step) { return std::clamp(step - kBoth, 0, kStreamLength); }

std::string tokenId(int number) { return "token-" + std::to_string(number); }

/// P, P₁, P₂
Formula tokenName(int number) { return nameFormula(number == 0 ? "P" : "P" + std::to_string(number)); }

Sieves::Place placeOf(bool tested, bool passes) {
  return !tested ? Sieves::Place::Above : passes ? Sieves::Place::Through : Sieves::Place::Caught;
}

std::vector<float> histogramOf(const Factor& joint) {
  const double tallest = std::ranges::max(joint.values);
  std::vector<float> bars;
  bars.reserve(joint.values.size());
  for (const double value : joint.values) bars.push_back(static_cast<float>(value / tallest));
  return bars;
}

class Filter : public Walkthrough {
 public:
  Filter(const ViewContext& context, FilterQuestion question)
      : question_(std::move(question)),
        words_(graph(), context.language),
        own_(graph().dag, question_.joint),
        bothTests_(param(context.question, "tests") == "both"),
        typedItems_(typedTableItems(context)),
        rounded_(question_.source == "typed" && !own_.factorization.passes() && roundingExplains(question_)),
        modelFits_(!unfitForFilter(*context.model)),
        modelHasNumbers_(modelFits_ && hasNumbers(*context.model)) {}

  int stepCount() const override { return kSummary + (graph().size() == 3 ? 2 : 1); }

  Scene scene(int step, std::string_view pick) const override {
    const std::vector<Trial> trials = trialsAt(step);
    const int usual = step < kSummary ? lastTested(step) : 0;
    int shown = usual;
    for (int number = 0; step <= kSummary && number <= lastTested(step); ++number) {
      if (pick == tokenId(number) || pick.starts_with(tokenId(number) + "-")) shown = number;
    }
    Scene scene;
    scene.question = words_.say("filter.question");
    scene.controls = {options()};
    scene.figure = plainFigure(question_.graph);
    scene.panels = {panel("passing", words_.say("filter.passing"))};
    scene.panels[0].untitled = true;
    if (step > kSummary) {
      addGallery(scene);
    } else {
      scene.sentence = sentence(step, trials);
      scene.panels[0].blocks = {sieves(step, trials, shown)};
    }
    if (rounded_ && step >= kFactorizing && step <= kBoth)
      scene.panels[0].blocks.emplace_back(callout(words_.say("filter.rounded"), Tone::Focus));
    const TestPanels tests(question_, words_, trials[shown], shown == usual ? "" : tokenId(shown) + "-",
                           pick);
    addTests(scene, step, tests, trials[shown], shown);
    return scene;
  }

 private:
  const Network& graph() const { return *question_.graph; }
  Text outcome(bool passes) const { return words_.say(passes ? "filter.passes" : "filter.fails"); }

  Text origin(int number) const {
    return number == 0 ? question_.origin : words_.say(kKindKeys[static_cast<int>(kStream[number - 1])]);
  }

  /// Those that are in the picture: all that have been tested, and from the stream the one that is next.
  std::vector<Trial> trialsAt(int step) const {
    std::vector<Trial> trials{own_};
    if (step < kBoth || step > kSummary) return trials;
    // Apart from the seed's own draw, which the chosen distribution may have used.
    Random random(Random(static_cast<std::uint64_t>(question_.seed)).next());
    for (int i = 0; i <= lastTested(step) && i < kStreamLength; ++i)
      trials.emplace_back(graph().dag, randomJoint(kStream[i], graph().dag, question_.joint.sizes, random));
    return trials;
  }

  Sieves sieves(int step, const std::vector<Trial>& trials, int shown) const {
    const bool streaming = step >= kStreaming && step < kSummary;
    Sieves made{.sieves = {{words_.say("filter.factorization"), streaming || step == kFactorizing},
                           {words_.say("filter.separation"), streaming || step == kSeparating}},
                .basin = "DF",
                .basinMeaning = words_.say("filter.df")};
    for (int number = 0; number < std::ssize(trials); ++number) {
      const Trial& trial = trials[number];
      const bool dropped = number <= lastTested(step);
      Sieves::Token token{.tag = tagOf("distribution", number),
                          .name = tokenName(number),
                          .description = origin(number),
                          .histogram = histogramOf(trial.joint),
                          .places = {placeOf(dropped && step >= kFactorizing, trial.factorization.passes()),
                                     placeOf(dropped && step >= kSeparating, trial.separation.passes())},
                          .selected = number == shown};
      if (dropped && step >= kBoth && trial.agrees()) {
        token.collected = trial.factorization.passes();
        token.tone = token.collected ? Tone::Good : Tone::Bad;
      }
      if (dropped && step >= kStreaming) {
        token.id = tokenId(number);
        token.action = pick(token.id);
      }
      made.tokens.push_back(std::move(token));
    }
    return made;
  }

  /// The step's own test is shown in full and the other is one line. Where both are at work, each works out
  /// one comparison.
  void addTests(Scene& scene, int step, const TestPanels& tests, const Trial& trial, int number) const {
    const bool inFull = bothTests_ && step <= kSummary;
    const bool typing = step <= kFactorizing || (step == kBoth && question_.source == "typed");
    const TestDetail first{.done = step >= kFactorizing,
                           .example = step >= kFactorizing && (inFull || step != kSeparating),
                           .table = inFull || typing};
    const TestDetail second{
        .done = step >= kSeparating, .example = step >= kSeparating, .table = inFull || step == kSeparating};
    for (Panel made : {tests.factorization(first, origin(number), number == 0), tests.separation(second)}) {
      made.half = first.table == second.table;
      made.untitled = !made.half;
      scene.panels.push_back(std::move(made));
    }
    if (number == 0 && first.table) {
      scene.hint = words_.say("filter.hint");
    } else if (step >= kStreaming && step <= kSummary) {
      scene.hint = words_.say("filter.hint-tokens");
    }

    scene.formula = math::row({words_.probability(allNodes(graph()))});
    if (first.done) {
      scene.formula += math::relation(trial.factorization.passes() ? "=" : "≠");
      append(scene.formula, tests.product());
    }
    if (trial.separation.statements.empty()) return;
    if (step == kSeparating) scene.formula = tests.finding();
    if (tests.picksStatement() || step == kSeparating || (second.done && !trial.separation.passes()))
      tests.markStatement(scene.figure);
  }

  Control sourceItem(const std::string& source, Text label) const {
    Params keys{{"source", source}, {"variables", question_.ownVariables && source != "model" ? "abc" : ""}};
    const bool changesVariables =
        source == "model" || (source == "bishop" && question_.joint.sizes != std::vector{2, 2, 2});
    if (changesVariables) keys["graph"] = "model";
    if (source == question_.source) keys["seed"] = std::to_string(question_.seed + 1);
    std::string id = "source-" + source;
    std::ranges::replace(id, ':', '-');
    return toggle(std::move(id), std::move(label), source == question_.source,
                  keepingTyped(ask(std::move(keys))));
  }

  Control options() const {
    std::vector<Control> sources = typedItems_;
    for (const std::string source : {"model", "factorized", "random", "bishop"}) {
      if (source != "model" || modelHasNumbers_)
        sources.push_back(sourceItem(source, words_.say("filter.source-" + source)));
    }
    std::vector<Control> examples;
    for (const SourceExample& example : question_.examples)
      examples.push_back(sourceItem("example:" + example.id, example.title));
    std::vector<Control> made{menu("source", words_.say("filter.distribution"), std::move(sources))};
    if (!examples.empty())
      made.push_back(menu("source-examples", words_.say("filter.from-example"), std::move(examples)));
    made.push_back(button("redraw", words_.say("filter.redraw"),
                          adjust({{"seed", std::to_string(question_.seed + 1)}})));
    made.push_back(toggle("both-tests", words_.say("filter.both-tests"), bothTests_,
                          adjust({{"tests", bothTests_ ? "step" : "both"}})));
    if (question_.ownVariables && !modelHasNumbers_ && modelFits_) {
      made.push_back(button("start-again", words_.say("filter.start-again"), startAgain({})));
    }
    return menu("menu-options", words_.say("blanks.options"), std::move(made));
  }

  Text verdict(const Trial& trial, int number) const {
    if (!trial.agrees()) return words_.say("filter.too-close", {tokenName(number)});
    if (number == 0 && rounded_) return words_.say("filter.both-fail-rounded");
    return words_.say(trial.factorization.passes() ? "filter.both-pass" : "filter.both-fail",
                      {tokenName(number)});
  }

  Text separationSentence() const {
    const SeparationTest& test = own_.separation;
    const int count = static_cast<int>(test.statements.size());
    if (count == 0) return words_.say("filter.complete");
    if (count > 1 && test.passes()) return words_.say("filter.separations-hold", {count});
    const Statement& statement = test.statements[leadingStatement(test)];
    return words_.say(test.passes() ? "filter.separation-holds" : "filter.separation-fails",
                      {words_.independence(statement.from, statement.to, statement.given)});
  }

  Text sentence(int step, const std::vector<Trial>& trials) const {
    if (step < kFactorizing) return words_.say("filter.start");
    if (step == kFactorizing)
      return words_.say(own_.factorization.passes() ? "filter.factorizes" : "filter.does-not-factorize");
    if (step == kSeparating) return separationSentence();
    if (step == kBoth) return then(verdict(own_, 0), words_.say("filter.coincidence"));
    if (step < kSummary) {
      const int number = lastTested(step);
      const std::string kind = kKindKeys[static_cast<int>(kStream[number - 1])];
      return then(words_.say(kind + "-told", {tokenName(number)}), verdict(trials[number], number));
    }
    int passed = 0;
    int failed = 0;
    for (const Trial& trial : trials) {
      if (trial.agrees()) ++(trial.factorization.passes() ? passed : failed);
    }
    return words_.say("filter.summary", {static_cast<int>(trials.size()), passed, failed});
  }

  void addGallery(Scene& scene) const {
    Gallery gallery;
    int passing = 0;
    for (Dag& dag : allDags(3)) {
      const bool passes = factorizationFilter(dag, question_.joint).passes();
      passing += passes ? 1 : 0;
      Network small = onTriangle(graph());
      small.dag = std::move(dag);
      for (Variable& variable : small.variables) variable.label = {};
      Gallery::Item item{{},
                         outcome(passes),
                         passes ? Tone::Good : Tone::Bad,
                         std::ranges::is_permutation(small.dag.edges(), graph().dag.edges()),
                         "graph-" + std::to_string(gallery.items.size()),
                         adjust({{"graph", writeEdges(small, small.dag)}})};
      item.figure = plainFigure(std::make_shared<const Network>(std::move(small)));
      gallery.items.push_back(std::move(item));
    }
    scene.sentence = words_.say("filter.gallery", {passing, static_cast<int>(gallery.items.size())});
    scene.panels[0].blocks = {std::move(gallery), note(words_.say("filter.extremes"))};
  }

  FilterQuestion question_;
  Narrator words_;
  Trial own_;
  bool bothTests_;  ///< Every step lists both tests in full.
  std::vector<Control> typedItems_;
  bool rounded_;  ///< The typed table fails, but one that passes rounds to it.
  bool modelFits_;
  bool modelHasNumbers_;
};

OpenedView openFilter(const ViewContext& context) {
  Result<FilterQuestion> question = readFilterQuestion(context);
  if (question) return std::make_unique<Filter>(context, std::move(*question));
  // Keys written for one model may outlive it, so even a fault in them gets a scene with a way out.
  std::vector<Control> waysOut{button("source-bishop", say(context.language, "filter.use-bishop"),
                                      startAgain({{"source", "bishop"}}))};
  if (question.error().code == ErrorCode::InvalidQuestion)
    waysOut.push_back(button("start-again", say(context.language, "filter.start-again"), startAgain({})));
  for (Control& item : typedTableItems(context)) {
    if (!item.selected) waysOut.push_back(std::move(item));
  }
  if (question.error().code == ErrorCode::InvalidQuestion && showsTyped(context.question)) {
    waysOut.insert(waysOut.begin(), field("joint", say(context.language, "filter.source-typed"),
                                          std::string(param(context.question, "joint")), adjustTo("joint")));
  }
  return refuse(context, {std::move(question.error()), std::move(waysOut)});
}

constexpr Key kFilterKeys[] = {{"source"},
                               {.name = "joint", .typed = true},
                               {"seed", Key::Type::Number},
                               {"graph"},
                               {"variables", Key::Type::Choice, "abc"},
                               {"tests", Key::Type::Choice, "step|both"},
                               {.name = "kept", .asked = false, .typed = true}};

}  // namespace

extern const View kFilterView{
    .id = "filter", .chapter = Chapter::Graphs, .place = 60, .keys = kFilterKeys, .open = openFilter};

}  // namespace bayesball
