#include "tests/tools/command_fixture.hpp"

namespace clhunt::tools {
namespace {

class FullDisk : public CommandTest {
 protected:
  void SetUp() override {
    put("k.cl", kPlainKernel);
    if (shell("mkdir small && " + on_small_disk("true")).status != 0)
      GTEST_SKIP() << "this machine lets us mount nothing";
  }
  static std::string on_small_disk(const std::string& command) {
    return "unshare -rm sh -c 'mount -t tmpfs -o size=100k none small && TMPDIR=$PWD/small " +
           command + "'";
  }
};

TEST_F(FullDisk, IsNoFailureOfTheDriver) {
  const Ran ran = shell(on_small_disk("clhunt run k.cl --device pocl"));
  EXPECT_EQ(ran.status, 2) << ran.out;
  EXPECT_THAT(ran.err, testing::HasSubstr("small is full"));
}

TEST_F(FullDisk, StopsACampaignBeforeItHasAFolder) {
  const Ran ran = shell(on_small_disk("clhunt fuzz --device pocl --count 4 --out hunt"));
  EXPECT_EQ(ran.status, 2) << ran.out;
  EXPECT_THAT(ran.err, testing::HasSubstr("small is full"));
  EXPECT_FALSE(std::filesystem::exists(folder() / "hunt"));
}

}  // namespace
}  // namespace clhunt::tools
