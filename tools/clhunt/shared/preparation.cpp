#include "tools/clhunt/shared/preparation.hpp"

#include <fmt/core.h>

#include <sstream>

#include "testcase/case_text.hpp"
#include "tools/clhunt/shared/output.hpp"

namespace clhunt::tools {
namespace {

void print_inferred(const std::string& name, const diagnosis::Prepared& prepared) {
  if (!prepared.inferred) return;
  const KernelRun& test = prepared.test.run();
  print_err("{}: inferred this launch (--kernel, --global, --local and --arg change it):\n", name);
  KernelRun shown = testcase::with_short_lists(
      {.kernel = test.kernel, .launch = test.launch, .arguments = test.arguments});
  // More than fit on the one line that is shown.
  constexpr size_t kMostLanes = 61;
  for (Argument& argument : shown.arguments) {
    if (Elements* data = elements_of(argument)) data->lanes = data->lanes.slice(0, kMostLanes);
  }
  std::istringstream header(testcase::format_case({shown}));
  for (std::string line; std::getline(header, line);) {
    if (!line.starts_with("// @+") && !line.starts_with("// @clhunt")) print_err("  {}\n", line);
  }
}

void print_remark(const std::string& name, const std::string& remark) {
  print_err("{}: {}\n", name, remark);
}

}  // namespace

diagnosis::Prepared prepare_and_show(syntax::Frontend& frontend, const testcase::NamedCase& named,
                                     const Capabilities& device) {
  for (const std::string& remark : named.remarks) print_remark(named.name, remark);
  diagnosis::Prepared prepared = diagnosis::prepare_input(frontend, named, device);
  print_inferred(named.name, prepared);
  return prepared;
}

bool for_each_case(const std::vector<std::string>& paths, const testcase::Overrides& overrides,
                   const std::optional<Capabilities>& device, const CaseVisitor& visit) {
  bool all_were_read = true;
  const auto on_case = [&](const std::string& name, const diagnosis::Prepared& prepared) {
    print_inferred(name, prepared);
    visit(name, prepared);
  };
  const auto on_error = [&](const std::string& message) {
    print_remark("clhunt", message);
    all_were_read = false;
  };
  diagnosis::prepare_inputs(paths, overrides, device, {on_case, print_remark, on_error});
  return all_were_read;
}

std::string kernel_name(const Case& test) { return test.is_kernel() ? test.run().kernel : ""; }

std::optional<std::string> describe_sample(const oracle::Judgement& judgement) {
  if (!judgement.sample) return std::nullopt;
  return fmt::format("a sample of {} of the {} groups; only races among those are found",
                     judgement.sample->groups, judgement.sample->all_groups);
}

}  // namespace clhunt::tools
