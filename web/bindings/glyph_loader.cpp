#include "web/bindings/glyph_loader.h"

#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <cstdint>
#include <string>

#include "web/bindings/values.h"
#include "web/ui/fonts.h"

namespace bayesball::bindings {
namespace {

using emscripten::val;

// Inter's, in ems.
constexpr float kAscent = 0.97F;
constexpr float kDescent = -0.24F;

bool containsGlyph(ImFontAtlas* /*atlas*/, ImFontConfig* /*source*/, ImWchar /*codePoint*/) { return true; }

bool setMetrics(ImFontAtlas* /*atlas*/, ImFontConfig* /*source*/, ImFontBaked* baked, void* /*data*/) {
  baked->Ascent = kAscent * baked->Size;
  baked->Descent = kDescent * baked->Size;
  return true;
}

bool loadGlyph(ImFontAtlas* atlas, ImFontConfig* source, ImFontBaked* baked, void* /*data*/,
               ImWchar codePoint, ImFontGlyph* glyph, float* onlyAdvance) {
  const val& glyphs = *static_cast<const val*>(ImGui::GetIO().BackendPlatformUserData);
  const int face = static_cast<int>(source->FontNo);
  const std::string text(ui::glyphText(codePoint));
  const float density = source->RasterizerDensity * baked->RasterizerDensity;
  const float advance = glyphs.call<float>("advance", face, text) * baked->Size;
  if (onlyAdvance != nullptr) {
    *onlyAdvance = advance;
    return true;
  }
  glyph->Codepoint = codePoint;
  glyph->AdvanceX = advance;

  const val bitmap = glyphs.call<val>("draw", face, text, baked->Size * density);
  if (bitmap.isNull()) return true;
  const int width = bitmap["width"].as<int>();
  const int height = bitmap["height"].as<int>();
  const ImFontAtlasRectId place = ImFontAtlasPackAddRect(atlas, width, height);
  if (place == ImFontAtlasRectId_Invalid) return true;  // The atlas is at its largest: leave a gap.

  glyph->X0 = bitmap["left"].as<float>() / density;
  glyph->Y0 = bitmap["top"].as<float>() / density;
  glyph->X1 = glyph->X0 + (static_cast<float>(width) / density);
  glyph->Y1 = glyph->Y0 + (static_cast<float>(height) / density);
  glyph->Visible = 1;
  glyph->Colored = bitmap["coloured"].as<bool>() ? 1 : 0;
  glyph->PackId = place;
  const std::string pixels = bytesFrom(bitmap["pixels"]);
  ImFontAtlasBakedSetFontGlyphBitmap(atlas, baked, source, glyph, ImFontAtlasPackGetRect(atlas, place),
                                     reinterpret_cast<const std::uint8_t*>(pixels.data()),
                                     ImTextureFormat_RGBA32, width * 4);
  return true;
}

}  // namespace

ImFontLoader browserFontLoader() {
  ImFontLoader loader;
  loader.Name = "browser";
  loader.FontSrcContainsGlyph = containsGlyph;
  loader.FontBakedInit = setMetrics;
  loader.FontBakedLoadGlyph = loadGlyph;
  return loader;
}

}  // namespace bayesball::bindings
