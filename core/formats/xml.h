#pragma once

#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "core/formats/model_builder.h"

// What the two XML readers share. Names of elements and attributes are given in lower case and match any.
namespace bayesball {

Offset offsetOf(pugi::xml_node element);
bool isNamed(pugi::xml_node element, std::string_view name);
std::vector<pugi::xml_node> childrenNamed(pugi::xml_node element, std::string_view name);
pugi::xml_node childNamed(pugi::xml_node element, std::string_view name);
Token attributeOf(pugi::xml_node element, std::string_view name);
/// The element's text, trimmed.
Token textOf(pugi::xml_node element);
/// The words or numbers of the element's text, which comments may interrupt.
std::vector<Token> wordsOf(ModelBuilder& model, pugi::xml_node element);
std::vector<double> numbersOf(ModelBuilder& model, pugi::xml_node element);

void readXmlBif(ModelBuilder& model, pugi::xml_node root);
void readXdsl(ModelBuilder& model, pugi::xml_node root);

}  // namespace bayesball
