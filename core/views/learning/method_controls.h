#pragma once

#include <span>
#include <string_view>

#include "core/views/kit/view.h"

// What the frames of the views `fit` and `structure` have in common: the choice of a method, and the wait for
// its work.
namespace bayesball {

/// The menu `menu-method`. A method's name is the message `view`, ".method-" and its id.
Control methodMenu(Language language, std::string_view view, std::span<const std::string_view> methods,
                   std::string_view chosen);
/// The button `use-` and the method.
Control useMethodButton(std::string_view method, Text label);

/// The button `go-on`, for after Cancel. It opens the view afresh.
Control goOnButton(const ViewContext& context);
/// The sentence and the panel `working`, for work that is under way or was cancelled.
void showWaiting(Scene& scene, const ViewContext& context, Text title, bool cancelled);

}  // namespace bayesball
