#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/scene/scene.h"
#include "core/views/kit/session.h"

// The contents of the Share dialog, as data. `provided` is what the page last gave to `App::provide`; until
// it comes, the dialog says that it is being prepared. A field without an action is read-only. shell/keeping
// provides the values and performs the effects that share_dialog.cpp names.
namespace bayesball {

/// A link, an element snippet, an iframe snippet and an offline file. Emit the effect "share" on opening it.
std::vector<Block> shareDialog(const Session& session, const Params& provided);

/// Whether the dialog offers to include the table. A lesson, an assignment and a set never hold one.
bool mayShareTable(const Document& document);

/// A `<bayes-ball>` element that shows the document. With `full`, as the whole app. `table` is a packed one.
std::string elementFor(const Document& document, Language language, bool full, std::string_view table = {});

}  // namespace bayesball
