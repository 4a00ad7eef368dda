#include "web/ui/imgui_frame.h"

#include <imgui_internal.h>
#include <misc/freetype/imgui_freetype.h>

#include "web/ui/fonts.h"

// An atlas without a loader falls back on this one where IMGUI_ENABLE_FREETYPE is defined, and on
// stb_truetype otherwise. Ours always has a loader, so the macro and this function keep both out of the
// module.
const ImFontLoader* ImGuiFreeType::GetFontLoader() { return ImGui::GetIO().Fonts->FontLoader; }

namespace bayesball::ui {

void startImGui(const ImFontLoader* loader) {
  ImGuiContext& context = *IM_NEW(ImGuiContext)(nullptr);
  ImGui::SetCurrentContext(&context);
  context.Viewports.push_back(IM_NEW(ImGuiViewportP)());
  context.IO.BackendFlags |=
      ImGuiBackendFlags_RendererHasTextures;  // Frames are also built with no WebGL at all.

  ImDrawListSharedData& shared = context.DrawListSharedData;
  shared.Context = &context;
  shared.FontAtlas = context.IO.Fonts;
  shared.CurveTessellationTol = context.Style.CurveTessellationTol;
  shared.SetCircleTessellationMaxError(context.Style.CircleTessellationMaxError);
  shared.InitialFlags = ImDrawListFlags_AntiAliasedLines | ImDrawListFlags_AntiAliasedFill;
  shared.InitialFringeScale = 1;
  ImGui::RegisterFontAtlas(context.IO.Fonts);
  addFonts(loader);
}

void beginImGuiFrame(ImVec2 size, float ratio) {
  ImGuiContext& context = *ImGui::GetCurrentContext();
  context.IO.DisplaySize = context.Viewports[0]->Size = size;
  context.IO.DisplayFramebufferScale = {ratio, ratio};
  context.Viewports[0]->DrawDataP.Clear();
  context.DrawListSharedData.ClipRectFullscreen = {0, 0, size.x, size.y};
  ImFontAtlasUpdateNewFrame(context.IO.Fonts, ++context.FrameCount, true);
  ImFontAtlasUpdateDrawListsSharedData(context.IO.Fonts);
}

void magnifyImGuiFrame(float factor) {
  ImGuiContext& context = *ImGui::GetCurrentContext();
  context.IO.DisplaySize = context.Viewports[0]->Size = context.IO.DisplaySize / factor;
  context.IO.DisplayFramebufferScale *= factor;
}

void endImGuiFrame() {
  ImGuiContext& context = *ImGui::GetCurrentContext();
  // The renderer uploads, updates and frees the textures that this list names.
  context.PlatformIO.Textures = context.IO.Fonts->TexList;
  for (ImTextureData* texture : context.PlatformIO.Textures) texture->RefCount = 1;

  ImDrawData& data = context.Viewports[0]->DrawDataP;
  data.Valid = true;
  data.DisplaySize = context.IO.DisplaySize;
  data.FramebufferScale = context.IO.DisplayFramebufferScale;
  data.OwnerViewport = context.Viewports[0];
  data.Textures = &context.PlatformIO.Textures;
  data.AddDrawList(ImGui::GetBackgroundDrawList());
}

}  // namespace bayesball::ui
