#include "generator/mutation/mutation.hpp"

#include <gmock/gmock.h>

#include <set>

#include "generator/generator.hpp"
#include "testcase/input_error.hpp"

namespace clhunt::mutation {
namespace {

using testing::HasSubstr;
using testing::Not;

class Mutations : public testing::Test {
 protected:
  KernelRun generated(uint64_t seed) const {
    return generator::generate_kernel({.seed = seed, .device = device_}).test.run();
  }

  std::optional<Mutant> mutant_of(uint64_t seed) {
    return mutate(frontend_, generated(seed), generated(seed + 1000), device_, seed);
  }

  syntax::Frontend frontend_;
  Capabilities device_ = baseline_capabilities();
};

// The campaign launches a mutant on the word of the judgement that comes with it.
TEST_F(Mutations, MostAreDefinedAndCarryTheOraclesVerdict) {
  constexpr int kSeeds = 40;
  int defined = 0;
  std::set<std::string_view> steps;
  for (uint64_t seed = 0; seed < kSeeds; ++seed) {
    const std::optional<Mutant> mutant = mutant_of(seed);
    if (!mutant) continue;
    EXPECT_NE(mutant->run.source, generated(seed).source);
    steps.insert(mutant->steps.begin(), mutant->steps.end());
    if (mutant->judgement.verdict != oracle::Verdict::Defined) continue;
    ++defined;
    EXPECT_EQ(oracle::judge(frontend_, {mutant->run}, device_).verdict, oracle::Verdict::Defined)
        << mutant->run.source;
  }
  EXPECT_GT(defined, kSeeds * 2 / 3);
  EXPECT_THAT(steps, testing::IsSupersetOf({"graft", "operator", "loop", "branch", "conversion"}));
}

TEST_F(Mutations, LeaveTheImplementationsFlagsAlone) {
  const KernelRun run{.source =
                          "kernel void k(global uint* out) {\n"
                          "  mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);\n"
                          "  *out = 1;\n}\n",
                      .kernel = "k",
                      .launch = {{1}, {1}, {}},
                      .arguments = {{"out", BufferArg{{{Scalar::UInt}, 1}}}}};
  for (uint64_t seed = 0; seed < 20; ++seed) {
    const std::optional<Mutant> mutant = mutate(frontend_, run, run, device_, seed);
    if (!mutant) continue;
    EXPECT_THAT(mutant->run.source, Not(testing::ContainsRegex("mem_fence\\([^C]|FENCE [^|]")));
  }
}

TEST_F(Mutations, ASeedGivesOneMutant) {
  EXPECT_EQ(mutant_of(3).value().run.source, mutant_of(3).value().run.source);
}

TEST_F(Mutations, AParentHasNoMacrosAndNoOtherKernels) {
  KernelRun run{.source =
                    "inline int twice(int x) { return FACTOR * x; }\n"
                    "int idle(int x) { return x; }\n"
                    "kernel void other(global int* out) { *out = idle(1); }\n"
                    "kernel void k(global int* out) { *out = twice(3); }\n",
                .kernel = "k",
                .options = "-DFACTOR=2",
                .launch = {{1}, {1}, {}},
                .arguments = {{"out", BufferArg{}}}};
  const KernelRun parent = as_parent(frontend_, run, device_);
  EXPECT_THAT(parent.source, testing::AllOf(HasSubstr("2 * x"), Not(HasSubstr("idle"))));
  EXPECT_EQ(parent.options, "");

  run.options.clear();
  EXPECT_THROW(as_parent(frontend_, run, device_), InputError);
}

}  // namespace
}  // namespace clhunt::mutation
