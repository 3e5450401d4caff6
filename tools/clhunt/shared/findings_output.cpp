#include "tools/clhunt/shared/findings_output.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>

#include "campaign/report/html_report.hpp"
#include "campaign/report/summary.hpp"
#include "campaign/store/damage.hpp"
#include "runner/driver_messages.hpp"
#include "testcase/input_error.hpp"
#include "tools/clhunt/shared/output.hpp"

namespace clhunt::tools {
namespace {

namespace fs = std::filesystem;

constexpr ptrdiff_t kLongestKernelPrinted = 20;  // lines
constexpr size_t kLongestKernelBytes = 4000;

template <typename T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

std::string counted(uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

Json finding_json(const campaign::Records& records, const campaign::Finding& finding,
                  const fs::path& folder) {
  Json object = {{"id", finding.id}, {"target", finding.target}};
  object.update(result_json(finding.result));
  object.update({{"hits", finding.hits},
                 {"case", or_null(usable_case_path(folder, finding))},
                 {"reduced", finding.is_reduced()},
                 {"known", finding.known},
                 {"tokens", finding.tokens},
                 {"cause", finding.cause},
                 {"found_after", finding.found_after},
                 {"reproduction_rate", or_null(finding.reproduction_rate)},
                 {"passes_unoptimised", or_null(finding.passes_unoptimised)},
                 {"shared_with", finding.shared_with},
                 {"command", or_null(reproduction_command(records, finding, folder))}});
  return object;
}

Json records_json(const campaign::Records& records, const fs::path& folder) {
  Json object = {{"tests", records.tests()},      {"seconds", records.campaign.seconds},
                 {"seed", records.campaign.seed}, {"findings", Json::array()},
                 {"targets", Json::array()},      {"damage", records.damage}};
  for (const campaign::Finding& finding : in_reading_order(records.findings))
    object["findings"].push_back(finding_json(records, finding, folder));
  for (const campaign::TargetRecord& target : records.targets) {
    object["targets"].push_back({{"target", target.name},
                                 {"selector", target.selector},
                                 {"tests", target.tests},
                                 {"failures", target.failures},
                                 {"unconfirmed", target.unconfirmed},
                                 {"unjudged", target.unjudged},
                                 {"driver_cpu_seconds", target.driver_cpu_seconds},
                                 {"timed_out_seconds", target.timed_out_seconds},
                                 {"job_seconds", target.job_seconds},
                                 {"triage_seconds", target.triage_seconds},
                                 {"reducing_seconds", target.reducing_seconds}});
  }
  return object;
}

void print_kernel(const fs::path& path) try {
  const std::string source = campaign::read_stored_case(path).source();
  if (std::ranges::count(source, '\n') > kLongestKernelPrinted) return;
  std::istringstream lines(runner::printable(source, kLongestKernelBytes));
  for (std::string line; std::getline(lines, line);) print_out("    {}\n", line);
} catch (const InputError&) {
  return;  // the loss is named, or a running campaign has folded the finding into another
}

void print_finding(const campaign::Records& records, const campaign::Finding& finding,
                   const fs::path& folder) {
  print_out("{}  {}  {}: {}\n  {}\n", finding.id, finding.target, coloured(finding.result.outcome),
            finding.result.title, fmt::join(facts_about(finding), ", "));
  if (finding.is_reduced() && !finding.known) print_kernel(case_path(folder, finding));
  if (const auto command = reproduction_command(records, finding, folder))
    print_out("  {}\n", *command);
  print_out("\n");
}

}  // namespace

void report_findings(const campaign::Records& records, const fs::path& folder, bool json) {
  if (json) {
    print_json(records_json(records, folder));
  } else {
    for (const campaign::Finding& finding : in_reading_order(records.findings))
      print_finding(records, finding, folder);
    const ptrdiff_t known = std::ranges::count(records.findings, true, &campaign::Finding::known);
    for (const campaign::TargetRecord& target : records.targets) {
      print_out("{}: {}, {} failed\n", target.name, counted(target.tests, "test"), target.failures);
    }
    print_out("{} in {}: {}{}\n", counted(records.tests(), "test"),
              campaign::format_duration(records.campaign.seconds),
              counted(records.findings.size(), "finding"),
              known > 0 ? fmt::format(", {} of them known", known) : "");
  }
  for (const std::string& loss : records.damage) print_err("clhunt: damage: {}\n", loss);
  print_err("Report: {}\n", write_html_report(records, folder).string());
}

}  // namespace clhunt::tools
