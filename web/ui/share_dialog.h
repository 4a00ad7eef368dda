#pragma once

#include <string>
#include <vector>

#include "core/explain/scene.h"

// The contents of two dialogs, as data. `provided` is what the page last gave to `App::provide`; until it
// comes, a dialog says that it is being prepared. A field without an action is read-only.
// shell/keeping provides the values and performs the effects that share_dialog.cpp names.
namespace bayesball {

/// A link, an element snippet, an iframe snippet and an offline file. Emit the effect "share" on opening it.
std::vector<Block> shareDialog(const Session& session, const Params& provided);

/// The work that this browser has kept, newest first. Emit the effect "earlier-work" on opening it, and close
/// it on `App::restore`.
std::vector<Block> earlierWorkDialog(const Session& session, const Params& provided);

/// The document without what belongs to one student's sitting, for embedding in a page that a class will
/// open.
Document forReaders(Document document);
/// A `<bayes-ball>` element that shows the document. With `full`, as the whole app.
std::string elementFor(const Document& document, Language language, bool full);

}  // namespace bayesball
