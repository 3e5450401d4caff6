// For tests: the planted driver as a target. driver.cpp lists the settings.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "runner/target.hpp"

namespace clhunt::planted {

inline std::string library_path() {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path() / "libplanted.so";
}

// planted_target({"PLANTED_FAULT=crash", "PLANTED_TRIGGER=rotate"})
inline runner::Target planted_target(std::vector<std::string> settings) {
  return runner::resolve_target(
      {.libraries = {library_path()}, .environment = std::move(settings)});
}

}  // namespace clhunt::planted
