#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.h"
#include "core/model/network.h"

// What the readers of a question's notation share. See question.h.
namespace bayesball {

/// A name without its quotes, and the one of , = ( ) that ends it (0 at the end of the text).
struct QuestionPiece {
  std::string name;
  char mark = 0;
};
std::vector<QuestionPiece> piecesOf(std::string_view text);

/// By its name, or its Korean name.
Result<int> readState(const Variable& variable, const std::string& name);

}  // namespace bayesball
