#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/views/kit/session.h"

// The document that an element's attributes ask for. The element's text is the attribute "model".
namespace bayesball {

/// The attribute's value without the spaces around it, in lower case.
std::string keyword(const Params& attributes, std::string_view name);

/// The attributes that make up the question: all that mean nothing else.
Params questionOf(const Params& attributes);

/// The model that the attributes name: their text, an example, or else the lateness model.
Result<Network> modelOf(const Params& attributes, std::vector<Message>& warnings);

/// The view, question and step that the attributes ask for, on this model. The full app opens on
/// its home screen where they ask for nothing.
Document documentOf(const Params& attributes, std::shared_ptr<const Network> model);

/// Whether they say what to show. If not, the app may take up the latest work.
bool namesContent(const Params& attributes);
/// Whether a change from the one to the other chooses a view. If not, the view on screen stays.
bool choosesView(const Params& before, const Params& after);

/// What to say of the first attribute that seems meant as another, if one does. `document` is the one that
/// the attributes ask for. Attributes that resemble none of ours are left to the page and its frameworks.
std::optional<Message> misnamedAttribute(const Params& attributes, const Document& document);

}  // namespace bayesball
