#include "generator/generator.hpp"

#include <fmt/core.h>

#include <set>

#include "generator/kernel/assemble.hpp"
#include "oracle/builtins/pure/builtin.hpp"
#include "testcase/input_error.hpp"

namespace clhunt::generator {
namespace {

template <typename Row>
const Row& row_named(std::span<const Row> table, std::string_view kind, std::string_view name) {
  std::string known;
  for (const Row& row : table) {
    if (row.name == name) return row;
    known.append(known.empty() ? "" : ", ").append(row.name);
  }
  throw InputError(fmt::format("there is no {} called '{}'; choose from {}", kind, name, known));
}

}  // namespace

Generated generate_kernel(const Request& request) {
  Builder builder(request);
  const ProfileRow& profile = row_of(builder.plan.profile);
  profile.body(builder);
  Generated generated = assemble(builder);
  generated.is_sweep = builder.plan.profile == Profile::Builtins;
  std::string origin = fmt::format("clhunt {} seed {} profile {}", CLHUNT_GENERATOR_VERSION,
                                   request.seed, profile.name);
  for (const Feature feature : request.without) origin.append(" without ").append(name_of(feature));
  set_note(generated.test, "origin", std::move(origin));
  return generated;
}

std::vector<Feature> all_features() {
  std::vector<Feature> features;
  for (const FeatureRow& row : feature_table()) features.push_back(row.feature);
  return features;
}

std::vector<Profile> all_profiles() {
  std::vector<Profile> profiles;
  for (const ProfileRow& row : profile_table()) profiles.push_back(row.profile);
  return profiles;
}

std::vector<std::string> all_builtins() {
  std::set<std::string> names;
  for (std::string& name : directly_called_builtins()) names.insert(std::move(name));
  for (const oracle::Builtin& builtin : oracle::all_builtins()) names.emplace(builtin.name);
  return {names.begin(), names.end()};
}

std::string_view name_of(Feature feature) { return row_of(feature).name; }
std::string_view name_of(Profile profile) { return row_of(profile).name; }
std::string_view description_of(Feature feature) { return row_of(feature).description; }
std::string_view description_of(Profile profile) { return row_of(profile).description; }

Feature parse_feature(std::string_view name) {
  return row_named(feature_table(), "feature", name).feature;
}

Profile parse_profile(std::string_view name) {
  return row_named(profile_table(), "profile", name).profile;
}

}  // namespace clhunt::generator
