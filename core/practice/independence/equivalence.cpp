// Are two graphs equivalent?

#include <algorithm>
#include <utility>

#include "core/practice/kit/kind.h"
#include "core/views/kit/blocks.h"

namespace bayesball {
namespace {

constexpr Mistake kSkeletonOnly{"skeleton-only"};
constexpr Mistake kAnyReversal{"any-reversal"};
constexpr Mistake kShieldedCollider{"shielded-collider"};

/// a → middle ← b
struct MeetingOfEdges {
  NodeId a;
  NodeId middle;
  NodeId b;
};

/// The v-structures, or with `shielded` the meetings whose ends are joined.
std::vector<MeetingOfEdges> meetingsOf(const SmallGraph& graph, bool shielded) {
  std::vector<MeetingOfEdges> found;
  for (NodeId middle = 0; middle < graph.size; ++middle) {
    for (Mask rest = graph.parents[middle]; rest != 0;) {
      const NodeId a = firstOf(rest);
      rest &= ~bit(a);
      for (NodeId b = a + 1; b < graph.size; ++b) {
        if (has(rest, b) && has(graph.neighbours(a), b) == shielded) found.push_back({a, middle, b});
      }
    }
  }
  return found;
}

std::optional<MeetingOfEdges> meetingOnlyIn(const SmallGraph& graph, const SmallGraph& other, bool shielded) {
  for (const MeetingOfEdges meeting : meetingsOf(graph, shielded)) {
    if (!has(other.parents[meeting.middle], meeting.a) || !has(other.parents[meeting.middle], meeting.b))
      return meeting;
  }
  return std::nullopt;
}

/// One that joins two nodes in the first graph alone.
std::optional<Edge> droppedEdge(const SmallGraph& first, const SmallGraph& second) {
  for (const Edge edge : first.edges()) {
    if (!has(second.neighbours(edge.from), edge.to)) return edge;
  }
  return std::nullopt;
}

/// Verma and Pearl (1990): the same skeleton and the same v-structures.
bool equivalentBy(const SmallGraph& first, const SmallGraph& second, Mistake rule) {
  if (droppedEdge(first, second) || droppedEdge(second, first)) return false;
  if (rule == kSkeletonOnly) return true;
  if (rule == kAnyReversal) return std::ranges::equal(first.parents, second.parents);
  const auto differ = [&](bool shielded) {
    return meetingOnlyIn(first, second, shielded) || meetingOnlyIn(second, first, shielded);
  };
  return !differ(false) && (rule != kShieldedCollider || !differ(true));
}

class Equivalence final : public Problem {
 public:
  using Problem::Problem;

  std::vector<Mistake> rules() const override { return {kSkeletonOnly, kShieldedCollider, kAnyReversal}; }

  Answer answerBy(Mistake rule) const override { return yesOrNo(equivalentBy(graph, second_, rule)); }

  ProblemStatement statement() const override {
    Network other = network;
    other.dag = Dag(graph.size, question.edges);
    Gallery gallery;
    gallery.items.emplace_back().figure = plainFigure(std::make_shared<const Network>(std::move(other)));
    gallery.items.back().caption = say("practice.graph-number", {2});
    return {say("practice.equivalence"),
            say("practice.graph-number", {1}),
            observing(0),
            {std::move(gallery)},
            true,
            wording.prompt.empty() ? Text() : say("practice.yes-means-equivalent")};
  }

  std::vector<Text> hints() const override {
    return {say("practice.hint-skeleton"), say("practice.hint-v-structures"), vStructures(graph, 1)};
  }

  Remark fault(const Answer& /*answer*/, Mistake rule) const override {
    Remark remark = reason();
    if (rule != kShieldedCollider) return remark;
    const std::optional<MeetingOfEdges> here = meetingOnlyIn(graph, second_, true);
    const MeetingOfEdges meeting = here ? *here : *meetingOnlyIn(second_, graph, true);
    remark.text = then(say("practice.shielded", {arrows(meeting), here ? 1 : 2}), remark.text);
    markTrail(remark.figure, {meeting.a, meeting.b}, Tone::Bad);
    return remark;
  }

  Solution solution(const Answer& answer) const override {
    return {say(*answer.yes ? "practice.yes" : "practice.no"),
            reason(),
            {body(vStructures(graph, 1)), body(vStructures(second_, 2))}};
  }

  WorkedExample workedExample() const override { return {"equivalence", {}}; }
  Text traceNote() const override { return say("practice.trace-equivalence"); }

 private:
  Formula arrows(MeetingOfEdges meeting) const {
    return math::row({narrator.variable(meeting.a), math::relation("→"), narrator.variable(meeting.middle),
                      math::relation("←"), narrator.variable(meeting.b)});
  }

  Text vStructures(const SmallGraph& of, int number) const {
    Text list;
    for (const MeetingOfEdges meeting : meetingsOf(of, false))
      list += (list.empty() ? "" : "; ") + Text(arrows(meeting));
    return say("practice.v-structures", {number, list.empty() ? names(0) : list});
  }

  Remark reason() const {
    Remark remark{{}, observing(0)};
    const std::optional<MeetingOfEdges> here = meetingOnlyIn(graph, second_, false);
    const std::optional<MeetingOfEdges> there = meetingOnlyIn(second_, graph, false);
    if (const auto edge = droppedEdge(graph, second_)) {
      remark.text = say("practice.skeletons-differ", {name(edge->from), name(edge->to), 1});
      markTrail(remark.figure, *edge, Tone::Focus);
    } else if (const auto added = droppedEdge(second_, graph)) {
      remark.text = say("practice.skeletons-differ", {name(added->from), name(added->to), 2});
      mark(remark.figure, bit(added->from) | bit(added->to), Tone::Focus);
    } else if (here || there) {
      const MeetingOfEdges meeting = here ? *here : *there;
      remark.text = say("practice.v-structures-differ", {arrows(meeting), here ? 1 : 2});
      markTrail(remark.figure, {meeting.a, meeting.middle}, Tone::Focus);
      markTrail(remark.figure, {meeting.b, meeting.middle}, Tone::Focus);
    } else {
      remark.text = say("practice.equivalent");
      for (const Edge arrow : question.edges) {
        if (!has(graph.parents[arrow.to], arrow.from)) markTrail(remark.figure, arrow, Tone::Focus);
      }
    }
    return remark;
  }

  SmallGraph second_{graph.size, question.edges};
};

Fit poseEquivalence(Draft& draft) {
  const SmallGraph& first = draft.graph;
  const bool wantsYes = draft.stratum % 2 == 0;
  std::vector<Edge> edges = first.edges();
  if (edges.empty()) return Fit::Unusable;
  for (int turns = 1 + draft.random.below(draft.level + 1); turns > 0; --turns) {
    // Reversing a covered edge, whose ends have the same other parents, keeps the class (Chickering 1995).
    const SmallGraph now(first.size, edges);
    draft.random.shuffle(edges);
    const auto turned = std::ranges::find_if(edges, [&](Edge edge) {
      return (!wantsYes && turns == 1) || now.parents[edge.to] == now.family(edge.from);
    });
    if (turned != edges.end()) std::swap(turned->from, turned->to);
  }
  if (draft.level == 2 && draft.stratum % 6 == 1) edges.pop_back();
  const SmallGraph second(first.size, edges);
  if (!second.acyclic()) return Fit::Unusable;
  draft.question.edges = second.edges();

  if (equivalentBy(first, second, kNoMistake) != wantsYes) return Fit::WellPosed;
  if (equivalentBy(first, second, kAnyReversal)) return Fit::WellPosed;
  const bool rich = !meetingsOf(first, false).empty() && !meetingsOf(second, false).empty();
  const bool shielded = !equivalentBy(first, second, kShieldedCollider);
  return draft.level == 1 || (rich && (draft.level == 2 || shielded)) ? Fit::Ideal : Fit::InStratum;
}

constexpr Sizes kEquivalenceSizes[] = {{1, {{3, 0}, {5, 1}, {6, 2}}},
                                       {2, {{4, 0, 1, 1}, {5, 1, 1, 1}, {6, 2, 1, 1}}}};

}  // namespace

extern const Kind kEquivalenceKind{.id = "equivalence",
                                   .since = 1,
                                   .place = 160,
                                   .form = AnswerForm::YesNo,
                                   .questionKeys = "edges",
                                   .mostOwnNodes = 8,
                                   .sizes = kEquivalenceSizes,
                                   .pose = poseEquivalence,
                                   .open = problemOf<Equivalence>};

}  // namespace bayesball
