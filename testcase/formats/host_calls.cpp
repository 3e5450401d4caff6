#include "testcase/formats/host_calls.hpp"

#include <algorithm>

#include "testcase/encoding.hpp"
#include "testcase/words.hpp"

namespace clhunt::testcase {
namespace {

// Bindings take the options after or before the devices, by position or by name.
std::optional<std::string> options_among(HostProgram& host,
                                         const std::vector<HostRange>& arguments) {
  std::string options;
  for (HostRange argument : arguments) {
    const bool is_named = host[argument.begin + 1].is("=") || host[argument.begin + 1].is(":");
    const std::string words = lower_case(
        host.text_of(is_named ? HostRange{argument.begin, argument.begin + 1} : argument));
    const auto mentions = [&words](const char* part) { return words.find(part) != words.npos; };
    if (is_named && !mentions("opt") && !mentions("flag")) continue;
    if (is_named) argument.begin += 2;
    if (const std::optional<std::string> value = host.value_of(argument)) {
      if (trim(*value).starts_with('-')) append_option(options, trim(*value));
    } else if (mentions("opt") || mentions("\"") || mentions("'") ||
               !(mentions("dev") || mentions("context") || mentions("ctx") || mentions("prog") ||
                 mentions("src") || mentions("source"))) {
      return std::nullopt;
    }
  }
  return options;
}

}  // namespace

std::vector<BuildCall> find_build_calls(HostProgram& host) {
  constexpr size_t kOptionsInTheCApi = 3;
  std::vector<BuildCall> calls;
  bool has_option_setter = false;
  for (size_t open = 1; open < host.size(); ++open) {
    const std::string callee = host.callee(open);
    const bool is_member = host[open - 2].is(".") || host[open - 2].is("->");
    const bool is_c_api = callee.ends_with("buildprogram") || callee.ends_with("compileprogram");
    const bool sets_options = callee.starts_with("cmplr");
    if (!is_c_api && !sets_options && !callee.ends_with("buildfromsource") &&
        !(is_member && callee == "build")) {
      continue;
    }
    std::vector<HostRange> arguments = host.arguments(open);
    const bool by_position = is_c_api && arguments.size() >= kOptionsInTheCApi + 3;
    // A function of the program's own, or a builder of something else.
    if (is_c_api && !by_position && !is_member) continue;
    if (arguments.empty() && host.language() != HostLanguage::Python &&
        host.language() != HostLanguage::C) {
      continue;
    }
    BuildCall call{host[open].line, by_position ? host.value_of(arguments[kOptionsInTheCApi])
                                                : options_among(host, arguments)};
    if (call.options) call.options = trim(with_line_ends(*call.options, " "));
    has_option_setter |= sets_options;
    calls.push_back(std::move(call));
  }
  // A builder gets its options before the call that builds.
  if (has_option_setter)
    std::erase_if(calls, [](const BuildCall& call) { return call.options == ""; });
  return calls;
}

LaunchCalls find_launch_calls(const HostProgram& host) {
  LaunchCalls calls;
  for (size_t open = 1; open < host.size(); ++open) {
    const std::string callee = host.callee(open);
    if (!callee.empty() && host[open - 2].is("."))
      calls.by_method.emplace(host[open - 1].text, host[open].line);
    const bool launches =
        callee.find("enqueuendrange") != std::string::npos || callee.ends_with("enqueuetask");
    if (launches && !calls.of_any_kernel) calls.of_any_kernel = host[open].line;
  }
  return calls;
}

}  // namespace clhunt::testcase
