#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/params.h"
#include "core/model/network.h"
#include "core/scene/action.h"
#include "core/scene/catalogue.h"

namespace bayesball {

/// A table of data that the user brought. See model/own_table.h.
struct OwnTable;

/// Which piece of work a model is, through all its edits. The page keeps each piece apart.
struct Identity {
  int number = 0;       ///< Given when the model comes on screen; 0 until then.
  bool edited = false;  ///< Otherwise it is an example, a file or a link that has only been looked at.
  std::shared_ptr<const Network> original;  ///< What Reset goes back to, or null.
  std::string fileName;                     ///< Without its extensions; empty if it came from no file.
  int branchOf = 0;                         ///< The number of the piece that it began as a changed copy of.
};

/// The questions of the views that are not on screen, and the model whose names they use.
struct OtherQuestions {
  std::shared_ptr<const Network> model;
  std::map<std::string, Params, std::less<>> byView;
  std::map<std::string, int, std::less<>> steps;  ///< Where each view was left, if not at its start.
  Params common;                                  ///< What the views share. See app/common_question.h.
};

/// Everything that decides what is on screen. It is a value: undo, links and autosaves are copies of it.
struct Document {
  std::shared_ptr<const Network> model;  ///< Never null, and every node has a position.
  std::string view;
  Params question;   ///< See model/question.h. A view keeps all its settings here.
  int step = 0;      ///< Clamped to the walkthrough's length when shown.
  std::string pick;  ///< The id of the chosen term, cell or row. Cleared when the step changes.
  Identity identity;
  OtherQuestions others;
  std::shared_ptr<const OwnTable> table;  ///< May be null. It stays when another model is opened.
};

/// Something for the page to do. docs/architecture.md lists the kinds.
///   answer    fields become the detail of the element's `answer` event
///   download  name, type, text
///   copy      text
struct Effect {
  std::string kind;
  Params fields;
};

/// What an action may change.
struct Session {
  Document document;
  Language language = Language::English;
  Params progress;  ///< Answers and skills. The page keeps it between visits, and Undo leaves it alone.
  std::vector<Effect> effects;
  Text notice;  ///< Shown once, over the view: why an action was refused, or what it did.
  Action undo;  ///< If set, the notice has an Undo button, which does this.
};

/// Changes the question and starts again from the first step.
Action ask(Params changes);
/// Changes the question and stays on this step.
Action adjust(Params changes);
/// Like `adjust`, with the control's value under `key`.
Action adjustTo(std::string key);
/// Makes `id` the pick, or clears the pick if it is `id` already.
Action pick(std::string id);
/// Opens another view on the same model, with this question.
Action goToView(std::string view, Params question);

/// Asks the page for an effect.
Action emitting(std::string kind, Params fields = {});
/// Erases the progress whose keys start with `prefix`, and says so in a notice that can undo it.
/// The effect `erased` has the entries.
void eraseProgress(Session& session, std::string_view prefix, Text notice);

// Three ways to put a model in the document. Each places any node that has no position.

/// As an edit of the one that is there.
void setModel(Document& document, Network model);
/// As a changed copy of it: a new piece of work, so that both are kept.
void branchModel(Document& document, Network model);
/// As another model altogether.
void openModel(Document& document, Network model);

}  // namespace bayesball
