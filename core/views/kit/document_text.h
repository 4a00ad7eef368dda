#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include "core/base/error.h"
#include "core/views/kit/session.h"

// A document as text: the place, a blank line, and the model in Bayesball's own format. Links and autosaves
// hold it (app/document.h), and a lesson keeps in it the view that it shows. docs/reference/stored-formats.md
// describes it; every released version must stay readable.
//
//   bayesball-document 1
//   view separate
//   step 3
//   question from a
//
//   bayesball 1
//   …
namespace bayesball {

inline constexpr int kDocumentVersion = 1;
/// Documents are read and written on the page's own thread, which this limit keeps from stalling.
inline constexpr std::size_t kMaxDocumentBytes = 8'000'000;

/// The view, the question and the step, ending in the blank line. `moreLines` go before that line.
std::string placeText(const Document& document, std::string_view moreLines = {});
/// The lines for the name of the model's file, and for what the views that are not on screen remember.
std::string fileLine(std::string_view fileName);
std::string otherQuestionLines(const OtherQuestions& others);
/// What follows the place.
std::string writeDocumentModel(const Network& model);

/// With `model`, only the place is read, and the document gets that model.
Result<Document> parseDocument(std::string_view text, std::shared_ptr<const Network> model = nullptr);

}  // namespace bayesball
