#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/explain/catalogue.h"
#include "core/model/network.h"
#include "core/params.h"

namespace bayesball {

/// Everything that decides what is on screen. It is a value: undo, links and autosaves are copies of it.
struct Document {
  std::shared_ptr<const Network> model;  ///< Never null, and every node has a position.
  std::string view;
  Params question;   ///< See question.h. A view keeps all its settings here.
  int step = 0;      ///< Clamped to the walkthrough's length when shown.
  std::string pick;  ///< The id of the chosen term, cell or row. Cleared when the step changes.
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
  Params progress;  ///< Lessons and skills; the page keeps it between visits.
  std::vector<Effect> effects;
  Text notice;  ///< Shown once, over the view: why an action was refused, or what it did.
};

/// What a control does. `value` is a field's text or a slider's number, and empty for a button.
using Action = std::function<void(Session& session, std::string_view value)>;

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

/// Puts `model` in the document, placing any node that has no position.
void setModel(Document& document, Network model);

}  // namespace bayesball
