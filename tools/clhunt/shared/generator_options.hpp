#pragma once

#include "generator/api/api_generator.hpp"
#include "generator/generator.hpp"
#include "tools/clhunt/shared/command_line.hpp"

namespace clhunt::tools {

// What `generate` and `fuzz` both take.
struct GeneratorOptions {
  std::optional<uint64_t> seed;
  std::optional<std::string> mode;
  std::optional<std::string> profile;
  std::vector<std::string> without;

  void declare(Command& command);
  // For the first seed. Throws InputError for an unknown name.
  generator::Request request() const;
  // Nothing unless the mode or the profile asks for host-API programs.
  std::optional<generator::ApiProfile> api_profile() const;
};

}  // namespace clhunt::tools
