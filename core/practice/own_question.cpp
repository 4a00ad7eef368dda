#include "core/practice/own_question.h"

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/strings.h"
#include "core/formats/probability.h"
#include "core/model/edits.h"
#include "core/model/intervention.h"
#include "core/model/question.h"
#include "core/model/separation.h"
#include "core/practice/kit/counted_rows.h"

namespace bayesball {
namespace {

constexpr std::size_t kLongestValue = 4000;

std::vector<std::string_view> wordsOf(std::string_view text) {
  std::vector<std::string_view> words = split(text, ' ');
  std::erase(words, "");
  return words;
}

/// The question under the kind's own spelling of its keys. The `models` own question gives an exposure or an
/// outcome that is left out, and its set too if nothing is asked.
Result<Params> withKnownKeys(const Kind& kind, const Params& written, const Params& models) {
  const std::vector<std::string_view> optional = wordsOf(kind.optionalKeys);
  std::vector<std::string_view> known = wordsOf(kind.questionKeys);
  for (const std::string_view key : optional) {
    if (std::ranges::count(known, key) == 0) known.push_back(key);
  }
  const auto refuse = [&](std::string_view message, std::string_view key) {
    return fail(ErrorCode::InvalidQuestion, known.empty() ? "own.no-keys" : message,
                {std::string(kind.id), std::string(key), join({known.begin(), known.end()}, ", ")});
  };
  Params keys;
  for (const auto& [name, value] : written) {
    std::string key = lowered(trim(name));
    if (key == "from" || key == "to") key = key == "from" ? "x" : "y";
    if (std::ranges::count(known, key) == 0) return refuse("own.unknown-key", name);
    if (!keys.emplace(key, trim(value)).second) return refuse("own.key-twice", key);
    if (value.size() > kLongestValue)
      return fail(ErrorCode::TooLarge, "own.long-value", {key, std::to_string(kLongestValue)});
  }
  for (const std::string_view key : known) {
    const bool isRole =
        key == "exposure" || key == "outcome" || (written.empty() && keys.contains("outcome"));
    if (isRole && models.contains(key)) keys.emplace(key, param(models, key));
    if (std::ranges::count(optional, key) > 0) continue;
    // A graph may have no edges, but nothing else that is needed may be empty.
    if (!keys.contains(key) || (keys.find(key)->second.empty() && key != "edges"))
      return refuse("own.missing-key", key);
  }
  return keys;
}

std::optional<Error> faultInModel(const Kind& kind, const Network& model) {
  const auto refuse = [&](std::string_view key, std::string detail = {}) {
    return fail(ErrorCode::Unsupported, key, {std::string(kind.id), std::move(detail)}).error();
  };
  if (model.size() > kMostExerciseNodes)
    return fail(ErrorCode::TooLarge, "own.many-nodes", {std::to_string(kMostExerciseNodes)}).error();
  if (std::ranges::all_of(model.variables, &Variable::isFixed)) return refuse("own.needs-model");
  if (model.undirected && !kind.takes.fields) return refuse("own.needs-arrows");
  if (!model.plates.empty() && !kind.takes.plates) return refuse("own.has-plates");
  for (const Variable& variable : model.variables) {
    if ((variable.unnamed || variable.isSelected()) && !kind.takes.latent)
      return refuse("own.has-latent", variable.name);
  }
  return std::nullopt;
}

/// A kind that turns only on how many states there are takes two where the model names none, and says so.
void assumeTwoStates(const Kind& kind, Network& model) {
  if (kind.content != Content::States && kind.content != Content::TwoStates &&
      kind.content != Content::UnseenTables)
    return;
  for (Variable& variable : model.variables) {
    if (variable.states.empty() && variable.takesStates()) variable.states = {"0", "1"};
  }
}

/// "a -> b, c <- b", or in chains: "a -> b <- c".
Result<std::vector<Edge>> readEdges(const Network& model, std::string_view text) {
  constexpr std::string_view kSigns[] = {"->", "→", "<-", "←", ",", ";", "\n"};
  const auto unreadable = [&] {
    return fail(ErrorCode::InvalidQuestion, "own.bad-edges", {std::string(text)});
  };
  std::vector<Edge> edges;
  NodeId before = kNoNode;  // The node in front of an arrow that has just been read.
  bool forward = false;
  bool quoted = false;
  for (std::size_t start = 0, at = 0; at <= text.size(); ++at) {
    const std::string_view rest = text.substr(at);
    if (rest.starts_with('"')) quoted = !quoted;
    const auto* sign = std::ranges::find_if(kSigns, [&](std::string_view s) { return rest.starts_with(s); });
    if (!rest.empty() && (quoted || sign == std::end(kSigns))) continue;
    const bool arrow = sign < kSigns + 4;
    const Result<NodeSet> named = readNodes(model, text.substr(start, at - start));
    if (!named) return std::unexpected(named.error());
    if (named->size() > 1 || (named->empty() && (arrow || before != kNoNode))) return unreadable();
    if (before != kNoNode) {
      const Edge edge = forward ? Edge{before, named->front()} : Edge{named->front(), before};
      if (std::ranges::count(edges, edge) == 0) edges.push_back(edge);
    }
    before = arrow ? named->front() : kNoNode;
    forward = sign < kSigns + 2;
    if (rest.empty()) break;
    start = at + sign->size();
    at = start - 1;
  }
  if (const NodeSet cycle = findCycle(Dag(model.size(), edges)); !cycle.empty())
    return fail(ErrorCode::InvalidQuestion, "own.cycle", {model.name(cycle[0])});
  return edges;
}

Result<std::vector<double>> readJoint(std::string_view text) {
  std::string spaced = halfWidth(text);
  std::ranges::replace_if(spaced, [](char c) { return std::string_view(",;\t\r\n").contains(c); }, ' ');
  std::vector<double> joint;
  for (const std::string_view word : wordsOf(spaced)) {
    const std::optional<double> number = parseProbability(word);
    if (!number) return fail(ErrorCode::InvalidQuestion, "own.bad-number", {std::string(word)});
    joint.push_back(*number);
  }
  return joint;
}

Result<double> readPseudoCount(std::string_view text) {
  const std::optional<double> prior = parseProbability(text);
  if (!prior || *prior <= 0 || *prior > kMostCases)
    return fail(ErrorCode::InvalidQuestion, "own.bad-prior", {std::string(text)});
  return *prior;
}

/// Reads the keys one after another, and keeps the first fault.
class QuestionReader {
 public:
  QuestionReader(const Network& model, const Params& keys) : model_(model), keys_(keys) {}

  Result<Question> read(const Kind& kind) {
    Question question;
    question.x = keys_.contains("exposure") ? nodes("exposure", faultInActing) : nodes("x", faultInAsking);
    question.y = keys_.contains("outcome") ? nodes("outcome", faultInActing) : nodes("y", faultInAsking);
    question.targets = nodes("targets", faultInAsking);
    const NodeSet one = nodes("node", faultInAsking);
    if (one.size() > 1) note(fail(ErrorCode::InvalidQuestion, "own.one-node", {"node"}).error());
    if (!one.empty()) question.node = one[0];
    question.given = nodes("given", faultInObserving);
    question.hidden = nodes("hidden", faultInAsking);
    question.eliminate = nodes("eliminate", faultInAsking);
    question.event = findings("event", faultInAsking);
    question.settings = findings("do", faultInActing);
    if (kind.twoWorlds) std::ranges::fill(owners_, "");
    // Where no number is asked for, it is enough to say which variables are observed.
    if (kind.content == Content::UnseenTables && !param(keys_, "evidence").contains('=')) {
      for (const NodeId node : nodes("evidence", faultInObserving)) question.evidence.push_back({node, 0});
    } else {
      question.evidence = findings("evidence", faultInObserving);
    }
    question.edges = taken(readEdges(model_, param(keys_, "edges")));
    question.joint = taken(readJoint(param(keys_, "joint")));
    question.value = param(keys_, "value");
    question.counts = taken(readCountedRows(model_, param(keys_, "counts")));
    if (keys_.contains("prior")) question.prior = taken(readPseudoCount(param(keys_, "prior")));
    question.stage = lowered(param(keys_, "stage"));
    if (fault_) return std::unexpected(*fault_);
    return question;
  }

 private:
  using Check = std::optional<Error> (*)(const Network&, NodeId);

  void note(std::optional<Error> fault) {
    if (!fault_) fault_ = std::move(fault);
  }

  template <class T>
  T taken(Result<T> result) {
    if (result) return std::move(*result);
    note(result.error());
    return {};
  }

  void claim(std::string_view key, NodeId node, Check check) {
    note(check(model_, node));
    if (!owners_[node].empty()) {
      Error overlap = fail(ErrorCode::InvalidQuestion, "own.overlap",
                           {model_.name(node), std::string(owners_[node]), std::string(key)})
                          .error();
      overlap.nodes = {node};
      note(std::move(overlap));
    }
    owners_[node] = key;
  }

  /// Signs alone, such as a comma, name nothing.
  void require(std::string_view key, bool found) {
    const bool mayBeEmpty = key == "given" || key == "hidden" || key == "evidence" || key == "eliminate";
    if (!found && !mayBeEmpty && !param(keys_, key).empty())
      note(fail(ErrorCode::InvalidQuestion, "own.names-nothing", {std::string(key)}).error());
  }

  /// What is always observed need not be named, and so is dropped.
  NodeSet nodes(std::string_view key, Check check) {
    std::string_view text = param(keys_, key);
    if (text.starts_with('{') && text.ends_with('}') && !readNodes(model_, text))
      text = text.substr(1, text.size() - 2);
    NodeSet found = text == "∅" ? NodeSet() : taken(readNodes(model_, text));
    require(key, !found.empty());
    for (const NodeId node : found) claim(key, node, check);
    std::erase_if(found, [&](NodeId node) { return model_.variables[node].isAlwaysObserved(); });
    return found;
  }

  Evidence findings(std::string_view key, Check check) {
    Evidence found = taken(readEvidence(model_, param(keys_, key)));
    require(key, !found.empty());
    for (const Finding finding : found) claim(key, finding.variable, check);
    std::erase_if(found, [&](Finding finding) { return model_.variables[finding.variable].isFixed(); });
    return found;
  }

  const Network& model_;
  const Params& keys_;
  std::string_view owners_[kMostExerciseNodes];
  std::optional<Error> fault_;
};

/// A fixed parameter has one state, so leaving it out moves no number.
void leaveOutFixed(Network& model, Question& question) {
  for (NodeId gone = model.size() - 1; gone >= 0; --gone) {
    if (!model.variables[gone].isFixed()) continue;
    removeVariable(model, gone);
    const auto renumber = [gone](NodeId& node) { node -= node > gone ? 1 : 0; };
    for (NodeSet* set : {&question.x, &question.y, &question.given, &question.hidden, &question.eliminate,
                         &question.targets})
      std::ranges::for_each(*set, renumber);
    renumber(question.node);
    for (Evidence* findings : {&question.event, &question.evidence, &question.settings})
      std::ranges::for_each(*findings, renumber, &Finding::variable);
    for (CountedRow& row : question.counts) {
      std::erase_if(row.states, [gone](Finding finding) { return finding.variable == gone; });
      std::ranges::for_each(row.states, renumber, &Finding::variable);
    }
    std::erase_if(question.edges, [gone](Edge edge) { return edge.from == gone || edge.to == gone; });
    std::ranges::for_each(question.edges, renumber, &Edge::from);
    std::ranges::for_each(question.edges, renumber, &Edge::to);
  }
}

}  // namespace

Result<Exercise> poseOwnQuestion(const Kind& kind, const Recipe& recipe) {
  const Result<Params> keys = withKnownKeys(kind, recipe.question.value_or(Params()),
                                            recipe.model ? recipe.model->question : Params());
  if (!keys) return std::unexpected(keys.error());
  if (!recipe.model) return fail(ErrorCode::InvalidQuestion, "own.needs-model", {std::string(kind.id)});
  if (auto fault = faultInModel(kind, *recipe.model)) return std::unexpected(std::move(*fault));

  Network model = *recipe.model;
  assumeTwoStates(kind, model);
  Result<Question> question = QuestionReader(model, *keys).read(kind);
  if (!question) return std::unexpected(question.error());
  if (!kind.takes.fixed) leaveOutFixed(model, *question);
  for (Variable& variable : model.variables) {
    if (variable.isLatent() && !kind.takes.latent) variable.type.role = NodeRole::Chance;
  }

  Exercise exercise{recipe, std::make_shared<const Network>(std::move(model)), std::move(*question),
                    wordsOf(kind.questionKeys), kind.form};
  exercise.recipe.kind = kind.id;
  exercise.recipe.question = *keys;
  if (kind.prepare == nullptr) return exercise;
  if (const Result<void> ready = kind.prepare(exercise); !ready) return std::unexpected(ready.error());
  return exercise;
}

}  // namespace bayesball
