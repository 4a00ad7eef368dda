// The keys that each view declares are held to what it does.

#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <set>
#include <string>
#include <vector>

#include "core/base/random.h"
#include "core/base/strings.h"
#include "tests/support/models.h"
#include "tests/support/read_scene.h"

namespace bayesball {
namespace {

using reading::Student;

/// Between them and its own choices, they change what any key's view shows.
constexpr const char* kValues[] = {"?", "on", "2", "fractions", "from", "observe", "ball", "abc"};

bool declares(const View& view, std::string_view key) { return findKey(view, key) != nullptr; }

/// Every word in quotes on a line of the core that deals with a question, and every declared key.
std::set<std::string> possibleKeys() {
  std::set<std::string> keys;
  for (const View* view : views()) {
    for (const std::string& key : questionKeys(*view)) keys.insert(key);
  }
  for (const auto& file : std::filesystem::recursive_directory_iterator("core")) {
    if (file.path().extension() != ".cpp" && file.path().extension() != ".h") continue;
    std::ifstream source(file.path());
    for (std::string line; std::getline(source, line);) {
      if (!line.contains("uestion") && !line.contains("aram") && !line.contains("Key")) continue;
      for (const std::string_view word : split(line, '"')) {
        if (!word.empty() && word.find_first_not_of("abcdefghijklmnopqrstuvwxyz-") == std::string::npos)
          keys.emplace(word);
      }
    }
  }
  return keys;
}

Student studentOf(const View& view, Params question) {
  Network network = example(view.id == "plates" ? "gaussian" : "collider");
  if (view.id == "beliefs")
    network = model("a, b {1, 2}; q = 0.3; on = 0.6; P(a) = q; P(b | a = 1) = on; P(b | a = 2) = q");
  if (view.id == "counterfactual") network = example("firing-squad");
  if (view.id == "time") network = example("corridor");
  if (view.id == "adjust") network = model("X <- a <- b <- c -> Y <- X");
  network.question.clear();
  if (view.id == "adjust") network.question = {{"exposure", "X"}, {"outcome", "Y"}};
  if (view.id == "lessons") question.emplace("lesson", "d-separation");
  return {std::move(network), std::string(view.id), std::move(question)};
}

/// The first step, a middle one and the last; or the refusal.
std::string shown(const View& view, Params question) {
  const OpenedView opened = studentOf(view, std::move(question)).open();
  if (!opened) return describe(opened.error(), Language::English);
  const int last = (*opened)->stepCount() - 1;
  std::string text;
  for (const int step : {0, last / 2, last}) text += reading::read((*opened)->scene(step, {})).text;
  return text;
}

TEST(ViewKeys, NoViewReadsAKeyThatItHasNotDeclared) {
  const std::set<std::string> keys = possibleKeys();
  ASSERT_TRUE(keys.contains("shares"));
  for (const View* listed : views()) {
    const View& view = *listed;
    const std::string usual = shown(view, {});
    for (const char* value : kValues) {
      Params others;
      for (const std::string& key : keys) {
        if (!declares(view, key)) others[key] = value;
      }
      if (shown(view, others) == usual) continue;
      for (const auto& other : others)
        EXPECT_TRUE(shown(view, {other}) == usual) << view.id << " reads " << other.first;
      ADD_FAILURE() << view.id;
    }
  }
}

TEST(ViewKeys, NoViewIgnoresAKeyThatItHasDeclared) {
  for (const View* listed : views()) {
    const View& view = *listed;
    if (view.id == "practice") continue;  // Some of its keys show only on its other pages.
    const std::string usual = shown(view, {});
    for (const std::string& key : questionKeys(view)) {
      if (key == kNotationKey.name) continue;  // It matters only where a probability is written.
      Params question;
      if (key == "student")
        question["lesson-text"] = "bayesball-lesson 2\ntitle: T\npoints: 1\nexercise: blanket";
      if (view.id == "independences") question["list"] = "separators";
      if (key == "shown-row") question = {{"method", "naive-bayes"}, {"rows", "4"}};
      if (key == "over") question["targets"] = "b";
      if (key == "seed") question["source"] = "random";
      if (view.id == "messages" &&
          (key == "seed" || key == "picture" || key == "flips" || key == "coupling" || key == "cleaner"))
        question["subject"] = "picture";
      if (view.id == "time" && key != "sequence") question["sequence"] = "wall*12";
      if (view.id == "time" && key != "task") question["task"] = key == "origin" ? "chain" : "particles";
      const std::string before = question.empty() ? usual : shown(view, question);
      const auto matters = [&](std::string_view value) {
        question[key] = value;
        return shown(view, question) != before;
      };
      std::vector<std::string_view> values(std::begin(kValues), std::end(kValues));
      for (const std::string_view choice : split(findKey(view, key)->choices, '|')) {
        if (!choice.empty()) values.push_back(choice);
      }
      EXPECT_TRUE(std::ranges::any_of(values, matters)) << view.id << " ignores " << key;
    }
  }
}

TEST(ViewKeys, EveryViewTakesANotation) {
  for (const View* view : views()) {
    EXPECT_EQ(std::ranges::count(questionKeys(*view), "notation"), 1) << view->id;
    EXPECT_FALSE(shown(*view, {{"notation", "bishop"}}).contains("P(a")) << view->id;
  }
}

TEST(ViewKeys, NoViewKeepsAStandardTermOrStateInAnotherNotation) {
  for (const View* view : views()) {
    if (view->ownModel) continue;
    const auto pages = [&](const char* notation) {
      Params question{{"notation", notation}};
      if (declares(*view, "evidence")) question["evidence"] = "X3=no";
      return Student(example("lateness"), std::string(view->id), question).allPages();
    };
    const auto expectNone = [&](const char* notation, std::initializer_list<std::string_view> pieces) {
      const std::string text = pages(notation);
      for (const std::string_view piece : pieces) {
        const std::size_t at = text.find(piece);
        EXPECT_EQ(at, std::string::npos) << view->id << ", " << notation << ": " << text.substr(at, 80);
      }
    };
    expectNone("bishop", {"P(x1", "P(x2", "P(x4", "P(X1", "P(X2", "P(X4"});
    // A term with words in it, such as P(x2 | parents), has no subscript.
    expectNone("subscript", {"P(x1)", "P(x1, x", "P(x2 | x1)", "P(x4 | x2, x3)", "P(X1", "P(X2", "P(X4",
                             "= yes", "X3 = no", "yes ¦"});
    expectNone("cs188", {"(x1", "(x2", "(x4", "= yes", "X3 = no", "yes ¦"});
  }
}

TEST(ViewKeys, NoViewWritesAKeyThatItHasNotDeclared) {
  Random random(1);
  for (const View* listed : views()) {
    const View& view = *listed;
    Student student = studentOf(view, {});
    Document& document = student.session.document;
    for (int move = 0; move < 40; ++move) {
      const Document before = document;
      const auto walkthrough = student.open().value();
      document.step = random.below(walkthrough->stepCount());
      const Scene scene = walkthrough->scene(document.step, {});
      const auto actions = reading::read(scene).actions;
      if (move % 4 == 0 && scene.figure.diagram) {
        walkthrough->clickNode(student.session, random.below(scene.figure.diagram->size()));
      } else if (!actions.empty()) {
        actions[random.below(static_cast<int>(actions.size()))].second(student.session, "1");
      }
      if (document.view != view.id || !student.open()) document = before;
      for (const auto& [key, value] : document.question)
        ASSERT_TRUE(declares(view, key)) << view.id << " writes " << key;
    }
  }
}

}  // namespace
}  // namespace bayesball
