#include "core/app/other_questions.h"

#include <algorithm>
#include <unordered_map>
#include <utility>
#include <vector>

#include "core/app/common_question.h"
#include "core/app/views.h"
#include "core/formats/likelihood_notation.h"
#include "core/model/question.h"

namespace bayesball {
namespace {

/// Where each name of `before` stands in `after`, or -1. A name that is gone was renamed, if the list is as
/// long as it was and has a new name in that place.
std::vector<int> placesOf(const std::vector<std::string>& before, const std::vector<std::string>& after) {
  std::unordered_map<std::string_view, int> unclaimed;
  for (int i = 0; i < std::ssize(after); ++i) unclaimed[after[i]] = i;
  std::vector<int> places;
  for (const std::string& name : before) {
    const auto same = unclaimed.extract(name);
    places.push_back(same ? same.mapped() : -1);
  }
  for (int i = 0; before.size() == after.size() && i < std::ssize(places); ++i) {
    if (places[i] < 0 && unclaimed.contains(after[i])) places[i] = i;
  }
  return places;
}

std::vector<std::string> allNames(const Network& model) {
  std::vector<std::string> names;
  for (const Variable& variable : model.variables) names.push_back(variable.name);
  return names;
}

class Carrier {
 public:
  Carrier(const Network& before, const Network& after)
      : before_(before), after_(after), nodes_(placesOf(allNames(before), allNames(after))) {}

  std::string evidence(const std::string& text) const {
    const Result<Evidence> findings = readEvidence(before_, text);
    if (!findings) return text;
    Evidence carried;
    for (const auto& [variable, state] : *findings) {
      const NodeId node = nodes_[variable];
      if (node < 0) continue;
      const int place = placesOf(before_.variables[variable].states, after_.variables[node].states)[state];
      if (place >= 0) carried.push_back({node, place});
    }
    return writeEvidence(after_, carried);
  }

  /// A likelihood goes when its variable gains a state, since a weight would have to be made up for that.
  std::string likelihoods(const std::string& text) const {
    const Result<Likelihoods> old = readLikelihoods(before_, text);
    if (!old) return text;
    Likelihoods carried;
    for (const auto& [variable, weights] : *old) {
      const NodeId node = nodes_[variable];
      if (node < 0) continue;
      Likelihood kept{node, {}};
      for (const int place : placesOf(after_.variables[node].states, before_.variables[variable].states)) {
        if (place >= 0) kept.weights.push_back(weights[place]);
      }
      if (!faultInLikelihoods(after_, {kept})) carried.push_back(std::move(kept));
    }
    return writeLikelihoods(after_, carried);
  }

  std::string names(const std::string& text) const {
    Result<std::vector<NodeSet>> groups = readGroups(before_, text);
    if (!groups) return text;
    for (NodeSet& group : *groups) {
      for (NodeId& node : group) node = nodes_[node];
      std::erase(group, -1);
    }
    std::erase(*groups, NodeSet());
    return writeGroups(after_, *groups);
  }

 private:
  const Network& before_;
  const Network& after_;
  std::vector<int> nodes_;
};

bool isTyped(std::string_view view, std::string_view name) {
  const Key* key = findKey(declarationOf(view), name);
  return key != nullptr && key->typed;
}

}  // namespace

Params carriedQuestion(Params question, const Network& before, const Network& after) {
  const auto sameNames = [](const Variable& a, const Variable& b) {
    return a.name == b.name && a.states == b.states;
  };
  if (question.empty() || std::ranges::equal(before.variables, after.variables, sameNames)) return question;
  const Carrier carry(before, after);
  Params carried;
  for (auto& [name, text] : question) {
    const Key* key = findKey(name);
    if (key != nullptr && key->type == Key::Type::Findings) text = carry.evidence(text);
    if (key != nullptr && key->type == Key::Type::Weights) text = carry.likelihoods(text);
    if (key != nullptr && key->namesNodes() && !text.empty()) {
      text = carry.names(text);
      if (text.empty() && key->type != Key::Type::Nodes) continue;
    }
    carried[name] = std::move(text);
  }
  return carried;
}

OtherQuestions otherQuestionsOf(const Document& document) {
  OtherQuestions others = document.others;
  if (others.model && others.model != document.model) {
    for (auto& [view, question] : others.byView)
      question = carriedQuestion(std::move(question), *others.model, *document.model);
    others.common = carriedQuestion(std::move(others.common), *others.model, *document.model);
  }
  others.model = document.model;
  return others;
}

OtherQuestions afterLeaving(const Document& document) {
  OtherQuestions others = otherQuestionsOf(document);
  others.byView[document.view] = document.question;
  others.steps.erase(document.view);
  if (document.step > 0) others.steps[document.view] = document.step;
  contribute(others.common, declarationOf(document.view), document.question, *document.model);
  return others;
}

void changeView(Document& document, std::string view, Params question, int step) {
  document.others = afterLeaving(document);
  document.others.steps.erase(view);
  if (const auto remembered = document.others.byView.extract(view)) {
    for (const auto& [key, value] : remembered.mapped()) {
      if (isTyped(view, key)) question.emplace(key, value);
    }
  }
  document.view = std::move(view);
  document.question = std::move(question);
  document.step = step;
}

Params withoutTyped(std::string_view view, Params question) {
  std::erase_if(question, [&](const auto& entry) { return isTyped(view, entry.first); });
  return question;
}

bool namesAreKnown(const Params& question, const Network& model) {
  for (const auto& [name, text] : question) {
    const Key* key = findKey(name);
    if (key != nullptr && key->namesNodes() && !readNodes(model, text)) return false;
    if (key != nullptr && key->type == Key::Type::Findings && !readEvidence(model, text)) return false;
    if (key != nullptr && key->type == Key::Type::Weights && !readLikelihoods(model, text)) return false;
  }
  return true;
}

std::string typedText(const Document& document) {
  Params typed;
  const auto collect = [&](const std::string& view, const Params& question) {
    for (const auto& [key, value] : question) {
      if (isTyped(view, key) && value != param(document.model->question, key))
        typed[view + " " + key] = value;
    }
  };
  for (const auto& [view, question] : document.others.byView) collect(view, question);
  collect(document.view, document.question);
  std::string text;
  for (const auto& [key, value] : typed) text += key + " " + value + "\n";
  return text;
}

}  // namespace bayesball
