#include "core/formats/examples.h"

#include <gtest/gtest.h>

#include "tests/support/models.h"

namespace bayesball {
namespace {

TEST(Examples, EachLoadsWithCreditAndPositionsAndSavesUnchanged) {
  for (const std::string_view id : exampleIds()) {
    const Network network = example(id);
    EXPECT_FALSE(network.source.empty()) << id;
    for (const Variable& variable : network.variables) EXPECT_TRUE(variable.position) << id;
    const std::string text = orAbort(writeModel(network, "bayesball")).text;
    EXPECT_EQ(orAbort(writeModel(model(text), "bayesball")).text, text);
  }
  EXPECT_EQ(example("lateness").tables[0]->values, (std::vector{0.1, 0.9}));
  EXPECT_EQ(model("a, b {no, yes}; P(a) = 0.3, 0.7; P(b = yes | a) = 0.1, 1/3").tables[1]->values,
            (std::vector{0.9, 0.1, 2.0 / 3, 1.0 / 3}));
}

}  // namespace
}  // namespace bayesball
