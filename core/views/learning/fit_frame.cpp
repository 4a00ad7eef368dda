#include "core/views/learning/fit_frame.h"

#include <algorithm>
#include <string>
#include <utility>

#include "core/model/own_table.h"
#include "core/views/kit/blocks.h"
#include "core/views/kit/workspace.h"
#include "core/views/learning/method_controls.h"

namespace bayesball {
namespace {

constexpr double kLargestSlidPrior = 10;

std::string fitMethodId(FitMethod method) { return std::string(kFitMethods[static_cast<int>(method)]); }

/// Opens the editor on a node for each column, for the user to draw the arrows.
Control drawOnColumnsButton(Language language, std::shared_ptr<const Dataset> data) {
  return lockable(button("draw-graph", say(language, "fit.draw-graph"),
                         [data = std::move(data)](Session& session, std::string_view value) {
                           openModel(session.document, networkOfColumns(*data));
                           goToView("edit", {})(session, value);
                         }));
}

}  // namespace

Scene FitWalkthrough::scene(int step, std::string_view pick) const {
  Scene scene;
  scene.figure = figure();
  scene.controls = {methodMenu(language(), "fit", kFitMethods, fitMethodId(question_.method)),
                    sourceMenu(context(), source())};
  pose(scene);
  if (refusal_) {
    showRefusal(scene, *refusal_, language());
  } else if (shareDone()) {
    showWaiting(scene, context(), describeSource(source(), language()), cancelled_);
  } else {
    tell(scene, std::clamp(step, 0, steps() - 1), pick);
  }
  return scene;
}

std::optional<Error> FitWalkthrough::problem() const {
  return refusal_ ? std::optional(refusal_->error) : std::nullopt;
}

std::optional<double> FitWalkthrough::progress() const {
  return refusal_ || cancelled_ ? std::nullopt : shareDone();
}

void FitWalkthrough::work() {
  if (progress()) doSlice();
}

void FitWalkthrough::cancel() { cancelled_ = cancelled_ || progress().has_value(); }

Figure FitWalkthrough::figure() const { return plainFigure(context().model); }

void FitWalkthrough::workAtOnce() {
  for (int slice = 0; slice < kSlicesAtOnce; ++slice) work();
}

void FitWalkthrough::refuse(Refusal refusal) {
  if (!refusal_) refusal_ = std::move(refusal);
}

void FitWalkthrough::refuseModel(Error error) {
  std::vector<Control> ways;
  Control look = dataButton(context());
  look.id = "look-at-data";  // The menu of the source has the same button.
  const std::string& key = error.message.key;
  const bool unrelated = key == "align.nothing-shared" || key == "fitting.empty" || key == "fitting.field";
  if (key.starts_with("fitting.") && !unrelated)
    ways.push_back(lockable(button("edit-model", say("fit.edit-model"), goToView("edit", {}))));
  if (!key.starts_with("fitting.") && !unrelated) ways.push_back(look);
  ways.push_back(structureButton());
  if (unrelated) {
    ways.push_back(methodButton(FitMethod::NaiveBayes));
    ways.push_back(drawOnColumnsButton(language(), source().data));
    if (!context().model->undirected && context().model->size() > 0 && hasNumbers(*context().model))
      ways.push_back(
          lockable(button("sample-instead", say("source.sample-model"), ask({{"sampled-from", "model"}}))));
    ways.push_back(look);
  }
  refuse({std::move(error), std::move(ways)});
}

std::size_t FitWalkthrough::askedRow() const {
  const int number = intParam(context().question, "shown-row", 0);
  const Dataset& data = *source().data;
  std::size_t row = 0;
  while (row < data.rowCount && std::cmp_less(data.rowNumber(row), number)) ++row;
  return row;
}

Text FitWalkthrough::say(std::string_view key, std::initializer_list<Text> arguments) const {
  return bayesball::say(language(), key, arguments);
}

Control FitWalkthrough::methodButton(FitMethod method, Text label) const {
  const std::string id = fitMethodId(method);
  if (label.empty()) label = say("fit.use-" + id);
  return useMethodButton(id, std::move(label));
}

Control FitWalkthrough::structureButton() const {
  return lockable(
      button("to-structure", say("fit.to-structure"), goToView("structure", sourceKeys(context().question))));
}

Control FitWalkthrough::priorSlider(double prior) const {
  // The method is pinned, since a prior may imply another one.
  return slider("prior", say("fit.prior-slider"), prior, 0, std::max(kLargestSlidPrior, prior), 0.1,
                [method = fitMethodId(question_.method)](Session& session, std::string_view value) {
                  adjust({{"method", method}, {"prior", std::string(value)}})(session, value);
                });
}

FitOptions FitWalkthrough::fitOptions(double prior) const {
  return {.prior = prior,
          .seed = source().seed,
          .table = context().table,
          .noDataRemark = sayPlain(language(), "fit.no-data"),
          .longTableRemark = sayPlain(language(), "fit.long-table-remark")};
}

Panel FitWalkthrough::closingPanel(std::vector<Block> blocks, const std::vector<Message>& warnings,
                                   std::function<Network()> learned, std::vector<Control> more) const {
  for (const Message& warning : warnings) blocks.emplace_back(note(describe(warning, language())));
  more.insert(more.begin(), adoptButton(language(), std::move(learned)));
  more.front().primary = true;
  blocks.emplace_back(Controls{{}, std::move(more)});
  return panel("learned", say("fit.title-learned"), std::move(blocks));
}

}  // namespace bayesball
