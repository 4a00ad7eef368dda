#include "core/views/learning/structure_frame.h"

#include <string>
#include <utility>

#include "core/views/kit/blocks.h"
#include "core/views/kit/workspace.h"
#include "core/views/learning/method_controls.h"
#include "core/views/learning/structure_closing.h"
#include "core/views/learning/structure_truth.h"

namespace bayesball {
namespace {

constexpr std::string_view kStructureMethods[] = {"hill-climbing", "pc", "chow-liu", "test"};

}  // namespace

StructureWalkthrough::StructureWalkthrough(const ViewContext& context, const DataSource& source,
                                           std::string_view method)
    : story_(context, source), method_(method) {}

StructureWalkthrough::~StructureWalkthrough() = default;

OpenedView StructureWalkthrough::start(std::unique_ptr<StructureWalkthrough> walkthrough) {
  for (int slice = 0; slice < kSlicesAtOnce && walkthrough->progress(); ++slice) walkthrough->work();
  return walkthrough;
}

int StructureWalkthrough::stepCount() const {
  if (refusal_ || !prepared_) return 1;
  return ownSteps() + (closing_ ? closing_->stepCount() : 0);
}

Scene StructureWalkthrough::scene(int step, std::string_view pick) const {
  Scene scene;
  scene.question = story_.say(method_ == "test"       ? "question-test"
                              : method_ == "chow-liu" ? "question-tree"
                                                      : "question");
  scene.controls = {methodMenu(words().language(), "structure", kStructureMethods, method_),
                    sourceMenu(story_.context(), story_.source())};
  addControls(scene);
  if (refusal_) {
    scene.figure = story_.figureOf(story_.nodes().dag);
    showRefusal(scene, *refusal_, words().language());
  } else if (!prepared_) {
    tellWaiting(scene);
  } else if (step < ownSteps() || !closing_) {
    tell(scene, step, pick);
  } else {
    closing_->tell(scene, step - ownSteps());
  }
  return scene;
}

std::optional<Error> StructureWalkthrough::problem() const {
  return refusal_ ? std::optional(refusal_->error) : std::nullopt;
}

std::optional<double> StructureWalkthrough::progress() const {
  if (refusal_ || cancelled_) return std::nullopt;
  if (!prepared_) return searchProgress();
  return closing_ ? closing_->progress() : std::nullopt;
}

void StructureWalkthrough::work() {
  if (!progress()) return;
  if (prepared_) {
    closing_->work();
  } else if (searchSlice()) {
    finishSearch();
  }
}

void StructureWalkthrough::cancel() {
  if (!progress()) return;
  if (prepared_) {
    closing_->cancel();
  } else {
    cancelled_ = true;
  }
}

bool StructureWalkthrough::searchSlice() { return !search_ || search_->work(); }

double StructureWalkthrough::searchProgress() const { return search_ ? search_->progress() : 0; }

void StructureWalkthrough::learnBy(const LearnOptions& options) {
  if (Result<void> checked = checkLearnable(story_.data(), options); !checked) {
    refuseWith({std::move(checked.error()), {methodButton("hill-climbing"), dataButton(story_.context())}});
    return;
  }
  options_ = options;
  Workspace* workspace = story_.context().workspace.get();
  if (workspace != nullptr) search_ = workspace->kept<GraphSearch>();
  if (search_ && search_->isOf(story_.data(), options)) return;
  search_ = std::make_shared<GraphSearch>(story_.source().data, options);
  if (workspace != nullptr) workspace->keep(search_);
}

void StructureWalkthrough::finishSearch() {
  prepared_ = true;
  if (search_) {
    Result<LearnedGraph> result = search_->result();
    if (!result) {
      refuseWith({std::move(result.error()), {dataButton(story_.context()), methodButton("pc")}});
      return;
    }
    learned_ = std::move(*result);
  }
  prepare();
}

void StructureWalkthrough::refuseWith(Refusal refusal) { refusal_ = std::move(refusal); }

void StructureWalkthrough::place(const Dag& shape, std::vector<Edge> drawn) {
  // The closing steps draw the true edges that were missed.
  if (story_.source().isSample()) {
    for (const Edge edge : trueGraphOf(story_).edges()) drawn.push_back(edge);
  }
  story_.place(shape, UndirectedGraph(shape.size(), drawn).edges());
}

void StructureWalkthrough::conclude() {
  closing_ = std::make_unique<StructureClosing>(story_, learned_, options_);
}

void StructureWalkthrough::conclude(const Pattern& pattern) {
  PatternMember member = memberOf(pattern);
  learned_ = {std::move(member.dag), pattern};
  if (!member.exact) learned_.warnings.push_back({"learn.no-member"});
  options_.reset();
  conclude();
}

Control StructureWalkthrough::methodButton(std::string_view method) const {
  return useMethodButton(method, story_.say("method-" + std::string(method)));
}

void StructureWalkthrough::addRowNotes(Panel& panel) const {
  panel.blocks.emplace_back(
      body(story_.say("source", {describeSource(story_.source(), words().language())})));
  for (const Message& warning : learned_.warnings) {
    if (warning.key != "learn.complete-rows") continue;
    panel.blocks.emplace_back(callout(describe(warning, words().language()), Tone::Focus));
    if (story_.source().isSample()) continue;
    panel.blocks.emplace_back(Controls{story_.say("leave-out"), {dataButton(story_.context())}});
  }
}

void StructureWalkthrough::tellWaiting(Scene& scene) const {
  scene.figure = story_.figureOf(story_.nodes().dag);
  showWaiting(scene, story_.context(), story_.say("method-" + std::string(method_)), cancelled_);
  addRowNotes(scene.panels[0]);
}

}  // namespace bayesball
