#include "core/views/sampling/sample_draws.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <iterator>
#include <string>
#include <utility>

#include "core/model/intervention.h"
#include "core/views/kit/sum_notation.h"
#include "core/views/sampling/sample_rows.h"

namespace bayesball {
namespace {

using DrawKind = DrawStep::Kind;

constexpr int kShortSample = 8;   // Every draw of it is shown.
constexpr int kFirstDraws = 3;    // Of a longer one.
constexpr int kMostFindings = 3;  // That get steps of their own there.
constexpr int kMostSamples = 3;   // That are shown in the hope of another fate.
constexpr int kMostSteps = 80;    // After which typed numbers no longer get a step each.
constexpr int kEarlierInSight = 2;
constexpr int kMostTermsInWeight = 6;

bool isTyped(const TracedSample& sample) { return std::ranges::any_of(sample.draws, &Draw::isTyped); }

int slowSamples(const SampleStory& story) {
  const std::vector<TracedSample>& samples = story.trace.samples;
  int count = samples[0].isRejected ? 2 : 1;
  for (int i = kMostSamples - 1; i > 0 && story.question.slow.typed.empty(); --i) {
    if (samples[i].isRejected != samples[0].isRejected) count = i + 1;
  }
  while (count < std::ssize(samples) && isTyped(samples[count])) ++count;
  return count;
}

void addSample(std::vector<DrawStep>& steps, const SampleStory& story, int index) {
  const TracedSample& sample = story.trace.samples[index];
  const bool gibbs = story.question.isGibbs();
  const NodeSet observed = variablesOf(story.question.focus.evidence);
  const int count = static_cast<int>(sample.draws.size());
  int shown = 0;
  int findings = 0;
  for (int i = 0; i < count; ++i) {
    const Draw& draw = sample.draws[i];
    const bool isFinding = contains(observed, draw.node);
    const bool throwsOut = sample.isRejected && i + 1 == count;
    if (story.model->stateCount(draw.node) == 1) continue;
    const bool matters = count <= kShortSample || (index == 0 && shown < kFirstDraws) || throwsOut ||
                         draw.node == story.question.focus.node || (isFinding && findings < kMostFindings) ||
                         (draw.isTyped && std::ssize(steps) < kMostSteps);
    if (!matters) {
      if (steps.empty() || steps.back().kind != DrawKind::Skip)
        steps.push_back({DrawKind::Skip, index, i, i});
      steps.back().draw = i;
      continue;
    }
    if (gibbs && index == 0 && shown == 0) steps.push_back({DrawKind::Blanket, index, i});
    if (index == 0 && !draw.isGiven && shown < kShortSample) steps.push_back({DrawKind::Row, index, i});
    steps.push_back({DrawKind::Fall, index, i});
    ++shown;
    findings += isFinding ? 1 : 0;
  }
  if (!sample.isRejected) steps.push_back({DrawKind::Done, index, count - 1});
}

/// One step's place in the trace.
class Moment {
 public:
  Moment(const SampleStory& story, DrawStep step)
      : story_(story),
        step_(step),
        sample_(story.trace.samples[step.sample]),
        made_(step.kind <= DrawKind::Row ? step.draw : step.draw + 1),
        observed_(statesByNode(*story.model, story.question.focus.evidence)) {
    states_ = !story.question.isGibbs() ? std::vector<int>(story.model->size(), kNoState)
              : step.sample == 0        ? story.trace.start
                                        : story.trace.samples[step.sample - 1].states;
    if (story.question.weighs()) states_ = observed_;
    for (int i = 0; i < made_; ++i) states_[sample_.draws[i].node] = sample_.draws[i].state;
  }

  void tell(Scene& scene) const {
    scene.figure = story_.figure(states_);
    scene.panels = {panel("draw", story_.say("draw-title")),
                    panel("samples", story_.say("samples-title"), {samplesSoFar()})};
    scene.panels[1].untitled = scene.panels[0].untitled = true;
    std::vector<Block>& blocks = scene.panels[0].blocks;
    if (step_.kind == DrawKind::Start) {
      scene.sentence = story_.say(story_.question.slow.start.empty() ? "start" : "start-given");
      if (hasEvidence()) scene.sentence = then(scene.sentence, story_.say("start-findings"));
      blocks.emplace_back(body(story_.say("start-why")));
    } else if (step_.kind == DrawKind::Skip) {
      scene.sentence = story_.say("skip", {made_ - step_.first});
      scene.figure.subject = {draw().node};
      blocks.emplace_back(drawsTable(story_, sample_, step_.first, made_));
    } else if (step_.kind == DrawKind::Done) {
      tellDone(scene);
      if (made_ > 0) blocks.emplace_back(drawsTable(story_, sample_, 0, made_));
    } else {
      tellNode(scene);
    }
    if (step_.opensSample) scene.sentence = then(story_.say("begins", {step_.sample + 1}), scene.sentence);
    if (!story_.question.weighs() && (step_.kind != DrawKind::Done || story_.question.isGibbs())) return;
    const Equation line = product();
    if (step_.kind == DrawKind::Done || scene.formula.empty()) scene.formula = equationFormula(line);
    scene.panels[1].blocks.emplace_back(Derivation{{line}});
  }

 private:
  const Draw& draw() const { return sample_.draws[step_.draw]; }
  bool hasEvidence() const { return !story_.question.focus.evidence.empty(); }
  bool isAtNode() const { return step_.kind >= DrawKind::Blanket && step_.kind <= DrawKind::Fall; }
  bool isOver() const {
    return step_.kind == DrawKind::Done || (sample_.isRejected && made_ == std::ssize(sample_.draws));
  }
  Quantity weight() const {
    return made_ == 0 ? inDecimals(1)
                      : weightOf(sample_.draws[made_ - 1].weight, sample_.draws[made_ - 1].logWeight);
  }

  Tables samplesSoFar() const {
    std::vector<std::vector<Cell>> rows;
    const int first = std::max(0, step_.sample - (story_.question.rejects() ? kEarlierInSight : 1));
    if (story_.question.isGibbs() && step_.sample == 0)
      rows.push_back(story_.sampleRow(story_.say("start-row"), story_.trace.start, {}));
    for (int i = first; i < step_.sample + (isOver() ? 1 : 0); ++i) rows.push_back(story_.sampleRow(i));
    if (!isOver() && step_.kind != DrawKind::Start) {
      const Text fate = story_.question.weighs() ? numeralText(weight()) : Text();
      std::vector<int> states = states_;
      if (story_.question.isGibbs() && step_.kind <= DrawKind::Row) states[draw().node] = kNoState;
      rows.push_back(
          story_.sampleRow(step_.sample + 1, states, textCell(fate), isAtNode() ? draw().node : kNoNode));
    }
    Table table = tableOf(story_.sampleHeader(), std::move(rows));
    table.tag = tagOf("samples");
    return {{std::move(table)}};
  }

  /// The weight so far, as the product over the findings; or the sample's probability, over all its
  /// variables.
  Equation product() const {
    const bool weighs = story_.question.weighs();
    std::vector<const Draw*> draws;
    bool exact = true;
    double value = 1;
    double logValue = 0;
    for (int i = 0; i < made_; ++i) {
      const Draw& one = sample_.draws[i];
      if (weighs ? observed_[one.node] == kNoState : story_.model->stateCount(one.node) == 1) continue;
      draws.push_back(&one);
      exact = exact && isExact(inDecimals(one.row[one.state]));
      value *= one.row[one.state];
      logValue += std::log(one.row[one.state]);
    }
    const int count = static_cast<int>(draws.size());
    Formula right;
    if (weighs && count > 0) {
      right += math::relation("=");
      append(right, productOf(count, 3, {}, [&](int i) {
               return math::tagged(entryTerm(story_, draws[i]->node, states_), tableTag(draws[i]->node));
             }));
    }
    if (count > 1) {
      right += equalsSign(exact);
      append(right, productOf(count, kMostTermsInWeight, {}, [&](int i) {
               const Formula number = numeral(inDecimals(draws[i]->row[draws[i]->state]));
               return i == 0 ? number : math::row({math::op("×"), number});
             }));
    }
    append(right, equalsQuantity(weightOf(value, logValue), exact));
    const Formula name = math::word(plainText(story_.say(weighs ? "weight" : "this-sample")));
    return {weighs ? name : math::probability(name), std::move(right)};
  }

  void tellDone(Scene& scene) const {
    const SampleQuestion& question = story_.question;
    const bool isVoid = std::isinf(sample_.logWeight);
    const Text event = story_.words.findings({question.event});
    const bool isFree = !hasEvidence() && (question.rejects() || question.weighs());
    scene.sentence = story_.say(isVoid   ? "done-void"
                                : isFree ? "done-free"
                                         : "done-" + std::string(question.method),
                                {step_.sample + 1, numeral(weight())});
    if (!isVoid)
      scene.sentence = then(scene.sentence, story_.say(story_.hits(sample_) ? "has" : "lacks", {event}));
  }

  void tellNode(Scene& scene) const {
    const NodeId node = draw().node;
    const bool gibbs = story_.question.isGibbs();
    const NodeSet given =
        gibbs ? blanketOf(story_, draw()) : withoutFixed(*story_.model, story_.model->dag.parents(node));
    markNodes(scene.figure, given, Tone::Good);
    markNodes(scene.figure, {node}, isOver() ? Tone::Bad : Tone::Focus);
    NodeMark& mark = scene.figure.nodes[node];
    mark.faded = false;
    mark.ringed = true;
    if (gibbs && step_.kind != DrawKind::Fall) mark.caption = "?";
    scene.figure.subject = unionOf({node}, given);
    if (!gibbs) markFamily(scene.figure, node, Tone::Focus);
    for (const BlanketFactor& part : draw().factors) {
      story_.model->undirected ? markClique(scene.figure, part.factor->scope, Tone::Focus)
                               : markFamily(scene.figure, part.factor->scope.back(), Tone::Focus);
    }

    Evidence condition;
    for (const NodeId other : given) condition.push_back({other, states_[other]});
    const Text name = story_.words.variable(node);
    Panel& panel = scene.panels[0];
    if (step_.kind == DrawKind::Blanket) {
      const Equation line = fullConditional(story_, draw(), states_);
      scene.sentence =
          story_.say(given.empty() ? "blanket-empty" : "blanket", {name, story_.words.named(given)});
      scene.formula = equationFormula(line);
      panel.blocks = {Derivation{{line}}, body(story_.say("blanket-why", {name}))};
      return;
    }
    const bool isHeld = story_.question.weighs() && observed_[node] != kNoState;
    const bool fallen = step_.kind == DrawKind::Fall;
    const Formula term = rowTerm(story_, node, condition);
    panel.blocks = {gibbs ? conditionalTable(story_, draw(), states_, fallen)
                          : rowTable(story_, draw(), states_, fallen)};
    if (!fallen) {
      const char* key = gibbs ? "conditional" : isHeld ? "row-held" : given.empty() ? "row-root" : "row";
      scene.sentence = story_.say(key, {name, term});
      if (gibbs) {
        const Equation line = fullConditional(story_, draw(), states_);
        scene.formula = equationFormula(line);
        panel.blocks.insert(panel.blocks.begin(), Derivation{{line}});
      }
      panel.keyBlock = panel.blocks.size() - 1;
      return;
    }
    Lottery lottery = lotteryOf(story_, draw(), step_.sample);
    lottery.caption = term;
    lottery.tone = isOver() ? Tone::Bad : Tone::Asked;
    panel.blocks.emplace_back(std::move(lottery));
    panel.keyBlock = 1;
    tellFall(scene, isHeld);
  }

  void tellFall(Scene& scene, bool isHeld) const {
    const Draw& one = draw();
    const Text outcome = story_.words.findings({{one.node, one.state}});
    const Text chance = numeral(inDecimals(one.row[one.state]));
    if (!one.number) {
      scene.sentence = story_.say(isHeld ? "fall-held" : "fall-given", {outcome, chance});
    } else {
      scene.formula = intervalOf(story_, one);
      const bool seeded = !one.isTyped && !story_.question.slow.typed.empty();
      scene.sentence = story_.say(one.isTyped ? "fall-typed"
                                  : seeded    ? "fall-run-out"
                                              : "fall",
                                  {scene.formula, outcome});
      if (step_.isFirstNumber) scene.sentence = then(story_.say("laid-out"), scene.sentence);
    }
    Text remark;
    if (isOver()) {
      remark = story_.say("fall-rejected", {story_.words.findings({{one.node, observed_[one.node]}})});
    } else if (story_.question.rejects() && observed_[one.node] != kNoState) {
      remark = story_.say("fall-agrees");
    } else if (story_.question.isGibbs() && std::ranges::count(one.row, 0.0) + 1 == std::ssize(one.row)) {
      remark = story_.say("fall-pinned");
    }
    scene.sentence = then(scene.sentence, remark);
  }

  const SampleStory& story_;
  DrawStep step_;
  const TracedSample& sample_;
  int made_;  ///< How many of the sample's draws have happened.
  std::vector<int> observed_;
  std::vector<int> states_;
};

}  // namespace

std::vector<DrawStep> drawSteps(const SampleStory& story) {
  std::vector<DrawStep> steps;
  if (story.question.isGibbs()) steps.push_back({DrawKind::Start});
  const int count = slowSamples(story);
  for (int index = 0; index < count && std::ssize(steps) < kMostSteps; ++index)
    addSample(steps, story, index);
  int sample = 0;
  bool hasFallen = false;
  for (DrawStep& step : steps) {
    step.opensSample = std::exchange(sample, step.sample) != step.sample;
    if (step.kind == DrawKind::Fall && story.trace.samples[sample].draws[step.draw].number)
      step.isFirstNumber = !std::exchange(hasFallen, true);
  }
  return steps;
}

void tellDraw(Scene& scene, const SampleStory& story, DrawStep step) { Moment(story, step).tell(scene); }

}  // namespace bayesball
