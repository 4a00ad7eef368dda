#include "core/views/chapter_views.h"

#include <vector>

#include "core/views/kit/chapters.h"

namespace bayesball {

std::span<const View* const> chapterViews() {
  static const std::vector<const View*> all = [] {
    std::vector<const View*> views;
    for (const auto chapter :
         {graphsViews, independenceViews, inferenceViews, samplingViews, causesViews, learningViews}) {
      for (const View* view : chapter()) views.push_back(view);
    }
    return views;
  }();
  return all;
}

}  // namespace bayesball
