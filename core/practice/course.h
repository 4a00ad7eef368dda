#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/explain/walkthrough.h"
#include "core/practice/problem_set.h"
#include "core/practice/work.h"

namespace bayesball {

/// The run of problems that the practice view's question stands for, with the work done so far.
///
/// With a count or a seed, problem i is the same for everybody. Otherwise practice is free: each problem is
/// dealt from the student's progress by an action on the one before, and written into the work. So what is on
/// screen never depends on the progress at the time of opening.
struct Course {
  ProblemSet set;
  bool free = false;
  std::uint32_t stamp = 0;
  std::vector<Work> sheet;

  /// Endless practice reaches one problem past the last that was touched.
  int length() const;
  Recipe recipe(int index) const;
};

inline constexpr std::string_view kWorkKey = "work";

Result<Course> readCourse(const Params& question, const std::shared_ptr<const Network>& model);

/// In free practice, deals the problem after `index` unless it has been touched.
void dealAfter(Session& session, int index);
/// Goes on to the problem after `index`.
Action nextProblem(int index);
/// Changes the settings. Free practice keeps its results and goes on with a fresh problem; a set starts anew.
Action changeSettings(Params changes);

/// One row for each problem of a set, or each that was tried. UTF-8 with a byte-order mark, for Excel.
std::string resultsAsCsv(const Course& course, Language language);

// practice_pages.cpp
Control progressButton(std::string id, Language language);
/// For beside the question: the choice of skill and level, and the ways to the two pages.
std::vector<Control> courseControls(const Course& course, Language language);
/// "3 of 4 right at the first try", or nothing before the first.
Text scoreOf(const Course& course, Language language);
Panel progressPanel(const Course& course, const ViewContext& context);
Panel instructorPanel(const Course& course, const ViewContext& context);

}  // namespace bayesball
