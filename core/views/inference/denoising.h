#pragma once

#include <vector>

#include "core/views/kit/view.h"

// The part of Messages that cleans a small picture. It has a field of its own, and no use for the open model.
namespace bayesball {

/// The clean picture: rows of "#" and ".", with "/" between them.
inline constexpr Key kPictureKey{.name = "picture", .typed = true};
/// The probability that a pixel is flipped.
inline constexpr Key kNoiseKey{"flips", Key::Type::Number};
/// Bishop's β, which rewards neighbours that agree.
inline constexpr Key kCouplingKey{"coupling", Key::Type::Number};
inline constexpr Key kCleanerKey{"cleaner", Key::Type::Choice, "icm|max-sum"};
/// Whether the box to type the picture in is open.
inline constexpr Key kTypingKey{
    .name = "typing", .type = Key::Type::Choice, .choices = "on|off", .asked = false};

/// Reads those keys and `seed`. `ways` are the controls that lead to the other parts of the view.
OpenedView openDenoising(const ViewContext& context, std::vector<Control> ways);

}  // namespace bayesball
