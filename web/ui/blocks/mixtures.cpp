// Groups that are compared: a row each, with what the group is made of and how it fares.
#include <algorithm>
#include <cmath>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "web/ui/blocks/blocks.h"

namespace bayesball::ui {
namespace {

/// Shares slide for most of a move, so that the eye can follow them.
constexpr Timing kSliding{.leave{0, 0.25F}, .move{0.15F, 0.95F}, .enter{0.6F, 1}};
constexpr float kMixtureGap = 10;

/// Neighbours differ in lightness or in hue, and none has the colour of a role.
Colour groundOf(const Theme& theme, std::size_t part) {
  if (part == 0) return mixed(theme.card, theme.edge, 0.16F);
  if (part == 1) return mixed(theme.card, theme.edge, theme.dark ? 0.45F : 0.5F);
  const Tone tone = seriesTone(static_cast<int>(part) - 1);
  return mixed(theme.tint(tone), theme.ink(tone), 0.16F);
}

Box oneLine(const Text& text, float size) { return balanced(typeset(text, {.size = size, .leading = 1.2F})); }

/// The name and the share, or the name alone, or nothing: as much as fits.
Box partLabel(const Mixtures::Part& part, float room, float size) {
  std::string percent = std::to_string(std::lround(100 * part.share)) + "%";
  // After a name with figures in it, the share needs setting apart.
  percent = plainText(part.name).find_first_of("0123456789") == std::string::npos ? " " + percent
                                                                                  : " (" + percent + ")";
  for (const Text& text : {part.name + percent, part.name}) {
    Box box = oneLine(text, size);
    if (box.width + 6 <= room) return box;
  }
  return {};
}

/// Marks in `named` the parts whose names it has room for.
Piece partsPiece(const Mixtures::Row& row, ImVec2 size, float text, std::vector<bool>& named) {
  Group group;
  float x = 0;
  named.resize(std::max(named.size(), row.parts.size()));
  for (std::size_t i = 0; i < row.parts.size(); ++i) {
    const float width = static_cast<float>(row.parts[i].share) * size.x;
    Box label = partLabel(row.parts[i], width, text);
    named[i] = named[i] || !label.inks.empty();
    // A share that is not nothing stays a sliver.
    const float drawn = width > 0 ? std::max(width - 1.5F, 1.0F) : 0;
    group.add({0, size.y,
               [i, drawn, height = size.y, label = std::move(label)](Frame& frame, float left, float y) {
                 const Acting acts(frame.paint, tagOf("part", static_cast<int>(i)), kSliding);
                 const Rect rect{left, y, drawn, height};
                 frame.paint.fill(rect, groundOf(frame.paint.theme, i), std::min(4.0F, drawn / 2));
                 frame.paint.centredText(label, centreOf(rect));
               }},
              x, 0);
    x += width;
  }
  return group.finish();
}

/// `leads` says whether any row is the highest, which the others then stand back from.
Piece barPiece(const Mixtures::Row& row, ImVec2 size, bool leads) {
  return {size.x, size.y, [&row, size, leads](Frame& frame, float x, float y) {
            const Theme& theme = frame.paint.theme;
            const Acting acts(frame.paint, tagOf("bar"), {.move{0.1F, 0.9F}, .enter{0.2F, 0.9F}});
            frame.paint.fill({x, y, size.x, size.y}, theme.tint(Tone::Muted), 4);
            if (!row.length) return;
            const auto length = static_cast<float>(std::clamp(*row.length, 0.0, 1.0)) * size.x;
            frame.paint.bar({x, y, length > 0 ? std::max(length, 1.0F) : 0, size.y},
                            mixed(theme.card, theme.ink(Tone::Asked), row.best || !leads ? 1 : 0.42F), 4);
          }};
}

/// For the parts that are too thin to hold their names in any row.
Piece legendPiece(const Mixtures& mixtures, const std::vector<bool>& named, const Space& space) {
  std::vector<Piece> entries;
  for (std::size_t i = 0; i < named.size(); ++i) {
    const auto row = std::ranges::find_if(mixtures.rows, [i](const Mixtures::Row& group) {
      return i < group.parts.size() && group.parts[i].share > 0;
    });
    if (named[i] || row == mixtures.rows.end()) continue;
    Group entry;
    entry.add({12, 12,
               [i](Frame& frame, float x, float y) {
                 const Acting acts(frame.paint, tagOf("swatch", static_cast<int>(i)));
                 frame.paint.fill({x, y, 12, 12}, groundOf(frame.paint.theme, i), 3);
               }},
              0, 2);
    entry.add(
        textPiece(typeset(
            row->parts[i].name,
            {.size = size::kSmallestText, .width = space.width - 16, .leading = 1.3F, .tone = Tone::Muted})),
        16, 0);
    entries.push_back(entry.finish());
  }
  return flow(std::move(entries), space.width, kMixtureGap, 2);
}

}  // namespace

Piece mixturesPiece(const Mixtures& mixtures, const Space& space) {
  const std::vector<Mixtures::Row>& rows = mixtures.rows;
  const float figures = space.type.figures;
  const float height = std::round((rows.size() > 2 ? 1.45F : 1.8F) * figures);
  const bool leads = std::ranges::any_of(rows, &Mixtures::Row::best);
  const bool hasParts =
      std::ranges::any_of(rows, [](const Mixtures::Row& row) { return !row.parts.empty(); });
  std::vector<Piece> names;
  std::vector<Piece> values;
  float nameColumn = 0;
  float valueColumn = 3.5F * figures;  // Room for any usual value, so that the bars keep still.
  for (const Mixtures::Row& row : rows) {
    names.push_back(textPiece(typeset(row.name, {.size = figures, .width = space.width, .leading = 1.25F})));
    values.push_back(textPiece(typeset(row.value, {.size = figures,
                                                   .width = 0.4F * space.width,
                                                   .leading = 1.25F,
                                                   .tone = row.best ? Tone::Asked : Tone::Plain,
                                                   .bold = row.best})));
    nameColumn = std::max(nameColumn, names.back().width + kMixtureGap);
    valueColumn = std::max(valueColumn, values.back().width);
  }
  // Long names go above their rows.
  const bool above = nameColumn > 0.3F * space.width;
  const float left = above ? 0 : std::ceil(nameColumn);
  const float room = space.width - left - valueColumn - kMixtureGap;
  const float parts = hasParts ? std::round((space.width < 420 ? 0.62F : 0.56F) * room) : 0;
  const float barLeft = left + (hasParts ? parts + (space.width < 420 ? kMixtureGap : 2 * kMixtureGap) : 0);

  Group whole;
  if (hasParts) whole.add(titlePiece(mixtures.partsHeading, parts), left, 0);
  whole.add(titlePiece(mixtures.valueHeading, space.width - barLeft), barLeft, 0);
  std::vector<bool> named;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    Group line;
    const float top = above ? std::ceil(names[i].height) + 2 : 0;
    line.add(names[i], 0, above ? 0 : std::max(0.0F, (height - names[i].height) / 2));
    line.add(partsPiece(rows[i], {parts, height}, std::max(size::kSmallestText, figures - 4), named), left,
             top);
    line.add(barPiece(rows[i], {left + room - barLeft, height}, leads), barLeft, top);
    line.add(values[i], space.width - values[i].width, top + std::max(0.0F, (height - values[i].height) / 2));
    whole.addBelow(staged(tagOf("group", static_cast<int>(i)), line.finish()),
                   i == 0 || rows.size() > 2 ? 5 : std::round(0.5F * figures));
  }
  whole.addBelow(legendPiece(mixtures, named, space.narrowed(space.width - left)), 6, left);
  return whole.finish();
}

}  // namespace bayesball::ui
