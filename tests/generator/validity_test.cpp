// The oracle's verdict on generated kernels. CLHUNT_SEEDS=5000 tries more of them.
#include <gmock/gmock.h>

#include <algorithm>
#include <cstdlib>
#include <functional>

#include "generator/generator.hpp"
#include "generator/kernel/toolkit.hpp"
#include "oracle/oracle.hpp"
#include "testcase/case_text.hpp"
#include "tests/generator/devices.hpp"

namespace clhunt::generator {
namespace {

using Wanted = std::function<bool(const Generated&)>;

// Moves the seed on to the first that gives a wanted kernel. A pinned seed would lose what it was
// chosen for at the next change to the generator.
Case next_kernel(Request& request, const Wanted& wanted) {
  for (int tried = 0; tried < 5000; ++tried, ++request.seed) {
    Generated kernel = generate_kernel(request);
    if (!wanted || wanted(kernel)) return std::move(kernel.test);
  }
  throw std::runtime_error("the generator no longer makes such kernels");
}

void expect_valid_kernels(Request request, int usual_count, const Wanted& wanted = {}) {
  const char* asked = std::getenv("CLHUNT_SEEDS");
  const int count = asked != nullptr ? std::stoi(asked) : usual_count;
  syntax::Frontend frontend;
  int unknown = 0;
  for (int made = 0; made < count; ++made, ++request.seed) {
    const Case test = next_kernel(request, wanted);
    const syntax::Parsed parsed =
        frontend.parse(test.run().source, test.run().options, request.device);
    ASSERT_TRUE(parsed.tree) << parsed.error.message << "\n" << testcase::format_case(test);
    for (const syntax::Doubt& doubt : parsed.tree->doubts) {
      ASSERT_TRUE(doubt.message.starts_with("__builtin_assume")) << doubt.message << "\n"
                                                                 << testcase::format_case(test);
    }
    const oracle::Judgement judgement = oracle::judge(*parsed.tree, test.run(), request.device);
    ASSERT_NE(judgement.verdict, oracle::Verdict::Undefined)
        << "line " << judgement.line << ": " << judgement.reason << "\n"
        << testcase::format_case(test);
    unknown += judgement.verdict == oracle::Verdict::Unknown ? 1 : 0;
  }
  EXPECT_LE(unknown, count / 100);
}

TEST(Validity, OnADeviceWithEverything) {
  expect_valid_kernels({.device = generic_capabilities()}, 150);
}

TEST(Validity, OnACommonDevice) { expect_valid_kernels({.seed = 1'000'000}, 50); }

TEST(Validity, OnTheOldestDevice) {
  expect_valid_kernels({.seed = 2'000'000, .device = oldest_capabilities()}, 50);
}

// A math option rules out infinities, and a float that is too large for a half becomes one.
TEST(Validity, WhereHalvesAreStoredUnderAMathOption) {
  expect_valid_kernels({.profile = parse_profile("builds"), .device = generic_capabilities()}, 5,
                       [](const Generated& kernel) {
                         return std::ranges::count(kernel.features, Feature::MathOptions) > 0 &&
                                std::ranges::any_of(kernel.builtins, [](const std::string& name) {
                                  return name.starts_with("vstore_half");
                                });
                       });
}

TEST(Validity, OfKernelsThatCallBitselect) {
  expect_valid_kernels({.profile = parse_profile("vectors")}, 10, [](const Generated& kernel) {
    return std::ranges::count(kernel.builtins, "bitselect") > 0;
  });
}

// Mixing the bits of small numbers of both signs gives large ones. A call's range must hold them,
// or a guard against overflow is left out.
TEST(Validity, WhereBitselectMixesSigns) {
  int large_results = 0;
  for (uint64_t seed = 0; seed < 2000 && large_results < 20; ++seed) {
    Builder b({.seed = seed, .profile = parse_profile("swarm")});
    const std::optional<Expr> call = relational_builtin_call(b, kInt, 1);
    if (!call || call->text != "bitselect") continue;
    const Range& first = call->operands.at(0).range;
    const Range& second = call->operands.at(1).range;
    const Range& mask = call->operands.at(2).range;
    const Range small = bitwise_hull(first, second);
    for (const Wide mixed : {(first.low & ~mask.high) | (second.high & mask.high),
                             (first.high & ~mask.high) | (second.low & mask.high)}) {
      EXPECT_TRUE(call->range.low <= mixed && mixed <= call->range.high) << print(*call);
      large_results += mixed < small.low || mixed > small.high ? 1 : 0;
    }
  }
  EXPECT_GE(large_results, 20);
}

// Pointers to a union's members would break the aliasing rules.
TEST(Validity, WithPointersAmongUnions) {
  expect_valid_kernels({.profile = parse_profile("aggregates")}, 60);
}

// Each of these is rare among all kernels, and rests on a rule of its own.
TEST(Validity, OfRareFeatures) {
  using enum Feature;
  for (const Feature feature :
       {PackedStructs, StructBuffers, LocalStructs, PointerCasts, ConstantExpressions, RelaxedMath,
        CompareExchangeLoops, SubGroupShuffles, SubGroupBallots, GlobalVariables, KernelCalls,
        LargeArrays, LargeGroups, NullLocalSize}) {
    SCOPED_TRACE(name_of(feature));
    const std::vector<Profile>& focus = row_of(feature).focus;
    const Profile profile = focus.empty() ? Profile::Swarm : focus.front();
    expect_valid_kernels(
        {.profile = profile, .device = generic_capabilities()}, 4,
        [&](const Generated& kernel) { return std::ranges::count(kernel.features, feature) > 0; });
  }
}

// The generator sizes buffers, and bounds the value of sizeof, by its own idea of the layout.
TEST(Validity, OfTheLayoutOfStructs) {
  syntax::Frontend frontend;
  int with_attributes = 0;
  for (uint64_t seed = 0; seed < 20; ++seed) {
    Builder b({.seed = seed, .profile = Profile::Aggregates});
    for (int count = 0; count < 8; ++count) {
      const Type type = some_struct(b);
      const std::string& name = type.record->name;
      const std::string agrees = "sizeof(" + name + ") == " + std::to_string(size_of(type)) +
                                 " && __alignof__(" + name +
                                 ") == " + std::to_string(alignment_of(type));
      b.program.globals.push_back(
          declaration("typedef char " + b.fresh("Check") + "[" + agrees + " ? 1 : -1]"));
    }
    const std::string source = print(b.program);
    with_attributes += source.find("__attribute__") != std::string::npos ? 1 : 0;
    EXPECT_TRUE(frontend.parse(source, "", b.plan.device).tree) << source;
  }
  EXPECT_GE(with_attributes, 5);
}

TEST(Validity, InTheNewerLanguageVersions) {
  expect_valid_kernels({.profile = parse_profile("modern"), .device = generic_capabilities()}, 40);
}

}  // namespace
}  // namespace clhunt::generator
