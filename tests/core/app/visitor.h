#pragma once

#include <gtest/gtest.h>

#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "core/app/document.h"
#include "core/app/navigation.h"
#include "core/app/views.h"
#include "tests/support/models.h"
#include "tests/support/read_scene.h"

namespace bayesball {

/// A student in the full app, who goes from view to view.
class Visitor {
 public:
  Visitor(Network model, std::string view, Params question = {}) {
    document() = {nullptr, std::move(view), std::move(question), 0, {}, {.number = 1}};
    setModel(document(), std::move(model));
  }

  Document& document() { return session.document; }
  std::string key(std::string_view name) { return std::string(param(document().question, name, "absent")); }

  std::unique_ptr<Walkthrough> open() {
    return openOnScreen(document().view,
                        {document().model, document().question, session.language, session.progress});
  }
  Scene scene() { return open()->scene(document().step, {}); }
  std::string question() { return plainText(scene().question); }

  Visitor& act(const Action& action) {
    const Document before = document();
    if (action) action(session, {});
    if (document().identity.number == 0) {
      document().identity.number = before.identity.number + 1;
    } else {
      rememberLeftView(before, document());
    }
    bringAlong(before, document());
    return *this;
  }
  Visitor& go(std::string_view view) { return act(switchingView(document(), view)); }
  Visitor& asks(Params changes) { return act(ask(std::move(changes))); }
  Visitor& seek(int step) {
    document().step = step;
    return *this;
  }
  Visitor& click(NodeId node) {
    return act([&](Session& own, std::string_view) { open()->clickNode(own, node); });
  }
  Visitor& press(std::string_view id) {
    const auto walkthrough = open();
    for (const auto& [own, action] : reading::read(walkthrough->scene(document().step, {})).actions) {
      if (own == id) return act(action);
    }
    ADD_FAILURE() << "no control " << id;
    return *this;
  }
  Visitor& reload() {
    document() = readDocument(writeOwnPlace(document()) + writeDocumentModel(*document().model)).value();
    document().identity.number = 1;
    return *this;
  }

  Session session;
};

}  // namespace bayesball
