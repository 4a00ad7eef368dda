// The method `em` of the view `fit`: its question, its runs, and its first and last controls.

#include <algorithm>
#include <cstddef>
#include <expected>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/strings.h"
#include "core/model/question.h"
#include "core/views/kit/blocks.h"
#include "core/views/kit/marks.h"
#include "core/views/kit/sum_notation.h"
#include "core/views/learning/em_story.h"
#include "core/views/learning/fit_frame.h"
#include "core/views/learning/fit_tables.h"

namespace bayesball {
namespace {

constexpr int kUsualRestarts = 3;
constexpr int kMostRestarts = 12;
/// Other starts are tried unasked only if the first took less effort, a few tenths of a second.
constexpr double kMostEffortToRestart = 3e8;

struct EmQuestion {
  int start = 1;
  std::optional<int> restarts;
  NodeId node = kNoNode;
};

class EmFit final : public FitWalkthrough {
 public:
  EmFit(FitQuestion question, EmQuestion asked) : FitWalkthrough(std::move(question)), asked_(asked) {
    Result<std::shared_ptr<EmRuns>> runs = emRunsFor(context(), source(), priorOr(0));
    if (!runs) {
      refuseModel(runs.error());
      return;
    }
    if (asked_.start == kModelStart && !hasOwnTables()) {
      refuse({fail(ErrorCode::InvalidQuestion, "em.no-own-tables").error(),
              {lockable(button("start-1", say("em.name-random", {1}), ask({{"start", "1"}})))}});
      return;
    }
    runs_ = std::move(*runs);
    words_.emplace(network(), language());
    taken_ = &runs_->from(asked_.start);
    settle();
    workAtOnce();
  }

  void clickNode(Session& session, NodeId node) const override {
    adjust({{"node", writeNodes(*context().model, {node})}})(session, {});
  }

 private:
  const Network& network() const { return runs_->network; }
  const EmTrace& trace() const { return *taken_->trace; }
  bool hasOwnTables() const { return !factorsOf(*context().model).empty(); }

  /// Once the run that is taken has ended, chooses those to compare it with.
  void settle() {
    if (!taken_->isDone || !compared_.empty()) return;
    if (!taken_->trace) {
      refuse({taken_->trace.error(), {dataButton(context())}});
      return;
    }
    restarts_ = asked_.restarts.value_or(taken_->effort.total() < kMostEffortToRestart ? kUsualRestarts : 0);
    if (trace().onlyCounted) restarts_ = 0;
    for (int start = kModelStart; start <= std::max(restarts_, asked_.start); ++start) {
      const bool isOffered = restarts_ > 0 && start <= restarts_ && (start != kModelStart || hasOwnTables());
      if (isOffered || start == asked_.start) compared_.push_back(&runs_->from(start));
    }
  }

  std::optional<double> shareDone() const override {
    if (compared_.empty()) return taken_ == nullptr ? std::nullopt : std::optional(0.8 * taken_->progress);
    double left = 0;
    for (const EmRun* run : compared_) left += run->isDone ? 0 : 1.001 - run->progress;
    if (left == 0) return std::nullopt;
    return 1 - 0.2 * left / static_cast<double>(compared_.size());
  }

  void doSlice() override {
    if (!taken_->isDone) taken_->work();
    settle();
    for (EmRun* run : compared_) {
      if (run->isDone) continue;
      run->work();
      if (!run->isDone) return;
    }
  }

  int steps() const override {
    return !compared_.empty() && trace().onlyCounted ? 1 : static_cast<int>(EmStep::OtherStarts) + 1;
  }

  /// Unless one is asked for, a small family that has gaps, and by preference a hidden parent.
  NodeId followedNode() const {
    if (asked_.node != kNoNode || compared_.empty()) return asked_.node;
    NodeId best = 0;
    int highest = 0;
    for (NodeId node = 0; node < network().size(); ++node) {
      if (!trace().gapRows[node]) continue;
      const NodeSet& parents = network().dag.parents(node);
      const int merit = 1 + (parents.size() == 1 ? 1 : 0) + (contains(trace().hidden, node) ? 0 : 2) +
                        (difference(parents, trace().hidden) == parents ? 0 : 4);
      if (merit > highest) best = node;
      highest = std::max(highest, merit);
    }
    return best;
  }

  std::optional<std::size_t> splitRow(NodeId node) const {
    const std::size_t row = askedRow();
    if (row == 0 || !trace().gapRows[node]) return trace().gapRows[node];
    const std::optional<std::size_t> found = nextGapRow(network(), runs_->aligned().data, node, row);
    return found ? found : trace().gapRows[node];
  }

  void pose(Scene& scene) const override {
    scene.hint = say("fit.hint");
    const NodeId node = followedNode();
    if (!words_ || node == kNoNode) return;
    scene.question = math::probability(words_->value(node),
                                       briefValues(network(), *words_, network().dag.parents(node), 24));
  }

  void tell(Scene& scene, int number, std::string_view /*pick*/) const override {
    const NodeId node = followedNode();
    const bool isTruth = source().isSample() && source().truth->tables == context().model->tables;
    const EmStory story{network(), runs_->aligned().data, source(), *words_,
                        trace(),   asked_.start,          isTruth,  priorOr(0),
                        node,      splitRow(node)};
    markNodes(scene.figure, runs_->aligned().hidden, Tone::Asked, say("em.caption-hidden"));
    markNodes(scene.figure, {node}, Tone::Focus);
    markFamily(scene.figure, node, Tone::Focus);
    scene.figure.subject = unionOf({node}, network().dag.parents(node));
    scene.figure.findChooses = true;

    const auto step = static_cast<EmStep>(number);
    if (trace().onlyCounted) {
      tellNoGaps(scene, story);
    } else if (step <= EmStep::Maximise) {
      tellEmIteration(scene, story, step);
      addControls(scene, story, step);
    } else if (step <= EmStep::End) {
      tellEmClimb(scene, story, step);
    } else {
      std::vector<Block> blocks{tellEmStarts(scene, story, compared_, restarts_)};
      std::vector<Control> more;
      if (restarts_ < kMostRestarts) {
        const int next = std::min(kMostRestarts, restarts_ + kUsualRestarts);
        more.push_back(
            lockable(button("more-starts", say(restarts_ == 0 ? "em.try-starts" : "em.more-starts"),
                            adjust({{"restarts", std::to_string(next)}}))));
      }
      close(scene, std::move(blocks), std::move(more));
    }
  }

  void addControls(Scene& scene, const EmStory& story, EmStep step) const {
    std::vector<Block>& blocks = scene.panels.back().blocks;
    if (step == EmStep::Why) {
      // A variable that the question hides is no misspelt column.
      const std::string_view unseen = param(context().question, "unseen");
      const bool isMeant = readNodes(network(), unseen).value_or(NodeSet()) == runs_->aligned().hidden;
      for (const Message& remark : runs_->aligned().notes) {
        if (!isMeant || remark.key != "align.hidden") blocks.emplace_back(note(describe(remark, language())));
      }
      // Undo takes back changes of the model, and these gaps are part of the question.
      if (source().isSample() && (source().missing > 0 || !unseen.empty())) {
        blocks.emplace_back(Controls{.controls = {lockable(button("show-cells", say("em.show-cells"),
                                                                  ask({{"missing", ""}, {"unseen", ""}})))}});
      }
    }
    if (step == EmStep::Maximise) blocks.emplace_back(Controls{.controls = {priorSlider(priorOr(0))}});
    if (step != EmStep::Start) return;
    Controls starts;
    for (const int start : {std::max(asked_.start, 1), kUniformStart, kModelStart}) {
      if (start == kModelStart && !hasOwnTables()) continue;
      starts.controls.push_back(
          lockable(toggle("start-" + emStartText(start), story.startName(start), start == asked_.start,
                          adjust({{"start", emStartText(start)}}))));
    }
    blocks.emplace_back(std::move(starts));
    // The first warnings are of what had to be changed in the start.
    const EmTrace changed{
        .converged = true, .impossibleRow = trace().impossibleRow, .untied = trace().untied};
    for (const Message& warning : emWarnings(network(), story.data, changed)) {
      blocks.emplace_back(note(describe(warning, language()), Tone::Focus));
    }
  }

  void tellNoGaps(Scene& scene, const EmStory& story) const {
    scene.sentence = say(isComplete(story.data) ? "em.complete" : "em.only-barren");
    std::vector<Control> more;
    if (source().isSample()) {
      if (source().missing == 0) {
        more.push_back(lockable(button("blank-cells", say("em.blank-cells"), ask({{"missing", "0.2"}}))));
      }
      const std::optional<NodeId> sampled = findVariable(*source().truth, network().name(story.node));
      if (sampled && !network().dag.children(story.node).empty() && !contains(source().hidden, *sampled)) {
        const std::string unseen = writeNodes(*source().truth, unionOf(source().hidden, {*sampled}));
        more.push_back(lockable(button("hide-node", say("em.hide-node", {words_->variable(story.node)}),
                                       ask({{"unseen", unseen}}))));
      }
    }
    more.push_back(methodButton(FitMethod::Counts, say("em.to-counts")));
    const ShownFamily shown{
        .node = story.node, .counts = trace().last.counts[story.node], .prior = story.prior};
    scene.panels = {panel("numbers", say("em.title-counting"),
                          {familyTables(network(), *words_, shown), Controls{.controls = std::move(more)}})};
    close(scene, {}, {});
  }

  void close(Scene& scene, std::vector<Block> blocks, std::vector<Control> more) const {
    // The runs may be older than the last move of a node.
    Network drawn = *context().model;
    for (NodeId node = 0; node < drawn.size(); ++node)
      drawn.variables[node].states = network().variables[node].states;
    const auto fit = std::make_shared<const FittedNetwork>(
        fitFromCounts(std::move(drawn), trace().last.counts, fitOptions(priorOr(0))));
    std::vector<Message> warnings = emWarnings(network(), runs_->aligned().data, trace());
    for (const Message& warning : fit->warnings) warnings.push_back(warning);
    scene.panels.push_back(
        closingPanel(std::move(blocks), warnings, [fit] { return fit->network; }, std::move(more)));
  }

  EmQuestion asked_;
  std::shared_ptr<EmRuns> runs_;
  std::optional<Narrator> words_;
  EmRun* taken_ = nullptr;
  std::vector<EmRun*> compared_;  ///< With the one that is taken. Empty until that has ended.
  int restarts_ = 0;
};

}  // namespace

Text EmStory::say(std::string_view key, std::initializer_list<Text> arguments) const {
  return words.say("em." + std::string(key), arguments);
}

Text EmStory::startName(int which) const {
  if (which == kModelStart) return say(modelIsTruth ? "name-truth" : "name-model");
  return which == kUniformStart ? say("name-uniform") : say("name-random", {which});
}

Network EmStory::with(std::vector<SharedFactor> tables) const {
  Network changed = network;
  changed.tables = std::move(tables);
  changed.definitions = nullptr;
  return changed;
}

OpenedView openEmFit(FitQuestion question) {
  const Params& keys = question.context.question;
  const Network& model = *question.context.model;
  EmQuestion asked;
  const std::string start = lowered(trim(param(keys, "start")));
  // A sample's model is the answer, so it is no start unless it is asked for.
  if (start == "model" || (start.empty() && !question.source.isSample() && !factorsOf(model).empty())) {
    asked.start = kModelStart;
  } else if (start == "uniform") {
    asked.start = kUniformStart;
  } else if (!start.empty() && start != "random") {
    asked.start = parseInt(start).value_or(0);
    if (asked.start < 1 || asked.start > 1000)
      return fail(ErrorCode::InvalidQuestion, "em.bad-start", {start});
  }
  if (const std::string_view restarts = trim(param(keys, "restarts")); !restarts.empty()) {
    asked.restarts = parseInt(restarts).value_or(-1);
    if (*asked.restarts < 0 || *asked.restarts > kMostRestarts) {
      return fail(ErrorCode::InvalidQuestion, "em.bad-restarts", {std::to_string(kMostRestarts)});
    }
  }
  const Result<NodeSet> nodes = readNodes(model, param(keys, "node"));
  if (!nodes) return std::unexpected(nodes.error());
  if (nodes->size() > 1) return fail(ErrorCode::InvalidQuestion, "statement.one-node");
  if (!nodes->empty()) asked.node = nodes->front();
  return std::make_unique<EmFit>(std::move(question), asked);
}

}  // namespace bayesball
