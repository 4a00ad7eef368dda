#include <vector>

#include "core/base/declared.h"
#include "core/views/kit/chapters.h"

namespace bayesball {

std::vector<const View*> learningViews() { return {}; }

}  // namespace bayesball
