#include "web/ui/blocks/controls.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

namespace bayesball::ui {
namespace {

using ControlKind = Control::Kind;

constexpr float kChevronRoom = 15;
/// A control answers at once.
constexpr Timing kPrompt{.leave{0, 0.15F}, .recolour{0, 0.15F}, .enter{0.15F, 0.4F}};

std::string spokenName(const Control& control) {
  return control.spoken.empty() ? plainText(control.label) : control.spoken;
}

struct ButtonColours {
  Colour ground;
  Colour border;
  std::optional<Colour> text;
};

ButtonColours buttonColours(const Theme& theme, const Control& control, ButtonStyle::Look look) {
  if (!control.enabled) return {theme.card, theme.cardBorder, mixed(theme.card, theme.ink(), 0.4F)};
  if (control.primary) return {theme.primary, theme.primary, theme.onPrimary};
  if (look == ButtonStyle::Look::Tab) {
    if (control.selected) return {theme.ink(), theme.ink(), theme.card};
    return {theme.card, theme.card, theme.ink(Tone::Muted)};
  }
  if (look == ButtonStyle::Look::Blank && control.selected) {
    return {mixed(theme.card, theme.tint(control.tone), control.tone == Tone::Observed ? 0.4F : 1),
            theme.ink(control.tone),
            {}};
  }
  if (look == ButtonStyle::Look::Blank) return {theme.card, mixed(theme.controlBorder, theme.edge, 0.5F), {}};
  if (!control.selected) return {theme.card, theme.controlBorder, {}};
  if (control.tone == Tone::Plain || control.tone == Tone::Observed) {
    return {mixed(theme.card, theme.ink(), 0.13F), theme.ink(), theme.ink()};
  }
  return {theme.tint(control.tone), theme.ink(control.tone), {}};
}

Piece labelPiece(const Text& label, float width, float size = size::kControlText) {
  return textPiece(typeset(label, {.size = size, .width = width, .leading = 1.25F, .tone = Tone::Muted}));
}

/// So many `across` share a wide row.
Piece sliderPiece(const Control& control, const Space& space, float across = 2) {
  constexpr float kKnob = 8;
  const float valueWidth = space.type.times(60);
  const float text = space.type.caption();
  const float width = space.width >= 600
                          ? std::floor((space.width + size::kControlGap) / across) - size::kControlGap - 1
                          : space.width;
  const float beside = std::max(0.0F, std::min(0.42F * width, space.type.times(170)));
  Piece label = labelPiece(control.label, beside - 6, text);
  // A label goes above the track where it is too long to go beside it, or would leave it too short.
  const bool above =
      label.height > (text > size::kControlText ? 2 : 3) * text || (across > 2 && width < space.width);
  const float labelWidth = above ? 0 : beside;
  Piece track{width - labelWidth - valueWidth - 8, space.metrics.touch ? size::kTouchTarget : 30, {}, {}};
  track.draw = [control, size = ImVec2(track.width, track.height)](Frame& frame, float x, float y) {
    const Rect rect{x, y, size.x, size.y};
    frame.controls->add({.id = control.id,
                         .role = Role::Slider,
                         .label = spokenName(control),
                         .value = control.value,
                         .rect = rect,
                         .disabled = !control.enabled,
                         .number = control.number,
                         .low = control.low,
                         .high = control.high,
                         .step = control.step},
                        [presenter = frame.presenter, action = control.action](const Event& event) {
                          if (event.kind == Event::Kind::Input) presenter->act(action, event.text, event.id);
                          if (event.kind == Event::Kind::Commit) presenter->endGesture();
                          return event.kind == Event::Kind::Input;
                        });
    const Acting acts(frame.paint, tagOf(control.id), kPrompt);
    const Theme& theme = frame.paint.theme;
    const Colour colour = !control.enabled
                              ? theme.controlBorder
                              : theme.ink(control.tone == Tone::Plain ? Tone::Asked : control.tone);
    const double range = control.high - control.low;
    const auto part =
        static_cast<float>(range > 0 ? std::clamp((control.number - control.low) / range, 0.0, 1.0) : 0);
    const ImVec2 knob(x + kKnob + (part * (size.x - (2 * kKnob))), centreOf(rect).y);
    frame.paint.fill({x + 2, knob.y - 2, size.x - 4, 4}, theme.track, 2);
    frame.paint.fill({x + 2, knob.y - 2, knob.x - x - 2, 4}, colour, 2);
    frame.paint.disc(knob, kKnob, colour);
    frame.paint.disc(knob, kKnob - 2.5F, theme.card);
  };
  Piece value = textPiece(
      balanced(clippedGlyphBox(control.value, Face::Sans, space.type.figures, Tone::Plain, valueWidth)));
  value.width = valueWidth + 4;
  if (above) {
    Group group;
    group.add(labelPiece(control.label, width, text), 0, 0);
    group.addBelow(flow({std::move(track), std::move(value)}, kUnbounded, 4, 0), 0);
    return group.finish();
  }
  label.width = labelWidth - 4;
  return flow({std::move(label), std::move(track), std::move(value)}, kUnbounded, 4, 0);
}

/// A field that is too wide to stand beside its label goes under it.
Piece fieldPiece(const Control& control, const Space& space) {
  const bool area = control.kind == ControlKind::TextArea;
  const float text = space.reading && !space.metrics.narrow ? space.type.caption() : size::kControlText;
  Piece label = control.label.empty() ? Piece() : labelPiece(control.label, space.width, text);
  const float wanted =
      std::max(glyphBox(control.value.substr(0, 200), Face::Sans, text + 1).width + 32, 130.0F);
  const float beside = space.width - label.width - size::kControlGap;
  Piece box{area ? space.width : std::min(wanted, beside >= 130 ? beside : space.width),
            space.metrics.control(),
            {},
            {}};
  if (control.letters > 0)
    box.width = std::min(std::round((0.55F * text * static_cast<float>(control.letters)) + 20), space.width);
  if (control.wraps) {
    // The page sets the text, in a font of its own, so this leaves some room to spare.
    const float letter = space.metrics.touch ? std::max(text, 16.0F) : text;
    const float length = glyphBox(control.value.substr(0, 2000), Face::Sans, letter).width;
    const float lines = std::min(std::floor(1.15F * length / (box.width - 16)), 9.0F);
    box.height += std::round(lines * 1.4F * letter);
  }
  if (area) {
    const auto lines = static_cast<float>(std::ranges::count(control.value, '\n') + 2);
    box.height =
        control.action ? std::max(space.height, 160.0F) : std::clamp((20 * lines) + 12, 72.0F, 132.0F);
  }
  box.draw = [control, area, text, size = ImVec2(box.width, box.height)](Frame& frame, float x, float y) {
    drawField(frame,
              {.id = control.id,
               .role = area ? Role::TextArea : Role::Field,
               .label = spokenName(control),
               .value = control.value,
               .rect = {x, y, size.x, size.y},
               .disabled = !control.enabled,
               .wraps = control.wraps,
               .fontSize = area ? size::kNote : text},
              control.action, control.tone);
  };
  if (control.label.empty()) return box;
  return flow({std::move(label), std::move(box)}, space.width, size::kControlGap, 4);
}

}  // namespace

void drawField(Frame& frame, ControlRecord record, const Action& action, Tone tone) {
  const Theme& theme = frame.paint.theme;
  const Colour border = tone == Tone::Plain ? mixed(theme.controlBorder, theme.edge, 0.6F) : theme.ink(tone);
  const Acting acts(frame.paint, tagOf(record.id), kPrompt);
  frame.paint.box(record.rect, action ? theme.card : theme.page, border,
                  record.inGrid ? 5 : size::kControlRadius);
  record.readOnly = !action;
  // Phones zoom the page in on a field whose text is smaller than 16 px.
  if (record.fontSize == 0) record.fontSize = size::kControlText;
  if (frame.metrics.touch) record.fontSize = std::max(record.fontSize, 16.0F);
  const bool live = record.role == Role::TextArea;
  frame.controls->add(std::move(record), [presenter = frame.presenter, action, live](const Event& event) {
    if (event.kind == Event::Kind::Input && live) presenter->act(action, event.text, event.id);
    if (event.kind == Event::Kind::Commit && live) presenter->endGesture();
    if (event.kind == Event::Kind::Commit && !live) presenter->act(action, event.text);
    return event.kind == Event::Kind::Input || event.kind == Event::Kind::Commit;
  });
}

Piece buttonPiece(Control control, const Space& space, ButtonStyle style, std::function<void()> activate) {
  const bool menu = control.kind == ControlKind::Menu;
  const bool blank = style.look == ButtonStyle::Look::Blank;
  const float chevron = menu && !style.icon && !blank ? kChevronRoom : 0;
  const float sides = 2 * (style.look == ButtonStyle::Look::Outlined ? style.text - 1
                           : blank                                   ? 9.0F
                                                                     : 11.0F) +
                      chevron;
  const Tone tone = control.tone == Tone::Observed || blank ? Tone::Plain : control.tone;
  Box label;
  if (!style.icon)
    label = typeset(
        control.label,
        {.size = style.text, .width = space.width - sides, .leading = blank ? 1.5F : 1.25F, .tone = tone});
  const float height = std::max(space.metrics.control(),
                                std::ceil(label.height()) + (blank ? 0 : std::max(10.0F, style.text + 4)));
  const float width = std::ceil(std::max({style.width, label.width + sides, space.metrics.control()}));
  if (menu && control.items.empty()) control.enabled = false;

  Piece piece{width, height, {}, {}};
  piece.draw = [=, control = std::make_shared<const Control>(std::move(control)), label = std::move(label),
                activate = std::move(activate)](Frame& frame, float x, float y) {
    Interaction* controls = frame.controls;
    const Rect rect{x, y, width, height};
    const bool open = menu && !controls->openMenu.empty() && controls->openMenu[0] == control->id;
    if (open) {
      frame.menu = control;
      frame.menuButton = rect;
    }
    const Role role = menu                                   ? Role::MenuButton
                      : control->kind == ControlKind::Toggle ? Role::Toggle
                                                             : Role::Button;
    const bool hovered = controls->add({.id = control->id,
                                        .role = role,
                                        .label = spokenName(*control),
                                        .rect = rect,
                                        .selected = menu ? open : control->selected,
                                        .disabled = !control->enabled},
                                       onClick(activate ? activate : [=, presenter = frame.presenter] {
                                         if (menu) controls->openMenu.assign(open ? 0 : 1, control->id);
                                         if (!open) presenter->act(control->action);
                                       }));

    const Theme& theme = frame.paint.theme;
    const Acting acts(frame.paint, tagOf(control->id), kPrompt);
    const ButtonColours colours = buttonColours(theme, *control, style.look);
    const Colour ground = hovered || open ? mixed(colours.ground, theme.ink(), 0.07F) : colours.ground;
    frame.paint.box(rect, ground, colours.border == colours.ground ? ground : colours.border,
                    size::kControlRadius, 1, blank && !control->selected ? 6 : 0);
    const Colour ink = colours.text.value_or(theme.ink());
    const ImVec2 centre = centreOf(rect);
    if (style.icon) frame.paint.icon(*style.icon, centre, ink);
    frame.paint.centredText(label, {centre.x - (chevron / 2), centre.y}, colours.text);
    if (chevron > 0) frame.paint.icon(Icon::Chevron, {centre.x + (label.width / 2) + 3, centre.y + 1}, ink);
  };
  return piece;
}

Piece controlPiece(const Control& control, const Space& space) {
  if (control.kind == ControlKind::Slider) return sliderPiece(control, space);
  if (control.kind == ControlKind::Field || control.kind == ControlKind::TextArea)
    return fieldPiece(control, space);
  // What a reader is asked to choose between is set like the text that asks.
  return buttonPiece(
      control, space,
      {.text = space.reading && !space.metrics.narrow ? space.type.body() - 1 : size::kControlText});
}

Piece controlsPiece(const Controls& row, const Space& space) {
  const bool threeSliders = std::ranges::count(row.controls, ControlKind::Slider, &Control::kind) == 3;
  std::vector<Piece> pieces;
  for (const Control& control : row.controls) {
    if (control.editsQuestion && space.questionLocked) continue;
    // A wide field without a label is named by the one control before it, and so stays beside that.
    const bool beside = control.letters > 0 && control.label.empty() && pieces.size() == 1;
    const float taken = beside ? pieces[0].width + size::kControlGap + 1 : 0;
    pieces.push_back(threeSliders && control.kind == ControlKind::Slider
                         ? sliderPiece(control, space, 3)
                         : controlPiece(control, space.narrowed(space.width - taken)));
  }
  if (!pieces.empty() && !row.label.empty())
    pieces.insert(pieces.begin(), labelPiece(row.label, space.width));
  return flow(std::move(pieces), space.width, size::kControlGap, 6);
}

}  // namespace bayesball::ui
