#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/scene/figure.h"
#include "core/views/inference/message_notation.h"

namespace bayesball {

/// The factor graph, node for node, with one mark for each link. The variables stay where the model has them,
/// and each factor grows out of the node whose table it is.
Figure factorGraphFigure(const std::shared_ptr<const Network>& model, const MessageNotation& notation);

/// The mark of the link that a message runs along, and the message's own small arrow there.
EdgeMark& linkOf(Figure& figure, int message);
std::optional<Tone>& arrowOf(Figure& figure, int message);

/// Lets a click on a link show the messages that it has arrows for, one after the other. `shown` is the one
/// that is on show now, or −1.
void makeArrowsClickable(Figure& figure, const Narrator& words, int shown);

}  // namespace bayesball
