#include "diagnosis/macro_probe.hpp"

#include <fmt/core.h>

#include <set>

#include "oracle/oracle.hpp"
#include "testcase/is_one_of.hpp"
#include "testcase/tokens.hpp"

namespace clhunt::diagnosis {
namespace {

bool has_value_of_the_device(std::string_view name) {
  return is_one_of(name,
                   {"__OPENCL_VERSION__", "__OPENCL_C_VERSION__", "FP_ILOGB0", "FP_ILOGBNAN"});
}

}  // namespace

std::vector<std::string> macros_asked_about(std::string_view source) {
  std::set<std::string> names;
  size_t place_in_line = 0;
  bool is_condition = false;
  for (const testcase::Token& token : testcase::tokenize(source)) {
    place_in_line = token.starts_line ? 0 : place_in_line + 1;
    if (place_in_line <= 1) {
      is_condition =
          token.in_directive && (token.text.starts_with("if") || token.text.starts_with("elif"));
    }
    const bool is_tested = is_condition && place_in_line > 1 && token.text != "defined";
    if (token.kind == testcase::TokenKind::Identifier &&
        (is_tested || has_value_of_the_device(token.text))) {
      names.emplace(token.text);
    }
  }
  return {names.begin(), names.end()};
}

std::optional<Case> macro_probe_for(syntax::Frontend& frontend, const KernelRun& test,
                                    const Capabilities& device) {
  const std::vector<std::string> names = macros_asked_about(test.source);
  if (names.empty()) return std::nullopt;
  KernelRun probe = {.source = "kernel void clhunt_probe(global int* clhunt_macros) {\n",
                     .kernel = "clhunt_probe",
                     .options = test.options,
                     .launch = {{1}, {1}},
                     .arguments = {{"clhunt_macros", BufferArg{{{Scalar::Int, 1}, names.size()}}}}};
  std::vector<Note> notes;
  for (size_t index = 0; index < names.size(); ++index) {
    const std::string& name = names[index];
    probe.source += fmt::format("#ifdef {}\nclhunt_macros[{}] = {};\n#endif\n", name, index,
                                has_value_of_the_device(name) ? name : "1");
    notes.push_back({"macro", name});
  }
  probe.source += "}\n";
  probe.expectations = oracle::judge(frontend, probe, device).expectations;
  return Case{.body = std::move(probe), .notes = std::move(notes)};
}

std::optional<std::string> macro_that_differs(runner::Runner& runner, const Case& probe) {
  const runner::Result result = runner.run(probe);
  if (result.mismatches.empty()) return std::nullopt;
  return probe.notes.at(result.mismatches.front().lane).text;
}

}  // namespace clhunt::diagnosis
