#include "tools/clhunt/shared/generator_options.hpp"

#include <sstream>

#include "testcase/input_error.hpp"

namespace clhunt::tools {
namespace {

std::string api_profile_list() {
  std::string list;
  for (const std::string_view name : generator::kApiProfileNames.names)
    list.append(list.empty() ? "" : ", ").append(name);
  return list;
}

}  // namespace

void GeneratorOptions::declare(Command& command) {
  std::string profiles;
  for (const generator::Profile known : generator::all_profiles())
    profiles += (profiles.empty() ? "" : ", ") + std::string(name_of(known));
  command.option("--seed N", seed, "The first seed");
  command.option("--mode MODE", mode, "What to generate: kernel, or api for host-API programs");
  command.option(
      "--profile NAME", profile,
      "One family of kernels: " + profiles + "; or of host-API programs: " + api_profile_list());
  command.option("--without FEATURES", without,
                 "Features to leave out, with commas; `generate --stats` lists them");
}

std::optional<generator::ApiProfile> GeneratorOptions::api_profile() const {
  if (mode && mode != "kernel" && mode != "api")
    throw InputError("--mode takes kernel or api, not '" + *mode + "'");
  const auto named = generator::kApiProfileNames.parse(profile.value_or("general"));
  if (mode == "kernel" || (!mode && !(profile && named))) return std::nullopt;
  if (!named) {
    throw InputError("there is no host-API profile called '" + *profile + "'; choose from " +
                     api_profile_list());
  }
  if (!without.empty()) throw InputError("--without is for kernels, not for --mode api");
  return named;
}

generator::Request GeneratorOptions::request() const {
  generator::Request request{.seed = seed.value_or(0)};
  if (api_profile()) return request;
  try {
    if (profile) request.profile = generator::parse_profile(*profile);
  } catch (const InputError& error) {
    if (mode) throw;
    throw InputError(error.what() + ("; or for the host API, from " + api_profile_list()));
  }
  for (const std::string& list : without) {
    std::istringstream names(list);
    for (std::string name; std::getline(names, name, ',');)
      request.without.push_back(generator::parse_feature(name));
  }
  return request;
}

}  // namespace clhunt::tools
