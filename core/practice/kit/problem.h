#pragma once

#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/practice/kit/exercise.h"
#include "core/practice/kit/mistake.h"
#include "core/practice/kit/small_graph.h"
#include "core/scene/narrator.h"
#include "core/views/kit/blocks.h"
#include "core/views/kit/marks.h"
#include "core/views/kit/session.h"

namespace bayesball {

/// The problem as it is put, on screen or on paper.
struct ProblemStatement {
  Text prompt;
  Text question;  ///< In a few signs, above the graph.
  Figure figure;
  std::vector<Block> blocks;    ///< Tables, a formula or a second graph.
  bool comparesGraphs = false;  ///< The first block is a gallery of the second graph.
  Text instruction;             ///< How to write the answer. It follows the prompt, whoever worded that.
};

/// An instructor's own words for a problem. Any part may be empty.
struct Wording {
  std::vector<Block> setting;  ///< Comes before the prompt, and is shared by the parts of one problem.
  Text prompt;                 ///< In the place of the kind's.
  std::vector<Text> hints;     ///< Before the kind's.
  Text why;                    ///< Before the kind's reason.
};

/// Words, with the graph marked to match.
struct Remark {
  Text text;
  Figure figure;
};

struct Solution {
  Text answer;
  Remark reason;
  std::vector<Block> working;
};

/// The view that works the problem through, and its question.
struct WorkedExample {
  std::string_view view;  ///< Empty if no view does.
  Params question;
  /// How many of the view's steps bear on the problem, if not all. Later ones answer some other question.
  std::optional<int> steps;
  std::string pick;  ///< Chosen in the last of them, until the student chooses something else.
  std::shared_ptr<const OwnTable> table;  ///< The data that the view learns from, or null.
};

/// The table that an answer of the form `Table` fills in.
struct AnswerTable {
  Text caption;
  std::vector<Text> conditions;         ///< The headings of the columns that name a row.
  std::vector<Text> columns;            ///< The headings of those that are filled in.
  std::vector<std::vector<Text>> rows;  ///< What stands under `conditions`.
};

/// One exercise with what its kind knows: the right rule, the wrong ones, and the words for both.
class Problem {
 public:
  Problem(const Exercise& posed, Language language);
  Problem(const Problem&) = delete;
  Problem& operator=(const Problem&) = delete;
  virtual ~Problem() = default;

  /// The wrong rules that bear on this kind, the likeliest first.
  virtual std::vector<Mistake> rules() const = 0;
  /// What one who follows `rule` would answer.
  virtual Answer answerBy(Mistake rule) const = 0;
  /// Whether one who follows `rule` would take `answer` as right. By default, only `answerBy(rule)` is.
  virtual bool accepts(const Answer& answer, Mistake rule) const;
  /// Why `answer` is no answer at all, and so is not graded.
  virtual std::optional<Error> refusal(const Answer& answer) const;
  /// Whether an answer in progress is to be graded at once, without waiting for Check.
  virtual bool settles(const Answer& /*answer*/) const { return false; }
  /// Whether a sequence of nodes is a walk from `question.x`, judged move by move, and not an order.
  virtual bool asksForWalk() const { return false; }
  /// The nodes that an answer may hold.
  virtual Mask choices() const { return graph.all(); }
  /// The caption of a node in an answer of the form `NodesOrNone`.
  virtual std::string_view givenCaption() const { return "practice.is-observed"; }
  /// The share of the points that a wrong answer earns, from 0 to less than 1.
  virtual double partialCredit(const Answer& answer) const;
  /// Of the form `Choice`, in the order in which they are shown, each with its number in an answer.
  virtual std::vector<std::pair<int, Text>> options() const { return {}; }
  // Of the form `Table`.
  virtual AnswerTable answerTable() const { return {}; }
  virtual std::vector<bool> wrongCells(const Answer& /*answer*/) const { return {}; }

  virtual ProblemStatement statement() const = 0;
  /// From the most general to the most telling.
  virtual std::vector<Text> hints() const = 0;
  /// Where a wrong answer fails. `rule` leads to it, or is `None` if no known rule does.
  virtual Remark fault(const Answer& answer, Mistake rule) const = 0;
  /// Why a right answer is right.
  virtual Solution solution(const Answer& answer) const = 0;
  virtual WorkedExample workedExample() const = 0;
  /// How that view's steps bear on the problem, where that is not plain.
  virtual Text traceNote() const { return {}; }

  /// Whether following `rule` gives a wrong answer here.
  bool exposes(Mistake rule) const { return !accepts(answerBy(rule), kNoMistake); }
  /// The wrong rules that lead to a wrong answer.
  std::vector<Mistake> diagnose(const Answer& answer) const;
  Result<Grade> grade(const Answer& answer) const;
  /// From 0 to 1. What is no answer at all earns 0.
  double credit(const Answer& answer) const;

  // `statement`, `hints` and `solution` as the student gets them: with the `wording`.
  ProblemStatement asPosed() const;
  std::vector<Text> allHints() const;
  Solution explained(const Answer& answer) const;

  /// Of an answer of the form `States`: those of the targets that have one so far.
  Evidence chosenStates(const Answer& answer) const;

  Text say(std::string_view key, std::initializer_list<Text> arguments = {}) const {
    return narrator.say(key, arguments);
  }
  Text name(NodeId node) const { return narrator.variable(node); }
  /// "A, B and C", or "none".
  Text names(Mask nodes) const;
  Formula set(Mask nodes) const { return narrator.set(nodesOf(nodes)); }
  /// The node's own table, P(x | parents).
  Formula table(NodeId node) const;
  /// Gives the nodes a tone, and a caption from the catalogue.
  void mark(Figure& figure, Mask nodes, Tone tone, std::string_view caption = {}) const;
  /// The graph with the nodes shaded as observed.
  Figure observing(Mask given) const;

  const Exercise exercise;
  const Network& network;
  const Question& question;
  const SmallGraph graph;
  const Narrator narrator;
  Wording wording;

 protected:
  /// Marks the first node in which two sets differ, and says whether it is missing or too many.
  Remark setFault(Mask chosen, Mask right, Figure figure) const;
};

Answer yesOrNo(bool yes);
Answer nodesAnswer(Mask nodes);
/// Sorted, each factor's conditions too, so that equal answers compare equal.
std::vector<NodeSet> inStandardOrder(std::vector<NodeSet> groups);
Mask observedIn(const Evidence& evidence);
/// The partial credit for choosing among `choices`: the share of the right ones that are chosen, less the
/// share of the wrong ones that are. So choosing all, or none, earns nothing.
double shareOfSet(Mask chosen, Mask right, Mask choices);

}  // namespace bayesball
