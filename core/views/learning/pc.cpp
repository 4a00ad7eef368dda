#include "core/learning/pc.h"

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/strings.h"
#include "core/views/kit/blocks.h"
#include "core/views/learning/pc_story.h"
#include "core/views/learning/structure_frame.h"
#include "core/views/learning/test_counts.h"

namespace bayesball {
namespace {

constexpr int kMostRemovalSteps = 30;
/// Of v-structures, and again of rules. With more, the first few have a step each, and the rest share one.
constexpr int kMostArrowSteps = 6;
constexpr int kFirstArrowSteps = 2;

struct PcStep {
  enum class Kind : std::uint8_t { Complete, RoundAhead, Test, Round, Skeleton, Colliders, Orientations };
  Kind kind = Kind::Complete;
  int first = 0;  ///< The round, or the first v-structure or orientation.
  int end = 0;    ///< Past the last of those; in a round, how many edges are gone before the step.
  const IndependenceTest* test = nullptr;
};

PcOracle oracleOf(const DataSource& source) {
  const Network& truth = *source.truth;
  PcOracle oracle{truth.dag};
  for (const Edge edge : truth.dag.edges()) {
    if (truth.variables[edge.from].isFixed()) oracle.dag.removeEdge(edge.from, edge.to);
  }
  for (const DataColumn& column : source.data->columns)
    oracle.seen.push_back(*findVariable(truth, column.variable.name));
  return oracle;
}

class PcWalkthrough final : public StructureWalkthrough {
 public:
  PcWalkthrough(const ViewContext& context, const DataSource& source)
      : StructureWalkthrough(context, source, "pc") {
    const std::string tests = lowered(trim(param(context.question, "tests")));
    const Result<double> level = readLevel(context.question);
    level_ = level.value_or(kUsualLevel);
    const LearnOptions options{.method = LearnMethod::Pc, .level = level_};
    if (!level) {
      refuseWith({level.error(), {usualLevelButton(context.language)}});
    } else if (tests.empty() || tests == "data") {
      learnBy(options);
    } else if (tests != "exact" || !source.isSample()) {
      const char* fault = tests == "exact" ? "pc.no-truth" : "pc.bad-tests";
      refuseWith({fail(ErrorCode::InvalidQuestion, fault, {tests}).error(),
                  {lockable(button("test-rows", words().say("pc.tests-data"), ask({{"tests", "data"}})))}});
    } else if (const Result<void> fits = checkLearnable(*source.data, options); !fits) {
      refuseWith({fits.error(), {methodButton("hill-climbing")}});
    } else {
      oracle_ = oracleOf(source);
      exact_.emplace(oracle_.dag, oracle_.seen);
    }
  }

  void clickNode(Session& session, NodeId node) const override {
    Document& document = session.document;
    if (document.step >= 0 && document.step < ownSteps() &&
        steps_[document.step].kind == PcStep::Kind::Skeleton)
      document.pick = pickInSkeleton(document.pick, node);
  }

 private:
  bool searchSlice() override { return exact_ ? exact_->work() : StructureWalkthrough::searchSlice(); }
  double searchProgress() const override {
    return exact_ ? exact_->progress() : StructureWalkthrough::searchProgress();
  }

  void prepare() override {
    trace_ = std::make_shared<const PcTrace>(exact_ ? exact_->trace() : search().pcTrace());
    const int size = trace_->skeleton.size();
    place(exact_ ? memberOf(trace_->pattern).dag : learned().dag,
          size <= kMostSmallStructure ? completeGraph(size).edges() : trace_->skeleton.edges());
    steps_ = {{PcStep::Kind::Complete}};
    planRounds();
    steps_.push_back({PcStep::Kind::Skeleton});
    planArrows(PcStep::Kind::Colliders, static_cast<int>(trace_->colliders.size()));
    planArrows(PcStep::Kind::Orientations, static_cast<int>(trace_->orientations.size()));
    if (exact_) {
      conclude(trace_->pattern);
    } else {
      conclude();
    }
  }

  /// A step for each test, for each removal or for each round: the first of these that makes few enough.
  void planRounds() {
    const int size = trace_->skeleton.size();
    const bool everyTest = size <= kMostNodesTestByTest;
    const bool everyRemoval =
        size <= kMostSmallStructure && std::ssize(trace_->removals) <= kMostRemovalSteps;
    const std::vector<IndependenceTest>& told = everyTest ? trace_->tests : trace_->removals;
    int next = 0;
    int removed = 0;
    for (int round = 0; round < std::ssize(trace_->rounds); ++round) {
      const int count = everyTest ? trace_->rounds[round].tests : trace_->rounds[round].removed;
      if (!everyRemoval || count == 0) {
        steps_.push_back({PcStep::Kind::Round, round, removed});
        removed += trace_->rounds[round].removed;
        continue;
      }
      steps_.push_back({PcStep::Kind::RoundAhead, round, removed});
      for (const int end = next + count; next < end; ++next) {
        steps_.push_back({PcStep::Kind::Test, round, removed, &told[next]});
        if (!told[next].rejects(level_)) ++removed;
      }
    }
  }

  void planArrows(PcStep::Kind kind, int count) {
    const int apart = count <= kMostArrowSteps ? count : kFirstArrowSteps;
    for (int i = 0; i < apart; ++i) steps_.push_back({kind, i, i + 1});
    if (count == 0 || apart < count) steps_.push_back({kind, apart, count});
  }

  int ownSteps() const override { return static_cast<int>(steps_.size()); }

  void tell(Scene& scene, int step, std::string_view pick) const override {
    const PcStory pc{story(), trace_, level_, exact_ ? &oracle_ : nullptr};
    const auto& [kind, first, end, test] = steps_[step];
    switch (kind) {
      case PcStep::Kind::Complete:
        tellCompleteGraph(scene, pc);
        if (!exact_) addRowNotes(scene.panels.back());
        break;
      case PcStep::Kind::RoundAhead:
        return tellRoundAhead(scene, pc, first, end, pick);
      case PcStep::Kind::Test:
        return tellPcTest(scene, pc, *test, end, pick);
      case PcStep::Kind::Round:
        return tellRound(scene, pc, first, end, pick);
      case PcStep::Kind::Skeleton:
        return tellSkeleton(scene, pc, pick);
      case PcStep::Kind::Colliders:
        return tellColliders(scene, pc, first, end, pick);
      case PcStep::Kind::Orientations:
        return tellOrientations(scene, pc, first, end, pick);
    }
  }

  void addControls(Scene& scene) const override {
    std::vector<Control> items;
    if (!exact_) items = levelChoices(words().language(), level_);
    if (exact_)
      items.push_back(toggle("tests-data", words().say("pc.tests-data"), false, ask({{"tests", "data"}})));
    if (story().source().isSample())
      items.push_back(toggle("tests-exact", words().say("pc.tests-exact"), exact_.has_value(),
                             ask({{"tests", "exact"}})));
    scene.controls.push_back(lockable(
        menu("level", exact_ ? words().say("pc.exact") : Text(levelFormula(level_)), std::move(items))));
  }

  double level_ = kUsualLevel;
  PcOracle oracle_;
  std::optional<PcSearch> exact_;  ///< Only where the oracle answers.
  std::shared_ptr<const PcTrace> trace_;
  std::vector<PcStep> steps_;
};

}  // namespace

Text PcStory::say(std::string_view key, std::initializer_list<Text> arguments) const {
  return story.words().say("pc." + std::string(key), arguments);
}

OpenedView openPcMode(const ViewContext& context, const DataSource& source) {
  return StructureWalkthrough::start(std::make_unique<PcWalkthrough>(context, source));
}

}  // namespace bayesball
