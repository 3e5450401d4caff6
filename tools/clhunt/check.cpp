#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "reducer/reducer.hpp"
#include "testcase/case_text.hpp"
#include "tools/clhunt/commands.hpp"
#include "tools/clhunt/shared/output.hpp"
#include "tools/clhunt/shared/preparation.hpp"
#include "tools/clhunt/shared/shared_options.hpp"

namespace clhunt::tools {
namespace {

// A longer list would only repeat itself, or is not known whole.
constexpr size_t kMostListedLanes = size_t{4} << 20;
// A terminal gets no more than this; --json has them all.
constexpr size_t kMostShownLanes = 4096;

struct CheckOptions {
  std::vector<std::string> paths;
  CaseOptions cases;
  TargetOptions target;
  bool json = false;
};

Json expected_json(const diagnosis::Prepared& prepared) {
  Json buffers = Json::object();
  for (const Expectation& expectation : prepared.judgement.expectations) {
    const Elements& layout = *memory_of(*find_argument(prepared.test.run(), expectation.name));
    Json& lanes = buffers[expectation.name] = Json::array();
    const size_t listed = layout.lane_count() <= kMostListedLanes ? layout.lane_count()
                          : expectation.is_listed()               ? expectation.lanes.size()
                                                                  : 0;
    for (size_t lane = 0; lane < listed; ++lane)
      lanes.push_back(testcase::format_allowed(layout.type.scalar, expectation.lane(lane)));
  }
  return buffers;
}

Json flaws_json(const oracle::Judgement& judgement) {
  Json flaws = Json::array();
  for (const oracle::Flaw& flaw : judgement.flaws) {
    flaws.push_back({{"problem", name_of(flaw.problem)},
                     {"reason", flaw.reason},
                     {"line", flaw.line},
                     {"file", flaw.file},
                     {"work_item", flaw.work_item ? Json(*flaw.work_item) : Json()}});
  }
  return flaws;
}

Json verdict_json(const std::string& name, const diagnosis::Prepared& prepared) {
  const oracle::Judgement& judgement = prepared.judgement;
  return {{"case", name},
          {"kernel", kernel_name(prepared.test)},
          {"verdict", name_of(judgement.verdict)},
          {"reason", judgement.reason + (judgement.advice.empty() ? "" : "; " + judgement.advice)},
          {"line", judgement.line},
          {"file", judgement.file},
          {"problem", name_of(judgement.problem)},
          {"work_item", judgement.work_item ? Json(*judgement.work_item) : Json()},
          {"problems", flaws_json(judgement)},
          {"inferred", prepared.inferred},
          {"sampled", judgement.sample.has_value()},
          {"written", prepared.counts.written},
          {"compared", prepared.counts.compared},
          {"expect", expected_json(prepared)},
          {"printed", judgement.printed ? Json(*judgement.printed) : Json()},
          {"contradicts_header", prepared.contradicted},
          {"tokens", reducer::count_tokens(prepared.test)}};
}

// As header lines, ready to paste.
void print_expected(const diagnosis::Prepared& prepared) {
  if (!prepared.test.is_kernel()) return;
  KernelRun shown = {.arguments = prepared.test.run().arguments,
                     .printed = prepared.judgement.printed};
  for (const Expectation& expectation : prepared.judgement.expectations) {
    if (expectation.lanes.size() <= kMostShownLanes && expectation.is_listed()) {
      shown.expectations.push_back(expectation);
    } else {
      print_out("  {} has too many values to show\n", expectation.name);
    }
  }
  for (Argument& argument : shown.arguments) {
    if (Elements* data = elements_of(argument)) data->lanes = {};
  }
  const std::string header = testcase::format_case({shown});
  const size_t start = std::min(header.find("// @expect"), header.find("// @printed"));
  if (start != std::string::npos) print_bytes(header.substr(start));
}

void print_verdict(const std::string& name, const diagnosis::Prepared& prepared) {
  const oracle::Judgement& judgement = prepared.judgement;
  if (judgement.verdict == oracle::Verdict::Defined) {
    print_out("{}: defined{}\n", name,
              prepared.contradicted ? ", but the case's own @expect differs from this" : "");
  } else {
    print_out("{}: {}: {}\n", name, name_of(judgement.verdict), diagnosis::describe(judgement));
  }
  for (size_t i = 1; i < judgement.flaws.size(); ++i)
    print_out("  also {}\n", diagnosis::describe(judgement.flaws[i]));
  if (const auto sample = describe_sample(judgement)) print_out("  judged by {}\n", *sample);
  if (judgement.verdict == oracle::Verdict::Defined) print_expected(prepared);
}

Exit check_cases(const CheckOptions& options) {
  const Capabilities device = options.target.request.names_none()
                                  ? generic_capabilities()
                                  : options.target.find().device.capabilities;
  std::set<oracle::Verdict> verdicts;
  const auto check_one = [&](const std::string& name, const diagnosis::Prepared& prepared) {
    options.json ? print_json(verdict_json(name, prepared)) : print_verdict(name, prepared);
    verdicts.insert(prepared.judgement.verdict);
  };
  const bool all_were_read =
      for_each_case(options.paths, options.cases.overrides, device, check_one);
  if (verdicts.contains(oracle::Verdict::Undefined)) return Exit::Failure;
  if (!all_were_read || verdicts.empty()) return Exit::BadInput;
  return verdicts.contains(oracle::Verdict::Unknown) ? Exit::NothingToDo : Exit::Done;
}

}  // namespace

void declare_check(Command& root) {
  Command command = root.subcommand(
      "check", "Ask the oracle whether a kernel is well defined, and what it must output",
      "clhunt check kernel.cl --global 64 --local 8");
  const auto options = std::make_shared<CheckOptions>();
  command.positional("CASE", options->paths, "Cases, plain kernels or folders of them");
  options->target.declare(command);
  options->cases.declare(command);
  declare_json(command, options->json);
  command.action([options] { return check_cases(*options); });
}

}  // namespace clhunt::tools
