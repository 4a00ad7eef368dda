#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "web/ui/paint/box.h"
#include "web/ui/paint/picture.h"

namespace bayesball::ui {
namespace {

constexpr float kTurn = 2 * std::numbers::pi_v<float>;
constexpr float kLargeSide = 40;

ImVec2 topLeft(const Rect& rect) { return {snapped(rect.x), snapped(rect.y)}; }
ImVec2 bottomRight(const Rect& rect) { return {snapped(rect.right()), snapped(rect.bottom())}; }
/// ImGui's own choice is made for CSS pixels, and shows corners on a dense screen.
int segmentsFor(float radius) {
  return std::clamp(static_cast<int>(9 * std::sqrt(radius * pixelRatio())), 8, 72);
}

void roundedPath(ImDrawList& list, ImVec2 low, ImVec2 high, float radius) {
  // Neighbouring arcs must not share a point, or the normal there is undefined.
  radius = std::min(radius, (std::min(high.x - low.x, high.y - low.y) / 2) - 0.01F);
  const int segments = segmentsFor(radius) / 4;
  list.PathArcTo({low.x + radius, low.y + radius}, radius, 0.5F * kTurn, 0.75F * kTurn, segments);
  list.PathArcTo({high.x - radius, low.y + radius}, radius, 0.75F * kTurn, kTurn, segments);
  list.PathArcTo({high.x - radius, high.y - radius}, radius, 0, 0.25F * kTurn, segments);
  list.PathArcTo({low.x + radius, high.y - radius}, radius, 0.25F * kTurn, 0.5F * kTurn, segments);
}

bool isOpaque(Colour colour) { return (colour & IM_COL32_A_MASK) == IM_COL32_A_MASK; }

class Renderer {
 public:
  explicit Renderer(const Picture& picture) : picture_(&picture), list_(ImGui::GetBackgroundDrawList()) {
    list_->_FringeScale = 1 / pixelRatio();  // Anti-alias over one device pixel, not one CSS pixel.
  }

  void drawAll();

 private:
  void draw(const Mark& mark);
  void fill(Rect rect, Colour colour, float radius);
  void fillByClearing(Rect rect, Colour colour, float radius);
  void outline(const Mark& mark);
  void box(const Mark& mark);
  void diamond(const Mark& mark);
  void disc(ImVec2 centre, float radius, Colour colour);
  void sector(const Mark& mark);
  void line(const Mark& mark);
  void dashes(std::span<const ImVec2> points, Colour colour, float thickness, float period);
  void area(const Mark& mark);
  void icon(Icon icon, ImVec2 centre, Colour colour);
  void glyphs(const Mark& mark);
  void bracket(char32_t which, Rect rect, Colour colour, float thickness);
  void brace(Rect rect, Colour colour, float thickness);

  const Picture* picture_;
  ImDrawList* list_;
  std::vector<ImVec2> scratch_;
};

void Renderer::drawAll() {
  const Rect* clip = nullptr;
  for (const Mark& mark : picture_->marks) {
    const float spill = mark.size + mark.thickness + mark.head + 1;
    if (!mark.rect.inset(-spill, -spill).overlaps(mark.clip)) continue;
    if (clip == nullptr || *clip != mark.clip) {
      if (clip != nullptr) list_->PopClipRect();
      clip = &mark.clip;
      list_->PushClipRect(topLeft(*clip), bottomRight(*clip));
    }
    draw(mark);
  }
  if (clip != nullptr) list_->PopClipRect();
}

void Renderer::draw(const Mark& mark) {
  switch (mark.kind) {
    case Mark::Kind::Fill:
    case Mark::Kind::Bar:
      return fill(mark.rect, mark.colour, mark.corner);
    case Mark::Kind::Box:
      return box(mark);
    case Mark::Kind::Outline:
      return outline(mark);
    case Mark::Kind::Diamond:
      return diamond(mark);
    case Mark::Kind::Disc:
      return disc(centreOf(mark.rect), mark.rect.width / 2, mark.colour);
    case Mark::Kind::Sector:
      return sector(mark);
    case Mark::Kind::Line:
      return line(mark);
    case Mark::Kind::Area:
    case Mark::Kind::Band:
      return area(mark);
    case Mark::Kind::Icon:
      return icon(mark.icon, centreOf(mark.rect), mark.colour);
    case Mark::Kind::Glyphs:
      return glyphs(mark);
    case Mark::Kind::Bracket:
      return bracket(picture_->glyphsOf(mark)[0], mark.rect, mark.colour, mark.thickness);
    case Mark::Kind::Brace:
      return brace(mark.rect, mark.colour, mark.thickness);
  }
}

void Renderer::fill(Rect rect, Colour colour, float radius) {
  if (rect.width <= 0 || rect.height <= 0) return;
  if (clearCallback != nullptr && isOpaque(colour) &&
      std::min(rect.width, rect.height) > kLargeSide + (2 * radius)) {
    fillByClearing(rect, colour, radius);
    return;
  }
  if (radius < 1 || rect.width < 2 || rect.height < 2) {
    list_->AddRectFilled(topLeft(rect), bottomRight(rect), colour);
    return;
  }
  roundedPath(*list_, topLeft(rect), bottomRight(rect), radius);
  list_->PathFillConvex(colour);
}

void Renderer::fillByClearing(Rect rect, Colour colour, float radius) {
  const auto clear = [&](Rect part) {
    list_->PushClipRect(topLeft(part), bottomRight(part), true);
    list_->AddCallback(clearCallback, &colour, sizeof colour);
    list_->PopClipRect();
  };
  if (radius < 1) {
    clear(rect);
    return;
  }
  // A rim as thick as the corners are round, and the rectangle inside it.
  const ImVec2 half(radius / 2, radius / 2);
  roundedPath(*list_, topLeft(rect) + half, bottomRight(rect) - half, (radius / 2) + 0.01F);
  list_->PathStroke(colour, ImDrawFlags_Closed, radius);
  clear(rect.inset(radius / 2, radius / 2));
}

void Renderer::outline(const Mark& mark) {
  const float thickness = mark.thickness > 1 ? mark.thickness : hairline(mark.thickness);
  const ImVec2 half(thickness / 2, thickness / 2);
  const float radius = std::max(mark.corner - half.x, 1.0F);
  if (std::min(mark.rect.width, mark.rect.height) <= thickness + 1) return;
  roundedPath(*list_, topLeft(mark.rect) + half, bottomRight(mark.rect) - half, radius);
  if (mark.dash == 0) {
    list_->PathStroke(mark.border, ImDrawFlags_Closed, thickness);
    return;
  }
  scratch_.assign(list_->_Path.begin(), list_->_Path.end());
  list_->PathClear();
  scratch_.push_back(scratch_.front());
  // A whole number of dashes, so that the last does not run into the first.
  const float length = lengthOf(scratch_);
  dashes(scratch_, mark.border, thickness, length / std::max(5.0F, std::round(length / mark.dash)));
}

void Renderer::box(const Mark& mark) {
  if (mark.dash > 0 || !isOpaque(mark.colour)) {
    fill(mark.rect, mark.colour, mark.corner);
    outline(mark);
    return;
  }
  const float edge = mark.thickness > 1 ? mark.thickness : hairline(mark.thickness);
  const Rect rect{snapped(mark.rect.x), snapped(mark.rect.y), snapped(mark.rect.width),
                  snapped(mark.rect.height)};
  fill(rect, mark.border, mark.corner);
  fill(rect.inset(edge, edge), mark.colour, mark.corner - edge);
}

void Renderer::diamond(const Mark& mark) {
  const Rect& rect = mark.rect;
  const ImVec2 centre = centreOf(rect);
  const std::array<ImVec2, 4> corners{
      {{centre.x, rect.y}, {rect.right(), centre.y}, {centre.x, rect.bottom()}, {rect.x, centre.y}}};
  list_->AddConvexPolyFilled(corners.data(), 4, mark.colour);
  list_->AddPolyline(corners.data(), 4, mark.border, ImDrawFlags_Closed, mark.thickness);
}

void Renderer::disc(ImVec2 centre, float radius, Colour colour) {
  list_->AddCircleFilled(centre, radius, colour, segmentsFor(radius));
}

void Renderer::sector(const Mark& mark) {
  const ImVec2 centre = centreOf(mark.rect);
  const float radius = mark.rect.width / 2;
  float from = mark.turns.x;
  // Half a turn at a time, since ImGui fills convex shapes only.
  while (mark.turns.y - from > 0.004F) {
    const float end = std::min(mark.turns.y, from + 0.49F);
    list_->PathLineTo(centre);
    list_->PathArcTo(centre, radius, (from - 0.25F) * kTurn, (end - 0.25F) * kTurn,
                     1 + static_cast<int>((end - from) * static_cast<float>(segmentsFor(radius))));
    list_->PathFillConvex(mark.colour);
    if (end == mark.turns.y) break;
    from = end - 0.03F;  // Overlapping, or the seam shows.
  }
}

void Renderer::line(const Mark& mark) {
  std::span<const ImVec2> points = picture_->pointsOf(mark);
  if (mark.head >= 1) {
    scratch_.assign(points.begin(), points.end());
    const ImVec2 tip = points.back();
    while (scratch_.size() > 2 && lengthOf(tip - scratch_[scratch_.size() - 2]) < mark.head)
      scratch_.pop_back();
    const ImVec2 heading = unit(tip - scratch_[scratch_.size() - 2]);
    const ImVec2 base = tip - (heading * mark.head);
    const ImVec2 wing = ImVec2(heading.y, -heading.x) * (0.42F * mark.head);
    scratch_.back() = base + heading;
    list_->AddTriangleFilled(tip, base - wing, base + wing,
                             mark.colour);  // Clockwise, as anti-aliasing needs.
    points = scratch_;
  }
  if (mark.dash > 0) return dashes(points, mark.colour, mark.thickness, mark.dash);
  // Dear ImGui thins a line on both sides of a hairpin turn, so a zigzag is drawn from one turn to the next.
  for (std::size_t start = 0, end = 1; end < points.size(); ++end) {
    const ImVec2 in = points[end] - points[end - 1];
    const ImVec2 out = points[std::min(end + 1, points.size() - 1)] - points[end];
    if (end + 1 < points.size() && (in.x * out.x) + (in.y * out.y) >= -0.5F * lengthOf(in) * lengthOf(out))
      continue;
    list_->AddPolyline(&points[start], static_cast<int>(end - start) + 1, mark.colour, ImDrawFlags_None,
                       mark.thickness);
    start = end;
  }
}

void Renderer::dashes(std::span<const ImVec2> points, Colour colour, float thickness, float period) {
  const float inked = period * 5 / 9;
  float phase = 0;
  for (std::size_t i = 1; i < points.size(); ++i) {
    const ImVec2 step = points[i] - points[i - 1];
    const float length = std::min(lengthOf(step), 1e4F);
    for (int dash = 0; length > 0 && (static_cast<float>(dash) * period) - phase < length; ++dash) {
      const float start = (static_cast<float>(dash) * period) - phase;
      const float from = std::max(start, 0.0F) / length;
      const float to = std::min(start + inked, length) / length;
      const std::array ends{points[i - 1] + (step * from), points[i - 1] + (step * to)};
      if (to > from) list_->AddPolyline(ends.data(), 2, colour, ImDrawFlags_None, thickness);
    }
    phase = std::fmod(phase + length, period);
  }
}

void Renderer::area(const Mark& mark) {
  const std::span<const ImVec2> points = picture_->pointsOf(mark);
  const bool isBand = mark.kind == Mark::Kind::Band;
  const auto under = [&](std::size_t i) {
    return isBand ? points[points.size() - 1 - i] : ImVec2(points[i].x, mark.rect.bottom());
  };
  const ImDrawListFlags flags = list_->Flags;
  list_->Flags &= ~ImDrawListFlags_AntiAliasedFill;  // Or the seams between strips would show.
  for (std::size_t i = 1; i < (isBand ? points.size() / 2 : points.size()); ++i)
    list_->AddQuadFilled(points[i - 1], points[i], under(i), under(i - 1), mark.colour);
  list_->Flags = flags;
}

void Renderer::icon(Icon icon, ImVec2 centre, Colour colour) {
  const auto stroke = [&](std::initializer_list<ImVec2> offsets) {
    for (const ImVec2 offset : offsets) list_->PathLineTo(centre + offset);
    list_->PathStroke(colour, ImDrawFlags_None, 1.6F);
  };
  switch (icon) {
    case Icon::Chevron:
      stroke({{-4, -2}, {0, 2}, {4, -2}});
      break;
    case Icon::ChevronLeft:
      stroke({{2, -4}, {-2, 0}, {2, 4}});
      break;
    case Icon::ChevronRight:
      stroke({{-2, -4}, {2, 0}, {-2, 4}});
      break;
    case Icon::Check:
      stroke({{-5, 0}, {-1.5F, 3.5F}, {5, -4}});
      break;
    case Icon::Cross:
      stroke({{-4.5F, -4.5F}, {4.5F, 4.5F}});
      stroke({{-4.5F, 4.5F}, {4.5F, -4.5F}});
      break;
    case Icon::Plus:
      stroke({{0, -6}, {0, 6}});
      [[fallthrough]];
    case Icon::Minus:
      stroke({{-6, 0}, {6, 0}});
      break;
    case Icon::Fit:
      for (const ImVec2 corner : {ImVec2(1, 1), ImVec2(1, -1), ImVec2(-1, 1), ImVec2(-1, -1)}) {
        stroke({corner * ImVec2(2, 6), corner * 6, corner * ImVec2(6, 2)});
      }
      break;
    case Icon::Nearby:
      for (const ImVec2 neighbour : {ImVec2(0, -7), ImVec2(-7, 5), ImVec2(7, 5)}) {
        stroke({{0, 0}, neighbour});
        disc(centre + neighbour, 2.3F, colour);
      }
      disc(centre, 3.4F, colour);
      break;
    case Icon::Dots:
      for (const float x : {-5.5F, 0.0F, 5.5F}) disc(centre + ImVec2(x, 0), 1.6F, colour);
      break;
    case Icon::Arrow:
      stroke({{-6, 0}, {5, 0}});
      stroke({{1, -4.5F}, {5.5F, 0}, {1, 4.5F}});
      break;
  }
}

void Renderer::glyphs(const Mark& mark) {
  float scale = mark.rect.height / ((kAscent + kDescent) * mark.size);
  if (std::abs(scale - 1) < 0.01F) scale = 1;
  const Advances advances(mark.face, mark.size);
  ImFontBaked& font = bakedFont(mark.face, mark.size);
  const float baseline = snapped(mark.rect.y + (kAscent * mark.size * scale));
  float pen = snapped(mark.rect.x);
  for (const char32_t code : picture_->glyphsOf(mark)) {
    const ImFontGlyph& glyph = *font.FindGlyph(code);
    if (glyph.Visible != 0) {
      const ImVec2 at(pen, baseline);
      list_->PrimReserve(6, 4);
      list_->PrimRectUV(at + (ImVec2(glyph.X0, glyph.Y0) * scale), at + (ImVec2(glyph.X1, glyph.Y1) * scale),
                        {glyph.U0, glyph.V0}, {glyph.U1, glyph.V1},
                        glyph.Colored != 0 ? mark.colour | ~IM_COL32_A_MASK : mark.colour);
    }
    pen += advances.of(code) * scale;
  }
}

void Renderer::bracket(char32_t which, Rect rect, Colour colour, float thickness) {
  const bool opens = which == '(' || which == '[' || which == '{';
  const float tip = opens ? rect.right() : rect.x;
  const float back = opens ? rect.x : rect.right();
  const float middle = centreOf(rect).y;
  list_->PathLineTo({tip, rect.y});
  if (which == '[' || which == ']') {
    for (const ImVec2 corner :
         {ImVec2(back, rect.y), ImVec2(back, rect.bottom()), ImVec2(tip, rect.bottom())})
      list_->PathLineTo(corner);
  } else if (which == '{' || which == '}') {
    list_->PathBezierCubicCurveTo({back, rect.y}, {tip, middle}, {back, middle}, 12);
    list_->PathBezierCubicCurveTo({tip, middle}, {back, rect.bottom()}, {tip, rect.bottom()}, 12);
  } else {
    list_->PathBezierQuadraticCurveTo({(2 * back) - tip, middle}, {tip, rect.bottom()}, 16);
  }
  list_->PathStroke(colour, ImDrawFlags_None, thickness);
}

void Renderer::brace(Rect rect, Colour colour, float thickness) {
  const ImVec2 middle = centreOf(rect);
  for (const float side : {-1.0F, 1.0F}) {
    const float curl = side * std::min(rect.height, rect.width / 4.5F);
    const float end = middle.x + (side * rect.width / 2);
    list_->PathLineTo({end, rect.y});
    list_->PathBezierQuadraticCurveTo({end - (curl / 4), middle.y}, {end - curl, middle.y}, 6);
    list_->PathLineTo({middle.x + curl, middle.y});
    list_->PathBezierQuadraticCurveTo({middle.x + (curl / 4), middle.y}, {middle.x, rect.bottom()}, 6);
    list_->PathStroke(colour, ImDrawFlags_None, thickness);
  }
}

}  // namespace

void bakeGlyphs(const Picture& picture) {
  for (const Mark& mark : picture.marks) {
    if (mark.kind != Mark::Kind::Glyphs || !mark.rect.overlaps(mark.clip)) continue;
    ImFontBaked& font = bakedFont(mark.face, mark.size);
    for (const char32_t code : picture.glyphsOf(mark)) font.FindGlyph(code);
  }
}

void render(const Picture& picture) { Renderer(picture).drawAll(); }

}  // namespace bayesball::ui
