#include "tests/web/ui/support/screen.h"

#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <utility>

#include "web/ui/fonts.h"
#include "web/ui/imgui_frame.h"

namespace bayesball::ui {
namespace {

constexpr double kFrameSeconds = 1.0 / 60;

/// In ems, by classes of characters, near to Inter's and the KaTeX fonts' own.
float advanceOf(char32_t c, Face face) {
  const auto among = [c](std::u32string_view characters) { return characters.contains(c); };
  if (face == Face::MathLarge) return among(U"∑∏") ? 1.4F : 0.6F;
  if (c >= 0x2190) return among(U"∣⋅") ? 0.28F : 0.92F;
  if (among(U" .,:;!|'ijl")) return 0.27F;
  if (among(U"()[]ftr/")) return 0.38F;
  if (among(U"mwMW%—…")) return 0.88F;
  if (c >= 'A' && c <= 'Z') return 0.7F;
  return face == Face::Sans || face == Face::SansBold ? 0.59F : 0.52F;
}

bool loadGlyph(ImFontAtlas* /*atlas*/, ImFontConfig* source, ImFontBaked* baked, void* /*data*/,
               ImWchar codePoint, ImFontGlyph* glyph, float* onlyAdvance) {
  const float advance = advanceOf(codePoint, static_cast<Face>(source->FontNo)) * baked->Size;
  if (onlyAdvance != nullptr) {
    *onlyAdvance = advance;
    return true;
  }
  glyph->Codepoint = codePoint;
  glyph->AdvanceX = glyph->X1 = advance;
  glyph->Visible = codePoint != ' ';  // So that a frame costs its vertices.
  return true;
}

/// The one ImGui context, as in a page.
struct Context {
  ImFontLoader loader;

  Context() {
    loader.Name = "boxes";
    loader.FontSrcContainsGlyph = [](ImFontAtlas*, ImFontConfig*, ImWchar) { return true; };
    loader.FontBakedLoadGlyph = loadGlyph;
    startImGui(&loader);
  }
};

}  // namespace

Screen::Screen(Params attributes, const Environment& size) : environment(size) {
  static const Context context;
  if (attributes.empty()) attributes["example"] = "lateness";
  attributes.emplace("full", "");
  app.configure(attributes);
  frame();
}

void Screen::frame(std::vector<DrawnText>* texts) {
  environment.seconds += kFrameSeconds;
  beginImGuiFrame({environment.width, environment.height}, 1);
  app.frame(environment, texts);
  endImGuiFrame();
}

Screen& Screen::wait(double seconds) {
  environment.seconds += seconds - kFrameSeconds;
  frame();
  return *this;
}

const ControlRecord* Screen::find(std::string_view id) const {
  const auto found = std::ranges::find(app.controls(), id, &ControlRecord::id);
  return found == app.controls().end() ? nullptr : &*found;
}

Screen& Screen::send(const Event& event) {
  if (!event.id.empty() && find(event.id) == nullptr) {
    std::cerr << "There is no control " << event.id << " among:";
    for (const ControlRecord& record : app.controls()) std::cerr << ' ' << record.id;
    std::abort();
  }
  app.send(event);
  frame();
  return *this;
}

Screen& Screen::fill(const std::string& id, const std::string& text) {
  send({.kind = Event::Kind::Input, .id = id, .text = text});
  return send({.kind = Event::Kind::Commit, .id = id, .text = text});
}

Screen& Screen::press(std::string key, std::string id) {
  return send({.kind = Event::Kind::Key, .id = std::move(id), .text = std::move(key)});
}

}  // namespace bayesball::ui
