#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/graph/markov.h"
#include "core/graph/moral.h"
#include "core/model/question.h"
#include "core/model/separation.h"
#include "core/views/independence/ball_story.h"
#include "core/views/independence/comparison.h"
#include "core/views/independence/full_conditional.h"
#include "core/views/kit/graph_view.h"
#include "core/views/kit/keys.h"

namespace bayesball {
namespace {

/// More members than this are offered in a menu, which itself stops at the second number.
constexpr int kMostToggles = 2;
constexpr int kMostOffered = 200;

/// Members of the blanket that are there for one reason. Each role takes a step.
struct Role {
  std::string name;
  NodeSet nodes;
  Tone tone = Tone::Plain;
};

/// Whether the node has a blanket that leaves some variable outside.
bool isShielded(const Network& network, NodeId node) {
  const std::size_t members = markovBlanket(network, node)->size();
  return members > 0 && members + 1 < ordinaryNodes(network).size();
}

/// The derivation of a node's blanket; or, with members named under `without`, the ball that leaks out.
class Blanket final : public NodeView {
 public:
  /// Left to choose, it prefers a node whose blanket shields it from something.
  static Result<NodeId> read(const ViewContext& context) {
    const NodeId shielded = namesNode(context) ? kNoNode : shieldedNode(*context.model);
    if (shielded != kNoNode) return shielded;
    return NodeView::read(context);
  }

  Blanket(const ViewContext& context, NodeId chosen, NodeSet without)
      : NodeView(context, chosen), without_(std::move(without)) {
    if (problem() || !derive()) return;
    members_ = *markovBlanket(network(), node());
    findRoles();
    std::vector<bool> inside = maskOf(members_, network().size());
    const auto stranger = std::ranges::find_if(without_, [&](NodeId other) { return !inside[other]; });
    if (stranger != without_.end()) {
      refuse({fail(ErrorCode::InvalidQuestion, "blanket.no-member", {network().name(*stranger)}).error(),
              {wholeAgain()}});
      return;
    }
    inside[node()] = true;
    outside_ = ordinaryNodes(network());
    std::erase_if(outside_, [&](NodeId other) { return inside[other]; });
    if (!without_.empty()) letLeak();
  }

 private:
  static NodeId shieldedNode(const Network& network) {
    return bestNode(network, [&](NodeId node) { return isShielded(network, node); });
  }

  bool derive() {
    std::vector<NodeSet> scopes;
    if (network().undirected) {
      auto cliques = maximalCliques(network().links, 2 * network().size() + 1000);
      if (!cliques) {
        refuse({fail(ErrorCode::TooLarge, "blanket.too-many-cliques").error()});
        return false;
      }
      scopes = std::move(*cliques);
    } else {
      for (const NodeId child : topologicalOrder(network().dag)) {
        if (!network().variables[child].isFixed()) scopes.push_back(familyOf(network(), child));
      }
    }
    conditional_.emplace(network(), narrator(), node(), std::move(scopes));
    return true;
  }

  void findRoles() {
    const Dag& dag = network().dag;
    if (network().undirected) {
      roles_ = {{"neighbours", network().links.neighbours(node()), Tone::Good}};
    } else {
      NodeSet coParents = markovBlanket(dag, node());
      std::erase_if(coParents, [&](NodeId other) { return dag.adjacent(node(), other); });
      roles_ = {{"parents", dag.parents(node()), Tone::Good},
                {"children", dag.children(node()), Tone::Focus},
                {"co-parents", std::move(coParents), Tone::Goal}};
    }
    for (Role& role : roles_) {
      std::ranges::sort(role.nodes);
      std::erase_if(role.nodes, [&](NodeId other) { return network().variables[other].isFixed(); });
      for (const NodeId other : role.nodes)
        pastLatent_ = pastLatent_ || network().variables[other].isLatent();
    }
  }

  /// The ball is after a node outside the blanket if it can get to one, and else after the missing members.
  void letLeak() {
    leak_ = {{node()}, outside_, members_};
    const std::vector<bool> missing = maskOf(without_, network().size());
    std::erase_if(leak_.given, [&](NodeId member) { return missing[member]; });
    const BallTrace trace = rollBall(network(), leak_.from, leak_.given);
    escapes_ = reaches(trace, outside_);
    if (!escapes_) leak_.to = without_;
    ball_.emplace(network(), narrator(), leak_);
  }

  int lastStage() const { return conditional_->remainingStage() + static_cast<int>(roles_.size()); }
  int steps() const override { return (ball_ ? ball_->lastStep() : lastStage()) + 1; }

  void pose(Scene& scene) const override {
    NodeView::pose(scene);
    if (conditional_) scene.question = conditional_->left();
    if (ball_) return;
    poseBetween(
        scene, math::row({math::symbol("P"), math::number("(")}),
        math::row({math::relation("|"), math::word(plainText(say("blanket.rest"))), math::number(")")}));
  }

  void tell(Scene& scene, int step, std::string_view pick) const override {
    if (ball_) {
      tellLeak(scene, step);
      return;
    }
    const int rolesShown = step - conditional_->remainingStage() + 1;
    const bool last = step == lastStage();
    Derivation derivation = conditional_->derivation(step, pick);
    if (last) {
      if (!pastLatent_ || !outside_.empty()) derivation.lines.push_back(conclusion());
      markNodes(scene.figure, members_, Tone::Observed, say("blanket.caption-member"));
      if (!outside_.empty())
        drawTurnedBack(scene.figure, network(), narrator(), {outside_, {node()}, members_});
    }
    const Equation& line = derivation.lines.back();
    scene.formula = math::row({line.left.empty() ? conditional_->left() : line.left, line.right});
    for (const NodeId lit : conditional_->litScope(step, pick)) scene.figure.nodes[lit].ringed = true;
    for (int i = 0; i < std::min(rolesShown, static_cast<int>(roles_.size())); ++i) {
      markNodes(scene.figure, roles_[i].nodes, roles_[i].tone, say("blanket.caption-" + roles_[i].name));
    }
    scene.sentence = sentence(step);
    scene.panels = {{"derivation", say("blanket.derivation"), {std::move(derivation)}, true},
                    membersPanel(rolesShown, last)};
    scene.panels.front().untitled = true;
    if (last) check(scene.panels.back().blocks);
  }

  /// The factors that remain may hold a latent node. Then the last line is about what can be observed.
  Equation conclusion() const {
    const auto equals = [&](const NodeSet& given) {
      return math::row({math::relation("="), narrator().probability({node()}, given)});
    };
    if (!pastLatent_) return {{}, equals(known()), false, tagOf("conclusion")};
    NodeSet given = selectedNodes(network());
    given.insert(given.begin(), members_.begin(), members_.end());
    NodeSet all = given;
    all.insert(all.end(), outside_.begin(), outside_.end());
    return {narrator().probability({node()}, all), equals(given), false, tagOf("conclusion")};
  }

  /// The variables in the factors that remain, besides the node.
  NodeSet known() const {
    NodeSet nodes;
    for (const Role& role : roles_) nodes.insert(nodes.end(), role.nodes.begin(), role.nodes.end());
    std::ranges::sort(nodes);
    return nodes;
  }

  Text sentence(int step) const {
    const int index = step - conditional_->remainingStage();
    const Formula chosen = narrator().variable(node());
    if (index < 0) return conditional_->sentence(step);
    if (step < lastStage()) {
      const Role& role = roles_[index];
      return say((role.nodes.empty() ? "blanket.no-" : "blanket.step-") + role.name,
                 {chosen, narrator().named(role.nodes)});
    }
    std::string_view key = outside_.empty() ? "blanket.is-everything" : "blanket.is";
    if (members_.empty()) key = "blanket.is-empty";
    if (pastLatent_) key = "blanket.is-past-latent";
    return say(key, {narrator().named({node()}), narrator().set(members_), narrator().named(outside_)});
  }

  Panel membersPanel(int rolesShown, bool whole) const {
    std::vector<Cell> names;
    std::vector<Cell> sets;
    for (int i = 0; i < std::ssize(roles_); ++i) {
      const Role& role = roles_[i];
      names.push_back(textCell(say("blanket.role-" + role.name), Tone::Muted));
      sets.push_back(
          textCell(i < rolesShown ? Text(math::toned(narrator().set(role.nodes), role.tone)) : "?"));
    }
    Panel panel{"blanket", say("blanket.title"), {proseTable(std::move(names), {std::move(sets)})}};
    if (!whole || members_.empty()) return panel;
    Controls choice{say("blanket.take-out"), {}};
    for (const NodeId member : members_) {
      if (std::ssize(choice.controls) == kMostOffered) break;
      const Params change = {{"node", writeNodes(network(), {node()})},
                             {"without", writeNodes(network(), toggled(without_, member))}};
      const bool restores = without_ == NodeSet{member};
      choice.controls.push_back(toggle("without-" + std::to_string(member), narrator().variable(member),
                                       contains(without_, member),
                                       restores ? wholeAgain().action : ask(change)));
    }
    if (std::ssize(members_) > kMostToggles) {
      const auto offered = static_cast<int>(choice.controls.size());
      choice.controls = {menu("without", std::exchange(choice.label, {}), std::move(choice.controls))};
      if (offered < std::ssize(members_))
        choice.label = say("blanket.member", {offered, static_cast<int>(members_.size())});
    }
    if (!without_.empty()) choice.controls.push_back(wholeAgain());
    panel.blocks.emplace_back(std::move(choice));
    return panel;
  }

  Control wholeAgain() const {
    return button("whole-blanket", say("blanket.put-back"),
                  [last = lastStage()](Session& session, std::string_view) {
                    session.document.question["without"].clear();
                    session.document.step = last;
                    session.document.pick.clear();
                  });
  }

  void check(std::vector<Block>& blocks) const {
    if (!network().plates.empty()) blocks.emplace_back(note(say("statement.plates")));
    if (outside_.empty()) {
      offerShielded(blocks);
      return;
    }
    blocks.emplace_back(body(bold(say("blanket.checked"))));
    for (Block& block : confirmation(network(), narrator(), {{node()}, outside_, members_})) {
      blocks.push_back(std::move(block));
    }
  }

  void offerShielded(std::vector<Block>& blocks) const {
    Controls offers;
    if (const NodeId other = shieldedNode(network()); other != kNoNode) {
      offers.controls.push_back(lockable(
          button("shielded-node", say("blanket.try-node", {narrator().named({other})}), choosing(other))));
    }
    offers.controls.push_back(exampleButton(narrator().language(), "blanket", "blanket"));
    blocks.emplace_back(note(say("blanket.shields-nothing", {narrator().variable(node())})));
    blocks.emplace_back(std::move(offers));
  }

  void tellLeak(Scene& scene, int step) const {
    scene.question = say("blanket.leak-question", {narrator().prose(without_)});
    markNodes(scene.figure, leak_.given, Tone::Observed, say("statement.caption-observed"));
    markNodes(scene.figure, without_, Tone::Bad, say("blanket.caption-taken-out"));
    ball_->draw(scene.figure, step);
    scene.formula = ball_->formula(step);
    scene.panels = {ball_->rules(step), membersPanel(static_cast<int>(roles_.size()), true)};
    if (step < ball_->lastStep()) {
      scene.sentence =
          step == 0 ? say("blanket.leak-opening",
                          {narrator().named(without_), narrator().named({node()}), ball_->departure(0)})
                    : ball_->sentence(step);
      return;
    }
    const NodeId reached = ball_->trace().visits[step].node;
    scene.sentence =
        say(escapes_ ? "blanket.leaks-out" : "blanket.leaks-in",
            {narrator().named({reached}), narrator().independence({node()}, {reached}, leak_.given)});
    scene.panels.back().blocks.emplace_back(callout(scene.sentence, Tone::Focus));
  }

  NodeSet without_;
  std::optional<FullConditional> conditional_;
  NodeSet members_;
  NodeSet outside_;
  std::vector<Role> roles_;
  bool pastLatent_ = false;  ///< A latent node has a role, so the blanket is not just the roles.
  Statement leak_;
  bool escapes_ = false;
  std::optional<BallStory> ball_;
};

OpenedView openBlanket(const ViewContext& context) {
  const auto node = Blanket::read(context);
  if (!node) return std::unexpected(node.error());
  auto without = readNodes(*context.model, param(context.question, "without"));
  if (!without) return std::unexpected(without.error());
  return std::make_unique<Blanket>(context, *node, std::move(*without));
}

constexpr Key kBlanketKeys[] = {kOnlyNodeKey, {"without", Key::Type::Nodes}};

}  // namespace

extern const View kBlanketView{.id = "blanket",
                               .chapter = Chapter::Independence,
                               .place = 50,
                               .keys = kBlanketKeys,
                               .open = openBlanket,
                               .implied = {.rank = 3, .inCommandBy = "node"}};

}  // namespace bayesball
