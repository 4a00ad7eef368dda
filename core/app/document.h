#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "core/views/kit/document_text.h"

// The stored form of a document, which links and autosaves hold. It is the document's text, in which a set of
// problems also says which generator made it.
namespace bayesball {

/// Of a model that is written and read on the page's own thread.
inline constexpr double kMaxDocumentCells = 200'000;

/// Whether the model is within `kMaxDocumentCells`, a node or an edge counting as four table cells, and
/// eight bytes of comments as one.
bool fitsInDocument(const Network& model);

/// The view, the question and the step, ending in the blank line.
std::string writePlace(const Document& document);
/// The same with what is the user's own affair: the other views' places, and the name of the model's file.
std::string writeOwnPlace(const Document& document);

/// With `model`, only the place is read, and the document gets that model.
Result<Document> readDocument(std::string_view text, std::shared_ptr<const Network> model = nullptr);

/// What the page needs to know of a place in storage of version 1, which kept answers and typed text in it.
struct Version1Place {
  bool ofCoursework = false;  ///< Of a set or a lesson.
  bool hasTyped = false;
  std::string withoutAnswers;
};
Version1Place inspectVersion1(std::string_view place);

}  // namespace bayesball
