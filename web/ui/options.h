#pragma once

#include <cstdint>

#include "core/base/params.h"

// What an element's attributes say of its look and its controls. docs/reference/element.md is the reference.
namespace bayesball::ui {

enum class ThemeChoice : std::uint8_t { Auto, Light, Dark };

struct Options {
  bool full = false;
  ThemeChoice theme = ThemeChoice::Auto;
  float height = 0;  ///< 0: as the width suggests.
  bool autoplay = false;
  bool present = false;  ///< Starts as a presentation.
  double speed = 1;

  /// The parts that show: the attribute `controls`.
  bool views = false;
  bool examples = false;
  bool file = false;
  bool edit = false;
  bool share = false;
  bool language = false;
  bool presentButton = false;
  bool question = true;
  bool panels = true;
  bool player = true;

  /// The attribute `lock`.
  bool questionLocked = false;
  bool nodesLocked = false;
  bool stepLocked = false;

  bool header() const { return views || examples || file || edit || share || language || presentButton; }
};

Options optionsOf(const Params& attributes);

}  // namespace bayesball::ui
