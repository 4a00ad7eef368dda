#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "core/inference/traced/independence.h"
#include "core/model/separation.h"
#include "core/views/independence/ball_story.h"
#include "core/views/independence/comparison.h"
#include "core/views/independence/path_story.h"
#include "core/views/kit/graph_view.h"
#include "core/views/kit/keys.h"

namespace bayesball {
namespace {

Action findDependentTables(Statement statement) {
  return [statement = std::move(statement)](Session& session, std::string_view) {
    auto made = withDependentTables(*session.document.model, statement);
    if (!made) {
      session.notice = describe(made.error(), session.language);
      return;
    }
    branchModel(session.document, std::move(*made));
    session.notice = say(session.language, "separate.tables-found");
  };
}

class Separate final : public StatementView {
 public:
  Separate(const ViewContext& context, Statement asked) : StatementView(context, std::move(asked)) {
    if (!requireStatement()) return;
    ball_.emplace(network(), narrator(), statement());
    paths_ = findPaths(network(), statement());
  }

 private:
  int steps() const override { return ball_->lastStep() + 1; }

  void tell(Scene& scene, int step, std::string_view pick) const override {
    const bool last = step == ball_->lastStep();
    std::vector<bool> met(network().size());
    std::vector<bool> bounced(network().size());
    for (int i = 0; i <= step && !last; ++i) {
      const Visit& visit = ball_->trace().visits[i];
      met[visit.node] = true;
      if (visit.rule == BallRule::ObservedFromParent) bounced[visit.node] = true;
    }
    const auto reached = [&](const InnerNode& inner) -> bool { return met[inner.node]; };
    // A head-to-head node is shown to be open by a bounce. That none comes is known only at the end.
    const auto earned = [&](const InnerNode& inner) -> bool {
      if (inner.meeting != Meeting::HeadToHead) return true;
      return !inner.blocks && bounced[inner.observed ? inner.node : inner.observedDescendant];
    };
    const PathStory paths{network(), narrator(), paths_, reached, earned, last};

    if (const Path* picked = paths.picked(pick)) {
      paths.draw(scene.figure, *picked);
    } else {
      ball_->draw(scene.figure, step);
    }
    if (last) {
      conclude(scene, paths);
      scene.panels = {verdicts(), paths.panel(pick)};
    } else {
      scene.sentence = ball_->sentence(step);
      scene.formula = ball_->formula(step);
      scene.panels = {ball_->rules(step), paths.panel(pick)};
    }
  }

  void conclude(Scene& scene, const PathStory& paths) const {
    const Statement& asked = statement();
    const bool undirected = network().undirected;
    const Formula claim = narrator().independence(asked.from, asked.to, asked.given);
    if (ball_->arrives()) {
      const Visit& arrival = ball_->trace().visits[ball_->lastStep()];
      scene.sentence = say(undirected ? "separate.reached-undirected" : "separate.reached",
                           {narrator().named({arrival.node}), claim, narrator().variable(arrival.from)});
      scene.formula = pathFormula(network(), narrator(), paths.leading()->nodes);
    } else {
      scene.sentence = say(undirected ? "separate.never-undirected" : "separate.never",
                           {sideOf(narrator(), asked.to), independenceInWords(narrator(), asked)});
      scene.formula = claim;
    }
  }

  Panel verdicts() const {
    Panel panel{"verdict", say("separate.verdicts"), {}};
    const std::vector<Cell> header = {textCell(bold(say("separate.the-graph"))),
                                      textCell(bold(say("separate.these-numbers")))};
    const bool open = ball_->arrives();
    const Comparison numbers = compare(network(), narrator(), statement());
    std::string_view verdict = open ? "separate.not-guaranteed" : "separate.independent";
    if (network().undirected) verdict = open ? "separate.not-cut" : "separate.cut";
    panel.blocks.emplace_back(proseTable(
        header, {{textCell(say(verdict), open ? Tone::Focus : Tone::Good), textCell(numbers.verdict)}}));
    if (open && numbers.holds == true) panel.blocks.emplace_back(body(say("separate.by-coincidence")));
    if (open && (numbers.holds == true || !hasNumbers(network())) && takesTables()) {
      panel.blocks.emplace_back(Controls{
          {}, {button("find-tables", say("separate.find-tables"), findDependentTables(statement()))}});
    }
    panel.blocks.insert(panel.blocks.end(), numbers.tables.begin(), numbers.tables.end());
    if (!network().plates.empty()) panel.blocks.emplace_back(note(say("statement.plates")));
    return panel;
  }

  bool takesTables() const {
    return std::ranges::none_of(network().variables, [](const Variable& variable) {
      return !variable.takesStates() || variable.isLatent();
    });
  }

  std::optional<BallStory> ball_;
  PathList paths_;
};

constexpr Key kSeparateKeys[] = {kFromKey, kToKey, kGivenKey, kSetModeKey};

}  // namespace

extern const View kSeparateView{.id = "separate",
                                .chapter = Chapter::Independence,
                                .place = 40,
                                .keys = kSeparateKeys,
                                .needs = {.fewestNodes = 2},
                                .open = readAndOpen<Separate>,
                                .implied = {.rank = 1, .by = "from", .inCommandBy = "to given"}};

}  // namespace bayesball
