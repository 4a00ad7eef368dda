#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/views/kit/view.h"

// All the views: those of the chapters, with Lessons and Practice.
namespace bayesball {

/// In the order of the menus. The editor and the home screen are not among them.
std::span<const View* const> views();
/// Null if there is no such view.
const View* findView(std::string_view id);
/// The declaration that goes for a document with this view, even an unlisted one. A blank one for an unknown
/// id.
const View& declarationOf(std::string_view id);
/// The keys by which a question is put to it.
std::vector<std::string> questionKeys(const View& view);
/// The declaration of a key of any view, or null. A question may hold keys of other views than its own.
const Key* findKey(std::string_view name);
std::string_view chapterId(Chapter chapter);

OpenedView openView(std::string_view id, const ViewContext& context);
/// Never fails: in place of a question that cannot be read, the model stays on screen with a way to start
/// over.
std::unique_ptr<Walkthrough> openOnScreen(std::string_view id, const ViewContext& context);

/// The one that opens where nothing says which.
const View& defaultView();
/// One in which a model that has just been opened is seen to advantage.
const View& viewFor(const Network& model);

enum class Asker : std::uint8_t { Element, Command };
/// The view that the question's keys imply, or else the default.
const View& impliedView(const Params& question, Asker asker);

}  // namespace bayesball
