#include "core/app/common_question.h"

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "core/app/other_questions.h"
#include "core/model/question.h"
#include "core/model/separation.h"
#include "core/views/kit/keys.h"

namespace bayesball {
namespace {

constexpr std::string_view kNotation = kNotationKey.name;
/// The observed nodes that have no states, and so no findings.
constexpr Key kObserved{"observed", Key::Type::Nodes};

/// The keys that travel together. The common question has the first of them if it has the group.
using Group = std::span<const Key>;
constexpr Key kProbability[] = {kEvidenceKey, kObserved, kTargetsKey};
constexpr Key kStatement[] = {kGivenKey, kFromKey, kToKey};
constexpr Key kFocus[] = {kNodeKey};
constexpr Group kGroups[] = {kProbability, kStatement, kFocus};

/// A view that has both shows one node, and reads `targets` only as another name for it.
bool focusesOnTarget(const View& view) {
  return findKey(view, kNodeKey.name) != nullptr && findKey(view, kTargetsKey.name) != nullptr;
}

bool takes(const View& view, const Key& key) {
  const Key* own = findKey(view, key.name);
  return own != nullptr && own->asked && own->type == key.type &&
         (key.name != kTargetsKey.name || !focusesOnTarget(view));
}

/// A subject that is absent leaves the choice to the view, where an empty one would be refused.
void put(Params& question, const Key& key, std::string_view value) {
  question[std::string(key.name)] = value;
  if (value.empty() && key.type == Key::Type::Subject) question.erase(std::string(key.name));
}

void focusOnTarget(Params& question, const Network& model) {
  const NodeSet targets = readNodes(model, param(question, kTargetsKey.name)).value_or(NodeSet());
  if (!targets.empty()) put(question, kNodeKey, writeNodes(model, {targets.front()}));
}

/// The view's own question and the common one, each with all that the view would read into it.
std::pair<Params, Params> completed(const View& view, const Params& question, const Params& common,
                                    const Network& model) {
  Params own = withModelQuestion(question, model);
  Params all = withModelQuestion(common, model);
  if (focusesOnTarget(view) && !own.contains(kNodeKey.name)) focusOnTarget(own, model);
  if (focusesOnTarget(view) && !common.contains(kNodeKey.name)) focusOnTarget(all, model);
  return {std::move(own), std::move(all)};
}

void remove(NodeSet& nodes, const NodeSet& unwanted) {
  std::erase_if(nodes, [&](NodeId node) { return contains(unwanted, node); });
}

struct Asked {
  Asked(const Params& question, const Network& model)
      : evidence(readEvidence(model, param(question, kEvidenceKey.name)).value_or(Evidence())) {
    const auto read = [&](const Key& key) {
      NodeSet nodes = readNodes(model, param(question, key.name)).value_or(NodeSet());
      std::erase_if(nodes, [&](NodeId named) {
        return key.type == Key::Type::Subject ? faultInAsking(model, named).has_value()
                                              : !isOrdinary(model, named);
      });
      return nodes;
    };
    stateless = read(kObserved);
    targets = read(kTargetsKey);
    statement = {read(kFromKey), read(kToKey), read(kGivenKey)};
    node = read(kNodeKey);
  }

  NodeSet observed() const {
    NodeSet nodes = stateless;
    for (const Finding finding : evidence) nodes.push_back(finding.variable);
    return nodes;
  }

  Params text(const Network& model) const {
    Params question{{std::string(kEvidenceKey.name), writeEvidence(model, evidence)}};
    const auto write = [&](const Key& key, const NodeSet& nodes) {
      put(question, key, writeNodes(model, nodes));
    };
    write(kObserved, stateless);
    write(kTargetsKey, targets);
    write(kFromKey, statement.from);
    write(kToKey, statement.to);
    write(kGivenKey, statement.given);
    write(kNodeKey, node);
    return question;
  }

  Evidence evidence;
  NodeSet stateless;
  NodeSet targets;
  Statement statement;
  NodeSet node;
};

void giveWhatIsObserved(Asked& asked, const Network& model) {
  Statement statement = asked.statement;
  statement.given = asked.observed();
  std::erase_if(statement.given, [&](NodeId node) { return !isOrdinary(model, node); });
  remove(statement.given, statement.from);
  remove(statement.given, statement.to);
  // A view that chooses a side of the statement needs a node for it.
  const std::size_t needed = std::max<std::size_t>(statement.from.size(), 1) +
                             std::max<std::size_t>(statement.to.size(), 1) + statement.given.size();
  const bool chosen = !statement.from.empty() && !statement.to.empty();
  if (chosen || needed <= ordinaryNodes(model).size()) asked.statement = std::move(statement);
}

void observeWhatIsGiven(Asked& asked, const Statement& before, const Network& model) {
  NodeSet released = before.given;
  remove(released, asked.statement.given);
  std::erase_if(asked.evidence, [&](Finding finding) { return contains(released, finding.variable); });
  remove(asked.stateless, released);
  for (const NodeId node : asked.statement.given) {
    if (model.stateCount(node) == 0 && !contains(before.given, node) && !contains(asked.stateless, node))
      asked.stateless.push_back(node);
  }
}

/// Lets the other parts of the question follow the one that has changed.
void reconcile(Asked& now, const Asked& before, const Network& model) {
  if (now.observed() != before.observed()) {
    giveWhatIsObserved(now, model);
  } else if (now.statement.given != before.statement.given) {
    observeWhatIsGiven(now, before.statement, model);
  }
  remove(now.statement.to, now.statement.from);
  remove(now.statement.given, now.statement.from);
  remove(now.statement.given, now.statement.to);

  const NodeSet observed = now.observed();
  const bool isTarget = !now.node.empty() && contains(now.targets, now.node.front());
  if (now.targets != before.targets) {
    if (!now.targets.empty() && !isTarget) now.node = {now.targets.front()};
  } else if (!now.node.empty() && !isTarget && !contains(observed, now.node.front())) {
    if (now.node != before.node || contains(before.observed(), now.node.front())) now.targets = now.node;
  }
  remove(now.targets, observed);
}

bool isCommon(std::string_view name) {
  return std::ranges::any_of(
      kGroups, [&](Group group) { return std::ranges::find(group, name, &Key::name) != group.end(); });
}

}  // namespace

void contribute(Params& common, const View& view, const Params& question, const Network& model) {
  if (question.contains(kNotation)) put(common, kNotationKey, param(question, kNotation));
  if (view.ownModel || !namesAreKnown(question, model)) return;

  auto [own, all] = completed(view, question, common, model);
  const Asked before(all, model);
  for (const Group group : kGroups) {
    for (const Key& key : group) {
      if (takes(view, key)) put(all, key, param(own, key.name));
    }
  }
  Asked now(all, model);
  const Params old = before.text(model);
  if (now.text(model) == old) return;
  reconcile(now, before, model);

  const Params settled = now.text(model);
  const auto isTouched = [&](const Key& key) {
    return takes(view, key) || param(settled, key.name) != param(old, key.name) ||
           (key.name == kNodeKey.name && now.targets != before.targets && now.targets == now.node);
  };
  for (const Group group : kGroups) {
    if (std::ranges::none_of(group, isTouched)) continue;
    for (const Key& key : group) put(common, key, param(settled, key.name));
  }
}

bool follow(Params& question, const View& view, const Params& common, const Network& model) {
  const bool isModelsOwn = question == model.question;
  if (common.contains(kNotation)) question.erase(std::string(kNotation));
  followNotation(question, view, common);
  if (view.ownModel || view.editsModel) return false;

  const auto [own, all] = completed(view, question, common, model);
  const Params has = Asked(own, model).text(model);
  const Params wanted = Asked(all, model).text(model);
  bool changed = false;
  Params followed = own;
  for (const Group group : kGroups) {
    const bool isStatement = group.data() == kStatement;
    const bool isDefaultFocus = group.data() == kFocus && focusesOnTarget(view) && isModelsOwn;
    if (!common.contains(group.front().name) && !isDefaultFocus) continue;
    for (const Key& key : group) {
      // The statement passes through every view, for the buttons that lead from there to the ball.
      if (param(has, key.name) == param(wanted, key.name) || !(isStatement || takes(view, key))) continue;
      put(followed, key, param(wanted, key.name));
      changed = changed || takes(view, key);
    }
  }
  if (followed == own) return false;
  std::erase_if(followed, [&](const auto& entry) {
    const Key* key = findKey(view, entry.first);
    if (!changed || key == nullptr || key->typed) return false;
    return isCommon(entry.first) ? key->type == Key::Type::Subject && entry.second.empty()
                                 : key->namesNodes() || !key->asked;
  });
  question = std::move(followed);
  return changed;
}

void followNotation(Params& question, const View& view, const Params& source) {
  if (source.contains(kNotation) && !view.editsModel) question.emplace(kNotation, param(source, kNotation));
}

Params forAnyModel(Params common) {
  std::erase_if(common, [](const auto& entry) { return entry.first != kNotation; });
  return common;
}

}  // namespace bayesball
