#pragma once

#include <string_view>
#include <vector>

#include "core/practice/kit/kind.h"

// Each chapter's list of the kinds of exercise, which is the chapter.cpp of its folder.
namespace bayesball {

std::vector<const Kind*> graphsKinds();
std::vector<const Kind*> independenceKinds();
std::vector<const Kind*> inferenceKinds();
std::vector<const Kind*> samplingKinds();
std::vector<const Kind*> causesKinds();
std::vector<const Kind*> learningKinds();

struct PracticeChapter {
  std::string_view id;  ///< Its name in the catalogue is "chapter." and this.
  std::vector<const Kind*> (*kinds)();
};
inline constexpr PracticeChapter kPracticeChapters[] = {
    {"graphs", graphsKinds},       {"independence", independenceKinds},
    {"inference", inferenceKinds}, {"sampling", samplingKinds},
    {"causes", causesKinds},       {"learning", learningKinds}};

}  // namespace bayesball
