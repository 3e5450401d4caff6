// What the oracle takes from a case's build options. The rest of them is ignored.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "testcase/capabilities.hpp"

namespace clhunt::syntax {

struct BuildOptions {
  std::vector<std::string> macros;      // each starts with -D or -U
  std::optional<std::string> standard;  // what follows -cl-std=
  std::vector<std::string> switches;    // the other -cl-* words

  bool has(std::string_view name) const;
};

BuildOptions parse_build_options(std::string_view options);

// 100 to 310, or nothing if -cl-std names no version of OpenCL C.
std::optional<int> language_version(const BuildOptions& options, const Capabilities& device);

// The arguments that make clang -cc1 see the source as the device's compiler would.
std::vector<std::string> clang_arguments(const BuildOptions& options, int version,
                                         const Capabilities& device);

}  // namespace clhunt::syntax
