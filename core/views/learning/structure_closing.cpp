#include "core/views/learning/structure_closing.h"

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/graph/equivalence.h"
#include "core/views/kit/blocks.h"
#include "core/views/kit/graph_notation.h"
#include "core/views/kit/marks.h"
#include "core/views/kit/workspace.h"
#include "core/views/learning/method_controls.h"
#include "core/views/learning/structure_frame.h"
#include "core/views/learning/structure_truth.h"

namespace bayesball {
namespace {

enum ClosingStep : std::uint8_t { AsClass, BesideTruth, AsSampleGrows };

constexpr int kMostPicturedMembers = 6;
constexpr int kMostPicturedNodes = 8;

/// With a title that says what it was learned from.
Network learnedModel(const StructureStory& story, const Dag& dag) {
  const auto title = [&](Language language) {
    return sayPlain(language, "structure.learned-title", {describeSource(story.source(), language)});
  };
  Network model = story.networkOf(dag);
  model.title = {title(Language::English), title(Language::Korean)};
  return model;
}

/// The arrows that differ from the first member's are lit.
Gallery memberGallery(const StructureStory& story, const std::vector<Dag>& members) {
  Gallery gallery;
  for (const Dag& member : members) {
    if (std::ssize(gallery.items) == kMostPicturedMembers) break;
    Figure figure = story.figureOf(member);
    for (const Edge edge : member.edges()) {
      if (!members[0].hasEdge(edge.from, edge.to)) markEdge(figure, edge, Tone::Focus);
    }
    const Text caption = figure.edges.empty() ? story.say("member-found")
                                              : story.words().say("equivalence.turned",
                                                                  {static_cast<int>(figure.edges.size())});
    gallery.items.push_back({std::move(figure), caption});
  }
  return gallery;
}

}  // namespace

StructureClosing::StructureClosing(const StructureStory& story, const LearnedGraph& learned,
                                   std::optional<LearnOptions> options)
    : story_(&story), learned_(&learned), options_(options) {}

int StructureClosing::stepCount() const {
  return 1 + (!story_->source().isSample() ? AsClass : options_ ? AsSampleGrows : BesideTruth);
}

std::optional<double> StructureClosing::progress() const {
  if (cancelled_) return std::nullopt;
  if (fitting_ && !fitted_) return growth_ ? 0 : fitting_->progress();
  return growth_ ? growth_->progress() : std::nullopt;
}

void StructureClosing::work() {
  if (fitting_ && !fitted_) {
    fitted_ = fitting_->work();
  } else if (growth_) {
    growth_->work();
  }
}

void StructureClosing::begin(bool growth) {
  if (fitting_ && (growth_ || !growth)) return;
  if (!fitting_) {
    fitting_ = std::make_shared<Fitting>(learnedModel(*story_, learned_->dag), story_->data(),
                                         FitOptions{.noDataRemark = plainText(story_->say("no-data"))});
  }
  if (growth && options_) growth_ = growthOf(*story_, *options_);
  for (int slice = 0; slice < kSlicesAtOnce && progress(); ++slice) work();
}

void StructureClosing::tell(Scene& scene, int step) {
  begin(step == AsSampleGrows);
  if (step == AsClass) {
    tellClass(scene);
  } else {
    tellComparison(scene, *story_, *learned_, options_, step == BesideTruth);
    if (step == AsSampleGrows) tellGrowth(scene, *story_, learned_->pattern, *growth_);
  }
  if (step == AsClass || step == stepCount() - 1) addAdoption(scene.panels.back(), step == AsClass);
}

void StructureClosing::tellClass(Scene& scene) const {
  const StructureStory& story = *story_;
  const Narrator& words = story.words();
  const Pattern& pattern = learned_->pattern;
  const std::vector<Edge> arrows = pattern.arrows.edges();
  const std::vector<Edge> lines = pattern.lines.edges();
  scene.figure = story.figureOf(pattern);
  for (const Edge line : lines) markEdge(scene.figure, line, Tone::Asked);
  scene.formula = math::both(edgeList(words, arrows), edgeList(words, lines, true));
  Panel members = panel("class", story.say("class-title"));

  if (patternOf(learned_->dag) == pattern) {
    const EquivalenceClass found = equivalenceClass(learned_->dag, pattern.size() <= 100 ? 200 : 24);
    const auto count = static_cast<int>(found.members.size());
    scene.sentence = story.say(!found.complete  ? "class-large"
                               : count > 1      ? "class"
                               : arrows.empty() ? "class-empty"
                                                : "class-alone",
                               {count});
    if (count > 1) members.blocks.emplace_back(body(story.say("class-why")));
    if (count > 1 && pattern.size() <= kMostPicturedNodes) {
      members.blocks.emplace_back(memberGallery(story, found.members));
      if (count > kMostPicturedMembers)
        members.blocks.emplace_back(note(words.say("equivalence.nearest", {kMostPicturedMembers})));
    }
  } else {
    scene.sentence = story.say("class-none");
  }
  if (members.blocks.size() < 2) {
    const auto row = [&](std::string_view key, const std::vector<Edge>& edges) {
      return std::vector{textCell(story.say(key)), textCell(static_cast<int>(edges.size())),
                         textCell(joinList(words, pattern, edges))};
    };
    members.blocks.emplace_back(
        proseTable(edgeCountHeader(story), {row("arrows", arrows), row("lines", lines)}));
  }
  Panel use = panel("network", story.say("network-title"), {body(story.say("no-causes"))});
  for (const Message& warning : learned_->warnings)
    use.blocks.emplace_back(body(describe(warning, words.language()), Tone::Focus));
  scene.panels = {std::move(members), std::move(use)};
}

/// The buttons that make the fitted member the open model, and what there is to say of its tables.
void StructureClosing::addAdoption(Panel& panel, bool withNotes) const {
  const Language language = story_->words().language();
  const Result<FittedNetwork>& fit = fitting_->result();
  if (fitted_ && !fit) {
    panel.blocks.emplace_back(callout(describe(fit.error(), language), Tone::Bad));
    return;
  }
  Control adopt = adoptButton(language, [fitting = fitting_] { return fitting->result()->network; });
  adopt.enabled = fitted_;
  if (!fitted_) adopt.action = nullptr;
  Controls row{{}, {adopt}};
  if (withNotes && fitted_) {
    for (const Message& warning : fit->warnings) panel.blocks.emplace_back(note(describe(warning, language)));
    row.controls.push_back(lockable(button("to-equivalence", story_->say("to-equivalence"),
                                           [open = adopt.action](Session& session, std::string_view value) {
                                             open(session, value);
                                             goToView("equivalence", {})(session, value);
                                           })));
  }
  if (cancelled_) row.controls.push_back(goOnButton(story_->context()));
  panel.blocks.emplace_back(std::move(row));
}

}  // namespace bayesball
