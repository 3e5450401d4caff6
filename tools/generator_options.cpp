#include "tools/generator_options.hpp"

#include <sstream>

#include "corpus/input_error.hpp"

namespace clhunt::tools {

void GeneratorOptions::declare(Command& command) {
  std::string profiles;
  for (const generator::Profile known : generator::all_profiles())
    profiles += (profiles.empty() ? "" : ", ") + std::string(name_of(known));
  command.option("--seed N", seed, "The first seed");
  command.option("--mode MODE", mode, "What to generate: kernel");
  command.option("--profile NAME", profile, "One family of kernels: " + profiles);
  command.option("--without FEATURES", without,
                 "Features to leave out, with commas; `generate --stats` lists them");
}

generator::Request GeneratorOptions::request() const {
  if (mode && *mode != "kernel")
    throw InputError("--mode " + *mode + " is not available; this version generates kernels only");
  generator::Request request{.seed = seed.value_or(0)};
  if (profile) request.profile = generator::parse_profile(*profile);
  for (const std::string& list : without) {
    std::istringstream names(list);
    for (std::string name; std::getline(names, name, ',');)
      request.without.push_back(generator::parse_feature(name));
  }
  return request;
}

}  // namespace clhunt::tools
