#include "web/ui/motion/matching.h"

#include <algorithm>
#include <unordered_map>

#include "web/ui/motion/pairing.h"

namespace bayesball::ui {
namespace {

using MoveKind = Move::Kind;

constexpr int kNobody = -1;

/// A picture's actors by tag, each with its marks.
class Cast {
 public:
  explicit Cast(const Picture& shown) : picture(&shown), marks(shown.actors.size()) {
    for (const Mark& mark : shown.marks) marks[mark.actor].push_back(&mark);
    for (int index = 0; const Actor& actor : shown.actors) {
      // Of several with one tag, the first is the first again, and the second the second.
      const int repeats = repeats_[actor.tag]++;
      tags.push_back(repeats == 0 ? actor.tag : within(actor.tag, repeats));
      byTag_[tags.back()] = index++;
    }
  }

  int find(Tag tag) const {
    const auto found = byTag_.find(tag);
    return found == byTag_.end() || marks[found->second].empty() ? kNobody : found->second;
  }
  std::size_t placeOf(const Mark* mark) const { return mark - picture->marks.data(); }

  const Picture* picture;
  std::vector<Marks> marks;
  std::vector<Tag> tags;

 private:
  std::unordered_map<Tag, int> byTag_;
  std::unordered_map<Tag, int> repeats_;
};

Rect boundsOfMarks(const Marks& marks) {
  Rect bounds = marks.front()->rect;
  for (const Mark* mark : marks) bounds = hull(bounds, mark->rect);
  return bounds;
}

bool inSight(const Marks& marks) { return boundsOfMarks(marks).inset(-1, -1).overlaps(marks.front()->clip); }

class Matcher {
 public:
  Matcher(const Picture& earlier, const Picture& later)
      : earlier_(earlier),
        later_(later),
        own_(later.marks.size()),
        beneath_(later.marks.size() + 1),
        heirs_(earlier.marks.size()),
        accounted_(earlier.marks.size()) {}

  std::vector<Move> moves() {
    for (int index = 0; index < std::ssize(later_.marks); ++index) {
      if (!later_.marks[index].empty()) match(index);
    }
    // What leaves keeps its place in the pile: just over the last mark beneath it that lasts.
    std::size_t place = 0;
    for (const Mark& mark : earlier_.picture->marks) {
      const std::size_t index = earlier_.placeOf(&mark);
      if (heirs_[index] != nullptr) place = std::max(place, later_.placeOf(heirs_[index]) + 1);
      if (accounted_[index]) continue;
      beneath_[place].push_back(
          {MoveKind::Leaves, &mark, nullptr, earlier_.picture, &earlier_.picture->actors[mark.actor]});
    }
    std::vector<Move> all;
    for (std::size_t i = 0; i < beneath_.size(); ++i) {
      all.insert(all.end(), beneath_[i].begin(), beneath_[i].end());
      if (i < own_.size()) all.push_back(own_[i]);
    }
    return all;
  }

 private:
  void match(int index) {
    const Actor& actor = later_.picture->actors[index];
    const Marks& marks = later_.marks[index];
    const bool rolls = !actor.wayIn.empty();
    for (const Mark* mark : marks)
      own_[later_.placeOf(mark)] = {MoveKind::Enters, nullptr, mark, nullptr, &actor};
    if (const int self = earlier_.find(later_.tags[index]); self != kNobody)
      return carryOn(self, actor, marks);

    bool wasThere = false;
    for (const Tag tag : actor.sources) {
      const int old = earlier_.find(tag);
      const int present = later_.find(tag);
      const bool usedUp = old != kNobody && present == kNobody;
      if (rolls) {
        wasThere = wasThere || usedUp;
      } else if (present != kNobody && (old == kNobody || actor.manner == Actor::Manner::Travels)) {
        copy(later_, present, actor, marks, false);
      } else if (old != kNobody && !copy(earlier_, old, actor, marks, usedUp)) {
        continue;
      }
      for (const Mark* mark : usedUp ? earlier_.marks[old] : Marks())
        accounted_[earlier_.placeOf(mark)] = true;
    }
    for (const Mark* mark : rolls ? marks : Marks())
      own_[later_.placeOf(mark)] = {
          .kind = MoveKind::Rolls, .to = mark, .actor = &actor, .isCopy = !wasThere};
  }

  bool same(const Mark& from, const Mark& to) const {
    Mark placed = from;
    placed.first = to.first;
    placed.actor = to.actor;
    placed.part = to.part;
    placed.from = to.from;
    return placed == to && (!to.hasPoints() || std::ranges::equal(earlier_.picture->pointsOf(from),
                                                                  later_.picture->pointsOf(to)));
  }

  void carryOn(int self, const Actor& actor, const Marks& marks) {
    const std::vector<Pair> pairs = pairMarks(earlier_.marks[self], marks);
    for (const Pair& pair : pairs) {
      const bool stays = same(*pair.from, *pair.to);
      if (!stays && actor.tag == 0) continue;
      const std::size_t index = earlier_.placeOf(pair.from);
      const MoveKind kind = stays && !accounted_[index] ? MoveKind::Stays : MoveKind::Glides;
      own_[later_.placeOf(pair.to)] = {kind,   pair.from,      pair.to,  earlier_.picture,
                                       &actor, shiftOf(pairs), pair.hop, accounted_[index]};
      if (!accounted_[index]) heirs_[index] = pair.to;
      accounted_[index] = true;
    }
  }

  static ImVec2 shiftOf(const std::vector<Pair>& pairs) {
    return centreOf(pairs.front().to->rect) - centreOf(pairs.front().from->rect);
  }

  /// Returns whether the source takes part: nothing flies in from where it was scrolled away, or out to
  /// there.
  bool copy(const Cast& cast, int source, const Actor& actor, const Marks& marks, bool usedUp) {
    const Marks& originals = cast.marks[source];
    if (actor.manner != Actor::Manner::Rewrites && !(inSight(originals) && inSight(marks))) return false;
    const std::vector<Pair> pairs = pairMarks(originals, marks);
    const bool asLine = actor.manner == Actor::Manner::Rewrites && !pairs.empty();
    const ImVec2 shift =
        asLine ? shiftOf(pairs) : centreOf(boundsOfMarks(marks)) - centreOf(boundsOfMarks(originals));
    for (const Pair& pair : pairs) {
      Move move{MoveKind::Glides, pair.from, pair.to, cast.picture, &actor, shift, pair.hop, !usedUp};
      const std::size_t place = later_.placeOf(pair.to);
      if (own_[place].kind == MoveKind::Enters) {
        own_[place] = move;
      } else {
        move.kind = MoveKind::Merges;
        beneath_[place].push_back(move);
      }
    }
    for (const Mark* mark : originals) {
      if (std::ranges::find(pairs, mark, &Pair::from) != pairs.end()) continue;
      beneath_[later_.placeOf(marks.back()) + 1].push_back(
          {MoveKind::Drifts, mark, marks.front(), cast.picture, &actor, shift, 0, !usedUp});
    }
    return true;
  }

  Cast earlier_;
  Cast later_;
  std::vector<Move> own_;                   ///< Of each later mark.
  std::vector<std::vector<Move>> beneath_;  ///< The others, by the later mark that they lie just under.
  std::vector<const Mark*> heirs_;          ///< What each earlier mark is in the later picture, if it lasts.
  std::vector<bool> accounted_;             ///< Whether each earlier mark has a move.
};

}  // namespace

std::vector<Move> movesBetween(const Picture& earlier, const Picture& later) {
  return Matcher(earlier, later).moves();
}

}  // namespace bayesball::ui
