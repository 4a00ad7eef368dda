#include <gtest/gtest.h>

#include <string>

#include "core/app/document.h"
#include "tests/core/app/visitor.h"
#include "tests/support/models.h"
#include "tests/support/read_scene.h"
#include "tests/support/view_checks.h"

namespace bayesball {
namespace {

/// The editor, on a model with each kind of definition.
class Author : public Visitor {
 public:
  explicit Author(const std::string& node)
      : Visitor(
            model(
                "fixed q = 0.3\nA, B, F {no, yes}\nP(A, B) = 0.1, 0.2, 0.3, 0.4\nF = noisy-or(A: q, B: 0.5)"),
            "edit", {{"node", node}}) {}

  /// Gives the notice that follows.
  std::string enter(const std::string& id, const std::string& value = {}) {
    session.notice = {};
    const auto editor = open();
    for (const auto& [own, action] : reading::read(editor->scene(0, {})).actions) {
      if (own != id) continue;
      action(session, value);
      return plainText(session.notice);
    }
    return "no control " + id;
  }
  std::string saved() { return writeDocumentModel(*document().model); }
};

TEST(EditingDefinitions, ThePanelShowsTheDefinitionAndTypingInACellSaysThatItEndsIt) {
  Author author("F");
  EXPECT_TRUE(says(reading::read(author.scene()).text, "noisy-OR(A = yes: q, B = yes: 0.5)"));
  EXPECT_EQ(author.enter("edit-cell-1-1", "0.5"), "");
  EXPECT_EQ(author.enter("edit-name", "Fever"), "");
  EXPECT_TRUE(says(author.saved(), "Fever = noisy-or(A: q, B: 0.5)"));
  EXPECT_TRUE(says(author.enter("edit-cell-1-1", "0.6"), "The table of Fever now holds only numbers."));
  EXPECT_FALSE(says(author.saved(), "noisy-or"));
  EXPECT_TRUE(says(author.saved(), "P(A, B) = 0.1, 0.2, 0.3, 0.4"));
}

TEST(EditingDefinitions, ANewStateEndsEveryDefinitionThatHasTheVariable) {
  EXPECT_TRUE(says(Author("B").enter("edit-add-state"), "The tables of A, B and F now hold only numbers."));
  EXPECT_EQ(Author("F").enter("edit-delete"), "");
}

TEST(EditingDefinitions, ANewStateEndsUncertainEvidenceAndSaysSo) {
  Author author("B");
  author.session.document.others.common["likelihoods"] = "B=(0.8, 0.2)";
  EXPECT_EQ(author.enter("edit-name", "B"), "");
  EXPECT_TRUE(says(author.enter("edit-add-state"), "The uncertain evidence on that variable no longer fits"));
}

TEST(EditingDefinitions, TheTablesFollowTheValueOfAFixedNode) {
  Author author("q");
  EXPECT_EQ(author.enter("edit-state-0", "1/4"), "");
  EXPECT_EQ(author.document().model->tables[3]->values[5], 0.25);
  EXPECT_TRUE(says(author.enter("edit-state-0", "high"), "needs a number"));
  EXPECT_TRUE(says(author.saved(), "fixed q = 0.25"));
}

}  // namespace
}  // namespace bayesball
