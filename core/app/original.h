#pragma once

#include <memory>
#include <string>

#include "core/views/kit/session.h"

// A model that was changed must not pass for the one whose title it bears.
namespace bayesball {

/// Whether the two differ in no more than where their nodes stand, and in what is said about the whole.
bool sameModel(const Network& a, const Network& b);

/// The built-in example with this model's title, or null. A model that differs from it only in its wording,
/// as one from another release may, stands for the example itself.
std::shared_ptr<const Network> exampleTitledAs(const Network& model);

/// Whether the model differs from its original, and still goes by that one's name.
bool isChanged(const Document& document);
/// Its title, or else its file's name; empty if it has neither. A changed model's says so.
std::string nameOfModel(const Document& document, Language language);
/// The model for a page that will not know its original: if it is changed, its title says so.
Network modelUnderItsName(const Document& document);

/// Opens the original. The changed model stays a piece of work of its own.
void resetModel(Session& session, std::string_view value = {});

}  // namespace bayesball
