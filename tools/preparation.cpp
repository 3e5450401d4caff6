#include "tools/preparation.hpp"

#include <fmt/core.h>

#include <sstream>

#include "corpus/case_text.hpp"
#include "corpus/input_error.hpp"

namespace clhunt::tools {
namespace {

void print_launch(const std::string& name, const Case& test) {
  fmt::print(stderr,
             "{}: inferred this launch (--kernel, --global, --local and --arg change it):\n", name);
  std::istringstream header(corpus::format_case(
      {.kernel = test.kernel, .launch = test.launch, .arguments = test.arguments}));
  for (std::string line; std::getline(header, line);) {
    if (!line.starts_with("// @+") && !line.starts_with("// @clhunt"))
      fmt::print(stderr, "  {}\n", line);
  }
}

}  // namespace

campaign::Prepared prepare_and_show(oracle::Frontend& frontend, const corpus::NamedCase& named,
                                    const Capabilities& device) try {
  campaign::Prepared prepared = campaign::prepare(frontend, named.test, device);
  if (prepared.inferred) print_launch(named.name, prepared.test);
  return prepared;
} catch (const InputError& error) {
  throw InputError(named.name + ": " + error.what());
}

}  // namespace clhunt::tools
