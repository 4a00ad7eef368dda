#pragma once

#include <cstdint>
#include <string_view>

// A view has no animation code. It tags what it shows, and says what each new thing came from; the front end
// compares two scenes, and moves, splits, merges or fades their parts.
namespace bayesball {

/// What a term, a line, a table or a cell is, from one step to the next. 0 is no tag.
using Tag = std::uint32_t;

/// The part `inner` of `outer`.
constexpr Tag within(Tag outer, Tag inner) {
  const Tag mixed = (outer ^ (outer >> 15U)) * 0x9E3779B1U;
  return (mixed + inner + 1) * 0x85EBCA6BU;
}

/// `tagOf("factor", 3)`, `tagOf("cell", 3, 12)`
constexpr Tag tagOf(std::string_view name, int first = 0, int second = 0) {
  Tag hash = 2166136261U;  // FNV-1a
  for (const char c : name) hash = (hash ^ static_cast<unsigned char>(c)) * 16777619U;
  return within(within(hash, static_cast<Tag>(first)), static_cast<Tag>(second));
}

}  // namespace bayesball
