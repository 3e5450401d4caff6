#include <gmock/gmock.h>

#include "testcase/input_error.hpp"
#include "tests/oracle/judging.hpp"

namespace clhunt::oracle::testing {
namespace {

using ::testing::ElementsAre;

size_t bytes_of(const KernelRun& test, std::string_view name) {
  return memory_of(*find_argument(test, name))->byte_size();
}

Verdict verdict_on(const KernelRun& test) {
  return judge(shared_frontend(), test, generic_capabilities()).verdict;
}

TEST(Inference, TakesDimensionsFromTheIdsUsed) {
  const KernelRun test = completed(
      "int y() { return get_global_id(1); } int unused() { return get_local_id(2); }\n"
      "kernel void k(global int* out) { out[y() * get_global_size(0) + get_global_id(0)] = 1; }");
  EXPECT_EQ(test.kernel, "k");
  EXPECT_THAT(test.launch.global, ElementsAre(8, 8));
  EXPECT_THAT(test.launch.local, ElementsAre(4, 2));
  EXPECT_EQ(verdict_on(test), Verdict::Defined);
}

TEST(Inference, KeepsToTheGroupSizeAndTheGivenLaunch) {
  const KernelRun required =
      completed("__attribute__((reqd_work_group_size(32, 3, 1))) kernel void k() {}");
  EXPECT_THAT(required.launch.local, ElementsAre(32, 3));
  EXPECT_THAT(required.launch.global, ElementsAre(64, 6));
  EXPECT_THAT(completed("// @clhunt 1\n// @global 9 7\nkernel void k() {}").launch.local,
              ElementsAre(3, 1));
}

TEST(Inference, FitsGroupsToLocalArrays) {
  const auto group_for = [](const std::string& body) {
    const KernelRun test = completed(
        "#define X get_local_id(0)\n#define Y get_local_id(1)\n"
        "#define WAIT barrier(CLK_LOCAL_MEM_FENCE)\n"
        "#define ROW out[get_global_id(0)]\n"
        "#define CELL out[get_global_id(1) * get_global_size(0) + get_global_id(0)]\n"
        "kernel void k(global int* out) {" +
        body + "}");
    EXPECT_EQ(verdict_on(test), Verdict::Defined) << body;
    return test.launch.local;
  };
  EXPECT_THAT(group_for("local int t[64]; t[X] = 1; WAIT; ROW = t[63];"), ElementsAre(64));
  EXPECT_THAT(group_for("local int t[24]; t[X] = 1; WAIT; ROW = t[23];"), ElementsAre(24));
  EXPECT_THAT(group_for("local int t[64]; t[X] = t[X + 32] = 1; WAIT; ROW = t[63];"),
              ElementsAre(32));
  EXPECT_THAT(group_for("local int t[8][9]; t[Y][X] = 1; WAIT; CELL = t[X][7];"),
              ElementsAre(8, 8));
  EXPECT_THAT(group_for("local int t[64]; t[Y * 8 + X] = 1; WAIT; CELL = t[63];"),
              ElementsAre(8, 8));
  // Only a kernel that needs it gets more than the device allows.
  EXPECT_THAT(group_for("local int t[1024]; t[X] = 1; ROW = t[X];"), ElementsAre(4));
  EXPECT_THAT(group_for("local int t[512]; t[X] = 1; WAIT; ROW = t[511];"), ElementsAre(512));
}

TEST(Inference, DoesNotSteerRoundAMissingBarrier) {
  const KernelRun test = completed(
      "kernel void k(global int* out, int n) {\n"
      "  local int t[64];\n"
      "  for (int tile = 0; tile < n / 64; tile++) {\n"
      "    t[get_local_id(0)] = tile;\n"
      "    out[get_global_id(0)] = get_local_id(0) ? t[0] : 0;\n  }\n}");
  EXPECT_EQ(judge(shared_frontend(), test, generic_capabilities()).problem, Problem::DataRace);
}

TEST(Inference, LaunchesNoTwinsThatWouldRace) {
  const auto launch_for = [](const std::string& body) {
    return completed("kernel void k(global int* out) {" + body + "}").launch;
  };
  EXPECT_EQ(launch_for("*out = 1;"), (Launch{{1}, {1}, {}}));
  EXPECT_EQ(launch_for("out[get_local_id(0)] = 1;"), (Launch{{4}, {4}, {}}));
  EXPECT_EQ(launch_for("out[get_group_id(0)] = 1;"), (Launch{{4}, {1}, {}}));
  EXPECT_EQ(launch_for("*out = get_global_id(0);"), (Launch{{16}, {4}, {}}));
  EXPECT_EQ(launch_for("atomic_inc(out); out[1] = 1;"), (Launch{{16}, {4}, {}}));
}

TEST(Inference, GivesTheExtentsToAVectorOfIntegers) {
  const KernelRun test = completed(
      "kernel void k(global int* out, int2 size) {\n"
      "  out[get_global_id(1) * size.x + get_global_id(0)] = 1;\n}");
  EXPECT_THAT(std::get<ValueArg>(test.arguments[1].value).data.lanes.first(), ElementsAre(8, 8));
  EXPECT_EQ(verdict_on(test), Verdict::Defined);
}

TEST(Inference, GrowsBuffersToWhatTheKernelTouches) {
  const KernelRun test = completed(
      "kernel void k(global float4* out, global const float* in, local int* t, int n) {\n"
      "  t[get_local_id(0) * 9] = n;\n"
      "  out[get_global_id(0) * n] = in[1000 + get_global_id(0)];\n}");
  EXPECT_GE(bytes_of(test, "in"), 1016 * 4);
  EXPECT_LT(bytes_of(test, "in"), 4 * 1016 * 4);
  EXPECT_EQ(verdict_on(test), Verdict::Defined);
}

TEST(Inference, SizesBuffersForAKernelThatRaces) {
  const KernelRun test = completed(
      "kernel void k(global int* flag, global int* out) { *flag = 1; out[get_global_id(0) * 999] = "
      "1; }");
  EXPECT_GT(bytes_of(test, "out"), 15 * 999 * 4);
}

TEST(Inference, FillsStructsImagesAndSamplers) {
  const KernelRun test = completed(
      "typedef struct { char c; float f; } S;\n"
      "kernel void k(S s, constant S* table, read_only image2d_t image, sampler_t sampler,\n"
      "              global uint4* out) {\n"
      "  int i = get_global_id(0);\n"
      "  out[i] = read_imageui(image, sampler, (int2)(i, 0)) / s.c / (uint)table[i].f;\n}");
  EXPECT_EQ(std::get<ImageArg>(test.arguments.at(2).value).format.type, ChannelType::UnsignedInt32);
  EXPECT_THAT(test.requirements, ElementsAre(feature::kImages));
  EXPECT_EQ(verdict_on(test), Verdict::Defined);
}

TEST(Inference, OrdersArgumentsAsTheParameters) {
  const KernelRun test = completed(
      "// @clhunt 1\n// @arg c int 3\n// @arg a int 1\nkernel void k(int a, int b, int c) {}");
  ASSERT_EQ(test.arguments.size(), 3);
  EXPECT_EQ(test.arguments[0].name + test.arguments[1].name + test.arguments[2].name, "abc");
  EXPECT_EQ(std::get<ValueArg>(test.arguments[2].value).data.lane(0), 3);
}

TEST(Inference, ListsWhatTheDeviceMustHave) {
  const auto needs = [](const std::string& body) {
    return completed("kernel void k(global float* p, int2 v) {" + body + "}").requirements;
  };
  EXPECT_THAT(needs("*p = vload_half(0, (global half*)p) + (float)0.5;"), ElementsAre());
  EXPECT_THAT(needs("*p *= 0.1;"), ElementsAre(feature::kFp64));
  EXPECT_THAT(needs("double d;"), ElementsAre(feature::kFp64));
  EXPECT_THAT(needs("printf(\"%f\", *p + v[1]);"),
              ElementsAre(feature::kOpenClC12, feature::kVectorSubscript));
}

TEST(Inference, NamesWhatIsWrong) {
  const auto complaint = [](std::string_view text) -> std::string {
    try {
      completed(text);
    } catch (const InputError& error) {
      return error.what();
    }
    return "";
  };
  EXPECT_EQ(complaint("kernel void a() {} kernel void b() {}"),
            "there are several kernels; choose with --kernel among: a, b");
  EXPECT_EQ(complaint("void f() {}"), "the source defines no kernel");
  EXPECT_EQ(complaint("// @clhunt 1\n// @arg m int 1\nkernel void k(int n) {}"),
            "the kernel k has no parameter m; its parameters are: n");
  EXPECT_EQ(complaint("// @clhunt 1\n// @arg n long 1\nkernel void k(int n) {}"),
            "the argument n does not fit its parameter: int takes a value of 4 bytes");
}

}  // namespace
}  // namespace clhunt::oracle::testing
