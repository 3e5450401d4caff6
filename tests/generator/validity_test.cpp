// The oracle's verdict on generated kernels. CLHUNT_SEEDS=5000 tries more of them.
#include <gmock/gmock.h>

#include <cstdlib>

#include "generator/generator.hpp"
#include "oracle/oracle.hpp"
#include "testcase/case_text.hpp"
#include "tests/generator/devices.hpp"

namespace clhunt::generator {
namespace {

void expect_valid_kernels(Request request, int usual_count) {
  const char* asked = std::getenv("CLHUNT_SEEDS");
  const int count = asked != nullptr ? std::stoi(asked) : usual_count;
  syntax::Frontend frontend;
  int unknown = 0;
  for (int made = 0; made < count; ++made, ++request.seed) {
    const Case test = generate_kernel(request).test;
    const syntax::Parsed parsed = frontend.parse(test.source, test.options, request.device);
    ASSERT_TRUE(parsed.tree) << parsed.error.message << "\n" << testcase::format_case(test);
    const oracle::Judgement judgement = oracle::judge(*parsed.tree, test, request.device);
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

// This seed draws a math option, and stores floats that are too large for a half.
TEST(Validity, WhereAHalfStoreOverflows) {
  expect_valid_kernels({.seed = 4284, .device = generic_capabilities()}, 1);
}

// This seed mixes small numbers of both signs, which gives large ones.
TEST(Validity, WhereBitselectMixesSigns) {
  expect_valid_kernels({.seed = 13'976, .device = generic_capabilities()}, 1);
}

// Pointers to a union's members would break the aliasing rules.
TEST(Validity, WithPointersAmongUnions) {
  expect_valid_kernels({.profile = parse_profile("aggregates")}, 60);
}

TEST(Validity, InTheNewerLanguageVersions) {
  expect_valid_kernels({.profile = parse_profile("modern"), .device = generic_capabilities()}, 40);
}

}  // namespace
}  // namespace clhunt::generator
