#include <gmock/gmock.h>

#include "testcase/prototype.hpp"
#include "tests/oracle/judging.hpp"

namespace clhunt::oracle::testing {
namespace {

TEST(Binding, FollowsTheTreeWhereTheTokensMislead) {
  const KernelRun test = completed(
      "// @options -DOUT=out\n// @global 1\n// @arg in int[1] 1\n// @arg out int[1] 0\n"
      "typedef global const int* input;\n"
      "kernel void k(global int* OUT, input in) { *OUT = *in; }\n");
  EXPECT_EQ(test.arguments.at(0).name, "out");
  EXPECT_THAT(testcase::bind_arguments(test),
              ::testing::ElementsAre(testcase::Binding{0, false}, testcase::Binding{1, true}));
}

}  // namespace
}  // namespace clhunt::oracle::testing
