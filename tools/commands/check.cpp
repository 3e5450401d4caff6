#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "campaign/examine/examine.hpp"
#include "corpus/case_text.hpp"
#include "corpus/input_error.hpp"
#include "reducer/reducer.hpp"
#include "tools/commands/commands.hpp"
#include "tools/output.hpp"
#include "tools/preparation.hpp"
#include "tools/shared_options.hpp"

namespace clhunt::tools {
namespace {

struct CheckOptions {
  std::vector<std::string> paths;
  CaseOptions cases;
  bool json = false;
};

Json expected_json(const campaign::Prepared& prepared) {
  Json buffers = Json::object();
  for (const Expectation& expectation : prepared.judgement.expectations) {
    const Elements& layout = *memory_of(*find_argument(prepared.test, expectation.name));
    Json& lanes = buffers[expectation.name] = Json::array();
    for (size_t lane = 0; lane < layout.lane_count(); ++lane)
      lanes.push_back(corpus::format_allowed(layout.type.scalar, expectation.lane(lane)));
  }
  return buffers;
}

Json verdict_json(const std::string& name, const campaign::Prepared& prepared) {
  const oracle::Judgement& judgement = prepared.judgement;
  return {{"case", name},
          {"verdict", name_of(judgement.verdict)},
          {"reason", judgement.reason},
          {"line", judgement.line},
          {"file", judgement.file},
          {"problem", name_of(judgement.problem)},
          {"work_item", judgement.work_item ? Json(*judgement.work_item) : Json()},
          {"expect", expected_json(prepared)},
          {"printed", judgement.printed ? Json(*judgement.printed) : Json()},
          {"contradicts_header", prepared.contradicted},
          {"tokens", reducer::count_tokens(prepared.test)}};
}

// As header lines, ready to paste.
void print_expected(const campaign::Prepared& prepared) {
  const std::string header = corpus::format_case({.arguments = prepared.test.arguments,
                                                  .expectations = prepared.judgement.expectations,
                                                  .printed = prepared.judgement.printed});
  const size_t start = std::min(header.find("// @expect"), header.find("// @printed"));
  if (start != std::string::npos) fmt::print("{}", header.substr(start));
}

void print_verdict(const std::string& name, const campaign::Prepared& prepared) {
  const oracle::Judgement& judgement = prepared.judgement;
  if (judgement.verdict != oracle::Verdict::Defined) {
    fmt::print("{}: {}: {}\n", name, name_of(judgement.verdict), campaign::describe(judgement));
    return;
  }
  fmt::print("{}: defined{}\n", name,
             prepared.contradicted ? ", but the case's own @expect differs from this" : "");
  print_expected(prepared);
}

Exit check_file(const CheckOptions& options, oracle::Frontend& frontend,
                const std::string& path) try {
  Exit status = Exit::Done;
  for (corpus::NamedCase& named : options.cases.load({path})) {
    const campaign::Prepared prepared = prepare_and_show(frontend, named, generic_capabilities());
    if (options.json) {
      print_json(verdict_json(named.name, prepared));
    } else {
      print_verdict(named.name, prepared);
    }
    if (prepared.judgement.verdict == oracle::Verdict::Undefined) status = Exit::Failure;
  }
  return status;
} catch (const InputError& error) {
  fmt::print(stderr, "clhunt: {}\n", error.what());
  return Exit::BadInput;
}

Exit check_cases(const CheckOptions& options) {
  oracle::Frontend frontend;
  Exit worst = Exit::Done;
  for (const std::string& path : options.paths)
    worst = std::max(worst, check_file(options, frontend, path));
  return worst;
}

}  // namespace

void declare_check(Command& root) {
  Command command = root.subcommand(
      "check", "Ask the oracle whether a kernel is well defined, and what it must output",
      "clhunt check kernel.cl --global 64 --local 8");
  const auto options = std::make_shared<CheckOptions>();
  command.positional("CASE", options->paths, "Cases or plain kernels");
  options->cases.declare(command);
  declare_json(command, options->json);
  command.action([options] { return check_cases(*options); });
}

}  // namespace clhunt::tools
