#include "core/formats/probability.h"

#include <gtest/gtest.h>

#include <cmath>
#include <cstdlib>
#include <string>

namespace bayesball {
namespace {

TEST(LosslessDecimal, WritesATypedNumberAsItWasTyped) {
  for (const char* typed : {"0", "1", "0.5", "0.1", "0.05", "0.0001", "9e-05", "0.999999999999999", "0.6448",
                            "2.5", "10", "0.000123456789012345", "0.30000000000000004", "-0.25"}) {
    EXPECT_EQ(losslessDecimal(std::strtod(typed, nullptr)), typed);
  }
}

TEST(LosslessDecimal, TellsNeighbouringDoublesApart) {
  for (int thousandths = 0; thousandths <= 1000; ++thousandths) {
    const double value = thousandths / 1000.0;
    for (const double near : {std::nextafter(value, 0), value, std::nextafter(value, 2)})
      EXPECT_EQ(std::strtod(losslessDecimal(near).c_str(), nullptr), near);
  }
}

}  // namespace
}  // namespace bayesball
