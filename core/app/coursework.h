#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/views/kit/session.h"

// A set of problems or a lesson, with its answers, as a piece of work that the page keeps. The answers are in
// the progress; a link carries a set's under the question's key `work`.
namespace bayesball {

struct Coursework {
  enum class Kind : std::uint8_t { Set, FreePractice, Lesson, OwnLesson };
  Kind kind = Kind::Set;
  std::string id;  ///< The same whenever these problems come up with these answers.
  std::string title;
  std::string prefix;  ///< Of its answers' keys in the progress.
  int answered = 0;
  Document start;  ///< Opens it.
  bool needsModel = false;
};

/// That which is on screen, if any.
std::optional<Coursework> courseworkOf(const Session& session);

/// Whether the view shows the document's model, and no other of its own.
bool showsItsModel(const Document& document);
bool showsChangedModel(const Document& document);

/// For a link to where one is: with a set's answers.
Document withAnswers(const Session& session);
/// For a class: without one's own answers, drafts or table, and a set without its settings or key.
Document forReaders(Document document);

/// Moves the answers that the document carries into the progress. None that is there is replaced: a set's get
/// a sheet of their own if they are at odds with it, or are not the user's `own`.
void takeAnswers(Session& session, bool own);
/// The same, and then goes to where the student left off.
void resumeCoursework(Session& session, bool own);

/// As a page shows it: a set is a student's, unless the page says otherwise.
Document handedOut(Document document);
/// A link's set is a student's, whatever the link says.
Document openedFromLink(const Document& link);

}  // namespace bayesball
