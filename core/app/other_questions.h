#pragma once

#include <string>
#include <string_view>

#include "core/views/kit/session.h"

// Each view remembers its question and its step while another is on screen, and through edits of the model.
namespace bayesball {

/// A question about `before`, as it reads for `after`. It follows a node or a state that was renamed, and
/// leaves out one that is gone.
Params carriedQuestion(Params question, const Network& before, const Network& after);
bool namesAreKnown(const Params& question, const Network& model);
/// The document's other questions, carried to its model.
OtherQuestions otherQuestionsOf(const Document& document);

/// The same once the view on screen has been left, and is among them.
OtherQuestions afterLeaving(const Document& document);

/// Puts another view on screen. The present one's place is remembered, and what was typed into the new one
/// comes back.
void changeView(Document& document, std::string view, Params question, int step);

/// What has been typed into any view and is in no model yet, such as a text with a mistake. It is work too.
std::string typedText(const Document& document);
Params withoutTyped(std::string_view view, Params question);

}  // namespace bayesball
