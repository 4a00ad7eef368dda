#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "core/views/kit/sum_notation.h"

// Choosing an order, for the chain rule or for elimination. The order is the question's key `order`, and
// `reorder=on` shows the panel.
namespace bayesball {

/// Sets the order and starts again. `kept` is written to the question with it.
Action askOrder(const std::shared_ptr<const Network>& model, const GroupedOrder& order, Params kept = {});

/// "Order: X₁, (X₂, X₃)", which opens and closes the panel.
Control orderButton(const ViewContext& context, const Narrator& words, const GroupedOrder& order);
bool showsOrderPanel(const ViewContext& context);

/// The order with group `index` and the next made one; and with every group taken apart.
GroupedOrder merged(GroupedOrder order, std::size_t index);
GroupedOrder oneAtATime(const NodeSet& nodes);

struct OrderChoice {
  GroupedOrder order;
  bool groups = false;  ///< Whether variables may be grouped.
  Text sizeHeading;
  std::vector<double> sizes;  ///< What each place in the order costs.
  std::vector<Control> presets;
  Params kept;
  /// If set, the rows' buttons ask for their order through this, and only a typed one through `askOrder`.
  std::function<Action(const GroupedOrder&)> rearrange;
};

/// The presets, a row for each place with buttons that move it, and a field to type the order in.
Panel orderPanel(const ViewContext& context, const Narrator& words, OrderChoice choice);

}  // namespace bayesball
