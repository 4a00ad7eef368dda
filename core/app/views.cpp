#include "core/app/views.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "core/app/editor/editor.h"
#include "core/app/home.h"
#include "core/app/own_data.h"
#include "core/base/strings.h"
#include "core/lessons/lessons.h"
#include "core/practice/practice_view.h"
#include "core/teaching/teach_view.h"
#include "core/views/chapter_views.h"
#include "core/views/kit/refusal.h"

namespace bayesball {
namespace {

void startOver(Session& session, std::string_view /*value*/) {
  Document& document = session.document;
  document.question.clear();
  if (findView(document.view) == nullptr) document.view = defaultView().id;
}

/// One of the views that are in no menu of views, or null.
const View* unlistedView(std::string_view id) {
  for (const View* view : {&editor::kView, &kHomeView, &teaching::kView}) {
    if (view->id == id) return view;
  }
  return nullptr;
}

}  // namespace

std::span<const View* const> views() {
  static const std::vector<const View*> all = [] {
    std::vector<const View*> list;
    const auto add = [&](const View* view) {
      list.insert(std::ranges::upper_bound(list, view->place, {}, &View::place), view);
    };
    add(&lessons::kView);
    add(&kPracticeView);
    for (const View* view : chapterViews()) add(view);
    return list;
  }();
  return all;
}

const View* findView(std::string_view id) {
  const auto found = std::ranges::find(views(), id, &View::id);
  return found == views().end() ? nullptr : *found;
}

const View& declarationOf(std::string_view id) {
  static constexpr View kUnknown;
  if (const View* unlisted = unlistedView(id)) return *unlisted;
  const View* view = findView(id);
  return view != nullptr ? *view : kUnknown;
}

std::vector<std::string> questionKeys(const View& view) {
  std::vector<std::string> names;
  for (const Key& key : view.keys) {
    if (key.asked) names.emplace_back(key.name);
  }
  return names;
}

const Key* findKey(std::string_view name) {
  for (const View* view : views()) {
    if (const Key* key = findKey(*view, name)) return key;
  }
  return nullptr;
}

std::string_view chapterId(Chapter chapter) {
  constexpr std::string_view kIds[] = {"",         "graphs", "independence", "inference",
                                       "sampling", "causes", "learning"};
  return kIds[static_cast<int>(chapter)];
}

OpenedView openView(std::string_view id, const ViewContext& context) {
  return openView(views(), id, context);
}

std::unique_ptr<Walkthrough> openOnScreen(std::string_view id, const ViewContext& context) {
  const View* unlisted = unlistedView(id);
  ViewContext withViews = context;
  withViews.views = views();
  if (std::optional<OpenedView> waiting = waitingForTable(declarationOf(id), withViews))
    return std::move(**waiting);
  OpenedView opened = unlisted != nullptr ? openView(*unlisted, withViews) : openView(id, withViews);
  if (opened) return std::move(*opened);
  return *refuse(context, {opened.error(),
                           {button("app-start-over", say(context.language, "app.start-over"), startOver)}});
}

const View& defaultView() { return declarationOf("factorize"); }

const View& viewFor(const Network& model) {
  return declarationOf(hasNumbers(model) ? "marginalize" : "separate");
}

const View& impliedView(const Params& question, Asker asker) {
  const auto asksAny = [&](std::string_view keys) {
    return !keys.empty() && std::ranges::any_of(split(keys, ' '),
                                                [&](std::string_view key) { return question.contains(key); });
  };
  const View* best = nullptr;
  for (const View* view : views()) {
    const Implied& implied = view->implied;
    const bool fits = asksAny(implied.by) || (asker == Asker::Command && asksAny(implied.inCommandBy));
    if (fits && (best == nullptr || implied.rank < best->implied.rank)) best = view;
  }
  return best != nullptr ? *best : defaultView();
}

}  // namespace bayesball
