#pragma once

#include <imgui.h>

struct ImFontLoader;

// Dear ImGui without its windows. The front end uses its draw list, its font atlas and its renderer, and has
// a DOM element for every control. ImGui::CreateContext, NewFrame and Render would link in windows, tables,
// navigation and their settings, which nothing else calls; these do the part that drawing needs.
namespace bayesball::ui {

/// Makes the one context, which lasts as long as the program. `loader` draws the glyphs, and must last too.
void startImGui(const ImFontLoader* loader);

/// `size` is in CSS pixels, and `ratio` is the device pixels to each. Drops a frame that was not ended.
void beginImGuiFrame(ImVec2 size, float ratio);
/// Leaves what was drawn on the background draw list in ImGui::GetDrawData().
/// Makes a unit of length this many CSS pixels, for the rest of the frame.
void magnifyImGuiFrame(float factor);
void endImGuiFrame();

}  // namespace bayesball::ui
