#include "core/explain/session.h"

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
    session.document = {session.document.model, view, question, 0, {}};
  };
}

void setModel(Document& document, Network model) {
  placeNodes(model);
  document.model = std::make_shared<const Network>(std::move(model));
}

}  // namespace bayesball
