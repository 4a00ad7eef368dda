// Sieves side by side, over one basin. A copy of each token is dropped on each sieve.
#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <utility>

#include "web/ui/blocks/blocks.h"

namespace bayesball::ui {
namespace {

using Place = Sieves::Place;

constexpr float kTokenGap = 5;
constexpr Timing kSifting{.move{0.05F, 0.85F}, .recolour{0.7F, 1}, .enter{0.55F, 0.95F}};

class SievesPicture {
 public:
  SievesPicture(const Sieves& block, const Space& space)
      : block_(&block),
        width_(space.width),
        column_(space.width / static_cast<float>(std::max<std::size_t>(block.sieves.size(), 1))),
        least_(space.metrics.touch ? size::kTouchTarget : 0),
        token_(std::max(space.type.times(44), least_), std::max(space.type.times(33), least_)) {
    const auto words = [&](const Text& text, float size, Tone tone, float width) {
      return typeset(text, {.size = size, .width = width, .leading = 1.2F, .tone = tone, .centred = true});
    };
    for (const Sieves::Sieve& sieve : block.sieves) {
      names_.push_back(
          words(sieve.name, space.type.note(), sieve.atWork ? Tone::Focus : Tone::Muted, column_ - 8));
      nameHeight_ = std::max(nameHeight_, names_.back().height());
    }
    for (const Sieves::Token& token : block.tokens)
      tokenNames_.push_back(
          words(token.name, std::max(size::kSmallestText, space.type.figures - 4), Tone::Plain, kUnbounded));
    basin_ = words(bold(block.basin) + toned("  " + block.basinMeaning, Tone::Muted), space.type.note(),
                   Tone::Plain, width_);
    mesh_ = ((1 + rowsFor(kHeap, column_ - 28)) * (token_.y + kTokenGap)) + 4;
    floor_ = mesh_ + nameHeight_ + 12 + (rowsFor(kHeap + 1, 0.86F * width_) * (token_.y + kTokenGap));
  }

  float height() const { return std::ceil(floor_ + 8 + basin_.height()); }

  void draw(Frame& frame, ImVec2 origin) const {
    drawVessels(frame.paint, origin);
    std::vector<int> caught(block_->sieves.size());
    const auto collected =
        static_cast<int>(std::ranges::count(block_->tokens, true, &Sieves::Token::collected));
    int inBasin = 0;
    for (std::size_t index = 0; index < block_->tokens.size(); ++index) {
      const Sieves::Token& token = block_->tokens[index];
      if (token.collected) {
        Actor actor{.tag = token.tag, .timing = kSifting};
        for (std::size_t sieve = 0; sieve < caught.size(); ++sieve)
          actor.sources.push_back(within(token.tag, sieve));
        drawToken(frame, index, origin + inHeap(inBasin++, collected, width_ / 2, floor_, 0.86F * width_),
                  std::move(actor), true);
        continue;
      }
      for (std::size_t sieve = 0; sieve < std::min(caught.size(), token.places.size()); ++sieve) {
        const float middle = column_ * (static_cast<float>(sieve) + 0.5F);
        ImVec2 at(middle, token_.y / 2);
        if (token.places[sieve] == Place::Through) at.y = mesh_ + nameHeight_ + 10 + (token_.y / 2);
        if (token.places[sieve] == Place::Caught)
          at = inHeap(caught[sieve]++, caughtBy(sieve), middle, mesh_, column_ - 28);
        drawToken(frame, index, origin + at, {.tag = within(token.tag, sieve), .timing = kSifting},
                  sieve == 0);
      }
    }
  }

 private:
  /// The usual number of tokens in a heap. The picture has room for so many.
  static constexpr int kHeap = 5;

  float perRow(float width) const {
    return std::max(1.0F, std::floor((width + kTokenGap) / (token_.x + kTokenGap)));
  }
  float rowsFor(int count, float width) const { return std::ceil(static_cast<float>(count) / perRow(width)); }

  int caughtBy(std::size_t sieve) const {
    return static_cast<int>(std::ranges::count_if(block_->tokens, [&](const Sieves::Token& token) {
      return !token.collected && sieve < token.places.size() && token.places[sieve] == Place::Caught;
    }));
  }

  /// The centre of a token in a heap, whose rows fill from the ground up.
  ImVec2 inHeap(int index, int count, float middle, float ground, float width) const {
    const auto across = static_cast<int>(perRow(width));
    const int row = index / across;
    const auto inRow = static_cast<float>(std::min(across, count - (row * across)));
    return {middle + ((static_cast<float>(index % across) - ((inRow - 1) / 2)) * (token_.x + kTokenGap)),
            ground - 4 - (token_.y / 2) - (static_cast<float>(row) * (token_.y + kTokenGap))};
  }

  void drawVessels(Painter& paint, ImVec2 origin) const {
    const Theme& theme = paint.theme;
    for (std::size_t i = 0; i < block_->sieves.size(); ++i) {
      const Acting acts(paint, tagOf("sieve", static_cast<int>(i)), {.recolour{0, 0.3F}});
      const bool atWork = block_->sieves[i].atWork;
      const Colour colour = atWork ? theme.ink(Tone::Focus) : theme.edge;
      const ImVec2 left = origin + ImVec2((column_ * static_cast<float>(i)) + 13, mesh_);
      const ImVec2 right = left + ImVec2(column_ - 26, 0);
      const float wall = 0.9F * token_.y;
      paint.line(left + ImVec2(-8, -wall), left, colour, 2);
      paint.line(right + ImVec2(8, -wall), right, colour, 2);
      paint.polyline(std::array{left, right}, colour, atWork ? 4 : 3, 11);
      paint.centredText(names_[i], ((left + right) / 2) + ImVec2(0, 5 + (nameHeight_ / 2)));
    }
    const Acting acts(paint, tagOf("basin"));
    const ImVec2 left = origin + ImVec2(0.05F * width_, floor_);
    const ImVec2 right = left + ImVec2(0.9F * width_, 0);
    const ImVec2 lip(0.035F * width_, -0.8F * token_.y);
    paint.polyline(std::array{left + ImVec2(-lip.x, lip.y), left, right, right + lip}, theme.ink(Tone::Good),
                   2.5F);
    paint.centredText(basin_, origin + ImVec2(width_ / 2, floor_ + 6 + (basin_.height() / 2)));
  }

  void drawToken(Frame& frame, std::size_t index, ImVec2 centre, Actor actor, bool isButton) const {
    const Sieves::Token& token = block_->tokens[index];
    const Rect rect = around(centre, token_.x, token_.y);
    const bool hovered = isButton && token.action &&
                         frame.addButton({.id = token.id,
                                          .role = Role::Toggle,
                                          .label = plainText(token.name + ", " + token.description),
                                          .rect = rect,
                                          .selected = token.selected},
                                         token.action);
    Painter& paint = frame.paint;
    const Theme& theme = paint.theme;
    const Acting acts(paint, std::move(actor));
    const Colour ink = token.tone == Tone::Plain ? theme.edge : theme.ink(token.tone);
    paint.box(rect,
              hovered ? theme.page : mixed(theme.card, theme.tint(token.tone), token.selected ? 1 : 0.35F),
              ink, 6, token.selected ? 2.5F : 1);
    const Box& name = tokenNames_[index];
    paint.centredText(name, {centre.x, rect.y + 2 + (name.height() / 2)});
    const Rect chart{rect.x + 5, rect.y + name.height() + 2, rect.width - 10,
                     rect.height - name.height() - 6};
    const std::size_t bars = std::min<std::size_t>(token.histogram.size(), 16);
    const float pitch = chart.width / static_cast<float>(std::max<std::size_t>(bars, 1));
    for (std::size_t i = 0; i < bars; ++i) {
      const float height = 1 + ((chart.height - 1) * token.histogram[i * token.histogram.size() / bars]);
      paint.fill({chart.x + (pitch * static_cast<float>(i)), chart.bottom() - height,
                  std::max(1.0F, pitch - 1), height},
                 ink);
    }
  }

  const Sieves* block_;
  float width_;
  float column_;
  float least_;
  ImVec2 token_;
  std::vector<Box> names_;
  std::vector<Box> tokenNames_;
  Box basin_;
  float nameHeight_ = 0;
  float mesh_ = 0;
  float floor_ = 0;
};

}  // namespace

Piece sievesPiece(const Sieves& sieves, const Space& space) {
  const auto picture = std::make_shared<const SievesPicture>(sieves, space);
  return {space.width, picture->height(),
          [picture](Frame& frame, float x, float y) { picture->draw(frame, {x, y}); }};
}

}  // namespace bayesball::ui
