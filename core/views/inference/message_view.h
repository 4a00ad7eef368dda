#pragma once

#include <initializer_list>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "core/views/inference/focus.h"
#include "core/views/inference/message_notation.h"
#include "core/views/inference/message_work.h"
#include "core/views/kit/workspace.h"

namespace bayesball {

/// What the two walkthroughs of Messages share: the question, the steps from the model to its factor graph,
/// and showing a message. messages_tree.cpp goes on without loops, and messages_loops.cpp with them.
class MessageView : public Walkthrough {
 public:
  /// `context` must have a workspace.
  MessageView(const ViewContext& context, Focus focus, std::shared_ptr<MessageWork> work);

  int stepCount() const final;
  Scene scene(int step, std::string_view pick) const final;
  void clickNode(Session& session, NodeId node) const final;
  std::optional<Error> problem() const final { return work_->problem; }
  std::optional<double> progress() const final { return work_->progress(context_.workspace->engine); }
  void work() final { work_->work(context_.workspace->engine); }
  void cancel() final { work_->cancel(); }

 protected:
  /// The messages as some step has them. Without loops, `before` and `after` are the same.
  struct Values {
    const std::vector<Logs>* before = nullptr;
    const std::vector<Logs>* after = nullptr;
  };
  struct Shown {
    int message = -1;
    int state = -1;  ///< −1 for the leading one.
  };

  /// The steps after the factor graph is drawn.
  virtual int laterSteps() const = 0;
  /// Fills in such a step. The scene has the graph, and the empty panel "working".
  virtual void tell(Scene& scene, int step, Shown picked) const = 0;

  /// Puts a message's formula and numbers in the panel "working", and lights it and its inputs on the graph.
  void showMessage(Scene& scene, Shown shown, Values values) const;
  /// Of those that come to the root, one from a factor with the most variables.
  int messageToRoot() const;
  /// What its sender does, in a sentence.
  Text sentenceOf(int message) const;
  /// Whether the figure has an arrow for it.
  static bool isSent(Scene& scene, Shown picked);
  /// P(x | evidence)
  Formula asked(Formula of) const;
  /// The max-sum states of the variables that are not observed.
  Evidence bestFindings(const std::vector<int>& states) const;
  /// Buttons that open a tree, and loops on which the messages go wrong.
  Controls cases() const;

  Text say(std::string_view key, std::initializer_list<Text> arguments = {}) const {
    return words_.say(key, arguments);
  }
  const Network& model() const { return *context_.model; }
  const Narrator& words() const { return words_; }
  const MessageNotation& notation() const { return notation_; }
  const MessageWork& numbers() const { return *work_; }
  const FactorGraph& graph() const { return work_->graph; }
  NodeId root() const { return focus_.node; }

 private:
  FocusControls controls() const;
  void pose(Scene& scene) const;
  void showFactors(Scene& scene, bool drawn, std::string_view pick) const;

  ViewContext context_;
  Focus focus_;
  std::shared_ptr<MessageWork> work_;
  Narrator words_;
  MessageNotation notation_;
  Figure figure_;
};

std::unique_ptr<Walkthrough> treeMessages(const ViewContext& context, Focus focus,
                                          std::shared_ptr<MessageWork> work);
std::unique_ptr<Walkthrough> loopyMessages(const ViewContext& context, Focus focus,
                                           std::shared_ptr<MessageWork> work);

/// The toggles between sum-product, max-sum and de-noising.
std::vector<Control> messageWays(const ViewContext& context);

}  // namespace bayesball
