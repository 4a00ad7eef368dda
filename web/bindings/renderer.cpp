// The page's one ImGui context and its WebGL context, which every widget borrows in turn.

#include <GLES3/gl3.h>
#include <emscripten/bind.h>
#include <emscripten/em_js.h>
#include <emscripten/val.h>
#include <imgui.h>
#include <imgui_impl_opengl3.h>

#include <cmath>
#include <cstdarg>
#include <cstring>
#include <utility>

#include "core/base/strings.h"
#include "web/bindings/glyph_loader.h"
#include "web/ui/app.h"
#include "web/ui/imgui_frame.h"
#include "web/ui/paint/picture.h"

// Emscripten's own way to make a context looks for a canvas in the document, and ours is in none.
// clang-format off
EM_JS_DEPS(bayesballRenderer, "$GL,$Emval");
EM_JS(void, makeContextCurrent, (emscripten::EM_VAL context), {
  if (GL.currentContext) GL.deleteContext(GL.currentContext.handle);
  GL.makeContextCurrent(GL.registerContext(Emval.toValue(context), {majorVersion: 2, enableExtensionsByDefault: false}));
});
// clang-format on

/// Stands in for sscanf in ImGui's renderer, which calls it only to read a version, as in "#version 300 es".
/// The real one would bring the code for reading long doubles.
// NOLINTNEXTLINE(modernize-avoid-variadic-functions)
extern "C" int scanVersion(const char* text, const char* format, ...) {
  constexpr const char* kDigits = "0123456789";
  const char* digits = text + std::strcspn(text, kDigits);
  va_list targets;
  va_start(targets, format);
  *va_arg(targets, int*) = bayesball::parseInt({digits, std::strspn(digits, kDigits)}).value_or(0);
  va_end(targets);
  return 1;
}

namespace bayesball::bindings {
namespace {

using emscripten::val;

/// The length in CSS pixels that ImGui's renderer, which truncates, turns into the canvas's whole pixels.
float displayLength(float length, float ratio) { return (std::round(length * ratio) + 0.01F) / ratio; }

void clearClipRect(const ImDrawList* /*list*/, const ImDrawCmd* command) {
  const ImDrawData& data = *ImGui::GetDrawData();
  const auto pixel = [&](float length) {
    return static_cast<int>(std::round(length * data.FramebufferScale.x));
  };
  const ImVec4 clip = command->ClipRect;
  const ImVec4 colour = ImGui::ColorConvertU32ToFloat4(*static_cast<const ImU32*>(command->UserCallbackData));
  glScissor(pixel(clip.x), pixel(data.DisplaySize.y) - pixel(clip.w), pixel(clip.z) - pixel(clip.x),
            pixel(clip.w) - pixel(clip.y));
  glClearColor(colour.x, colour.y, colour.z, colour.w);
  glClear(GL_COLOR_BUFFER_BIT);
}

bool hasContext() { return ImGui::GetIO().BackendRendererUserData != nullptr; }

void releaseContext() {
  if (!hasContext()) return;
  ImGui_ImplOpenGL3_Shutdown();
  ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
  // ImGui would do this at its next frame, but an app may measure text, and so add glyphs, before that.
  ImTextureData* texture = ImGui::GetIO().Fonts->TexData;
  if (texture != nullptr && texture->Status == ImTextureStatus_Destroyed)
    texture->SetStatus(ImTextureStatus_WantCreate);
}

/// Once a page. `glyphs` is the browser's side of glyph_loader.cpp.
void start(val glyphs) {
  static val kept = std::move(glyphs);
  static const ImFontLoader loader = browserFontLoader();
  ui::startImGui(&loader);
  ImGui::GetIO().BackendPlatformUserData = &kept;
  ui::clearCallback = clearClipRect;
}

/// Draws with this WebGL 2 context from now on. The glyphs are uploaded again with the next picture.
void useContext(const val& context) {
  releaseContext();
  makeContextCurrent(context.as_handle());
  ImGui_ImplOpenGL3_Init();
}

/// Builds one frame of `app`, with `ratio` device pixels to the CSS pixel.
void buildFrame(ui::App& app, const ui::Environment& environment, float ratio) {
  ui::beginImGuiFrame({displayLength(environment.width, ratio), displayLength(environment.height, ratio)},
                      ratio);
  app.frame(environment);
  ui::endImGuiFrame();
}

/// Draws the last frame into the bottom left corner of the context's canvas.
void drawFrame() {
  if (!hasContext()) return;
  ImGui_ImplOpenGL3_NewFrame();
  glClearColor(0, 0, 0, 0);
  glClear(GL_COLOR_BUFFER_BIT);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

/// Draws one pixel, so that the driver compiles its shaders while the first real frame is being laid out.
void warmUp() {
  ui::beginImGuiFrame({1, 1}, 1);
  ImGui::GetBackgroundDrawList()->AddRectFilled({0, 0}, {1, 1}, IM_COL32_WHITE);
  ui::endImGuiFrame();
  drawFrame();
  glFlush();
}

}  // namespace

EMSCRIPTEN_BINDINGS(renderer) {
  emscripten::function("startRenderer", &start);
  emscripten::function("useContext", &useContext);
  emscripten::function("warmUp", &warmUp);
  emscripten::function("buildFrame", &buildFrame);
  emscripten::function("drawFrame", &drawFrame);
}

}  // namespace bayesball::bindings
