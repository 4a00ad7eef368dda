#pragma once

#include <imgui.h>
#include <imgui_internal.h>

namespace bayesball::bindings {

/// A font loader that has the browser draw each glyph, so that any script shows with no font download.
/// `ImGuiIO::BackendPlatformUserData` must point to an `emscripten::val` that holds the `Glyphs` of
/// shell/element/glyphs.ts.
ImFontLoader browserFontLoader();

}  // namespace bayesball::bindings
