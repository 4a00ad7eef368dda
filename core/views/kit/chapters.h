#pragma once

#include <vector>

#include "core/views/kit/view.h"

// Each chapter's list of views, which is the chapter.cpp of its folder.
namespace bayesball {

std::vector<const View*> graphsViews();
std::vector<const View*> independenceViews();
std::vector<const View*> inferenceViews();
std::vector<const View*> samplingViews();
std::vector<const View*> causesViews();
std::vector<const View*> learningViews();

}  // namespace bayesball
