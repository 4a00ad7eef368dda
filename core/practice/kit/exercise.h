#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.h"
#include "core/model/network.h"
#include "core/practice/kit/tolerance.h"
#include "core/scene/scene.h"

// An exercise is a function of its recipe alone, on every platform and in every release, so a task is stored
// as its recipe and made again to be graded. docs/reference/exercises.md describes each kind.
namespace bayesball {

/// Whatever changes the problem that some recipe gives needs a new version, with the old one kept working.
inline constexpr int kGeneratorVersion = 3;
inline constexpr int kHardestLevel = 3;

struct Recipe {
  std::string kind;
  int level = 1;
  std::uint32_t seed = 1;
  int generator = kGeneratorVersion;
  /// If set, the problem is posed on this network, or on an ancestral part of it that can be done by hand.
  std::shared_ptr<const Network> model;
  /// If set, this is asked of the whole model, and nothing is drawn. It has the kind's `questionKeys`, in the
  /// notation of model/question.h.
  std::optional<Params> question;
  std::optional<Tolerance> tolerance;
};

/// A row of data that stands for several cases. A variable that it does not name is missing from it.
struct CountedRow {
  Evidence states;
  int count = 1;
};

/// What is asked. A kind uses only the members that `Exercise::questionKeys` names.
struct Question {
  NodeSet x;  ///< In a question about causes, the exposure.
  NodeSet y;  ///< There, the outcome.
  NodeSet given;
  NodeSet hidden;         ///< Cannot be observed, so no separating set may hold them.
  NodeSet eliminate;      ///< The variables to put in order.
  NodeId node = kNoNode;  ///< The one that the problem is about.
  Evidence event;         ///< Whose probability is asked, or the states that pick a factor's cell.
  Evidence evidence;
  std::vector<Edge> edges;    ///< A second graph on the same nodes.
  std::vector<double> joint;  ///< Over all the variables, the last varying fastest.
  NodeSet targets;            ///< Of a table that is to be filled in.
  std::string value;          ///< An expression of the lessons' language.
  Evidence settings;          ///< The key `do`.
  std::vector<CountedRow> counts;
  double prior = 0;   ///< The count that is added to each cell.
  std::string stage;  ///< How far an algorithm has come.
};

/// Which members of `Answer` a kind reads.
enum class AnswerForm : std::uint8_t {
  YesNo,        ///< yes
  Nodes,        ///< nodes, in any order
  NodesOrNone,  ///< nodes, or none
  Sequence,     ///< nodes, in order
  Factors,      ///< groups: each a variable and then its conditions
  Edges,        ///< groups: each a parent and its child
  Number,       ///< number
  Elimination,  ///< factors, nodes (the new scope) and number (the cell)
  Statement,    ///< nodes (what the variable is independent of) and factors (what is given)
  Table,        ///< cells
  Choice,       ///< choice
  States,       ///< cells: for each of the question's targets, the number of its state
};

struct Answer {
  std::optional<bool> yes;
  bool none = false;  ///< "No such set exists", which the empty set is not.
  NodeSet nodes;
  NodeSet factors;  ///< Each table by the variable that it belongs to; or a statement's conditions.
  std::vector<NodeSet> groups;
  std::string number;  ///< As typed: "0.25", "1/4", "25%".
  std::vector<std::string>
      cells;                  ///< A table's numbers as typed, row after row. Empty ones are not filled in.
  std::optional<int> choice;  ///< A place in the list of options.
  bool operator==(const Answer&) const = default;
};

/// These keep a stored answer small.
inline constexpr int kMostAnswerCells = 32;
inline constexpr int kLongestCell = 20;
inline constexpr std::size_t kLongestNumber = 40;  ///< In bytes.
inline constexpr std::size_t kLongestAnswer = 64;  ///< In nodes and groups.

struct Exercise {
  Recipe recipe;
  std::shared_ptr<const Network> network;  ///< What the problem is posed on; every node has a position.
  Question question;
  std::vector<std::string_view> questionKeys;
  AnswerForm form = AnswerForm::YesNo;
};

/// A whole number below 2³² is itself; any other text, such as "week 3", is hashed.
std::uint32_t seedOf(std::string_view text);

struct Grade {
  bool correct = false;
  /// The wrong rules that lead to this very answer, likeliest first, such as "blanket-neighbours".
  std::vector<std::string_view> mistakes;
  Text feedback;
  Figure figure;  ///< Marked where the answer fails, or with why it holds.
};

}  // namespace bayesball
