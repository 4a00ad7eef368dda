#include "core/app/editor/edit.h"

#include <utility>

#include "core/app/editor/editor.h"
#include "core/app/other_questions.h"
#include "core/base/strings.h"
#include "core/formats/likelihood_notation.h"
#include "core/model/edits.h"
#include "core/model/question.h"
#include "core/views/kit/blocks.h"

namespace bayesball::editor {
namespace {

void endGestures(Params& question) {
  question.erase("connect");
  question.erase("cycle");
}

/// A word on uncertain evidence that does not fit the edited model, or nothing.
Text lostLikelihood(const Session& session, const Network& edited) {
  const Network& model = *session.document.model;
  const Params question = withModelQuestion(otherQuestionsOf(session.document).common, model);
  const bool lost = likelihoodsAt(edited, carriedQuestion(question, model, edited)).size() <
                    likelihoodsAt(model, question).size();
  return lost ? say(session.language, "edit.lost-likelihood") : Text();
}

}  // namespace

Action editing(Edit edit) {
  return [edit = std::move(edit)](Session& session, std::string_view value) {
    Document& document = session.document;
    Network model = *document.model;
    endGestures(document.question);
    if (const Result<void> done = edit(model, session, value); !done) {
      session.notice = describe(done.error(), session.language);
      if (!done.error().nodes.empty())
        document.question["cycle"] = writeNodes(*document.model, done.error().nodes);
      return;
    }
    for (const Text& lost :
         {lostDefinitions(*document.model, model, session.language), lostLikelihood(session, model)}) {
      if (!lost.empty()) session.notice = session.notice.empty() ? lost : then(session.notice, lost);
    }
    model.question = carriedQuestion(std::move(model.question), *document.model, model);
    setModel(document, std::move(model));
  };
}

Action selecting(Params selection) {
  return [selection = std::move(selection)](Session& session, std::string_view) {
    Params& question = session.document.question;
    endGestures(question);
    question.erase("tab");
    if (!selection.contains("tab")) {
      question.erase("node");
      question.erase("edge");
    }
    for (const auto& [key, value] : selection) question[key] = value;
  };
}

void focusOn(Session& session, std::string id) {
  session.effects.push_back({"focus", {{"id", std::move(id)}}});
}

std::string draftKey(std::string_view name) { return "draft-" + std::string(name); }

std::string selectedName(const Document& document) { return std::string(param(document.question, "node")); }

bool isConnecting(const Document& document) { return document.question.contains("connect"); }

Text unfinishedWork(const Document& document, Language language) {
  if (document.view != kView.id) return {};
  if (hasFaultyText(document.question)) return say(language, "app.text-left");
  for (const Variable& variable : document.model->variables) {
    if (document.question.contains(draftKey(variable.name)))
      return say(language, "edit.left-unfinished", {variable.name});
  }
  return {};
}

std::optional<Edge> selectedEdge(const Network& model, const Params& question) {
  const NodeSet ends = readNodes(model, param(question, "edge")).value_or(NodeSet());
  if (ends.size() != 2 || (!model.dag.hasEdge(ends[0], ends[1]) && !model.links.adjacent(ends[0], ends[1])))
    return std::nullopt;
  return Edge{ends[0], ends[1]};
}

void cutEdge(Network& model, Session& session, Edge edge) {
  if (model.tables[edge.to] && dependsOn(*model.tables[edge.to], edge.from)) {
    session.notice =
        say(session.language, "edit.rows-kept",
            {model.name(edge.to), model.name(edge.from), model.variables[edge.from].states.front()});
  }
  removeEdge(model, edge);
}

Action addNodeAt(Point position) {
  return editing([position](Network& model, Session& session, std::string_view) -> Result<void> {
    const bool typing = param(session.document.question, "tab") == "text";
    selecting({{"node", model.name(addNewVariable(model, position))}})(session, {});
    if (typing) session.document.question["tab"] = "text";
    if (!typing) focusOn(session, "edit-name");
    return {};
  });
}

Action deleteNode(NodeId node) {
  return editing([node](Network& model, Session& session, std::string_view) -> Result<void> {
    for (const NodeId child : NodeSet(model.dag.children(node))) cutEdge(model, session, {node, child});
    session.document.question.erase(draftKey(model.name(node)));
    removeVariable(model, node);
    selecting({})(session, {});
    return {};
  });
}

Action deleteSelectedEdge() {
  return [](Session& outer, std::string_view) {
    const std::optional<Edge> edge = selectedEdge(*outer.document.model, outer.document.question);
    if (!edge) return;
    editing([&](Network& model, Session& session, std::string_view) -> Result<void> {
      cutEdge(model, session, *edge);
      selecting({})(session, {});
      return {};
    })(outer, {});
  };
}

Action connect(NodeId from, NodeId to) {
  return editing(
      [from, to](Network& model, Session&, std::string_view) { return addEdge(model, {from, to}); });
}

Action toggleConnecting() {
  return [](Session& session, std::string_view) {
    const bool was = isConnecting(session.document);
    endGestures(session.document.question);
    if (!was) session.document.question["connect"] = "on";
  };
}

Control labelField(std::string id, Text caption, const Label& label, Language language,
                   std::function<Label&(Network&)> of) {
  return field(
      std::move(id), std::move(caption), inLanguage(label, language),
      editing([of = std::move(of)](Network& model, Session& session, std::string_view value) -> Result<void> {
        Label& edited = of(model);
        // A model with one version of its words shows it in both languages.
        (session.language == Language::Korean && !edited.korean.empty() ? edited.korean : edited.text) =
            trim(value);
        return {};
      }));
}

}  // namespace bayesball::editor
