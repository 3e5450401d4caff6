#include "diagnosis/inputs.hpp"

#include "diagnosis/macro_probe.hpp"
#include "testcase/input_error.hpp"

namespace clhunt::diagnosis {
namespace {

// Of the source's macros, the first that only a device could have defined.
std::optional<std::string> device_macro_in(const Case& test, const Capabilities& device) {
  for (const std::string& name : macros_asked_about(test.source())) {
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

Prepared prepare_parsed(syntax::Frontend& frontend, const testcase::NamedCase& named,
                        const Capabilities& device, const ParsedSource& source) try {
  Prepared prepared = prepare(frontend, named.test, device, source);
  allow_for_missing_context(named, device, prepared.judgement);
  return prepared;
} catch (const InputError& error) {
  const std::optional<std::string> macro = device_macro_in(named.test, device);
  throw InputError(named.name + ": " + error.what() +
                   (macro ? " (it asks whether the device has " + *macro + ")" : ""));
}

// Arguments and expected values are written for one kernel, so such a case must name it.
std::vector<testcase::NamedCase> kernel_by_kernel(const testcase::NamedCase& named,
                                                  const ParsedSource& source) {
  const auto& tree = source.parsed.tree;
  if (!tree || kernels_of(*tree).size() < 2) return {named};
  const KernelRun& test = named.test.run();
  if (!test.kernel.empty() || !test.arguments.empty() || test.printed) return {named};
  std::vector<testcase::NamedCase> cases;
  for (const syntax::DeclId kernel : kernels_of(*tree)) {
    testcase::NamedCase& each = cases.emplace_back(named);
    each.test.run().kernel = (*tree)[kernel].name;
    each.name += "#" + (*tree)[kernel].name;
  }
  return cases;
}

}  // namespace

Prepared prepare_input(syntax::Frontend& frontend, const testcase::NamedCase& named,
                       const Capabilities& device) {
  return prepare_parsed(frontend, named, device, parse_source(frontend, named.test, device));
}

std::vector<testcase::NamedCase> kernels_in_file(syntax::Frontend& frontend,
                                                 const std::filesystem::path& file,
                                                 const testcase::Overrides& overrides,
                                                 const Capabilities& device) {
  std::vector<testcase::NamedCase> kernels;
  for (const testcase::NamedCase& named : testcase::load_cases(file, overrides)) {
    const ParsedSource source = parse_source(frontend, named.test, device);
    if (source.parsed.tree && kernels_of(*source.parsed.tree).empty()) continue;
    std::ranges::move(kernel_by_kernel(named, source), std::back_inserter(kernels));
  }
  if (kernels.empty()) throw InputError("it defines no kernel with these --options");
  return kernels;
}

void prepare_inputs(const std::vector<std::string>& paths, const testcase::Overrides& overrides,
                    const std::optional<Capabilities>& device, const InputListener& listener) {
  syntax::Frontend frontend;
  const auto attempt = [&](const auto& action) {
    try {
      action();
    } catch (const InputError& error) {
      listener.on_error(error.what());
    }
  };
  const auto visit = [&](const testcase::NamedCase& named, bool is_from_folder) {
    if (!device) return listener.on_case(named.name, unjudged(named.test));
    const ParsedSource source = parse_source(frontend, named.test, *device);
    if (is_from_folder && source.parsed.tree && kernels_of(*source.parsed.tree).empty())
      return listener.on_remark(named.name, "passed over, since it defines no kernel");
    for (const testcase::NamedCase& each : kernel_by_kernel(named, source)) {
      for (const std::string& remark : each.remarks) listener.on_remark(each.name, remark);
      std::optional<Prepared> prepared;
      attempt([&] { prepared = prepare_parsed(frontend, each, *device, source); });
      if (prepared) listener.on_case(each.name, *prepared);
    }
  };
  for (const std::string& path : paths) {
    std::vector<std::filesystem::path> files;
    attempt([&] { files = testcase::case_files(path); });
    for (const std::filesystem::path& file : files) {
      std::vector<testcase::NamedCase> cases;
      attempt([&] { cases = testcase::load_cases(file, overrides); });
      for (const testcase::NamedCase& named : cases)
        visit(named, std::filesystem::is_directory(path));
    }
  }
}

}  // namespace clhunt::diagnosis
