#include "core/app/original.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/app/other_questions.h"
#include "core/app/views.h"
#include "core/base/sort.h"
#include "core/formats/examples.h"

namespace bayesball {
namespace {

/// `model` with the labels and the Korean state names of `other`.
Network wordedAs(Network model, const Network& other) {
  for (NodeId node = 0; node < std::min(model.size(), other.size()); ++node) {
    model.variables[node].label = other.variables[node].label;
    model.variables[node].koreanStates = other.variables[node].koreanStates;
  }
  return model;
}

}  // namespace

bool sameModel(const Network& a, const Network& b) {
  const auto sameVariable = [](Variable x, const Variable& y) {
    x.position = y.position;
    return x == y;
  };
  const auto sameFactor = [](const SharedFactor& x, const SharedFactor& y) {
    return x == y || (x->scope == y->scope && x->values == y->values);
  };
  const auto sortedEdges = [](const Network& model) {
    std::vector<std::pair<NodeId, NodeId>> edges;
    for (const Edge edge : edgesOf(model)) edges.emplace_back(edge.from, edge.to);
    heapSort(edges);
    return edges;
  };
  return a.undirected == b.undirected && a.plates == b.plates &&
         std::ranges::equal(a.variables, b.variables, sameVariable) && sortedEdges(a) == sortedEdges(b) &&
         std::ranges::equal(factorsOf(a), factorsOf(b), sameFactor);
}

std::shared_ptr<const Network> exampleTitledAs(const Network& model) {
  if (model.title.text.empty()) return nullptr;
  const auto found = std::ranges::find(exampleTitles(), model.title);
  if (found == exampleTitles().end()) return nullptr;
  Document example;
  setModel(example, loadExample(exampleIds()[found - exampleTitles().begin()]).value_or(Network()));
  if (model.size() == example.model->size() && sameModel(wordedAs(*example.model, model), model))
    setModel(example, model);
  return example.model;
}

bool isChanged(const Document& document) {
  const Network& model = *document.model;
  const Identity& identity = document.identity;
  return identity.original && identity.original != document.model &&
         (!model.title.text.empty() || !identity.fileName.empty()) &&
         model.title == identity.original->title && !sameModel(model, *identity.original);
}

std::string nameOfModel(const Document& document, Language language) {
  const std::string& title = inLanguage(document.model->title, language);
  const std::string& name = title.empty() ? document.identity.fileName : title;
  return isChanged(document) ? sayPlain(language, "keeping.changed", {name}) : name;
}

Network modelUnderItsName(const Document& document) {
  Network model = *document.model;
  if (isChanged(document))
    model.title = {nameOfModel(document, Language::English), nameOfModel(document, Language::Korean)};
  return model;
}

void resetModel(Session& session, std::string_view /*value*/) {
  Document& document = session.document;
  if (!isChanged(document)) return;
  const std::shared_ptr<const Network> original = document.identity.original;
  Params question = declarationOf(document.view).editsModel
                        ? Params()
                        : carriedQuestion(document.question, *document.model, *original);
  document = {original,
              document.view,
              std::move(question),
              document.step,
              {},
              {.fileName = document.identity.fileName},
              {},
              document.table};
  session.notice = say(session.language, "keeping.was-reset");
}

}  // namespace bayesball
