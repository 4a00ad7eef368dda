#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/web/ui/support/screen.h"

namespace bayesball::ui {
namespace {

using testing::HasSubstr;

TEST(Attributes, TheWidgetShowsANearMissUntilItIsMended) {
  Screen screen({{"example", "asia"}, {"evidnce", "xray=yes"}});
  EXPECT_THAT(screen.app.announcement(), HasSubstr("“evidnce”. Did you mean “evidence”?"));
  screen.app.configure({{"example", "asia"}, {"evidence", "xray=yes"}});
  EXPECT_TRUE(screen.app.session().notice.empty());
  screen.app.configure({{"example", "asia"}, {"evidence", "xray=yes"}, {"stpe", "2"}, {"lang", "ko"}});
  EXPECT_THAT(screen.app.announcement(), HasSubstr("“step”을 쓰려고"));
}

}  // namespace
}  // namespace bayesball::ui
