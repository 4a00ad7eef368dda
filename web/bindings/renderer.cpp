// The page's one ImGui context and its WebGL context, which every widget borrows in turn.

#include <GLES3/gl3.h>
#include <emscripten/bind.h>
#include <emscripten/em_js.h>
#include <emscripten/val.h>
#include <imgui.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include <cmath>
#include <utility>

#include "web/bindings/glyph_loader.h"
#include "web/ui/app.h"
#include "web/ui/fonts.h"
#include "web/ui/paint/painter.h"

// Emscripten's own way to make a context looks for a canvas in the document, and ours is in none.
// clang-format off
EM_JS_DEPS(bayesballRenderer, "$GL,$Emval");
EM_JS(void, makeContextCurrent, (emscripten::EM_VAL context), {
  if (GL.currentContext) GL.deleteContext(GL.currentContext.handle);
  GL.makeContextCurrent(GL.registerContext(Emval.toValue(context), {majorVersion: 2, enableExtensionsByDefault: false}));
});
// clang-format on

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

class Renderer {
 public:
  explicit Renderer(val glyphs) : glyphs_(std::move(glyphs)), context_(ImGui::CreateContext()) {
    ImGuiIO& io = context_->IO;
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures;  // Frames are also built with no WebGL at all.
    io.BackendPlatformUserData = &glyphs_;
    ui::addFonts(&loader_);
    ui::clearCallback = clearClipRect;
  }
  ~Renderer() {
    releaseContext();
    context_->IO.BackendPlatformUserData = nullptr;
    ImGui::DestroyContext(context_);
  }
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;

  /// Draws with this WebGL 2 context from now on. The glyphs are uploaded again with the next picture.
  void useContext(const val& context) {
    releaseContext();
    makeContextCurrent(context.as_handle());
    ImGui_ImplOpenGL3_Init();
  }

  /// Draws one pixel, so that the driver compiles its shaders while the first real frame is being laid out.
  void warmUp() {
    context_->IO.DisplaySize = {1, 1};
    ImGui::NewFrame();
    ImGui::GetBackgroundDrawList()->AddRectFilled({0, 0}, {1, 1}, IM_COL32_WHITE);
    ImGui::Render();
    draw();
    glFlush();
  }

  /// Builds one frame of `app`, with `ratio` device pixels to the CSS pixel.
  void frame(ui::App& app, const ui::Environment& environment, float ratio) {
    // A frame that the browser cut short, for want of memory, must not take the other widgets with it.
    if (context_->WithinFrameScope) ImGui::EndFrame();
    context_->IO.DisplaySize = {displayLength(environment.width, ratio),
                                displayLength(environment.height, ratio)};
    context_->IO.DisplayFramebufferScale = {ratio, ratio};
    ImGui::NewFrame();
    app.frame(environment);
    ImGui::Render();
  }

  /// Draws the last frame into the bottom left corner of the context's canvas.
  void draw() const {
    if (!hasContext()) return;
    ImGui_ImplOpenGL3_NewFrame();
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  }

 private:
  bool hasContext() const { return context_->IO.BackendRendererUserData != nullptr; }

  void releaseContext() {
    if (!hasContext()) return;
    ImGui_ImplOpenGL3_Shutdown();
    context_->IO.BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
    // ImGui would do this at its next frame, but an app may measure text, and so add glyphs, before that.
    ImTextureData* texture = context_->IO.Fonts->TexData;
    if (texture != nullptr && texture->Status == ImTextureStatus_Destroyed) {
      texture->SetStatus(ImTextureStatus_WantCreate);
    }
  }

  val glyphs_;
  ImFontLoader loader_ = browserFontLoader();
  ImGuiContext* context_;
};

}  // namespace

EMSCRIPTEN_BINDINGS(renderer) {
  emscripten::class_<Renderer>("Renderer")
      .constructor<val>()
      .function("useContext", &Renderer::useContext)
      .function("warmUp", &Renderer::warmUp)
      .function("frame", &Renderer::frame)
      .function("draw", &Renderer::draw);
}

}  // namespace bayesball::bindings
