#pragma once

#include <vector>

#include "core/formats/model_builder.h"
#include "core/formats/tokenizer.h"

// Each reads the builder's text into it. `readModel` chooses among them.
namespace bayesball {

inline constexpr int kBayesballVersion = 1;
inline constexpr Lexicon kBayesballLexicon{
    .symbols = "(){}[],;:=|*<>&!?@\\~`", .lineComments = "#", .lines = true, .arrows = true};

void readBayesball(ModelBuilder& model);
/// The second pass of `readBayesball`, once all states are known: the tables and rows at these places.
void readBayesballTables(ModelBuilder& model, Tokenizer& tokens, const std::vector<Offset>& statements);

}  // namespace bayesball
