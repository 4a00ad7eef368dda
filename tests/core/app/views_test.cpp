#include "core/app/views.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "core/app/attributes.h"
#include "core/app/editor/editor.h"
#include "core/base/strings.h"
#include "core/practice/kinds.h"
#include "core/views/chapter_views.h"

namespace bayesball {
namespace {

/// Those of the menus, and the editor.
std::vector<const View*> allViews() {
  std::vector<const View*> all(views().begin(), views().end());
  all.push_back(&editor::kView);
  return all;
}

/// The text of each file under the folders, by its path.
std::map<std::string, std::string> filesUnder(const std::vector<std::string>& folders) {
  std::map<std::string, std::string> files;
  for (const std::string& folder : folders) {
    for (const auto& file : std::filesystem::recursive_directory_iterator(folder)) {
      if (!file.is_regular_file()) continue;
      std::ostringstream text;
      text << std::ifstream(file.path()).rdbuf();
      files[file.path().generic_string()] = text.str();
    }
  }
  return files;
}

TEST(Declarations, EachViewHasItsOwnIdAndKeysOfDistinctNames) {
  for (const View* view : allViews()) {
    EXPECT_EQ(&declarationOf(view->id), view) << view->id;
    EXPECT_TRUE(view->open != nullptr) << view->id;
    for (const Key& key : view->keys)
      EXPECT_EQ(findKey(*view, key.name), &key) << view->id << ": " << key.name;
  }
  EXPECT_EQ(findView(editor::kView.id), nullptr);
}

TEST(Declarations, TheCatalogueNamesEachViewAndItsChapter) {
  for (const View* view : views())
    EXPECT_TRUE(catalogue().contains("view." + std::string(view->id))) << view->id;
  for (const View* view : chapterViews())
    EXPECT_TRUE(catalogue().contains("chapter." + std::string(chapterId(view->chapter)))) << view->id;
}

// A question may hold keys of other views, whose type is then found by the name alone.
TEST(Declarations, AKeyThatNamesNodesOrFindingsHasOneTypeInAllViews) {
  for (const View* view : allViews()) {
    for (const Key& key : view->keys) {
      if (!key.namesNodes() && key.type != Key::Type::Findings) continue;
      for (const View* other : allViews()) {
        const Key* same = findKey(*other, key.name);
        EXPECT_TRUE(same == nullptr || same->type == key.type)
            << key.name << " in " << view->id << " and " << other->id;
      }
    }
  }
}

TEST(Declarations, AChoiceHasChoicesAndNoOtherKeyHas) {
  for (const View* view : allViews()) {
    for (const Key& key : view->keys)
      EXPECT_EQ(key.type == Key::Type::Choice, !key.choices.empty()) << view->id << ": " << key.name;
  }
}

TEST(Declarations, AViewIsImpliedOnlyByKeysThatItIsAskedBy) {
  for (const View* view : views()) {
    for (const std::string_view names : {view->implied.by, view->implied.inCommandBy}) {
      if (names.empty()) continue;
      for (const std::string_view name : split(names, ' ')) {
        const Key* key = findKey(*view, name);
        EXPECT_TRUE(key != nullptr && key->asked) << view->id << ": " << name;
      }
    }
  }
}

TEST(Declarations, NoKeyIsNamedLikeAnAttributeOrAnOptionThatMeansSomethingElse) {
  const std::set<std::string> ofCommand{"view",    "set",  "format", "step", "output",
                                        "example", "lang", "json",   "help"};
  // shell/element/attributes.ts drops these before the core sees them.
  const std::set<std::string> ofPage{"slot", "part", "inert", "markdown", "translate"};
  ASSERT_TRUE(questionOf({{"speed", "2"}, {"title", "a"}}).empty());
  for (const View* view : views()) {
    for (const std::string& key : questionKeys(*view)) {
      EXPECT_TRUE(questionOf({{key, "a"}}).contains(key)) << view->id << ": " << key;
      EXPECT_FALSE(ofCommand.contains(key) || ofPage.contains(key)) << view->id << ": " << key;
    }
  }
}

TEST(Declarations, NoFileOfTheFrontEndOrTheShellNamesAView) {
  std::vector<std::string> named;
  for (const auto& [path, text] : filesUnder({"shell", "web"})) {
    for (const View* view : allViews()) {
      for (const char quote : {'"', '\'', '`'}) {
        const std::string word = quote + std::string(view->id) + quote;
        for (std::size_t at = text.find(word); at != std::string::npos; at = text.find(word, at + 1))
          named.push_back(path + " " + std::string(view->id));
      }
    }
  }
  // Some calls of the API, and some commands, have the names of views.
  std::erase_if(named, [](const std::string& use) {
    const std::set<std::string> calls{"identify", "counterfactual", "messages", "sample",
                                      "filter",   "most-probable",  "fit"};
    return (use.starts_with("shell/api/") || use.starts_with("shell/cli/")) &&
           calls.contains(use.substr(use.find(' ') + 1));
  });
  // The API's option, the command's argument and a course system's field are called "data".
  std::erase_if(named, [](const std::string& use) {
    return use.ends_with(" data") && !use.starts_with("web/ui/") && !use.starts_with("shell/element/");
  });
  // These mean something else: a word of the attribute `controls`, the function for the Markov blanket,
  // and two fields.
  EXPECT_EQ(named, (std::vector<std::string>{"shell/keeping/index.ts edit", "web/bindings/api.cpp blanket",
                                             "web/bindings/api_time.cpp beliefs",
                                             "web/ui/earlier_work.cpp time", "web/ui/options.cpp edit"}));
}

TEST(Declarations, EachViewAndEachKindHasATestFileThatNamesIt) {
  std::map<std::string, std::string> files = filesUnder({"tests/core/practice", "tests/core/views"});
  for (const View* view : views()) {
    const std::string id(view->id);
    if (view->chapter == Chapter::None) {
      EXPECT_TRUE(std::filesystem::is_directory("tests/core/" + id)) << id << " needs a folder of tests";
      continue;
    }
    std::string path = "tests/core/views/" + std::string(chapterId(view->chapter)) + "/" + id + "_test.cpp";
    std::ranges::replace(path, '-', '_');
    EXPECT_TRUE(files[path].contains('"' + id + '"'))
        << path << " must test " << id << "; see tests/support/view_checks.h";
  }
  for (const Kind* kind : allKinds()) {
    const auto runsIt = [&](const auto& file) {
      return file.second.contains("EachKind") &&
             file.second.contains(".id = \"" + std::string(kind->id) + '"');
    };
    EXPECT_TRUE(std::ranges::any_of(files, runsIt))
        << "no file runs EachKind on " << kind->id << "; see tests/support/kind_checks.h";
  }
}

TEST(Menus, KeepTheOrderOfTheViewsThatWereReleased) {
  const std::vector<std::string_view> released = split(
      "lessons factorize marginalize separate blanket filter beliefs practice local-markov proofs "
      "independences equivalence moralize plates gaussian junction-tree",
      ' ');
  std::vector<std::string_view> listed;
  for (const View* view : views()) {
    if (std::ranges::count(released, view->id) > 0) listed.push_back(view->id);
  }
  EXPECT_EQ(listed, released);
}

/// The view that a question with these keys implies.
std::string_view impliedBy(std::string_view keys, Asker asker) {
  Params question;
  for (const std::string_view key : split(keys, ' ')) question.emplace(key, "a");
  return impliedView(question, asker).id;
}

TEST(ImpliedView, InAnElementIsAsItsManualSays) {
  for (const char* keys : {"from", "from to given", "from targets evidence node"})
    EXPECT_EQ(impliedBy(keys, Asker::Element), "separate") << keys;
  for (const char* keys : {"targets", "evidence", "targets given", "evidence node"})
    EXPECT_EQ(impliedBy(keys, Asker::Element), "marginalize") << keys;
  for (const char* keys : {"", "to", "given", "node", "order"})
    EXPECT_EQ(impliedBy(keys, Asker::Element), "factorize") << keys;
}

TEST(ImpliedView, InTheCommandIsTheFirstThatFitsInItsManualsTable) {
  for (const char* keys : {"from", "to", "given", "given targets", "to evidence node"})
    EXPECT_EQ(impliedBy(keys, Asker::Command), "separate") << keys;
  for (const char* keys : {"targets", "evidence", "targets node", "evidence node"})
    EXPECT_EQ(impliedBy(keys, Asker::Command), "marginalize") << keys;
  EXPECT_EQ(impliedBy("node", Asker::Command), "blanket");
  for (const char* keys : {"", "order"}) EXPECT_EQ(impliedBy(keys, Asker::Command), "factorize") << keys;
}

}  // namespace
}  // namespace bayesball
