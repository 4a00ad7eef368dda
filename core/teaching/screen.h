#pragma once

#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/model/question.h"
#include "core/teaching/fitting_exercises.h"
#include "core/teaching/wording.h"
#include "core/views/causes/setting.h"

// What the files that look for fitting exercises share.
namespace bayesball::teaching {

/// A view as it stands, and the exercises that have been found in it so far.
struct Screen {
  ViewContext context;  ///< Its question is completed by the model's.
  const Params& asked;  ///< As it was before that.
  const Walkthrough& view;
  int step;
  std::string_view pick;
  std::vector<FittingExercise> found;

  const Network& network() const { return *context.model; }
  std::string names(const NodeSet& nodes) const { return writeNodes(network(), nodes); }

  /// Keys without a value are left out.
  void offer(std::string_view kind, Params question = {}) {
    std::erase_if(question, [](const auto& key) { return key.second.empty() && key.first != "edges"; });
    found.push_back({std::string(kind), std::move(question), context.model, {}});
  }
  void offerValue(std::string_view kind, std::string expression, std::string_view wording,
                  std::initializer_list<Text> arguments = {}) {
    offer(kind, {{"value", std::move(expression)}});
    found.back().wording = proseOf(say(context.language, wording, arguments));
  }
  /// Goes on with another model than the document's.
  void turnTo(Network model) { context.model = std::make_shared<const Network>(std::move(model)); }
};

// The chapters on inference, and on sampling and time.
void fromElimination(Screen& screen);
void fromMostProbable(Screen& screen);
void fromFocus(Screen& screen);
void fromMessages(Screen& screen);
void fromSample(Screen& screen);
void fromTime(Screen& screen);

// The chapter on causes. No exercise that these offer drops an intervention.
void offerEffect(Screen& screen, const Setting& setting);
void fromIntervene(Screen& screen);
void fromAdjust(Screen& screen);
void fromIdentify(Screen& screen);
void fromWhatIf(Screen& screen);

// The chapter on learning.
void fromFit(Screen& screen);
void fromStructure(Screen& screen);

}  // namespace bayesball::teaching
