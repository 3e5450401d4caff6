#include "reducer/rewrites/families.hpp"

#include "reducer/rewrites/rewriter.hpp"
#include "reducer/source/options.hpp"

namespace clhunt::reducer {
namespace {

// An experiment need not keep the author's text, so it can reach into the bodies of macros.
KernelRun with_macros_expanded(syntax::Frontend& frontend, KernelRun test,
                               const Capabilities& device) {
  if (test.source.find("define") == std::string::npos &&
      test.options.find("-D") == std::string::npos)
    return test;
  if (auto text = frontend.preprocess(test.source, test.options, device).text) {
    test.source = std::move(*text);
    test.options = options_without(
        test.options, [](const testcase::Option& option) { return option.flag == "-D"; });
  }
  return test;
}

}  // namespace

std::vector<Family> list_families(syntax::Frontend& frontend, const KernelRun& test,
                                  const Capabilities& device) {
  const Rewriter rewriter(frontend, with_macros_expanded(frontend, test, device), device,
                          Purpose::Experiment);
  std::vector<Family> families;
  for (const Rewrites& places : rewriter.families())
    families.push_back({places.front().family, places.front().builtin, places.front().breadth});
  return families;
}

std::optional<KernelRun> apply_family(syntax::Frontend& frontend, const KernelRun& test,
                                      std::string_view name, const Capabilities& device) {
  Rewriter rewriter(frontend, with_macros_expanded(frontend, test, device), device,
                    Purpose::Experiment);
  for (const Rewrites& places : rewriter.families()) {
    if (places.front().family != name) continue;
    if (std::optional<Rewritten> rewritten = rewriter.apply(places))
      return std::move(rewritten->test);
  }
  return std::nullopt;
}

}  // namespace clhunt::reducer
