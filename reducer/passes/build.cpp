// Drops a build option, or builds the program the plain way.

#include "reducer/passes/pass.hpp"
#include "reducer/source/options.hpp"

namespace clhunt::reducer {

Changes simplify_build(const ParsedCase& parsed) {
  Changes changes;
  for (const testcase::Option& option : testcase::split_options(parsed.test().options)) {
    const auto drop = [option](KernelRun& test) {
      test.options = options_without(
          test.options, [&](const testcase::Option& other) { return other == option; });
    };
    changes.push_back({.bonus = 3, .adjust = drop, .subject = option.written});
  }
  if (parsed.test().route != BuildRoute::Direct) {
    changes.push_back({.bonus = 5,
                       .adjust = [](KernelRun& test) { test.route = BuildRoute::Direct; },
                       .subject = "route"});
  }
  return changes;
}

}  // namespace clhunt::reducer
