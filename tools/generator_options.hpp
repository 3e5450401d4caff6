#pragma once

#include "generator/generator.hpp"
#include "tools/command_line.hpp"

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
};

}  // namespace clhunt::tools
