#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/practice/problem_set.h"
#include "core/practice/work.h"
#include "core/views/kit/view.h"

namespace bayesball {

/// The run of problems that the practice view's question stands for, with the work done so far.
///
/// With a count or a seed, problem i is the same for everybody. Otherwise practice is free: each problem is
/// dealt from the student's skills by an action on the one before, and written on the sheet. So what is on
/// screen never depends on the skills at the time of opening.
///
/// The answers are a part of the progress, as set.1.SHEET.PROBLEM, so they are there whenever and wherever
/// the same problems come up. The sheet's id follows from the settings and the model. The question's key
/// `sheet` names another sheet for the same problems, such as one that came in a link.
struct Course {
  ProblemSet set;
  bool free = false;
  std::uint32_t stamp = 0;  ///< Of the settings, for the answers in a link.
  std::string sheetId;
  std::vector<Work> sheet;

  /// Endless practice reaches one problem past the last that was touched.
  int length() const;
  Recipe recipe(int index) const;
  /// How many problems have been tried.
  int tried() const;
  /// What the keys of the progress start with.
  std::string prefix() const { return "set.1." + sheetId + "."; }
  std::string keyOf(int index) const { return prefix() + std::to_string(index); }
  /// Holds the problem at which a set was left. It is no answer, and so stands apart from them.
  std::string placeKey() const { return "place.1.set-" + sheetId; }
};

Result<Course> readCourse(const Params& question, const std::shared_ptr<const Network>& model,
                          const Params& progress);
/// That of the document on screen.
Result<Course> readCourse(const Session& session);

/// Whether the question fixes a set, which is the same for everybody.
bool fixesSet(const Params& question);
/// A student's set has no way to its settings or its key.
bool isForStudents(const Params& question);

/// From the first problem, goes to where the student left off.
void resumePractice(Session& session);
/// A set remembers that the student is at this problem. Free practice deals the one after it, unless that has
/// been touched.
void noteWorkOn(Session& session, int index);
Action goToProblem(int index);
/// Goes on to the problem after `index`.
Action nextProblem(int index);
/// Changes the settings. Free practice keeps its sheet and goes on with a fresh problem; a set has its own.
Action changeSettings(Params changes);

/// One row for each problem of a set, or each that was tried. UTF-8 with a byte-order mark, for Excel.
std::string resultsAsCsv(const Course& course, Language language);

// practice_pages.cpp
Control backToProblem(Language language);
Control progressButton(std::string id, Language language);
/// For beside the question: the choice of skill and level, and the ways to the two pages.
std::vector<Control> courseControls(const Course& course, const ViewContext& context);
/// "3 of 4 right at the first try", or nothing before the first.
Text scoreOf(const Course& course, Language language);
Panel progressPanel(const Course& course, const ViewContext& context);
Panel instructorPanel(const Course& course, const ViewContext& context);

}  // namespace bayesball
