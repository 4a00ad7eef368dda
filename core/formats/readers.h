#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "core/formats/model_builder.h"
#include "core/formats/tokenizer.h"

// Each reads the builder's text into it. `readModel` chooses among them.
namespace bayesball {

inline constexpr int kBayesballVersion = 1;
inline constexpr Lexicon kBayesballLexicon{
    .symbols = "(){}[],;:=|*<>&!?@\\~`", .lineComments = "#", .lines = true, .arrows = true};

inline constexpr Lexicon kBifLexicon{.symbols = "(){}[],;|"};
inline constexpr Lexicon kNetLexicon{.symbols = "(){},;|=", .lineComments = "%", .cComments = false};
inline constexpr Lexicon kDotLexicon{.symbols = "(){}[],;:=<>+@", .lineComments = "#", .arrows = true};

/// DAGitty's marks on a node, and the keys of the separation question that they become.
enum class Role : std::uint8_t { None, Exposure, Outcome, Adjusted };
inline constexpr std::array<std::string_view, 4> kRoleKeys = {"", "from", "to", "given"};
void setRoles(ModelBuilder& model, const std::vector<Role>& roles);

void readBif(ModelBuilder& model);
void readDsc(ModelBuilder& model);
void readNet(ModelBuilder& model);
/// Mirrors a drawing within its own box, to or from Hugin's, whose y grows upward.
void turnOver(std::vector<Variable>& variables);
void readDne(ModelBuilder& model);
void readUai(ModelBuilder& model);
/// XMLBIF or XDSL, by the root element.
void readXml(ModelBuilder& model);
/// DOT, and DAGitty's syntax, which is a dialect of it.
void readDot(ModelBuilder& model);
void readLegacyDagitty(ModelBuilder& model);

/// Takes a variable's position or label from a property of BIF or XMLBIF, such as "position = (73, 165)".
void readProperty(ModelBuilder& model, NodeId node, std::string_view property);

void readBayesball(ModelBuilder& model);
/// The second pass of `readBayesball`, once all states are known: the tables and rows at these places.
void readBayesballTables(ModelBuilder& model, Tokenizer& tokens, const std::vector<Offset>& statements);

}  // namespace bayesball
