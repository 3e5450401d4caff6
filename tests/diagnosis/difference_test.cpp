#include "diagnosis/difference.hpp"

#include <gmock/gmock.h>

#include <bit>
#include <cmath>

#include "tests/reducer/sample.hpp"

namespace clhunt::diagnosis {
namespace {

using testing::HasSubstr;

uint64_t bits(float value) { return std::bit_cast<uint32_t>(value); }

// Of a kernel with this `source`, whose one buffer `o` has four lanes of `type`.
Difference between(
    const std::string& type, const std::string& source, const std::vector<uint64_t>& ours,
    const std::vector<uint64_t>& other,
    const std::function<void(KernelRun&)>& change = [](KernelRun&) {}) {
  KernelRun test =
      reducer::completed("// @clhunt 1\n// @kernel k\n// @global 4\n// @local 2\n// @arg o " +
                         type + "[4] 0\n" + source);
  change(test);
  const auto result_with = [&](const std::vector<uint64_t>& lanes) {
    runner::Result result;
    result.outputs = {{"o", {memory_of(test.arguments.front())->type, 4, lanes}}};
    return result;
  };
  const syntax::Parsed parsed =
      reducer::shared_frontend().parse(test.source, test.options, generic_capabilities());
  return difference_between(result_with(ours), result_with(other), test,
                            leeway_of(parsed.tree.value(), test), {});
}

std::string kernel_on(const std::string& type, const std::string& body) {
  return "kernel void k(global " + type + "* o) { int i = get_global_id(0); " + body + " }\n";
}

TEST(Difference, IntegersMustBeEqualUnlessTheyComeFromFloats) {
  const Difference exact =
      between("int", kernel_on("int", "o[i] = i;"), {0, 1, 2, 4}, {0, 1, 2, 3});
  EXPECT_EQ(exact.compared, 3);
  ASSERT_EQ(exact.count, 1);
  EXPECT_EQ(exact.first.front().place, "o[3]");
  EXPECT_FALSE(exact.comes_from_floats);
  EXPECT_EQ(between("int", kernel_on("int", "o[i] = i * 1.1f;"), {0, 1, 4, 4}, {0, 1, 2, 3}).count,
            1);
}

TEST(Difference, FloatsAgreeWithinTheStatedTolerance) {
  const auto count = [](float ours, float other) {
    return between("float", kernel_on("float", "o[i] = sin(o[i]);"),
                   {bits(1), bits(1), bits(1), bits(ours)},
                   {bits(1), bits(1), bits(1), bits(other)})
        .count;
  };
  EXPECT_EQ(count(1000, 1000.09F), 0);
  EXPECT_EQ(count(1000, 1000.11F), 1);
  EXPECT_EQ(count(0, 5e-5F), 0);
  EXPECT_EQ(count(0, 2e-4F), 1);
  EXPECT_EQ(count(NAN, -NAN), 0);
  EXPECT_EQ(count(NAN, 1), 1);
  EXPECT_EQ(count(INFINITY, 3.4028234e38F), 0);
  EXPECT_EQ(count(INFINITY, -INFINITY), 1);
}

TEST(Difference, PaddingIsSkippedAndFloatsInAStructKeepTheirTolerance) {
  const std::string source =
      "struct S { long a; float b; };\n" + kernel_on("struct S", "o->a = i; o->b = sin(o->b);");
  EXPECT_EQ(between("uint", source, {5, 0, bits(1), 77}, {5, 0, bits(1) + 9, 99}).count, 0);
  EXPECT_EQ(between("uint", source, {5, 0, bits(1), 0}, {8, 0, bits(2), 0}).count, 2);
}

TEST(Difference, WhatOpenClLeavesOpenIsAnExcuseAndNoDifference) {
  const auto excuse = [](
                          const std::string& body,
                          const std::function<void(KernelRun&)>& change = [](KernelRun&) {}) {
    const Difference difference = between("int", kernel_on("int", body), {1}, {9}, change);
    EXPECT_EQ(difference.count == 0, !difference.excuse.empty()) << body;
    return difference.excuse;
  };
  const auto fast = [](KernelRun& test) { test.options = "-cl-fast-relaxed-math"; };
  const auto null_local = [](KernelRun& test) { test.launch = {{4}, {}, {}, true}; };
  EXPECT_THAT(excuse("o[i] = native_sin(1.0f * i);"), HasSubstr("native_sin"));
  EXPECT_THAT(excuse("o[i] = 0.3f * i;", fast), HasSubstr("-cl-fast-relaxed-math"));
  EXPECT_THAT(excuse("o[1 + i % 3] = atomic_inc(o);"), HasSubstr("atomic"));
  EXPECT_THAT(excuse("atomic_xchg(o, i);"), HasSubstr("atomic"));
  EXPECT_THAT(excuse("atomic_add(o, i); atomic_max(o, i);"), HasSubstr("atomic"));
  EXPECT_THAT(excuse("o[i] = (size_t)o;"), HasSubstr("addresses"));
  EXPECT_THAT(excuse("o[i] = get_local_id(0);", null_local), HasSubstr("work-groups"));
  const std::string by_sub_group =
      "// @options -cl-std=CL3.0\n" + kernel_on("int", "o[i] = get_sub_group_size();");
  EXPECT_THAT(between("int", by_sub_group, {1}, {9}).excuse, HasSubstr("sub-groups"));

  EXPECT_EQ(excuse("atomic_add(o, i); atomic_dec(o);"), "");
  EXPECT_EQ(excuse("o[i] = i;", fast), "");
  EXPECT_EQ(excuse("o[i] = i;", null_local), "");
  EXPECT_EQ(excuse("o[i] = get_local_id(0);"), "");
}

TEST(Difference, AnOpenLaneInTheOraclesSampleMarksItsBuffer) {
  const auto precedent = [](const std::string& body) {
    const Case test{reducer::completed(
        "// @clhunt 1\n// @kernel k\n// @global 4\n// @local 2\n// @arg o float[4] 1\n" +
        kernel_on("float", body))};
    return precedents_of(prepare(reducer::shared_frontend(), test, generic_capabilities())).at("o");
  };
  EXPECT_TRUE(precedent("o[i] = i ? 2 : native_sin(o[i]);").is_open);
  EXPECT_FALSE(precedent("o[i] = sin(o[i]);").is_open);
  EXPECT_GT(precedent("o[i] = sin(o[i]);").spread, 0);
  EXPECT_EQ(precedent("o[i] = 2;").spread, 0);
}

}  // namespace
}  // namespace clhunt::diagnosis
