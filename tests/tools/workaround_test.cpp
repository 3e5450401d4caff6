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

std::string first_kind(const Ran& ran) {
  return ran.status != 0 ? ran.err
                         : nlohmann::json::parse(ran.out.substr(0, ran.out.find('\n')))["kind"]
                               .get<std::string>();
}

TEST_F(WorkaroundCommand, CombinesTwoRewritesWhereOneIsNotEnough) {
  put("k.cl", "kernel void k(global int* o) {\n  for (int i = 0; i < 2; i++) o[i] = clz(i);\n}\n");
  const std::string target =
      " --global 1 --json --compiler '! grep -q -e i++ -e =.clz {} || kill -ABRT $$'";
  EXPECT_EQ(first_kind(shell("clhunt workaround k.cl" + target)), "built-in+unroll");
  EXPECT_EQ(shell("patch k.cl k.workarounds/01-*.patch && clhunt run k.cl" + target).status, 0);
}

TEST_F(WorkaroundCommand, AReducedCaseFindsThePlacesInALongKernel) {
  std::string source = "kernel void k(global uint* o) {\n";
  for (const std::string name :
       {"min", "max", "hadd", "rhadd", "add_sat", "sub_sat", "abs_diff", "mul_hi", "rotate"}) {
    for (const char* operand : {"11u", "7777u", "13u"})
      source += "  o[0] += " + name + "(o[1], " + operand + ");\n";
  }
  put("k.cl", source + "}\n");
  const auto crashing_on = [](const std::string& names) {
    return " --global 1 --jobs 1 --json --compiler '! grep -Eq \"[^_](" + names +
           ")[(].*7777\" {} || kill -ABRT $$'";
  };
  const Ran ran = shell("clhunt workaround k.cl" + crashing_on("rotate"));
  EXPECT_EQ(first_kind(ran), "built-in");
  EXPECT_THAT(ran.err, testing::HasSubstr("Reduced it to"));
  EXPECT_EQ(shell("grep -c '^- ' k.workarounds/01-*.patch").out, "1\n");
  EXPECT_EQ(shell("grep -c '^- ' k.workarounds/02-*.patch").out, "3\n");

  // A second bug shows only once the first is cured.
  EXPECT_EQ(first_kind(shell("clhunt workaround k.cl" + crashing_on("rotate|mul_hi"))),
            "built-in+built-in");
  EXPECT_EQ(shell("grep -c '^- ' k.workarounds/01-*.patch").out, "2\n");
}

TEST_F(WorkaroundCommand, TheCuresOfEachRunKeepTheirData) {
  std::string bytes;
  for (int index = 0; index < 100'000; ++index) bytes += static_cast<char>(index * index / 7);
  put("in.bin", bytes);
  put("k.cl",
      "// @clhunt 2\n// @global 1\n// @arg in uchar[100000] file=in.bin\n// @arg o int[1] 0\n"
      "kernel void k(global const uchar* in, global int* o) {\n  *o = clz(in[9]);\n}\n");
  const std::string command =
      "clhunt workaround k.cl --compiler '! grep -q =.clz {} || kill -ABRT $$' && ";
  const Ran ran = shell(command + command +
                        "clhunt check k.workarounds/01-built-in.cl k.workarounds.1/01-built-in.cl");
  EXPECT_EQ(ran.status, 0) << ran.err;
  EXPECT_LT(get("k.workarounds/01-built-in.cl").size(), 2000);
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
