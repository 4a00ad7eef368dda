#include "core/views/learning/method_controls.h"

#include <string>
#include <utility>
#include <vector>

#include "core/views/kit/blocks.h"

namespace bayesball {

Control methodMenu(Language language, std::string_view view, std::span<const std::string_view> methods,
                   std::string_view chosen) {
  const auto nameOf = [&](std::string_view method) {
    return say(language, std::string(view) + ".method-" + std::string(method));
  };
  std::vector<Control> items;
  for (const std::string_view method : methods) {
    const std::string id(method);
    items.push_back(lockable(toggle("method-" + id, nameOf(id), id == chosen, ask({{"method", id}}))));
  }
  return lockable(menu("menu-method", nameOf(chosen), std::move(items)));
}

Control useMethodButton(std::string_view method, Text label) {
  const std::string id(method);
  return lockable(button("use-" + id, std::move(label), ask({{"method", id}})));
}

Control goOnButton(const ViewContext& context) {
  // Any change of the question opens the view afresh.
  const std::string attempt = param(context.question, "attempt") == "1" ? "" : "1";
  return button("go-on", say(context.language, "source.go-on"), adjust({{"attempt", attempt}}));
}

void showWaiting(Scene& scene, const ViewContext& context, Text title, bool cancelled) {
  scene.sentence = say(context.language, cancelled ? "source.stopped" : "source.working");
  scene.panels = {panel("working", std::move(title), {body(scene.sentence)})};
  if (cancelled) scene.panels[0].blocks.emplace_back(Controls{{}, {goOnButton(context)}});
}

}  // namespace bayesball
