#pragma once

#include <string>
#include <vector>

#include "core/scene/scene.h"
#include "core/views/inference/message_notation.h"
#include "core/views/inference/message_work.h"

// The tables and the arithmetic of the view Messages. Sum-product shows numbers, and max-sum their
// logarithms.
namespace bayesball {

/// e to this power, however far outside the range of a double.
Formula numeralOfLog(double logarithm);
/// The logarithm itself, which may be −∞.
Formula logNumeral(double logarithm);
/// "= 0.25" or "≈ 0.3333", of the logarithm itself or of e to that power.
Formula equalsLog(double logarithm, bool inLogarithms);

/// One message or belief, and what it is made of.
struct Making {
  NodeId node = kNoNode;                      ///< The sender, or the variable whose belief it is.
  int message = -1;                           ///< −1 for a belief.
  const std::vector<Logs>* inputs = nullptr;  ///< By message.
  Logs result;
  int state = 0;            ///< The one whose arithmetic is written out.
  bool normalised = false;  ///< The result was scaled, so it is only in proportion to that arithmetic.
};

/// Adds the tables that go into it and its own, and then one state's arithmetic.
void addMaking(Panel& panel, const MessageNotation& notation, const Making& making);
/// The pick that chooses the state.
std::string statePick(int message, int state);

Table factorTable(const MessageNotation& notation, NodeId factor);
/// The tag of a state's cell in a belief's table, for a bar to come from.
Tag productTag(NodeId variable, int state);

/// A row for each state of each variable that is not observed. `other` may be empty; it is the exact beliefs,
/// or with `othersAreLogs` the products that were normalised.
Table beliefTable(const MessageNotation& notation, const BeliefTable& beliefs, const BeliefTable& other,
                  bool othersAreLogs, NodeId lit);
/// A row for each finding, beside the state that `exact` has for its variable, unless that is empty.
Table statesTable(const MessageNotation& notation, const Evidence& found, const std::vector<int>& exact);

}  // namespace bayesball
