// The kernel generator: a seed goes in, a case comes out. The case builds on the given device,
// ends, and is free of undefined behaviour; the same request gives the same bytes on every
// machine. docs/generator.md describes the features and profiles.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "testcase/capabilities.hpp"
#include "testcase/case.hpp"

namespace clhunt::generator {

// Something that a kernel may use: barriers, unions, double. Listed in kernel/features.def.
enum class Feature : uint8_t;
// A family of kernels that leans towards some features. Listed in kernel/profiles.hpp.
enum class Profile : uint8_t;

struct Request {
  uint64_t seed = 0;
  std::optional<Profile> profile;  // without one, the seed picks it
  Capabilities device = baseline_capabilities();
  std::vector<Feature> without;  // never used, whatever the profile
};

struct Generated {
  // Has arguments, a launch, requirements and an `origin` note. The oracle adds expectations.
  Case test;
  Profile profile{};
  std::vector<Feature> features;      // those that it really uses, sorted
  std::vector<std::string> builtins;  // the built-in functions that it calls, sorted
  bool is_sweep = false;              // a list of calls on edge values, with no code to speak of
};

// Safe to call from several threads at once.
Generated generate_kernel(const Request& request);

std::vector<Feature> all_features();
std::vector<Profile> all_profiles();
// Every name that can appear in Generated::builtins, sorted. Names leave out types and widths:
// convert_int4_sat_rte counts as `convert_sat_rte`, vload8 as `vload`, as_uint as `as_type`.
std::vector<std::string> all_builtins();

std::string_view name_of(Feature feature);
std::string_view name_of(Profile profile);
// One line.
std::string_view description_of(Feature feature);
std::string_view description_of(Profile profile);

// These throw InputError, whose message lists the known names.
Feature parse_feature(std::string_view name);
Profile parse_profile(std::string_view name);

}  // namespace clhunt::generator
