#include "tools/clhunt/shared/preparation.hpp"

#include <fmt/core.h>

#include <sstream>

#include "diagnosis/macro_probe.hpp"
#include "testcase/case_text.hpp"
#include "testcase/input_error.hpp"
#include "tools/clhunt/shared/output.hpp"

namespace clhunt::tools {
namespace {

void print_launch(const std::string& name, const Case& test) {
  print_err("{}: inferred this launch (--kernel, --global, --local and --arg change it):\n", name);
  std::istringstream header(testcase::format_case(
      {.kernel = test.kernel, .launch = test.launch, .arguments = test.arguments}));
  for (std::string line; std::getline(header, line);) {
    if (!line.starts_with("// @+") && !line.starts_with("// @clhunt")) print_err("  {}\n", line);
  }
}

// Of the source's macros, the first that only a device could have defined.
std::optional<std::string> device_macro_in(const Case& test, const Capabilities& device) {
  for (const std::string& name : diagnosis::macros_asked_about(test.source)) {
    const bool is_a_devices = name.starts_with("cl_") || name.starts_with("__opencl_c_");
    if (is_a_devices && device.opencl_version == 0 && !device.has(name)) return name;
  }
  return std::nullopt;
}

// The source may be right for the options or the device that it was written for.
void allow_for_missing_context(const testcase::NamedCase& named, const Capabilities& device,
                               oracle::Judgement& judgement) {
  if (judgement.verdict != oracle::Verdict::Undefined) return;
  const std::optional<std::string> macro = device_macro_in(named.test, device);
  if (named.options_unknown) {
    judgement.advice =
        "the host program's build options could not be read; give them with --options";
  } else if (macro && judgement.problem == oracle::Problem::DoesNotBuild) {
    judgement.advice =
        "the source asks whether the device has " + *macro + "; name one with --device or --icd";
  } else {
    return;
  }
  judgement.verdict = oracle::Verdict::Unknown;
}

diagnosis::Prepared prepare_parsed(syntax::Frontend& frontend, const testcase::NamedCase& named,
                                   const Capabilities& device,
                                   const diagnosis::ParsedSource& source) try {
  for (const std::string& remark : named.remarks) print_err("{}: {}\n", named.name, remark);
  diagnosis::Prepared prepared = diagnosis::prepare(frontend, named.test, device, source);
  allow_for_missing_context(named, device, prepared.judgement);
  if (prepared.inferred) print_launch(named.name, prepared.test);
  return prepared;
} catch (const InputError& error) {
  const std::optional<std::string> macro = device_macro_in(named.test, device);
  throw InputError(named.name + ": " + error.what() +
                   (macro ? " (it asks whether the device has " + *macro + ")" : ""));
}

// Arguments and expected values are written for one kernel, so such a case must name it.
std::vector<testcase::NamedCase> kernel_by_kernel(const testcase::NamedCase& named,
                                                  const diagnosis::ParsedSource& source) {
  const Case& test = named.test;
  const auto& tree = source.parsed.tree;
  if (!tree || kernels_of(*tree).size() < 2 || !test.kernel.empty() || !test.arguments.empty() ||
      test.printed) {
    return {named};
  }
  std::vector<testcase::NamedCase> cases;
  for (const syntax::DeclId kernel : kernels_of(*tree)) {
    testcase::NamedCase& each = cases.emplace_back(named);
    each.test.kernel = (*tree)[kernel].name;
    each.name += "#" + each.test.kernel;
  }
  return cases;
}

class CaseWalk {
 public:
  CaseWalk(const testcase::Overrides& overrides, const std::optional<Capabilities>& device,
           const CaseVisitor& visit)
      : overrides_(overrides), device_(device), visit_(visit) {}

  bool all_were_read() const { return all_were_read_; }

  void walk(const std::string& path) {
    std::vector<std::filesystem::path> files;
    attempt([&] { files = testcase::case_files(path); });
    for (const std::filesystem::path& file : files) {
      std::vector<testcase::NamedCase> cases;
      attempt([&] { cases = testcase::load_cases(file, overrides_); });
      for (const testcase::NamedCase& named : cases)
        walk_case(named, std::filesystem::is_directory(path));
    }
  }

 private:
  template <typename Action>
  void attempt(const Action& action) try {
    action();
  } catch (const InputError& error) {
    print_err("clhunt: {}\n", error.what());
    all_were_read_ = false;
  }

  void walk_case(const testcase::NamedCase& named, bool is_from_folder) {
    if (!device_) return visit_(named.name, diagnosis::unjudged(named.test));
    const diagnosis::ParsedSource source = diagnosis::parse_source(frontend_, named.test, *device_);
    if (is_from_folder && source.parsed.tree && kernels_of(*source.parsed.tree).empty()) {
      return print_err("{}: passed over, since it defines no kernel\n", named.name);
    }
    for (const testcase::NamedCase& each : kernel_by_kernel(named, source)) {
      std::optional<diagnosis::Prepared> prepared;
      attempt([&] { prepared = prepare_parsed(frontend_, each, *device_, source); });
      if (prepared) visit_(each.name, *prepared);
    }
  }

  const testcase::Overrides& overrides_;
  const std::optional<Capabilities>& device_;
  const CaseVisitor& visit_;
  syntax::Frontend frontend_;
  bool all_were_read_ = true;
};

}  // namespace

diagnosis::Prepared prepare_and_show(syntax::Frontend& frontend, const testcase::NamedCase& named,
                                     const Capabilities& device) {
  return prepare_parsed(frontend, named, device,
                        diagnosis::parse_source(frontend, named.test, device));
}

bool for_each_case(const std::vector<std::string>& paths, const testcase::Overrides& overrides,
                   const std::optional<Capabilities>& device, const CaseVisitor& visit) {
  CaseWalk walk(overrides, device, visit);
  for (const std::string& path : paths) walk.walk(path);
  return walk.all_were_read();
}

std::optional<std::string> describe_sample(const oracle::Judgement& judgement) {
  if (!judgement.sample) return std::nullopt;
  return fmt::format("a sample of {} of the {} groups; only races among those are found",
                     judgement.sample->groups, judgement.sample->all_groups);
}

}  // namespace clhunt::tools
