#include "web/ui/paint/painter.h"

#include <algorithm>
#include <array>
#include <utility>

namespace bayesball::ui {

using MarkKind = Mark::Kind;

Painter::Painter(Picture& picture, const Theme& colours, Rect bounds, std::vector<DrawnText>* audit)
    : theme(colours), picture_(&picture), clips_{{bounds, bounds}}, audit_(audit) {
  continueIn(picture);
}

void Painter::continueIn(Picture& picture) {
  picture_ = &picture;
  picture.clear();
  picture.actors.emplace_back();
}

void Painter::add(Mark mark) {
  if (!visible(mark.rect.inset(-1, -1))) return;
  mark.clip = clip();
  mark.actor = actor_;
  if (mark.part == 0) mark.part = part_;
  mark.likeness = within(mark.likeness, static_cast<Tag>(mark.kind));
  picture_->marks.push_back(mark);
}

void Painter::addThrough(std::span<const ImVec2> points, Mark mark) {
  mark.first = static_cast<std::uint32_t>(picture_->points.size());
  mark.count = static_cast<std::uint32_t>(points.size());
  if (!visible(mark.rect.inset(-1, -1))) return;
  picture_->points.insert(picture_->points.end(), points.begin(), points.end());
  add(mark);
}

void Painter::fill(Rect rect, Colour colour, float radius) {
  if (rect.width >= 0 && rect.height > 0) add({.rect = rect, .colour = colour, .corner = radius});
}

void Painter::bar(Rect rect, Colour colour, float radius) {
  add({.kind = MarkKind::Bar, .rect = rect, .colour = colour, .corner = radius});
}

void Painter::outline(Rect rect, Colour colour, float radius, float thickness) {
  add({.kind = MarkKind::Outline, .rect = rect, .border = colour, .corner = radius, .thickness = thickness});
}

void Painter::box(Rect rect, Colour ground, Colour border, float radius, float thickness, float dash) {
  add({.kind = MarkKind::Box,
       .rect = rect,
       .colour = ground,
       .border = border,
       .corner = radius,
       .thickness = thickness,
       .dash = dash});
}

void Painter::diamond(Rect rect, Colour ground, Colour border, float thickness) {
  add({.kind = MarkKind::Diamond, .rect = rect, .colour = ground, .border = border, .thickness = thickness});
}

void Painter::card(Rect rect) { box(rect, theme.card, theme.cardBorder, size::kCardRadius); }

void Painter::floatingCard(Rect rect) {
  ++layer_;
  for (int step = 1; step <= 6; ++step) {
    const auto spread = static_cast<float>(2 * step);
    const Rect lowered{rect.x, rect.y + 4, rect.width, rect.height};
    fill(lowered.inset(-spread + 2, -spread + 2), withAlpha(theme.shadow, 0.05F), size::kCardRadius + spread);
  }
  box(rect, theme.card, theme.controlBorder, size::kCardRadius);
}

void Painter::disc(ImVec2 centre, float radius, Colour colour) {
  add({.kind = MarkKind::Disc, .rect = around(centre, 2 * radius, 2 * radius), .colour = colour});
}

void Painter::sector(ImVec2 centre, float radius, float fromTurn, float toTurn, Colour colour) {
  add({.kind = MarkKind::Sector,
       .rect = around(centre, 2 * radius, 2 * radius),
       .colour = colour,
       .turns = {fromTurn, toTurn}});
}

void Painter::line(ImVec2 from, ImVec2 to, Colour colour, float thickness) {
  polyline(std::array{from, to}, colour, thickness);
}

void Painter::polyline(std::span<const ImVec2> points, Colour colour, float thickness, float dash,
                       float head) {
  if (points.size() < 2) return;
  addThrough(points, {.kind = MarkKind::Line,
                      .rect = boundsOf(points),
                      .colour = colour,
                      .thickness = thickness,
                      .dash = dash,
                      .head = head});
}

void Painter::area(std::span<const ImVec2> points, float baseline, Colour colour) {
  if (points.size() < 2) return;
  Rect rect = boundsOf(points);
  rect.height = baseline - rect.y;
  addThrough(points, {.kind = MarkKind::Area, .rect = rect, .colour = colour});
}

void Painter::band(std::span<const ImVec2> points, Colour colour) {
  if (points.size() >= 4)
    addThrough(points, {.kind = MarkKind::Band, .rect = boundsOf(points), .colour = colour});
}

void Painter::icon(Icon icon, ImVec2 centre, Colour colour) {
  add({.kind = MarkKind::Icon,
       .icon = icon,
       .rect = around(centre, 18, 18),
       .colour = colour,
       .likeness = static_cast<Tag>(icon)});
}

void Painter::addInk(const Ink& ink, Rect rect, Colour colour) {
  const float stroke = std::max(1.15F, ink.size / 15);
  Mark mark{.rect = rect, .colour = colour, .part = ink.term, .from = ink.from, .likeness = ink.symbol};
  switch (ink.kind) {
    case Ink::Kind::Glyphs:
      if (audit_ != nullptr)
        audit_->push_back({ink.glyphs, ink.size, rect, clips_.back().room, clip(), layer_});
      mark.kind = MarkKind::Glyphs;
      mark.face = ink.face;
      mark.size = ink.size;
      break;
    case Ink::Kind::Rule:
      mark.rect = {snapped(rect.x), snapped(rect.y), hairline(rect.width), hairline(rect.height)};
      break;
    case Ink::Kind::Slash:
      mark.kind = MarkKind::Line;
      mark.thickness = 1.1F * stroke;
      return addThrough(std::array{ImVec2(rect.x, rect.bottom()), ImVec2(rect.right(), rect.y)}, mark);
    case Ink::Kind::Bracket:
    case Ink::Kind::Brace:
      mark.kind = ink.kind == Ink::Kind::Brace ? MarkKind::Brace : MarkKind::Bracket;
      mark.thickness = stroke;
      break;
    case Ink::Kind::Bar:
      mark.kind = MarkKind::Bar;
      [[fallthrough]];
    case Ink::Kind::Tint:
      mark.corner = 4;
      mark.likeness = tagOf("tint");
      break;
    case Ink::Kind::Target:
      return;
  }
  if (!visible(rect)) return;
  mark.first = static_cast<std::uint32_t>(picture_->glyphs.size());
  mark.count = static_cast<std::uint32_t>(ink.glyphs.size());
  picture_->glyphs += ink.glyphs;
  for (const char32_t glyph : ink.glyphs) mark.likeness = within(mark.likeness, glyph);
  add(mark);
}

void Painter::text(const Box& box, float x, float y, std::optional<Colour> colour, bool keepTones) {
  const ImVec2 origin(x, snapped(y + box.ascent));
  for (const Ink& ink : box.inks) {
    if (ink.kind == Ink::Kind::Tint) addInk(ink, shifted(ink.rect, origin), theme.tint(ink.tone));
  }
  for (const Ink& ink : box.inks) {
    if (ink.kind == Ink::Kind::Tint) continue;
    const bool own = !colour || (keepTones && ink.tone != Tone::Plain);
    addInk(ink, shifted(ink.rect, origin),
           ink.kind == Ink::Kind::Bar ? theme.bar(ink.tone)
           : own                      ? theme.ink(ink.tone)
                                      : *colour);
  }
}

void Painter::centredText(const Box& box, ImVec2 centre, std::optional<Colour> colour) {
  text(box, centre.x - (box.width / 2), centre.y - (box.height() / 2), colour);
}

void Painter::pushClip(Rect rect, Rect room) { clips_.push_back({intersection(rect, clip()), room}); }

Acting::Acting(Painter& paint, Actor actor)
    : paint_(&paint), outerActor_(paint.actor_), outerPart_(std::exchange(paint.part_, 0)) {
  actor.tag = within(paint.stage_, actor.tag);
  for (Tag& source : actor.sources) source = within(paint.stage_, source);
  paint.actor_ = static_cast<std::uint32_t>(paint.picture_->actors.size());
  paint.picture_->actors.push_back(std::move(actor));
}

Acting::~Acting() {
  paint_->actor_ = outerActor_;
  paint_->part_ = outerPart_;
}

}  // namespace bayesball::ui
