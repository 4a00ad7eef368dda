#include "core/views/kit/view.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "core/base/strings.h"
#include "core/views/kit/needs.h"
#include "core/views/kit/notation.h"

namespace bayesball {

const Key* findKey(const View& view, std::string_view name) {
  const auto found = std::ranges::find_if(view.keys, [&](const Key& key) {
    return key.name.ends_with('*') ? name.starts_with(key.name.substr(0, key.name.size() - 1))
                                   : name == key.name;
  });
  return found == view.keys.end() ? nullptr : &*found;
}

OpenedView openView(const View& view, const ViewContext& context) {
  const auto open = [&] {
    std::optional<Refusal> refusal = unmetNeed(view, context);
    return refusal ? refuse(context, std::move(*refusal)) : view.open(context);
  };
  const std::shared_ptr<const Network> model = view.ownModel ? nullptr : context.model;
  const bool asked = !model || context.question.contains(kNotationKey.name);
  // The editor shows the names that are typed into it.
  const Notation notation =
      view.editsModel ? Notation::Standard : notationOf(asked ? context.question : model->question);
  if (notation == Notation::Standard) return open();
  const NotationScope scope(notation);
  OpenedView opened = open();
  if (!opened) return opened;
  return inNotation(std::move(*opened), notation, model);
}

OpenedView openView(std::span<const View* const> views, std::string_view id, ViewContext context) {
  context.views = views;
  std::vector<std::string> known;
  for (const View* view : views) {
    if (view->id == id) return openView(*view, context);
    known.emplace_back(view->id);
  }
  return fail(ErrorCode::InvalidQuestion, "question.unknown-view", {std::string(id), join(known, ", ")});
}

}  // namespace bayesball
