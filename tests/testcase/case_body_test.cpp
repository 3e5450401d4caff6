#include <gmock/gmock.h>

#include "testcase/case_text.hpp"
#include "testcase/input_error.hpp"

namespace clhunt::testcase {
namespace {

using testing::ElementsAre;

TEST(CaseBody, AHostProgramKeepsItsCommentsAndItsHeader) {
  const std::string text =
      "// @clhunt 1\n// @options -w\n// @outcome crash \"A\" \"1\"\n"
      "host-api repeat=3\nthread  // the only one\n  q0 = queue\n";
  const Case test = parse_case(text);
  ASSERT_FALSE(test.is_kernel());
  EXPECT_EQ(test.host()->repeat, 3);
  EXPECT_EQ(test.host()->threads.at(0).calls.at(0).line, 6);
  EXPECT_EQ(format_case(test), text);
  EXPECT_THROW(test.run(), InputError);
}

TEST(CaseBody, ABadCallIsRefusedWithItsFileAndLine) {
  EXPECT_THAT([] { parse_case("host-api\nthread\n  jump\n", "a.clapi"); },
              testing::ThrowsMessage<InputError>(testing::StartsWith("a.clapi: line 3: ")));
}

TEST(LaneList, WidensAndLeavesItsCopiesAlone) {
  LaneList lanes = {1, 0xff};
  const LaneList copy = lanes;
  lanes.push_back(2);
  for (const uint64_t bits : {0x100UL, 0x10000UL, ~0UL}) lanes.push_back(bits);
  EXPECT_THAT(lanes.first(), ElementsAre(1, 0xff, 2, 0x100, 0x10000, ~0UL));
  EXPECT_THAT(copy.first(), ElementsAre(1, 0xff));
  EXPECT_TRUE(copy == lanes.first(2));
  EXPECT_FALSE(copy == lanes);
}

}  // namespace
}  // namespace clhunt::testcase
