#include "core/app/common_question.h"

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "core/app/other_questions.h"
#include "core/base/strings.h"
#include "core/formats/examples.h"
#include "core/formats/likelihood_notation.h"
#include "core/model/intervention.h"
#include "core/model/question.h"
#include "core/model/separation.h"
#include "core/views/causes/causal_question.h"
#include "core/views/kit/keys.h"
#include "core/views/learning/source.h"

namespace bayesball {
namespace {

constexpr std::string_view kNotation = kNotationKey.name;
/// The observed nodes that have no states, and so no findings.
constexpr Key kObserved{"observed", Key::Type::Nodes};

/// The keys that travel together.
using Group = std::span<const Key>;
constexpr Key kProbability[] = {kEvidenceKey, kObserved, kTargetsKey, kDoKey, kLikelihoodsKey};
constexpr Key kStatement[] = {kGivenKey, kFromKey, kToKey};
constexpr Key kFocus[] = {kNodeKey};
constexpr Key kEffect[] = {kExposureKey, kOutcomeKey};
constexpr Group kGroups[] = {kProbability, kStatement, kEffect, kFocus};

/// In the common question, these have `kOfSource` before their names.
constexpr Key kSource[] = {kSampledFromKey, kRowsKey, kMissingKey, kUnseenKey, kSeedKey};
constexpr std::string_view kOfSource = "data-";

std::string sharedName(const Key& key) { return std::string(kOfSource).append(key.name); }

/// A view that has both shows one node, and reads `targets` only as another name for it.
bool focusesOnTarget(const View& view) {
  return findKey(view, kNodeKey.name) != nullptr && findKey(view, kTargetsKey.name) != nullptr;
}

/// Its evidence is of the actual world, and the rest of its question of another.
bool hasTwoWorlds(const View& view) { return view.id == "counterfactual"; }

bool takes(const View& view, const Key& key) {
  const Key* own = findKey(view, key.name);
  return own != nullptr && own->asked && own->type == key.type &&
         (key.name != kTargetsKey.name || !focusesOnTarget(view));
}

/// A subject or an intervention that is absent leaves the choice to the view, where an empty one would be
/// refused.
void put(Params& question, const Key& key, std::string_view value) {
  question[std::string(key.name)] = value;
  if (value.empty() &&
      (key.type == Key::Type::Subject || key.type == Key::Type::Weights || key.name == kDoKey.name))
    question.erase(std::string(key.name));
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

void remove(Evidence& findings, const NodeSet& unwanted) {
  std::erase_if(findings, [&](Finding finding) { return contains(unwanted, finding.variable); });
}

struct Asked {
  Asked(const Params& question, const Network& model)
      : evidence(findingsAt(model, question, kEvidenceKey.name)),
        settings(findingsAt(model, question, kDoKey.name)),
        likelihoods(likelihoodsAt(model, question)) {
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
    effect = {read(kExposureKey), read(kOutcomeKey)};
    const auto isHidden = [&](NodeId named) { return !isOrdinary(model, named); };
    std::erase_if(effect.exposure, isHidden);
    std::erase_if(effect.outcome, isHidden);
    std::erase_if(settings,
                  [&](Finding setting) { return isHidden(setting.variable) || faultAsCauses(model); });
  }

  NodeSet observed() const {
    NodeSet nodes = stateless;
    for (const Finding finding : evidence) nodes.push_back(finding.variable);
    return nodes;
  }

  /// Whether `given` is for the effect: no end of the statement differs from its role.
  bool statesEffect() const {
    const auto agree = [](const NodeSet& a, const NodeSet& b) { return a.empty() || b.empty() || a == b; };
    return agree(statement.from, effect.exposure) && agree(statement.to, effect.outcome);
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
    write(kExposureKey, effect.exposure);
    write(kOutcomeKey, effect.outcome);
    put(question, kDoKey, writeEvidence(model, settings));
    put(question, kLikelihoodsKey, writeLikelihoods(model, likelihoods));
    return question;
  }

  Evidence evidence;
  Evidence settings;
  Likelihoods likelihoods;
  CausalQuery effect;
  NodeSet stateless;
  NodeSet targets;
  Statement statement;
  NodeSet node;
};

/// Without the overlaps that the view would refuse.
Asked fittedTo(const View& view, Asked asked) {
  if (asksEffect(view)) {
    remove(asked.statement.given, asked.effect.exposure);
    remove(asked.statement.given, asked.effect.outcome);
  }
  const NodeSet certain = unionOf(asked.observed(), variablesOf(asked.settings));
  std::erase_if(asked.likelihoods,
                [&](const Likelihood& weights) { return contains(certain, weights.variable); });
  if (hasTwoWorlds(view)) return asked;
  if (takes(view, kDoKey)) {
    remove(asked.evidence, variablesOf(asked.settings));
    remove(asked.targets, variablesOf(asked.settings));
    // While nothing is set, such a view takes the exposure for its treatment.
    if (asked.settings.empty() && takes(view, kExposureKey)) remove(asked.targets, asked.effect.exposure);
  }
  remove(asked.targets, asked.observed());
  return asked;
}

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
  remove(asked.evidence, released);
  remove(asked.stateless, released);
  for (const NodeId node : asked.statement.given) {
    if (model.stateCount(node) == 0 && !contains(before.given, node) && !contains(asked.stateless, node))
      asked.stateless.push_back(node);
  }
}

void effectFollowsSettings(Asked& now, const Asked& before, const Network& model) {
  const NodeSet set = variablesOf(now.settings);
  const bool newExposure = now.effect.exposure != before.effect.exposure;
  if (!newExposure && (set.empty() || (now.settings == before.settings && now.targets == before.targets)))
    return;
  if (!newExposure) now.effect.exposure = set;
  NodeSet outcome = now.targets;
  remove(outcome, now.effect.exposure);
  std::erase_if(outcome, [&](NodeId node) { return !isOrdinary(model, node); });
  if (!outcome.empty()) now.effect.outcome = std::move(outcome);
  remove(now.effect.outcome, now.effect.exposure);
}

void othersFollowEffect(Asked& now, const CausalQuery& before) {
  now.statement.from = now.effect.exposure;
  now.statement.to = now.effect.outcome;
  if (now.effect.exposure != before.exposure && now.effect.exposure != variablesOf(now.settings))
    now.settings.clear();
  if (now.effect.outcome == before.outcome || now.effect.outcome.empty()) return;
  now.targets = now.effect.outcome;
  remove(now.evidence, now.targets);
  remove(now.stateless, now.targets);
}

/// Lets the other parts of the question follow the one that has changed in `view`.
void reconcile(Asked& now, const Asked& before, const View& view, const Network& model) {
  // To set the treatment in place of observing it says nothing about what to adjust for.
  NodeSet observedBefore = before.observed();
  remove(observedBefore, variablesOf(now.settings));
  if (asksEffect(view)) {
    othersFollowEffect(now, before.effect);
  } else if (now.observed() != before.observed() && now.observed() != observedBefore) {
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
  if (!hasTwoWorlds(view)) remove(now.targets, observed);
  const bool namesEffect =
      takes(view, kOutcomeKey) && now.effect != before.effect && now.settings == before.settings;
  if (takes(view, kDoKey) && !namesEffect) effectFollowsSettings(now, before, model);
}

bool isCommon(std::string_view name) {
  return std::ranges::any_of(
      kGroups, [&](Group group) { return std::ranges::find(group, name, &Key::name) != group.end(); });
}

void contributeSource(Params& common, const Params& question) {
  for (const Key& key : kSource) {
    if (question.contains(key.name) || common.contains(sharedName(key)))
      common[sharedName(key)] = param(question, key.name);
  }
}

/// `follow`, for all but the rows.
bool followAsked(Params& question, const View& view, const Params& common, const Network& model) {
  const bool isModelsOwn = question == model.question;
  if (common.contains(kNotation)) question.erase(std::string(kNotation));
  followNotation(question, view, common);
  if (view.ownModel || view.editsModel) return false;

  const auto [own, all] = completed(view, question, common, model);
  const Params has = Asked(own, model).text(model);
  Asked asked(all, model);
  if (asksEffect(view) && !asked.statesEffect()) asked.statement.given = adjustedIn(model, own);
  const Params wanted = fittedTo(view, std::move(asked)).text(model);
  bool changed = false;
  Params followed = own;
  for (const Group group : kGroups) {
    const bool passes = group.data() == kStatement || group.data() == kEffect;
    const bool isDefaultFocus = group.data() == kFocus && focusesOnTarget(view) && isModelsOwn;
    const bool isShared =
        std::ranges::any_of(group, [&](const Key& key) { return common.contains(key.name); });
    if (!isShared && !isDefaultFocus) continue;
    for (const Key& key : group) {
      // The statement and the effect pass through every view, for the buttons that lead on from there.
      if (param(has, key.name) == param(wanted, key.name) || !(passes || takes(view, key))) continue;
      put(followed, key, param(wanted, key.name));
      changed = changed || takes(view, key);
      // Without this key, the model's own intervention or likelihoods would take the place of those that have
      // ended.
      if (key.name == kDoKey.name || key.name == kLikelihoodsKey.name)
        followed.try_emplace(std::string(kEvidenceKey.name));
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

}  // namespace

bool asksEffect(const View& view) { return takes(view, kOutcomeKey) && !takes(view, kDoKey); }

bool leavesOutLikelihoods(const View& view, const Params& question) {
  return !param(question, kLikelihoodsKey.name).empty() && takes(view, kEvidenceKey) &&
         !takes(view, kLikelihoodsKey);
}

void contribute(Params& common, const View& view, const Params& question, const Network& model) {
  if (question.contains(kNotation)) put(common, kNotationKey, param(question, kNotation));
  if (view.readsTable) contributeSource(common, question);
  if (view.ownModel || !namesAreKnown(question, model)) return;

  auto [own, all] = completed(view, question, common, model);
  const Params allBefore = all;
  Asked before(all, model);
  const Asked mine(own, model);
  Asked fitted = fittedTo(view, before);
  // The view has kept its own set while another statement passed through, and no click has changed it.
  if (asksEffect(view) && !mine.statesEffect()) fitted.statement.given = mine.statement.given;
  const Params old = before.text(model);
  const Params given = fitted.text(model);
  const Params has = mine.text(model);
  bool changed = false;
  for (const Group group : kGroups) {
    for (const Key& key : group) {
      if (!takes(view, key)) continue;
      put(all, key, param(own, key.name));
      changed = changed || param(has, key.name) != param(given, key.name);
    }
  }
  Asked now(all, model);
  if (!changed || now.text(model) == old) return;
  if (asksEffect(view)) {
    const bool hasSet = takes(view, kGivenKey) || !before.statesEffect();
    now.statement.given = adjustedIn(model, hasSet ? own : allBefore);
    // The roles that the view chose were on screen, and the student has built on them. They are no change.
    now.effect = readCausalQuery(model, own).value_or(now.effect);
    before.effect = readCausalQuery(model, allBefore).value_or(before.effect);
  }
  reconcile(now, before, view, model);

  const Params settled = now.text(model);
  const auto isTouched = [&](const Key& key) {
    return takes(view, key) || param(settled, key.name) != param(old, key.name) ||
           (key.name == kNodeKey.name && now.targets != before.targets && now.targets == now.node);
  };
  const bool effectTouched = asksEffect(view) || now.effect != before.effect;
  for (const Group group : kGroups) {
    // A question that names an effect does not inherit the model's statement, so it needs its own.
    const bool withEffect = effectTouched && group.data() == kStatement;
    if (group.data() == kEffect ? !effectTouched : !withEffect && std::ranges::none_of(group, isTouched))
      continue;
    for (const Key& key : group) put(common, key, param(settled, key.name));
  }
}

bool follow(Params& question, const View& view, const Params& common, const Network& model) {
  const bool changed = followAsked(question, view, common, model);
  if (!view.readsTable) return changed;
  const Params rowsBefore = sourceKeys(question);
  for (const Key& key : kSource) {
    if (common.contains(sharedName(key))) question.erase(std::string(key.name));
  }
  followSource(question, view, common, model);
  return changed || sourceKeys(question) != rowsBefore;
}

void followNotation(Params& question, const View& view, const Params& source) {
  if (source.contains(kNotation) && !view.editsModel) question.emplace(kNotation, param(source, kNotation));
}

void followSource(Params& question, const View& view, const Params& common, const Network& model) {
  if (!view.readsTable) return;
  const std::string_view from = param(common, sharedName(kSampledFromKey));
  for (const Key& key : kSource) {
    const auto shared = common.find(sharedName(key));
    if (shared == common.end()) continue;
    // The sampled model may have been edited since, or learned without those variables.
    const bool isStale =
        key.name == kUnseenKey.name && (from.empty() || from == "model") && !readNodes(model, shared->second);
    question.emplace(key.name, isStale ? "" : shared->second);
  }
}

Params forAnyModel(Params common, bool isCopy) {
  std::erase_if(common, [](const auto& entry) {
    return entry.first != kNotation && !entry.first.starts_with(kOfSource);
  });
  if (isCopy) return common;
  common.erase(sharedName(kUnseenKey));
  // Whoever opens a model wants its rows, and no longer an example's, or those of a table that is lacking.
  const auto from = common.find(sharedName(kSampledFromKey));
  if (from == common.end()) return common;
  const std::string source = lowered(trim(from->second));
  if (std::ranges::count(exampleIds(), source) > 0) from->second = "model";
  if (source == kOwnTableSource) from->second.clear();
  return common;
}

}  // namespace bayesball
