#include "core/views/kit/session.h"

#include <utility>

#include "core/model/placement.h"

namespace bayesball {

Action ask(Params changes) {
  return [change = adjust(std::move(changes))](Session& session, std::string_view value) {
    change(session, value);
    session.document.step = 0;
    session.document.pick.clear();
  };
}

Action adjust(Params changes) {
  return [changes = std::move(changes)](Session& session, std::string_view) {
    for (const auto& [key, value] : changes) session.document.question[key] = value;
  };
}

Action adjustTo(std::string key) {
  return [key = std::move(key)](Session& session, std::string_view value) {
    session.document.question[key] = value;
  };
}

Action pick(std::string id) {
  return [id = std::move(id)](Session& session, std::string_view) {
    session.document.pick = session.document.pick == id ? "" : id;
  };
}

Action goToView(std::string view, Params question) {
  return [view = std::move(view), question = std::move(question)](Session& session, std::string_view) {
    session.document.view = view;
    session.document.question = question;
    session.document.step = 0;
    session.document.pick.clear();
  };
}

Action emitting(std::string kind, Params fields) {
  return [effect = Effect{std::move(kind), std::move(fields)}](Session& session, std::string_view) {
    session.effects.push_back(effect);
  };
}

void eraseProgress(Session& session, std::string_view prefix, Text notice) {
  Params erased;
  auto entry = session.progress.lower_bound(prefix);
  while (entry != session.progress.end() && entry->first.starts_with(prefix))
    erased.insert(session.progress.extract(entry++));
  session.effects.push_back({"erased", erased});
  session.notice = std::move(notice);
  session.undo = [erased = std::move(erased)](Session& later, std::string_view) {
    for (const auto& [key, value] : erased) later.progress[key] = value;
  };
}

void setModel(Document& document, Network model) {
  placeNodes(model);
  document.model = std::make_shared<const Network>(std::move(model));
}

void branchModel(Document& document, Network model) {
  setModel(document, std::move(model));
  document.identity.branchOf = std::exchange(document.identity.number, 0);
  document.identity.edited = true;
}

void openModel(Document& document, Network model) {
  setModel(document, std::move(model));
  document.identity = {};
  document.others = {};
}

}  // namespace bayesball
