#include "generator/generator.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <fstream>
#include <iterator>
#include <map>
#include <set>

#include "testcase/case_text.hpp"
#include "testcase/input_error.hpp"
#include "tests/generator/devices.hpp"

namespace clhunt::generator {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::IsSubsetOf;
using ::testing::Not;

std::vector<Generated> generate_many(Request request, int count) {
  std::vector<Generated> kernels;
  for (; count > 0; --count, ++request.seed) kernels.push_back(generate_kernel(request));
  return kernels;
}

// FNV-1a of the case files, without the version in their origin.
uint64_t hash_of(std::vector<Generated> kernels) {
  uint64_t hash = 0xcbf29ce484222325;
  for (Generated& kernel : kernels) {
    kernel.test.notes.clear();
    for (const char byte : testcase::format_case(kernel.test)) {
      hash = (hash ^ static_cast<uint8_t>(byte)) * 0x100000001b3;
    }
  }
  return hash;
}

// These change with any change to what is generated. They must not change with the compiler.
TEST(Generator, GivesThePinnedBytes) {
  EXPECT_EQ(hash_of(generate_many({.device = generic_capabilities()}, 600)), 12740722724627782323U);
  EXPECT_EQ(hash_of(generate_many({.device = oldest_capabilities()}, 200)), 5241387897375024545U);
}

TEST(Generator, ReplaysFromTheSeedAndProfileInTheOrigin) {
  for (uint64_t seed = 0; seed < 20; ++seed) {
    const Generated first = generate_kernel({.seed = seed});
    EXPECT_EQ(generate_kernel({.seed = seed, .profile = first.profile}).test, first.test);
    EXPECT_THAT(find_note(first.test, "origin").value(),
                HasSubstr("seed " + std::to_string(seed) + " profile " +
                          std::string(name_of(first.profile))));
  }
}

TEST(Generator, NeighbouringSeedsShareTheirBuildOptions) {
  int unoptimised = 0;
  int in_company = 0;
  std::string previous;
  for (const Generated& kernel : generate_many({.profile = parse_profile("idioms")}, 800)) {
    const std::string& options = kernel.test.run().options;
    unoptimised += options == "-cl-opt-disable" ? 1 : 0;
    in_company += options == "-cl-opt-disable" && options == previous ? 1 : 0;
    previous = options;
  }
  EXPECT_GT(2 * in_company, unoptimised);
}

TEST(Generator, MakesSmallKernelsThatMostlyBatch) {
  const std::vector<Generated> kernels = generate_many({.device = generic_capabilities()}, 500);
  std::vector<size_t> sizes;
  int plain = 0;
  for (const Generated& kernel : kernels) {
    sizes.push_back(kernel.test.run().source.size());
    plain +=
        kernel.test.run().options.empty() && kernel.test.run().route == BuildRoute::Direct ? 1 : 0;
  }
  std::ranges::sort(sizes);
  EXPECT_GE(sizes[sizes.size() / 2], 2048U);
  EXPECT_LE(sizes[sizes.size() / 2], 3072U);
  EXPECT_GE(plain, 375);
}

TEST(Generator, UsesEveryFeatureAndProfileButFewInEachKernel) {
  const std::vector<std::string> listed = all_builtins();
  std::map<Feature, int> uses;
  std::set<Profile> profiles;
  for (const Generated& kernel : generate_many({.device = generic_capabilities()}, 2000)) {
    for (const Feature feature : kernel.features) ++uses[feature];
    profiles.insert(kernel.profile);
    EXPECT_LT(kernel.features.size(), all_features().size() / 2);
    EXPECT_TRUE(std::ranges::includes(listed, kernel.builtins)) << kernel.test.run().source;
  }
  for (const Feature feature : all_features()) EXPECT_GT(uses[feature], 0) << name_of(feature);
  EXPECT_EQ(profiles.size(), all_profiles().size());
}

TEST(Generator, StaysWithinTheDevice) {
  for (const Capabilities& device : test_devices()) {
    for (const Generated& kernel : generate_many({.device = device}, 400)) {
      EXPECT_THAT(kernel.test.run().requirements, IsSubsetOf(device.features))
          << kernel.test.run().source;
      size_t group_size = 1;
      for (size_t axis = 0; axis < kernel.test.run().launch.local.size(); ++axis) {
        EXPECT_LE(kernel.test.run().launch.local[axis], device.max_group_extent.at(axis));
        group_size *= kernel.test.run().launch.local[axis];
      }
      EXPECT_LE(group_size, device.max_group_size);
    }
  }
}

TEST(Generator, LeavesOutAnyFeatureOnRequest) {
  for (const Feature feature : all_features()) {
    const Request request = {
        .profile = parse_profile("swarm"), .device = generic_capabilities(), .without = {feature}};
    for (const Generated& kernel : generate_many(request, 15)) {
      EXPECT_THAT(kernel.features, Not(Contains(feature))) << name_of(feature);
    }
  }
  const Request bare = {.profile = parse_profile("swarm"), .without = all_features()};
  for (const Generated& kernel : generate_many(bare, 50)) {
    EXPECT_THAT(kernel.features, IsEmpty()) << kernel.test.run().source;
  }
}

TEST(Generator, StencilsOftenHaveTheFloat8Shape) {
  int matches = 0;
  for (const Generated& kernel : generate_many({.profile = parse_profile("stencil")}, 100)) {
    const auto has = [&](const char* text) {
      return kernel.test.run().source.find(text) != std::string::npos;
    };
    EXPECT_EQ(kernel.test.run().launch.global.size(), 3U);
    matches += has("float8") && has("next0[i]") && has(".hi)") && has("dot(") ? 1 : 0;
  }
  EXPECT_GE(matches, 30);
  EXPECT_LE(matches, 80);
}

TEST(Generator, ParsesNamesAndListsThemOnError) {
  for (const Feature feature : all_features()) EXPECT_EQ(parse_feature(name_of(feature)), feature);
  for (const Profile profile : all_profiles()) EXPECT_EQ(parse_profile(name_of(profile)), profile);
  EXPECT_THAT([] { parse_profile("stensil"); },
              testing::ThrowsMessage<InputError>(HasSubstr("stencil")));
  EXPECT_THROW(parse_feature(""), InputError);
}

TEST(Generator, HasEveryProfileInTheManual) {
  std::ifstream file(CLHUNT_SOURCE_DIR "/docs/generator.md");
  const std::string manual(std::istreambuf_iterator<char>(file), {});
  for (const Profile profile : all_profiles())
    EXPECT_THAT(manual, HasSubstr("`" + std::string(name_of(profile)) + "`"));
}

}  // namespace
}  // namespace clhunt::generator
