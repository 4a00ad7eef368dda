#include <gtest/gtest.h>

#include <string>

#include "tests/support/models.h"
#include "tests/support/read_scene.h"
#include "tests/support/shapes.h"
#include "tests/support/view_checks.h"

namespace bayesball {
namespace {

using reading::Student;

INSTANTIATE_TEST_SUITE_P(IndependencesView, IndependenceViews, testing::Values("independences"));

TEST(IndependencesView, TellsMinimalFromSmallestAndNoneFromEmpty) {
  const auto separators = [](const char* text, const char* from, const char* to) {
    return Student(model(text), "independences", {{"from", from}, {"to", to}}).goToEnd().page();
  };
  const std::string page = separators("A -> X; A -> B -> X; C -> B; C -> Y", "X", "Y");
  EXPECT_TRUE(says(page, "{C} is minimal and smallest"));
  EXPECT_TRUE(says(page, "{A, B} is minimal ¦"));
  EXPECT_TRUE(says(separators("A -> B <- C", "A", "B"), "No set separates A from B"));
  EXPECT_TRUE(says(separators("A -> B <- C", "A", "C"), "The empty set separates A from C"));
}

TEST(IndependencesView, KeepsItsListWhenASideIsChosenInTheQuestion) {
  Student student(model("a -> b -> c -> d"), "independences", {{"from", "a"}, {"to", "c"}});
  ASSERT_TRUE(student.press("to-d"));
  EXPECT_TRUE(says(student.page(), "What separates a from {c, d}?"));
}

TEST(IndependencesView, SaysWhichListAndRefusesPastItsLimit) {
  EXPECT_TRUE(says(Student(model("a -> b -> c"), "independences", {{"list", "all"}}).goToEnd().page(),
                   "guarantees 1 statement about two single nodes"));
  Student student(shapes::chain(9), "independences", {{"list", "all"}});
  EXPECT_EQ(student.open().value()->problem()->code, ErrorCode::TooLarge);
  ASSERT_TRUE(student.press("list-pairs"));
  EXPECT_TRUE(says(student.goToEnd().page(), "28 pairs"));
}

}  // namespace
}  // namespace bayesball
