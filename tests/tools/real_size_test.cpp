// Cases with data files, views and a null local size, through the commands.
#include "tests/tools/command_fixture.hpp"

namespace clhunt::tools {
namespace {

using testing::HasSubstr;

class RealSize : public CommandTest {
 protected:
  void put_numbers(const std::string& name, size_t count, uint32_t factor,
                   size_t odd_one = SIZE_MAX) {
    std::vector<uint32_t> values(count);
    for (size_t i = 0; i < count; ++i)
      values[i] = static_cast<uint32_t>(i * i + 5) * factor + (i == odd_one ? 1 : 0);
    put(name, {reinterpret_cast<const char*>(values.data()), 4 * count});
  }

  // Triples its input in place, through two pointers to one buffer.
  void put_frame(size_t count) {
    testcase::create_folder(folder() / "app");
    put_numbers("app/in.bin", count, 1);
    put_numbers("app/out.bin", count, 3);
    const std::string type = "uint[" + std::to_string(count) + "]";
    put("app/k.cl", "// @global " + std::to_string(count) + "\n// @local null\n// @arg out " +
                        type + " file=in.bin\n// @arg in " + type + " view=out\n" +
                        "// @expect out file=out.bin\n// @got out file=out.bin\n"
                        "kernel void k(global uint* out, global const uint* in) {\n"
                        "  size_t i = get_global_id(0);\n  out[i] *= 3;\n  out[i] = in[i];\n}\n");
    shell("chmod 600 app/*");
  }
};

TEST_F(RealSize, ABufferThatTravelsInPiecesIsComparedToItsLastValue) {
  constexpr size_t kCount = 1'100'000;
  put_frame(kCount);
  const Ran good = shell("clhunt run app/k.cl --device pocl --no-oracle --json");
  EXPECT_EQ(good.json()["outcome"], "pass") << good.err;
  EXPECT_EQ(good.json()["same_as_got"], true);
  put_numbers("app/out.bin", kCount, 3, kCount - 1);
  const Ran bad = shell("clhunt run app/k.cl --device pocl --no-oracle");
  EXPECT_THAT(bad.out, HasSubstr("out[1099999] is"));
  EXPECT_THAT(bad.out, HasSubstr("1 of 1100000 values are not what the application got"));
}

TEST_F(RealSize, SubBuffersRunHereAndInTheExportedProgram) {
  put("k.cl",
      "// @global 4\n// @arg a int[2048] 1 2 3\n// @arg b int[2048] view=a+4096 2 3 1\n"
      "// @expect b ? ? ? ?\nkernel void k(global int* a, global int* b) {\n"
      "  a[1024 + get_global_id(0)] = 9;\n}\n");
  std::string expected = "9 9 9 9";
  for (int lane = 4; lane < 2048; ++lane) expected += ' ' + std::to_string((lane + 1) % 3 + 1);
  shell("sed -i 's/? ? ? ?/" + expected + "/' k.cl");
  EXPECT_EQ(shell("clhunt run k.cl --device pocl").status, 0);
  const Ran exported = shell(
      "clhunt export k.cl --format c --out k.c && cc -Wall -Werror k.c -lOpenCL && ./a.out "
      "portable");
  EXPECT_EQ(exported.status, 0) << exported.err;
  EXPECT_THAT(shell("clhunt export k.cl --format sim").err, HasSubstr("share their memory"));
}

TEST_F(RealSize, ACorpusAndAnExportCarryTheDataAndKeepItPrivate) {
  put_frame(20'000);
  ASSERT_EQ(shell("clhunt corpus add kept app/k.cl --device pocl").status, 0);
  ASSERT_EQ(shell("clhunt export app/k.cl --format c --out sent/").status, 0);
  ASSERT_EQ(shell("clhunt export app/k.cl --format markdown --device pocl --out sent/").status, 0);
  EXPECT_THAT(get("sent/k.md"), HasSubstr("@expect out file=clhunt-data/"));
  shell("rm -r app");
  EXPECT_EQ(shell("clhunt corpus check kept --device pocl --env A=1 --record").status, 0);
  EXPECT_THAT(shell("clhunt run kept --device pocl").out, HasSubstr("is what the application got"));
  EXPECT_EQ(shell("find kept sent -type f -perm 600 | wc -l; find kept sent -type f | wc -l").out,
            "7\n7\n");
  const Ran program = shell("cd sent && cc k.c -lOpenCL && ./a.out portable");
  EXPECT_EQ(program.status, 0) << program.err;
}

TEST_F(RealSize, AReductionLeavesOnePrivateFileAndAStoppedOneLeavesItsData) {
  put_frame(20'000);
  const std::string reduce =
      "clhunt reduce app/k.cl --icd $PLANTED --env PLANTED_FAULT=crash --env PLANTED_TRIGGER='*=' ";
  ASSERT_EQ(shell(reduce + "--jobs 1").status, 0);
  EXPECT_EQ(shell("stat -c '%n %a' k.reduced*").out, "k.reduced.cl 600\n");
  EXPECT_LT(get("k.reduced.cl").size(), 300);
  ASSERT_EQ(shell(reduce + "--time 0.001s --out early.cl && rm -r app").status, 0);
  EXPECT_THAT(shell("clhunt run early.cl --device pocl").out, HasSubstr("compared 20000 of 20000"));
}

}  // namespace
}  // namespace clhunt::tools
