// What `workaround` prints and writes. The compilers are planted.
#include "tests/tools/command_fixture.hpp"

namespace clhunt::tools {
namespace {

class WorkaroundCommand : public CommandTest {
 protected:
  // Runs clhunt on a kernel with a loop, with a compiler that aborts if the source holds `trigger`.
  Ran with_fault_on(const std::string& trigger, const std::string& command) const {
    put("k.cl", "kernel void k(global int* o) {\n  for (int i = 0; i < 2; i++) o[i] = 7;\n}\n");
    return shell("clhunt " + command + " --global 1 --json --compiler '! grep -q " + trigger +
                 " {} || kill -ABRT $$'");
  }
};

TEST_F(WorkaroundCommand, NamesAPatchAndACuredCaseThatPasses) {
  const Ran ran = with_fault_on("i++", "workaround k.cl");
  ASSERT_EQ(ran.status, 0) << ran.err;
  const auto first = nlohmann::json::parse(ran.out.substr(0, ran.out.find('\n')));
  EXPECT_EQ(first["outputs_compared"], true);
  EXPECT_THAT(get(first["patch"]), testing::HasSubstr("\n-  for (int i = 0;"));
  EXPECT_EQ(with_fault_on("i++", "run " + first["case"].get<std::string>()).status, 0);
  EXPECT_EQ(with_fault_on("i++", "run k.cl").status, 1);
}

TEST_F(WorkaroundCommand, WritesNothingWithoutAFailureOrWithoutACure) {
  for (const auto& [trigger, words] :
       {std::pair{"absent", "does not fail"}, std::pair{"kernel", "0 of "}}) {
    const Ran ran = with_fault_on(trigger, "workaround k.cl");
    EXPECT_EQ(ran.status, 3) << ran.err;
    EXPECT_THAT(ran.err, testing::HasSubstr(words));
    EXPECT_FALSE(std::filesystem::exists(folder() / "k.workarounds"));
  }
}

}  // namespace
}  // namespace clhunt::tools
