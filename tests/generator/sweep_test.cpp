#include <gmock/gmock.h>

#include <set>

#include "generator/kernel/builtins/arguments.hpp"
#include "generator/kernel/builtins/edge_values.hpp"
#include "generator/kernel/builtins/walk.hpp"
#include "generator/kernel/printer.hpp"

namespace clhunt::generator {
namespace {

Request sweep_request(uint64_t seed) {
  return {.seed = seed, .profile = Profile::Builtins, .device = generic_capabilities()};
}

TEST(Sweep, OneRoundCallsEveryBuiltinOfTheTable) {
  std::set<std::string> called;
  for (uint64_t seed = 0; seed < function_probes().size(); ++seed) {
    const Generated generated = generate_kernel(sweep_request(seed));
    called.insert(generated.builtins.begin(), generated.builtins.end());
  }
  for (const oracle::Builtin& builtin : oracle::all_builtins()) {
    EXPECT_TRUE(called.contains(std::string(builtin.name))) << builtin.name;
  }
  EXPECT_THAT(called, testing::Contains(testing::StartsWith("convert_sat")));
}

TEST(Sweep, FourThousandStepsVisitEveryOverload) {
  Random random(0);
  Plan plan = draw_plan(sweep_request(0), random);
  std::set<const oracle::Overload*> visited;
  for (plan.seed = 0; plan.seed < 4000; ++plan.seed) {
    for (const ProbeCall& call : sweep_step(plan)) visited.insert(call.overload);
  }
  size_t total = 0;
  for (const Probe& probe : other_probes()) total += probe.overloads.size();
  for (const ProbeGroup& group : function_probes()) {
    for (const Probe& probe : group) total += probe.overloads.size();
  }
  EXPECT_EQ(visited.size(), total);
}

TEST(Sweep, StaysWithinTheDeviceAndTheRequest) {
  for (uint64_t seed = 0; seed < 150; ++seed) {
    const Generated generated = generate_kernel(
        {.seed = seed, .profile = Profile::Builtins, .without = {Feature::Vectors}});
    EXPECT_THAT(generated.features, testing::Each(testing::Not(testing::AnyOf(
                                        Feature::Vectors, Feature::Double, Feature::Half))));
    EXPECT_THAT(generated.builtins, testing::Not(testing::Contains("ctz")));
    EXPECT_FALSE(generated.test.run().arguments.empty());
  }
}

TEST(Sweep, ArgumentsLieInTheDomain) {
  Random random(1);
  for (const ProbeGroup& group : function_probes()) {
    for (const Probe& probe : group) {
      for (const oracle::Overload& overload : probe.overloads) {
        const CallArguments arguments = draw_arguments(random, probe, overload, random.chance(30));
        const oracle::Value result = oracle::call(*probe.builtin, arguments, {}).value;
        ASSERT_TRUE(std::ranges::none_of(result.lanes(), &oracle::Lane::is_indeterminate))
            << probe.stem;
      }
    }
  }
}

TEST(Sweep, ConstantsKeepEveryBit) {
  const auto text = [](NumericType type, uint64_t bits) {
    return print(constant_of(oracle::Value(type, oracle::Lane::exact(bits))));
  };
  EXPECT_EQ(text({Scalar::Float}, 0x80000000), "-0.0f");
  EXPECT_EQ(text({Scalar::Float}, 0x3f800001), "0x1.000002p+0f");
  EXPECT_EQ(text({Scalar::Half}, 0x4100), "(half)2.5f");
  EXPECT_EQ(text({Scalar::Double, 2}, 0x7ff0000000000000),
            "(double2)(as_double(0x7ff0000000000000UL))");
}

}  // namespace
}  // namespace clhunt::generator
