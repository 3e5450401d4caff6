// Changes to the build options that cannot make a right result wrong.

#include <algorithm>
#include <array>

#include "reducer/rewrites/rewrite.hpp"
#include "reducer/source/options.hpp"

namespace clhunt::reducer {

Rewrites change_options(const ParsedCase& parsed, const Macros& /*macros*/) {
  // Each only gives the compiler leave to do more.
  constexpr auto kPermissions = std::to_array<std::string_view>(
      {"-cl-mad-enable", "-cl-no-signed-zeros", "-cl-unsafe-math-optimizations",
       "-cl-finite-math-only", "-cl-fast-relaxed-math", "-cl-denorms-are-zero",
       "-cl-strict-aliasing", "-cl-opt-disable", "-g"});
  const std::string& options = parsed.test().options;
  Rewrites rewrites;
  // These options define macros, by which the source could choose other code.
  for (const char* macro : {"__FAST_RELAXED_MATH__", "__FINITE_MATH_ONLY__", "__FAST_MATH__",
                            "__OPTIMIZE__", "__NO_INLINE__"}) {
    if (parsed.has_word(macro)) return rewrites;
  }
  if (options.find(testcase::kOptimiserOff) == std::string::npos) {
    std::string unoptimised = options;
    testcase::append_option(unoptimised, testcase::kOptimiserOff);
    const std::string name = "build with -cl-opt-disable";
    rewrites.push_back({.description = name, .family = name, .options = unoptimised});
  }
  for (const testcase::Option& option : testcase::split_options(options)) {
    if (std::ranges::count(kPermissions, option.flag) == 0) continue;
    const std::string name = "build without " + option.flag;
    rewrites.push_back({.description = name,
                        .family = name,
                        .options = options_without(options, [&](const testcase::Option& other) {
                          return other == option;
                        })});
  }
  return rewrites;
}

}  // namespace clhunt::reducer
