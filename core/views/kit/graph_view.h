#pragma once

#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/graph/statement.h"
#include "core/scene/narrator.h"
#include "core/views/kit/blocks.h"
#include "core/views/kit/graph_notation.h"
#include "core/views/kit/keys.h"
#include "core/views/kit/marks.h"
#include "core/views/kit/refusal.h"

// What the views about independence share: how their questions are read, chosen by clicking, and refused.
namespace bayesball {

class GraphView : public Walkthrough {
 public:
  int stepCount() const final { return refusal_ ? 1 : steps(); }
  Scene scene(int step, std::string_view pick) const final;
  std::optional<Error> problem() const final;

 protected:
  explicit GraphView(const ViewContext& context);

  /// These two are called only where there is no problem.
  virtual int steps() const = 0;
  virtual void tell(Scene& scene, int step, std::string_view pick) const = 0;
  /// The question, its controls and the hint, which stay when there is a problem.
  virtual void pose(Scene& /*scene*/) const {}

  /// Keeps the first refusal.
  void refuse(Refusal refusal);
  /// Whether the model is within `tooLarge`'s limits; it is refused if not.
  bool requireAtMost(int nodes);

  const Network& network() const { return *context_.model; }
  const std::shared_ptr<const Network>& model() const { return context_.model; }
  const Params& question() const { return context_.question; }
  const Narrator& narrator() const { return narrator_; }
  Text say(std::string_view key, std::initializer_list<Text> arguments = {}) const;
  Control separateButton(const Statement& statement) const;

 private:
  ViewContext context_;
  Narrator narrator_;
  std::optional<Refusal> refusal_;
};

/// A view of the question from ⫫ to | given. The key `mode` names the set that a click changes.
class StatementView : public GraphView {
 public:
  /// Keys that are absent get an interesting choice. Fails only on an unknown name.
  static Result<Statement> read(const ViewContext& context);
  void clickNode(Session& session, NodeId node) const override;

 protected:
  StatementView(const ViewContext& context, Statement statement, bool observes = true);
  void pose(Scene& scene) const override;
  /// Refuses empty and overlapping sets.
  bool requireStatement();
  const Statement& statement() const { return statement_; }

 private:
  std::string_view mode() const;
  /// Puts the node into the set that `place` names, or takes it out. Null if it can do neither.
  Action choosing(NodeId node, std::string_view place) const;
  Control blank(const std::string& place, const NodeSet& nodes, Tone tone) const;

  Statement statement_;
  bool observes_;
};

/// A view of the one node under the key `node`.
class NodeView : public GraphView {
 public:
  /// `kNoNode` if the model has none to ask about.
  static Result<NodeId> read(const ViewContext& context);
  void clickNode(Session& session, NodeId node) const override;

 protected:
  /// Among the nodes that suit, one with parents, children and co-parents, or as many of these as any has.
  /// `kNoNode` if the first few dozen in that order all fail.
  static NodeId bestNode(const Network& network, const std::function<bool(NodeId)>& suits);
  static bool namesNode(const ViewContext& context);

  NodeView(const ViewContext& context, NodeId node);
  void pose(Scene& scene) const override;
  /// Makes the question a formula, with the node as its control between these two parts.
  void poseBetween(Scene& scene, Formula before, Formula after) const;
  Action choosing(NodeId node) const;
  NodeId node() const { return node_; }

 private:
  NodeId node_;
};

/// Reads the question as the view's base class does, and opens the view on it.
template <class Asking>
OpenedView readAndOpen(const ViewContext& context) {
  auto asked = Asking::read(context);
  if (!asked) return std::unexpected(std::move(asked.error()));
  return std::make_unique<Asking>(context, std::move(*asked));
}

}  // namespace bayesball
