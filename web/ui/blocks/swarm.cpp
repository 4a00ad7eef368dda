// Particles, heaped over the states that they are in.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

#include "web/ui/blocks/blocks.h"

namespace bayesball::ui {
namespace {

constexpr Timing kHopping{.leave{0, 0.3F}, .move{0.15F, 0.95F}, .recolour{0.15F, 0.95F}, .enter{0.5F, 1}};
constexpr float kSwarmGap = 6;

/// The grid on which the particles of one state lie, from the floor up.
struct Heap {
  float width = 0;
  float height = 0;
  float pitch = 0;
  int across = 1;

  ImVec2 centre(int index) const {
    const int row = index / across;
    const float margin = (width - (static_cast<float>(across) * pitch)) / 2;
    return {margin + ((static_cast<float>(index % across) + 0.5F) * pitch),
            height - 2 - ((static_cast<float>(row) + 0.5F) * pitch)};
  }
};

/// As narrow as holds all the particles. So the heaps read as bars, and a particle never changes its size by
/// moving.
Heap heapFor(std::size_t count, float width, const Space& space) {
  Heap heap{width, space.type.times(112), std::min(width, space.type.times(15))};
  for (;; heap.pitch *= 0.95F) {
    const float across = std::ceil(static_cast<float>(count) / std::floor((heap.height - 2) / heap.pitch));
    heap.across = std::max(1, static_cast<int>(across));
    if (across * heap.pitch <= width) return heap;
  }
}

void drawParticle(Painter& paint, const Swarm::Particle& particle, ImVec2 centre, float pitch) {
  const Acting acts(paint, {.tag = particle.tag, .sources = {particle.from}, .timing = kHopping});
  if (particle.weight > 0) {
    // Its area is its weight.
    const float radius = 0.44F * pitch * static_cast<float>(std::sqrt(std::min(particle.weight, 1.0)));
    return paint.disc(centre, std::max(radius, 0.9F), paint.theme.ink(Tone::Asked));
  }
  const float arm = 0.22F * pitch;
  for (const float lean : {-arm, arm})
    paint.line(centre - ImVec2(lean, arm), centre + ImVec2(lean, arm), paint.theme.ink(Tone::Bad), 1.2F);
}

}  // namespace

Piece swarmPiece(const Swarm& swarm, const Space& space) {
  // As many states to a row as their names allow.
  float least = space.type.times(40);
  for (const Text& state : swarm.states)
    least = std::max(least,
                     std::min(balanced(typeset(state, {.size = space.type.note()})).width, space.width / 3));
  const auto states = static_cast<float>(std::max<std::size_t>(swarm.states.size(), 1));
  const float rows =
      std::ceil(states / std::max(1.0F, std::floor((space.width + kSwarmGap) / (least + kSwarmGap))));
  const float width = std::floor(((space.width + kSwarmGap) / std::ceil(states / rows)) - kSwarmGap);
  const Heap heap = heapFor(swarm.particles.size(), width, space);

  std::vector<Piece> columns;
  for (std::size_t state = 0; state < swarm.states.size(); ++state) {
    Group column;
    column.addBelow({width, heap.height + 2,
                     [&swarm, state, heap](Frame& frame, float x, float y) {
                       {
                         const Acting acts(frame.paint, tagOf("floor", static_cast<int>(state)));
                         frame.paint.fill({x, y + heap.height, heap.width, 2}, frame.paint.theme.edge, 1);
                       }
                       int index = 0;
                       for (const Swarm::Particle& particle : swarm.particles) {
                         if (particle.state == state)
                           drawParticle(frame.paint, particle, ImVec2(x, y) + heap.centre(index++),
                                        heap.pitch);
                       }
                     }},
                    0);
    const auto under = [&](const Text& text, Tone tone, int line) {
      const Box box = typeset(
          text, {.size = space.type.note(), .width = width, .leading = 1.25F, .tone = tone, .centred = true});
      column.addBelow(staged(tagOf("state", static_cast<int>(state), line), textPiece(box)), 2,
                      std::max(0.0F, (width - box.width) / 2));
    };
    under(swarm.states[state], Tone::Plain, 0);
    if (!swarm.values.empty()) under(swarm.values[state], Tone::Asked, 1);
    columns.push_back(column.finish());
  }
  Group whole;
  whole.addBelow(captionPiece(swarm.caption, space), 0);
  whole.addBelow(flow(std::move(columns), space.width, kSwarmGap, kSwarmGap, false), 2);
  return whole.finish();
}

}  // namespace bayesball::ui
