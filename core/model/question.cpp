#include "core/model/question.h"

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <unordered_map>
#include <utility>

#include "core/base/strings.h"
#include "core/model/question_pieces.h"

namespace bayesball {
namespace {

constexpr std::string_view kMarks = ",=()\"";

class NameReader {
 public:
  explicit NameReader(const Network& network) : index_(indexByName(network)), seen_(network.size()) {}

  /// The nodes of one piece that were not read before.
  Result<NodeSet> read(std::string_view piece) {
    NodeSet nodes;
    for (const std::string_view name : index_.contains(piece) ? std::vector{piece} : split(piece, ' ')) {
      if (name.empty()) continue;
      const auto found = index_.find(name);
      if (found == index_.end())
        return fail(ErrorCode::UnknownName, "question.unknown-variable",
                    {std::string(nodes.empty() ? piece : name)});
      if (!seen_[found->second]) nodes.push_back(found->second);
      seen_[found->second] = true;
    }
    return nodes;
  }

 private:
  std::unordered_map<std::string_view, NodeId> index_;
  std::vector<bool> seen_;
};

/// A state such as +r says which variable it is of, if no other has it.
std::optional<Finding> findingNamed(const Network& network, const std::string& name) {
  std::optional<Finding> found;
  for (NodeId node = 0; node < network.size(); ++node) {
    const std::optional<int> state = findState(network.variables[node], name);
    if (state && found) return std::nullopt;
    if (state) found = Finding{node, *state};
  }
  return found;
}

using Keys = std::initializer_list<const char*>;

/// Takes nodes out of a list. One that this leaves empty is for the view to choose.
void leaveOut(Params& question, const char* key, const NodeSet& unwanted, const Network& network) {
  NodeSet nodes = unwanted.empty() ? NodeSet() : nodesAt(network, question, key);
  if (std::erase_if(nodes, [&](NodeId node) { return contains(unwanted, node); }) == 0) return;
  question[key] = writeNodes(network, nodes);
  if (nodes.empty()) question.erase(key);
}

}  // namespace

std::vector<QuestionPiece> piecesOf(std::string_view text) {
  std::vector<QuestionPiece> pieces(1);
  bool quoted = false;
  std::size_t kept = 0;  // Trimming never reaches into what was quoted.
  const auto finish = [&] {
    std::string& name = pieces.back().name;
    while (name.size() > kept && trim(name.substr(name.size() - 1)).empty()) name.pop_back();
    kept = 0;
  };
  for (std::size_t i = 0; i < text.size(); ++i) {
    std::string& name = pieces.back().name;
    if (text[i] == '"') {
      if (quoted && text.substr(i).starts_with("\"\"")) {
        name += text[++i];
      } else {
        quoted = !quoted;
      }
      kept = name.size();
    } else if (!quoted && kMarks.contains(text[i])) {
      finish();
      pieces.back().mark = text[i];
      pieces.emplace_back();
    } else if (quoted || !name.empty() || !trim(text.substr(i, 1)).empty()) {
      name += text[i];
    }
  }
  finish();
  return pieces;
}

Result<int> readState(const Variable& variable, const std::string& name) {
  if (const auto state = findState(variable, name)) return *state;
  const auto korean = std::ranges::find(variable.koreanStates, name);
  if (korean != variable.koreanStates.end()) return static_cast<int>(korean - variable.koreanStates.begin());
  if (variable.states.empty())
    return fail(ErrorCode::UnknownName, "question.no-states", {variable.name, name});
  return fail(ErrorCode::UnknownName, "question.unknown-state",
              {variable.name, name, join(variable.states, ", ")});
}

Result<NodeSet> readNodes(const Network& network, std::string_view text) {
  const auto groups = readGroups(network, text);
  if (!groups) return std::unexpected(groups.error());
  NodeSet nodes;
  for (const NodeSet& group : *groups) nodes.insert(nodes.end(), group.begin(), group.end());
  return nodes;
}

Result<std::vector<NodeSet>> readGroups(const Network& network, std::string_view text) {
  std::vector<NodeSet> groups;
  if (text.empty()) return groups;
  NameReader names(network);
  bool inGroup = false;
  for (const QuestionPiece& piece : piecesOf(text)) {
    const auto nodes = names.read(piece.name);
    if (!nodes) return std::unexpected(nodes.error());
    for (const NodeId node : *nodes) {
      if (!inGroup) groups.emplace_back();
      groups.back().push_back(node);
    }
    if (piece.mark == '(') groups.emplace_back();
    inGroup = piece.mark == '(' || (inGroup && piece.mark != ')');
  }
  std::erase(groups, NodeSet());
  return groups;
}

Result<Evidence> readEvidence(const Network& network, std::string_view text) {
  Evidence evidence;
  if (text.empty()) return evidence;
  const auto index = indexByName(network);
  std::vector<int> observed(network.size(), -1);
  const std::vector<QuestionPiece> pieces = piecesOf(text);
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const std::string& name = pieces[i].name;
    if (name.empty()) continue;
    const auto found = index.find(name);
    const bool signedState =
        found == index.end() && pieces[i].mark != '=' && (name[0] == '+' || name[0] == '-');
    const std::optional<Finding> bare = signedState ? findingNamed(network, name) : std::nullopt;
    if (found == index.end() && !bare)
      return fail(ErrorCode::UnknownName, "question.unknown-variable", {name});
    if (pieces[i].mark != '=' && !bare)
      return fail(ErrorCode::InvalidQuestion, "question.needs-state", {name});
    const NodeId node = bare ? bare->variable : found->second;
    const auto state = bare ? bare->state : readState(network.variables[node], pieces[++i].name);
    if (!state) return std::unexpected(state.error());
    if (observed[node] == *state) continue;
    if (observed[node] >= 0)
      return fail(ErrorCode::InvalidQuestion, "question.two-states", {network.name(node)});
    observed[node] = *state;
    evidence.push_back({node, *state});
  }
  return evidence;
}

std::string quotedName(std::string_view name) {
  if (name.find_first_of(kMarks) == std::string_view::npos && trim(name) == name) return std::string(name);
  std::string quoted = "\"";
  for (const char c : name) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

std::string writeNodes(const Network& network, const NodeSet& nodes) {
  std::vector<std::string> names = namesOf(network, nodes);
  for (std::string& name : names) name = quotedName(name);
  return join(names, ", ");
}

std::string writeEvidence(const Network& network, const Evidence& evidence) {
  std::vector<std::string> findings;
  for (const auto& [node, state] : evidence) {
    findings.push_back(quotedName(network.name(node)) + "=" +
                       quotedName(network.variables[node].states[state]));
  }
  return join(findings, ", ");
}

std::string writeGroups(const Network& network, const std::vector<NodeSet>& groups) {
  std::vector<std::string> pieces;
  for (const NodeSet& group : groups) {
    const std::string names = writeNodes(network, group);
    pieces.push_back(group.size() > 1 ? "(" + names + ")" : names);
  }
  return join(pieces, ", ");
}

NodeSet nodesAt(const Network& network, const Params& question, std::string_view key) {
  return readNodes(network, param(question, key)).value_or(NodeSet());
}

Evidence findingsAt(const Network& network, const Params& question, std::string_view key) {
  return readEvidence(network, param(question, key)).value_or(Evidence());
}

Params withModelQuestion(Params question, const Network& network) {
  Params suggested = network.question;
  const auto dropIfNamed = [&](Keys named, Keys dropped) {
    if (std::ranges::none_of(named, [&](const char* key) { return question.contains(key); })) return;
    for (const char* key : dropped) suggested.erase(key);
  };
  dropIfNamed({"from", "to", "given", "exposure", "outcome"}, {"from", "to", "given"});
  dropIfNamed({"targets", "evidence", "likelihoods"}, {"targets", "evidence", "likelihoods", "order", "do"});

  leaveOut(suggested, "outcome", nodesAt(network, question, "exposure"), network);
  leaveOut(suggested, "exposure", nodesAt(network, question, "outcome"), network);
  const Evidence settings = readEvidence(network, param(question, "do")).value_or(Evidence());
  if (!settings.empty()) {
    NodeSet set;
    for (const Finding setting : settings) set.push_back(setting.variable);
    leaveOut(suggested, "targets", set, network);
    leaveOut(suggested, "node", set, network);
    Evidence evidence = readEvidence(network, param(suggested, "evidence")).value_or(Evidence());
    if (std::erase_if(evidence, [&](Finding finding) { return contains(set, finding.variable); }) > 0)
      suggested["evidence"] = writeEvidence(network, evidence);
  }
  question.merge(suggested);
  return question;
}

}  // namespace bayesball
