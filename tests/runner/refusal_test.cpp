// What a driver may refuse is never its failure.
#include <gmock/gmock.h>

#include "runner/option_rules.hpp"
#include "runner/refusal.hpp"
#include "runner/runner.hpp"
#include "tests/planted/planted_target.hpp"
#include "tests/runner/sample_case.hpp"

namespace clhunt::runner {
namespace {

using planted::planted_target;
using testing::HasSubstr;

auto ends_as(Outcome outcome, const std::string& words) {
  return testing::AllOf(testing::Field("outcome", &Result::outcome, outcome),
                        testing::Field("title", &Result::title, HasSubstr(words)));
}

Case with_options(const std::string& options) {
  Case test = sample_case();
  test.run().options = options;
  return test;
}

TEST(Options, AreOwedByVersionAndFeature) {
  Capabilities device = baseline_capabilities();
  device.opencl_version = 120;
  const std::string options =
      "-D A=-g -w -cl-std=CL1.2 -cl-kernel-arg-info -g -O3 -cl-std=CL2.2 -cl-nv-verbose "
      "-cl-fp32-correctly-rounded-divide-sqrt -DB=\"x y\"";
  EXPECT_EQ(refusable_options(options, device).foreign, "-O3 -cl-nv-verbose");
  EXPECT_EQ(refusable_options(options, device).optional,
            "-g -cl-std=CL2.2 -cl-fp32-correctly-rounded-divide-sqrt -DB=\"x y\"");
  device.opencl_version = 200;
  device.features.emplace_back(feature::kRoundedDivideSqrt);
  EXPECT_EQ(refusable_options(options, device).optional, "-cl-std=CL2.2 -DB=\"x y\"");
  EXPECT_EQ(language_of("-cl-std=CL1.1 -cl-std=CL2.0 -DX=-cl-std=CL3.0"), "CL2.0");
}

TEST(Options, ThatADriverMayRefuseAreNoBuildError) {
  Runner runner(planted_target({}));
  EXPECT_THAT(runner.run(with_options("-cl-std=CL3.1")),
              ends_as(Outcome::Unsupported, "opencl-c-3.1"));
  EXPECT_THAT(runner.run(with_options("-cl-std=CLC++")),
              ends_as(Outcome::Unsupported, "refuses -cl-std=CLC++"));
  const Result foreign = runner.build(with_options("-DA=1 -cl-no-such-thing"));
  EXPECT_THAT(foreign,
              ends_as(Outcome::Invalid, "refuses -cl-no-such-thing, which OpenCL does not"));
  EXPECT_EQ(foreign.signature, "");
}

TEST(Options, DoNotExcuseARejectedSource) {
  const auto compile = [](const std::string& command) {
    return Runner(resolve_target({.compilers = {command}})).run(with_options("-O3")).outcome;
  };
  EXPECT_EQ(compile("! grep -q twice {} # {options}"), Outcome::BuildError);
  EXPECT_EQ(compile("false {} {options}"), Outcome::BuildError);
  EXPECT_EQ(compile("test $# = 0 # {} {options}"), Outcome::Invalid);
}

TEST(Refusal, OfABuildForLackOfResourcesIsNoBuildError) {
  for (const auto& [code, name] : {std::pair{"-3", "CL_COMPILER_NOT_AVAILABLE"},
                                   {"-5", "CL_OUT_OF_RESOURCES"},
                                   {"-6", "CL_OUT_OF_HOST_MEMORY"}}) {
    Runner runner(planted_target({"PLANTED_FAULT=reject", std::string("PLANTED_CODE=") + code}));
    EXPECT_THAT(runner.run(sample_case()), ends_as(Outcome::Unsupported, name));
  }
}

TEST(Refusal, OfALaunchThroughItsEventIsNoWrongResult) {
  EXPECT_THAT(Runner(planted_target({"PLANTED_FAULT=failed-launch"})).run(sample_case()),
              ends_as(Outcome::ApiError, "the launch's event gave CL_INVALID_OPERATION"));
  EXPECT_THAT(
      Runner(planted_target({"PLANTED_FAULT=failed-launch", "PLANTED_CODE=-5"})).run(sample_case()),
      ends_as(Outcome::Unsupported, "CL_OUT_OF_RESOURCES"));
}

TEST(Limits, OfTheDeviceAreNamed) {
  const auto title_for = [](const std::string& header) {
    const Target target{.device = {.capabilities = generic_capabilities()}};
    const std::optional<Result> result = refusal(
        testcase::parse_case("// @kernel k\n// @global 512 2\n" + header + "\nKERNEL\n"), target);
    return result && result->outcome == Outcome::Unsupported ? result->title : "runs";
  };
  const std::vector<std::pair<std::string, std::string>> rows = {
      {"// @local 256 1", "runs"},
      {"// @local 512 1", "CL_DEVICE_MAX_WORK_ITEM_SIZES is 256"},
      {"// @local 256 2", "512 items in a work-group, and CL_DEVICE_MAX_WORK_GROUP_SIZE is 256"},
      {"// @arg s int[256] 1", "runs"},
      {"// @arg s int[40000000] 1", "CL_DEVICE_MAX_MEM_ALLOC_SIZE"},
      {"// @arg a int[20000000] 1\n// @arg b int[20000000] 1", "CL_DEVICE_GLOBAL_MEM_SIZE"},
      {"// @arg l local int[4097]", "16388 bytes of local memory"}};
  for (const auto& [header, words] : rows) EXPECT_THAT(title_for(header), HasSubstr(words));
}

TEST(Limits, OfParametersAndImagesAreNamed) {
  const Target target{.device = {.capabilities = generic_capabilities()}};
  const auto refusal_of = [&](decltype(Argument::value) value) {
    return refusal(
               {KernelRun{.kernel = "k", .launch = {{1}}, .arguments = {{"a", std::move(value)}}}},
               target)
        .value_or(Result());
  };
  EXPECT_EQ(refusal_of(ValueArg{{.count = 256}}).outcome, Outcome::Pass);
  EXPECT_THAT(refusal_of(ValueArg{{.count = 257}}),
              ends_as(Outcome::Unsupported, "CL_DEVICE_MAX_PARAMETER_SIZE is 1024"));
  EXPECT_EQ(refusal_of(ImageArg{.size = {8192, 4096, 1}}).outcome, Outcome::Pass);
  EXPECT_THAT(refusal_of(ImageArg{.size = {8193, 1, 1}}),
              ends_as(Outcome::Unsupported, "CL_DEVICE_IMAGE2D_MAX_WIDTH"));
  EXPECT_THAT(refusal_of(ImageArg{.kind = ImageKind::Image3d, .size = {1, 1, 4096}}),
              ends_as(Outcome::Unsupported, "CL_DEVICE_IMAGE3D_MAX_DEPTH"));
  EXPECT_THAT(refusal_of(ImageArg{.kind = ImageKind::Image1dArray, .size = {1, 4096, 1}}),
              ends_as(Outcome::Unsupported, "CL_DEVICE_IMAGE_MAX_ARRAY_SIZE"));
}

TEST(Limits, OfLocalMemoryHoldForTheKernelsOwnVariables) {
  const Case test = testcase::parse_case(R"(// @kernel k
// @global 2
// @local 2
// @arg out int[2] 0
// @arg n int 67108863
kernel void k(global int* out, int n) {
  local int big[67108864];
  int i = get_local_id(0);
  big[n - i] = i + 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[i] = big[n - 1 + i];
})");
  EXPECT_THAT(Runner(planted_target({})).run(test),
              ends_as(Outcome::Unsupported, "CL_DEVICE_LOCAL_MEM_SIZE"));
}

// The kernel prints fewer lines than are expected, as it would with a full buffer.
TEST(Limits, OfThePrintfBufferExplainOnlyLostText) {
  const auto run = [](Runner& runner, size_t lines, const std::string& line) {
    return runner.run(
        {KernelRun{.source = R"(kernel void k() { for (int i = 0; i < 4; ++i) printf("7\n"); })",
                   .kernel = "k",
                   .launch = {{1}, {1}, {}},
                   .printed = std::vector<std::string>(lines, line)}});
  };
  Runner runner(planted_target({"PLANTED_DEVICE=embedded"}));
  EXPECT_EQ(run(runner, 4, "7").printed, "7\n7\n7\n7\n");
  EXPECT_THAT(run(runner, 513, "7"), ends_as(Outcome::Unsupported, "1026 bytes of printf output"));
  EXPECT_THAT(run(runner, 200, "7"),
              ends_as(Outcome::Unsupported, "CL_DEVICE_PRINTF_BUFFER_SIZE is 1024"));
  EXPECT_EQ(run(runner, 200, "8").outcome, Outcome::WrongResult);
  EXPECT_EQ(run(runner, 5, "7").outcome, Outcome::WrongResult);
}

}  // namespace
}  // namespace clhunt::runner
