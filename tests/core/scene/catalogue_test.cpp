#include "core/scene/catalogue.h"

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>

#include "core/base/embedded.h"
#include "core/base/strings.h"

namespace bayesball {
namespace {

/// The arguments that a message uses, as {0}, {0|…} or #0.
std::set<char> argumentsOf(std::string_view source) {
  std::set<char> used;
  bool inMath = false;
  for (std::size_t i = 0; i + 1 < source.size(); ++i) {
    if (source[i] == '\\') {
      ++i;
    } else if (source[i] == '$') {
      inMath = !inMath;
    } else if (source[i] == (inMath ? '#' : '{') && source.substr(i + 2, 1) != "|") {
      used.insert(source[i + 1]);
    }
  }
  return used;
}

TEST(Catalogue, EveryMessageHasBothLanguagesWithTheSameArguments) {
  for (const auto& [key, entry] : catalogue()) {
    EXPECT_FALSE(entry.english.empty()) << key;
    EXPECT_FALSE(entry.korean.empty()) << key;
    EXPECT_EQ(argumentsOf(entry.english), argumentsOf(entry.korean)) << key;
  }
}

TEST(Catalogue, NoKeyIsDefinedTwice) {
  std::set<std::string_view> seen;
  for (const EmbeddedFile& file : embeddedFiles()) {
    if (!file.path.starts_with("content/messages/")) continue;
    for (const std::string_view line : split(file.text, '\n')) {
      if (line.starts_with('[')) {
        EXPECT_TRUE(seen.insert(line).second) << line;
      }
    }
  }
}

TEST(Catalogue, AKoreanParticleAfterAnArgumentIsWrittenInBothForms) {
  for (const auto& [key, entry] : catalogue()) {
    for (const std::string_view particle :
         {"은 ", "는 ", "이 ", "가 ", "을 ", "를 ", "과 ", "와 ", "으로 ", "로 "}) {
      for (const std::string_view end : {"}", "}”"}) {
        EXPECT_FALSE(entry.korean.contains(std::string(end) + std::string(particle))) << key;
      }
    }
  }
}

TEST(Catalogue, EveryKeyInTheSourceExists) {
  std::set<std::string, std::less<>> areas;
  for (const auto& [key, entry] : catalogue()) areas.emplace(key.substr(0, key.find('.')));
  int found = 0;
  for (const char* folder : {"core", "web"}) {
    for (const auto& file : std::filesystem::recursive_directory_iterator(folder)) {
      if (file.path().extension() != ".cpp") continue;
      std::ostringstream contents;
      contents << std::ifstream(file.path()).rdbuf();
      const std::string source = contents.str();
      for (const std::string_view piece : split(source, '"')) {
        const bool looksLikeKey =
            piece.contains('.') && !piece.ends_with('.') && !piece.ends_with('-') &&
            piece.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-") == std::string::npos;
        if (!looksLikeKey || !areas.contains(piece.substr(0, piece.find('.')))) continue;
        EXPECT_TRUE(catalogue().contains(piece)) << piece << " in " << file.path();
        ++found;
      }
    }
  }
  EXPECT_GT(found, 0);
}

TEST(Catalogue, ArgumentsStayText) {
  const Error error = fail(ErrorCode::UnknownName, "question.unknown-variable", {"$x *{0}"}, 3, 7).error();
  EXPECT_EQ(describe(error, Language::English),
            "Line 3, column 7: The model has no variable named “$x *{0}”.");
}

}  // namespace
}  // namespace bayesball
