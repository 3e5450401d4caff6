#include <fmt/core.h>

#include <algorithm>

#include "testcase/case_text.hpp"
#include "testcase/formats/host_calls.hpp"
#include "testcase/formats/host_strings.hpp"
#include "testcase/formats/import.hpp"
#include "testcase/input_error.hpp"
#include "testcase/prototype.hpp"
#include "testcase/tokens.hpp"
#include "testcase/words.hpp"

namespace clhunt::testcase {
namespace {

// Some kernel files are nothing but string literals, for the host to #include.
bool is_bare_string(std::string_view text) {
  if (text.find('"') == std::string_view::npos) return false;
  const std::vector<Token> tokens = tokenize(text);
  auto first = std::ranges::find(tokens, false, &Token::in_directive);
  if (first != tokens.end() && (first->text == "R" || first->text == "u8R")) ++first;
  return first != tokens.end() && first->kind == TokenKind::String;
}

// What holds for every kernel of one program.
struct HostOptions {
  std::string options;
  std::string remark;
  bool unknown = false;
};

HostOptions host_options(const std::vector<BuildCall>& calls) {
  if (calls.empty()) return {};
  const auto unknown = [](const std::string& cause) {
    return HostOptions{"", cause + "; give the kernel's options with --options", true};
  };
  const BuildCall& first = calls.front();
  for (const BuildCall& call : calls) {
    if (!call.options) {
      return unknown(fmt::format("the build options on line {} are made at run time", call.line));
    }
    if (call.options != first.options) {
      return unknown(fmt::format("line {} builds with the options {}, and line {} with {}",
                                 first.line, quote(*first.options), call.line,
                                 quote(*call.options)));
    }
  }
  if (first.options->empty()) return {};
  const std::string those =
      fmt::format("the build options {} from line {}", quote(*first.options), first.line);
  try {
    check_options(*first.options);
  } catch (const InputError&) {
    return unknown(those + " were not used, since not all are OpenCL's own");
  }
  return {*first.options, "using " + those};
}

std::string launch_remark(const LaunchCalls& calls, const KernelRun& test) {
  std::optional<int> line = calls.of_any_kernel;
  for (const KernelPrototype& kernel : find_kernels(test.source)) {
    if (calls.by_method.contains(kernel.name)) line = calls.by_method.at(kernel.name);
  }
  return fmt::format(
      "the program's own launch{} and its arguments were not used; give them with --global, "
      "--local and --arg",
      line ? fmt::format(" (line {})", *line) : "");
}

std::string unfinished(int line) {
  return fmt::format(
      "the kernel on line {} is completed at run time; print it to a .cl file and give that", line);
}

std::vector<Imported> host_cases(const ImportedFile& file, HostLanguage language, bool is_program) {
  HostProgram host(file.text, language);
  HostOptions build = host_options(find_build_calls(host));
  if (!is_program) build.unknown = true;  // the program that includes the string is not at hand
  if (file.options) build = {*file.options};
  std::vector<Imported> cases;
  std::vector<std::string> left_out;
  const LaunchCalls launches = find_launch_calls(host);
  for (const HostString& string : find_kernel_strings(host, build.options)) {
    const int line = string.line;
    if (string.known == Known::Template) {
      left_out.push_back(unfinished(line));
      continue;
    }
    Imported each{std::to_string(cases.size() + 1), file.path};
    each.test = parse_case(string.text, fmt::format("the string on line {}", line), &each.remarks);
    KernelRun& run = each.test.run();
    run.source_line += line - 1;
    if (run.options.empty() && !file.options) {
      run.options = build.options;
      each.options_unknown = build.unknown && run.arguments.empty();
      if (!build.remark.empty()) each.remarks.push_back(build.remark);
    }
    if (string.known == Known::Part) {
      each.options_unknown = true;
      each.remarks.push_back(fmt::format(
          "the program adds text or macros to the source on line {} as it runs; they are missing",
          line));
    }
    if (is_program && run.launch.global.empty() && file.launch.global.empty())
      each.remarks.push_back(launch_remark(launches, run));
    cases.push_back(std::move(each));
  }
  if (cases.empty() && !left_out.empty()) throw InputError(left_out.front());
  for (std::string& remark : left_out) cases.front().remarks.push_back(std::move(remark));
  return cases;
}

}  // namespace

std::vector<Imported> import_host_strings(const ImportedFile& file) try {
  const auto by_name = host_language_of(lower_case(file.path.extension().string()));
  const bool is_bare =
      by_name.value_or(HostLanguage::C) == HostLanguage::C && is_bare_string(file.text);
  if (!by_name && !is_bare) return {};
  const HostLanguage language = by_name.value_or(HostLanguage::C);
  std::vector<Imported> cases = host_cases(file, language, !is_bare);
  // A .c or .h file may be OpenCL C itself.
  if (cases.empty() && (is_bare || language != HostLanguage::C ||
                        !defines_kernel(file.text, file.options.value_or("")))) {
    throw InputError("no string in this file defines a kernel");
  }
  return cases;
} catch (const InputError& error) {
  throw InputError(file.path.string() + ": " + error.what());
}

}  // namespace clhunt::testcase
