#include "reducer/rewrites/families.hpp"

#include <gmock/gmock.h>

#include "generator/generator.hpp"
#include "tests/reducer/sample.hpp"

namespace clhunt::reducer {
namespace {

std::vector<std::string> families_of(const KernelRun& test,
                                     const Capabilities& device = generic_capabilities()) {
  std::vector<std::string> names;
  for (const Family& family : list_families(shared_frontend(), test, device))
    names.push_back(family.name);
  return names;
}

KernelRun after_family(const KernelRun& test, std::string_view name) {
  return apply_family(shared_frontend(), test, name, generic_capabilities()).value();
}

TEST(Families, ThoseOfABuiltinComeFirstAndTheBroadOnesLast) {
  EXPECT_THAT(
      families_of(kernel_with("o[get_global_id(0)] = mad_sat((int2)n, (int2)n, (int2)*o).x + 1;")),
      testing::ElementsAre("hide the operands of mad_sat", "call mad_sat lane by lane",
                           "call mad_sat in a wider type", "plain code for mad_sat",
                           "volatile loads", "hide every constant",
                           "show the arguments as constants"));
}

TEST(Families, AWiderTypeIsOneThatTheDeviceHas) {
  const KernelRun test = kernel_with("*o = floor((float)n);");
  EXPECT_THAT(families_of(test), testing::Contains("call floor in a wider type"));
  EXPECT_THAT(families_of(test, baseline_capabilities()),
              testing::Not(testing::Contains("call floor in a wider type")));
}

TEST(Families, ANameReachesEveryWidthAndTheBodiesOfMacros) {
  const KernelRun test = kernel_with(
      "*o = NARROW(n) + convert_uchar2_sat_rtz(convert_float2(vload2(0, o))).x + vload3(1, o).x;"
      " printf(\"%d %f\\n\", n, 0.5f);",
      "#define NARROW(x) convert_char_sat(x)\n");
  const KernelRun hidden = after_family(test, "hide the operands of convert_T_sat");
  EXPECT_TRUE(has_code(hidden, "convert_char_sat(hidden_int(n))")) << hidden.source;
  EXPECT_TRUE(has_code(hidden, "convert_uchar2_sat_rtz(hidden_float2(convert_float2(vload2"));
  EXPECT_EQ(hidden.expectations, judged(test).expectations);
  const KernelRun plain = after_family(test, "plain code for vloadN");
  EXPECT_FALSE(has_code(plain, "vload2(") || has_code(plain, "vload3("));
  EXPECT_TRUE(has_code(after_family(test, "hide the operands of printf"),
                       "hidden_int(n), hidden_float(0.5f))"));
  EXPECT_FALSE(apply_family(shared_frontend(), test, "unroll loops", generic_capabilities()));
}

TEST(Families, ArgumentsAreShownOnlyWhereTheyStillHoldTheirValues) {
  EXPECT_TRUE(has_code(
      after_family(kernel_with("o[1] = o[0] + n; o[2] = o[1];"), "show the arguments as constants"),
      "o[1] = (0) + (3); o[2] = o[1];"));
}

TEST(Families, ReachNestedPlacesWithBoundedGrowth) {
  const auto nest = [](const std::string& trips) {
    std::string body;
    for (const char* counter : {"i", "j", "l"})
      body.append("for (int ").append(counter).append(" = 0; ") +=
          counter + (" < " + trips) + "; " + counter + "++) ";
    return kernel_with(body + "o[(i + j + l) & 7] += n;");
  };
  EXPECT_FALSE(has_code(after_family(nest("2"), "unroll loops"), "for"));
  EXPECT_LT(after_family(nest("30"), "unroll loops").source.size(), 20'000);
}

TEST(Families, NearlyAllThatAreListedApplyToGeneratedKernels) {
  int listed = 0;
  int applied = 0;
  for (uint64_t seed = 1; seed <= 6; ++seed) {
    const KernelRun test =
        generator::generate_kernel({.seed = seed, .device = generic_capabilities()}).test.run();
    for (const std::string& name : families_of(test)) {
      ++listed;
      applied += apply_family(shared_frontend(), test, name, generic_capabilities()) ? 1 : 0;
    }
  }
  EXPECT_GE(applied * 10, listed * 9);
  EXPECT_GT(listed, 30);
}

}  // namespace
}  // namespace clhunt::reducer
