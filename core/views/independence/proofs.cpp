#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/graph/moral.h"
#include "core/model/separation.h"
#include "core/views/independence/ball_story.h"
#include "core/views/independence/path_story.h"
#include "core/views/kit/graph_view.h"
#include "core/views/kit/keys.h"

namespace bayesball {
namespace {

/// Named for what the moral-graph proof does at each; the other two keep pace.
enum ProofStage : std::uint8_t { Claim, Prune, Marry, Undirect, Delete, Verdict };

constexpr std::array<const char*, 3> kProofs = {"ball", "paths", "moral"};
constexpr int kMostNodesInProof = 10'000;
constexpr int kMostNodesInThumbnail = 12;

/// One proof at one stage.
struct Argument {
  Text text;
  Formula formula;
  Figure figure;
  bool separated = false;  ///< Its own verdict.
};

class Proofs final : public StatementView {
 public:
  Proofs(const ViewContext& context, Statement asked) : StatementView(context, std::move(asked)) {
    if (!requireStatement()) return;
    ball_.emplace(network(), narrator(), statement());
    paths_ = findPaths(network(), statement());
    const Statement whole{statement().from, statement().to, allObserved(network(), statement().given)};
    moral_ = ancestralMoralGraph(network().dag, whole);
    moralPath_ = findOpenPath(moral_.graph, whole);
    deleted_ = whole.given;
  }

 private:
  int steps() const override { return Verdict + 1; }

  void tell(Scene& scene, int stage, std::string_view pick) const override {
    const auto judged = [stage](const InnerNode& inner) {
      return stage >= (inner.meeting == Meeting::HeadToHead ? Delete : Undirect);
    };
    const auto typed = [stage](const InnerNode&) { return stage >= Marry; };
    const PathStory paths{network(), narrator(), paths_, typed, judged, stage == Verdict};
    const std::array arguments = {byBall(scene.figure, stage), byPaths(scene.figure, stage, paths, pick),
                                  byMoralGraph(scene.figure, stage)};
    const auto named = std::ranges::find(kProofs, param(question(), "proof")) - kProofs.begin();
    const std::size_t shown = paths.picked(pick) != nullptr ? 1 : std::min<std::size_t>(named, 2);

    scene.figure = arguments[shown].figure;
    scene.sentence = arguments[shown].text;
    scene.formula = arguments[shown].formula;
    const Formula claim = narrator().independence(statement().from, statement().to, statement().given);
    if (stage == Claim) {
      scene.sentence = say("proofs.pose", {claim});
      scene.formula = claim;
    }
    if (stage == Verdict && arguments[shown].separated) {
      scene.sentence = say("proofs.agree-independent", {independenceInWords(narrator(), statement())});
      scene.formula = claim;
    } else if (stage == Verdict) {
      scene.sentence = say("proofs.agree-not-guaranteed", {claim});
    }
    scene.panels = {sideBySide(arguments, shown, stage), paths.panel(pick)};
  }

  Panel sideBySide(const std::array<Argument, 3>& arguments, std::size_t shown, int stage) const {
    Gallery gallery;
    Controls choice{say("proofs.on-the-graph"), {}};
    std::vector<std::vector<Cell>> rows;
    for (std::size_t i = 0; i < kProofs.size(); ++i) {
      const std::string id = kProofs[i];
      const Text name = say("proofs.name-" + id);
      const Action choose = [id](Session& session, std::string_view) {
        session.document.question["proof"] = id;
        session.document.pick.clear();
      };
      gallery.items.push_back({arguments[i].figure, name, Tone::Plain, i == shown, "proof-" + id, choose});
      if (auto& ball = gallery.items.back().figure.ball) ball->caption.clear();
      choice.controls.push_back(toggle("proof-" + id, name, i == shown, choose));
      const Tone verdict = arguments[i].separated ? Tone::Good : Tone::Focus;
      rows.push_back(
          {textCell(bold(name)), textCell(arguments[i].text, stage == Verdict ? verdict : Tone::Plain)});
    }
    Panel panel{.id = "proofs", .title = say("proofs.title"), .untitled = true};
    if (network().size() <= kMostNodesInThumbnail) {
      panel.blocks.emplace_back(std::move(gallery));
    } else {
      panel.blocks.emplace_back(std::move(choice));
    }
    panel.blocks.emplace_back(proseTable(
        {textCell(say("proofs.proof"), Tone::Muted), textCell(say("proofs.this-step"), Tone::Muted)},
        std::move(rows)));
    return panel;
  }

  /// The step of the ball's own story at which it stands after a stage.
  int ballStep(int stage) const {
    if (stage == Verdict) return ball_->lastStep();
    const int moves = ball_->lastStep() - 1;
    return ((stage * moves) + Delete - 1) / Delete;
  }

  Argument byBall(const Figure& figure, int stage) const {
    const int step = ballStep(stage);
    Argument made{{}, {}, figure, !ball_->arrives()};
    const int before = stage == Claim ? -1 : ballStep(stage - 1);
    ball_->draw(made.figure, step, before);
    if (stage == Verdict && made.separated) {
      made.text = say("proofs.ball-never", {namedSide(narrator(), statement().to)});
      return made;
    }
    made.formula = ball_->formula(step);
    const Text here = narrator().named({ball_->trace().visits[step].node});
    const int moves = step - before;
    if (stage == Verdict) {
      made.text = say("proofs.ball-arrives", {here});
    } else if (moves == 1) {
      made.text = ball_->sentence(step);
    } else if (moves == 0) {
      made.text = say("proofs.ball-rests");
    } else {
      made.text = say("proofs.ball-rolls", {moves, here});
    }
    return made;
  }

  Argument byPaths(const Figure& figure, int stage, const PathStory& story, std::string_view pick) const {
    Argument made{{}, {}, figure, std::ranges::none_of(paths_.paths, &Path::open)};
    const Path* path = story.picked(pick) != nullptr ? story.picked(pick) : story.leading();
    if (path != nullptr && (stage > Claim || path == story.picked(pick))) {
      story.draw(made.figure, *path);
      made.formula = pathFormula(network(), narrator(), path->nodes);
    }
    const auto count = static_cast<int>(paths_.paths.size());
    if (stage == Prune) {
      made.text = say(paths_.complete ? "proofs.paths-listed" : "proofs.paths-capped", {count});
    } else if (stage != Verdict) {
      made.text = say("proofs.paths-" + std::to_string(stage));
    } else if (!made.separated) {
      made.text = say("proofs.paths-open", {pathFormula(network(), narrator(), story.leading()->nodes)});
    } else {
      made.text = say(paths_.complete ? "proofs.paths-blocked" : "proofs.paths-none-open");
    }
    return made;
  }

  Argument byMoralGraph(const Figure& figure, int stage) const {
    Argument made{{}, {}, figure, !moralPath_};
    std::vector<bool> pruned = moral_.kept;
    pruned.flip();
    drawMoral(made.figure, stage, pruned);
    const NodeSet dropped = setOf(pruned);
    if (stage == Claim) {
      made.text = say("proofs.moral-pose");
    } else if (stage == Prune) {
      made.text = say(dropped.empty() ? "proofs.prune-none" : "proofs.prune", {narrator().named(dropped)});
      made.formula = narrator().set(setOf(moral_.kept));
    } else if (stage == Marry) {
      made.formula = edgeList(narrator(), moral_.marriages, true);
      made.text = say(moral_.marriages.empty() ? "proofs.marry-none" : "proofs.marry", {made.formula});
    } else if (stage == Undirect) {
      made.text = say("proofs.undirect");
    } else if (stage == Delete) {
      made.text =
          say(deleted_.empty() ? "proofs.delete-none" : "proofs.delete", {narrator().named(deleted_)});
      made.formula = narrator().set(deleted_);
    } else if (moralPath_) {
      made.formula = pathFormula(network(), narrator(), moralPath_->nodes, true);
      bandAlong(made.figure, moralPath_->nodes);
      made.text = say("proofs.moral-joined", {made.formula});
    } else {
      made.text = say("proofs.moral-apart");
    }
    return made;
  }

  void drawMoral(Figure& figure, int stage, const std::vector<bool>& pruned) const {
    const auto fade = [&](const NodeSet& nodes, int when, std::string_view key) {
      for (const NodeId node : nodes) {
        figure.nodes[node].faded = stage >= when;
        if (stage >= when) figure.nodes[node].caption = plainText(say(key));
      }
    };
    fade(setOf(pruned), Prune, "proofs.caption-pruned");
    fade(deleted_, Delete, "proofs.caption-deleted");
    const auto add = [&](Edge edge, bool marriage) {
      EdgeMark made{edge, marriage ? Tone::Focus : Tone::Plain};
      made.dashed = marriage;
      made.undirected = marriage || stage >= Undirect;
      made.faded = figure.nodes[edge.from].faded || figure.nodes[edge.to].faded;
      figure.edges.push_back(std::move(made));
    };
    for (const Edge edge : network().dag.edges()) add(edge, false);
    if (stage < Marry) return;
    for (const Edge edge : moral_.marriages) add(edge, true);
  }

  std::optional<BallStory> ball_;
  PathList paths_;
  AncestralMoralGraph moral_;
  std::optional<Path> moralPath_;
  NodeSet deleted_;
};

constexpr Key kProofsKeys[] = {
    kFromKey, kToKey, kGivenKey, kSetModeKey, {"proof", Key::Type::Choice, "ball|paths|moral"}};

}  // namespace

extern const View kProofsView{.id = "proofs",
                              .chapter = Chapter::Independence,
                              .place = 100,
                              .keys = kProofsKeys,
                              .needs = {.fewestNodes = 2, .arrows = true, .mostNodes = kMostNodesInProof},
                              .open = readAndOpen<Proofs>};

}  // namespace bayesball
