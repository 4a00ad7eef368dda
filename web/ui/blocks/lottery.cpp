// A distribution laid along the line from 0 to 1, and the random number that falls on it.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <memory>
#include <vector>

#include "core/scene/numbers.h"
#include "web/ui/blocks/blocks.h"

namespace bayesball::ui {
namespace {

// The bar forms, then the number falls, and then the part that it hit lights up.
constexpr Timing kForming{.move{0, 0.4F}, .recolour{0.8F, 1}, .enter{0.1F, 0.4F}};
constexpr Timing kFalling{.move{0.35F, 0.85F}, .enter{0.35F, 0.85F}};

class LotteryPicture {
 public:
  LotteryPicture(const Lottery& block, const Space& space)
      : block_(&block),
        width_(space.width),
        small_(std::max(size::kSmallestText, space.type.figures - 3)),
        sky_(std::round(3.1F * space.type.figures)),
        bar_(std::round(2.1F * space.type.figures)) {
    double end = 0;
    ends_.push_back(0);
    for (std::size_t i = 0; i < block.parts.size(); ++i) {
      ends_.push_back(end += block.parts[i].share);
      const Box name = balanced(typeset(
          block.parts[i].name, {.size = space.type.figures, .leading = 1.2F, .bold = block.chosen == i}));
      names_.push_back(name.width + 6 <= xOf(block.parts[i].share) ? name : Box());
    }
    // The name of the part that counts goes with the number, if the part has no room for it.
    Text said = block.number ? decimalText(*block.number) : "";
    if (block.chosen && names_[*block.chosen].inks.empty())
      said += (block.number ? " → " : "") + block.parts[*block.chosen].name;
    number_ =
        balanced(typeset(said, {.size = space.type.figures, .width = width_, .leading = 1.1F, .bold = true}));
    sky_ = std::max(sky_, number_.height() + 24);
    chooseMilestones();
  }

  float height() const { return sky_ + bar_ + small_ + 10; }

  void draw(Painter& paint, ImVec2 origin) const {
    const Theme& theme = paint.theme;
    const float top = origin.y + sky_;
    for (std::size_t i = 0; i < names_.size(); ++i) {
      const Tag from = block_->parts[i].from;
      const Acting acts(paint, {.tag = within(block_->tag, tagOf("part", static_cast<int>(i))),
                                .sources = {barTag(from, 0)},
                                .timing = kForming,
                                .manner = from != 0 ? Actor::Manner::Travels : Actor::Manner::Glides});
      if (ends_[i + 1] <= ends_[i]) continue;
      // A share that is not nothing stays a sliver.
      const Rect rect{origin.x + xOf(ends_[i]), top, std::max(xOf(ends_[i + 1] - ends_[i]) - 1.5F, 1.5F),
                      bar_};
      const bool chosen = block_->chosen == i;
      const float corner = std::min(4.0F, rect.width / 2);
      paint.bar(rect,
                chosen ? theme.tint(block_->tone) : mixed(theme.card, theme.edge, i % 2 == 0 ? 0.16F : 0.3F),
                corner);
      if (chosen) paint.outline(rect, theme.ink(block_->tone), corner, std::min(2.0F, corner));
      paint.centredText(names_[i], centreOf(rect));
    }
    {
      const Acting acts(paint, within(block_->tag, tagOf("scale")), kForming);
      for (const Milestone& milestone : milestones_)
        paint.text(milestone.box, origin.x + milestone.left, top + bar_ + 4);
    }
    if (!block_->number && !block_->chosen) return;
    const float x =
        xOf(block_->number ? *block_->number : (ends_[*block_->chosen] + ends_[*block_->chosen + 1]) / 2);
    const ImVec2 ball = origin + ImVec2(x, sky_ - 7);
    {
      const Acting acts(paint, within(block_->tag, tagOf("number")), kFalling);
      paint.text(number_,
                 origin.x + std::clamp(x - (number_.width / 2), 0.0F, std::max(0.0F, width_ - number_.width)),
                 ball.y - 10 - number_.height());
    }
    if (!block_->number) return;
    const Acting acts(paint, {.tag = within(block_->tag, tagOf("ball")),
                              .timing = kFalling,
                              .wayIn = {ball - ImVec2(0, sky_), ball}});
    paint.line(ball, ball + ImVec2(0, 13), theme.ink(Tone::Focus), 2);
    paint.disc(ball, 6.5F, theme.ink(Tone::Focus));
    paint.disc(ball, 5, theme.ball);
  }

 private:
  /// A number under the bar, where two parts meet.
  struct Milestone {
    Box box;
    float left = 0;
  };

  float xOf(double share) const { return static_cast<float>(share) * width_; }

  /// As many as have room, and first those on either side of the chosen part.
  void chooseMilestones() {
    const auto offer = [&](std::size_t end) {
      const bool last = end + 1 == ends_.size();
      const Box box = glyphBox(decimalText(last ? 1 : ends_[end]), Face::Sans, small_, Tone::Muted);
      const float left =
          std::clamp(xOf(ends_[end]) - (box.width / 2), 0.0F, std::max(0.0F, width_ - box.width));
      const bool clear = std::ranges::all_of(milestones_, [&](const Milestone& other) {
        return left > other.left + other.box.width + 6 || other.left > left + box.width + 6;
      });
      if (clear) milestones_.push_back({box, left});
    };
    // Where the chosen part is a sliver at an end of the line, its other edge is the one that tells.
    if (block_->chosen && *block_->chosen > 0) offer(*block_->chosen);
    if (block_->chosen) offer(*block_->chosen + 1);
    for (std::size_t end = 1; end < ends_.size(); ++end) offer(end);
    offer(0);
  }

  const Lottery* block_;
  float width_;
  float small_;
  float sky_;  ///< The room above the bar.
  float bar_;
  std::vector<double> ends_;  ///< 0, and then where each part ends.
  std::vector<Box> names_;
  std::vector<Milestone> milestones_;
  Box number_;
};

}  // namespace

Piece lotteryPiece(const Lottery& lottery, const Space& space) {
  const auto picture = std::make_shared<const LotteryPicture>(lottery, space);
  Group group;
  group.addBelow(captionPiece(lottery.caption, space), 0);
  group.addBelow({space.width, picture->height(),
                  [picture](Frame& frame, float x, float y) { picture->draw(frame.paint, {x, y}); }},
                 0);
  return group.finish();
}

}  // namespace bayesball::ui
