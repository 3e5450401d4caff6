// When two targets are the same driver: on another day, on another machine, or in another version.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runner/target.hpp"

namespace clhunt::runner {

struct Identity {
  std::string driver;  // a stable_name, without the driver's version; with --spirv and --build-only
  std::vector<std::string> environment;  // a stable_environment

  // "PoCL", or "PoCL with A=1 B=2". One line, and equal exactly where the identities are.
  std::string text() const;
  bool operator==(const Identity&) const = default;
};

Identity identity_of(const Target& target);

// The name of a driver or device, a label or a compiler's command, without what changes while the
// driver stays the same: the versions of Linux, DRM and LLVM that Mesa puts into a device's name,
// and the folders of the paths in a command. A stable name is its own stable name, so this also
// serves for names that were stored.
std::string stable_name(std::string_view name);

// The "K=V" settings that take effect, sorted.
std::vector<std::string> stable_environment(const std::vector<std::string>& settings);

}  // namespace clhunt::runner
