#include "tests/support/models.h"

namespace bayesball {

Network model(std::string_view text) { return orAbort(readModel(text)).network; }

Network example(std::string_view id) { return orAbort(loadExample(id)); }

}  // namespace bayesball
