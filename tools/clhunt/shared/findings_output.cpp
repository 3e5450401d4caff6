#include "tools/clhunt/shared/findings_output.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>
#include <utility>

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
  const campaign::Failure& lead = finding.lead;
  const std::optional<campaign::Commands> commands = commands_for(records, finding, folder);
  const fs::path dumps = campaign::dumps_folder(folder, finding.id);
  const auto unless_empty = [](const std::string& text) {
    return text.empty() ? Json() : Json(text);
  };
  Json object = {{"id", finding.id}, {"target", lead.target}};
  object.update(result_json(lead.result()));
  object.update({{"severity", diagnosis::kSeverityNames.name(lead.evidence.severity)},
                 {"status", finding.status()},
                 {"duplicate_of", unless_empty(finding.mark.of)},
                 {"note", unless_empty(finding.mark.note)},
                 {"fixed", lead.fix.has_value()},
                 {"cures", lead.evidence.cures()},
                 {"pass", or_null(lead.evidence.pass)},
                 {"switches", lead.switches},
                 {"hits", finding.hits},
                 {"unsorted", finding.unsorted},
                 {"case", or_null(usable_case_path(folder, finding))},
                 {"dumps", fs::is_directory(dumps) ? Json(dumps) : Json()},
                 {"reduced", lead.is_reduced()},
                 {"known", finding.is_known()},
                 {"tokens", lead.tokens},
                 {"cause", lead.cause},
                 {"found_after", finding.found_after},
                 {"reducing_seconds", lead.reducing_seconds},
                 {"reproduction_rate", or_null(lead.reproduction_rate)},
                 {"passes_unoptimised", or_null(passes_unoptimised(finding))},
                 {"shared_with", lead.shared_with},
                 {"command", commands ? Json(commands->run) : Json()},
                 {"debugger", commands ? Json(commands->debug) : Json()}});
  return object;
}

Json records_json(const campaign::Records& records, const fs::path& folder) {
  Json object = {{"tests", records.tests()},      {"seconds", records.campaign.seconds},
                 {"seed", records.campaign.seed}, {"findings", Json::array()},
                 {"targets", Json::array()},      {"damage", records.damage},
                 {"left_out", Json::array()},     {"finish", finishing_commands(records, folder)}};
  for (const campaign::Finding& finding : in_reading_order(records.findings))
    object["findings"].push_back(finding_json(records, finding, folder));
  for (const auto& [name, reason] : records.campaign.left_out)
    object["left_out"].push_back({{"case", name}, {"reason", reason}});
  for (const campaign::TargetRecord& target : records.targets) {
    object["targets"].push_back(
        {{"target", target.name},
         {"selector", target.selector},
         {"tests", target.tests},
         {"mutants", target.mutants},
         {"blocks", target.blocks.empty() ? Json() : Json(target.blocks.back().blocks)},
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
  const campaign::Failure& lead = finding.lead;
  print_out("{}  {}  {}: {}\n  {}\n", finding.id, lead.target, coloured(lead.result().outcome),
            lead.result().title, fmt::join(facts_about(finding), ", "));
  if (const std::vector<std::string> cures = lead.evidence.cures(); !cures.empty())
    print_out("  cured by: {}\n", fmt::join(cures, "; "));
  if (lead.is_reduced() && finding.is_open() && !finding.was_in_corpus)
    print_kernel(folder / lead.smallest_file());
  if (const auto commands = commands_for(records, finding, folder))
    print_out("  {}\n", commands->run);
  print_out("\n");
}

void print_findings(const campaign::Records& records, const fs::path& folder) {
  bool has_minor = false;
  for (const campaign::Finding& finding : in_reading_order(records.findings)) {
    if (!finding.lead.is_minor()) {
      print_finding(records, finding, folder);
      continue;
    }
    if (!std::exchange(has_minor, true))
      print_out(
          "Minor, since the conformance suite would accept them; the report has their cases:\n");
    print_out("{}  {}  {}{}\n", finding.id, finding.lead.target, finding.lead.result().title,
              finding.is_open() ? "" : fmt::format(" ({})", finding.status()));
  }
  if (has_minor) print_out("\n");
}

// "9 findings, 3 of them minor, 2 of them known, 1 of them fixed"
std::string findings_counted(const std::vector<campaign::Finding>& findings) {
  std::string text = counted(findings.size(), "finding");
  const auto add = [&](std::string_view word, auto has_it) {
    if (const ptrdiff_t count = std::ranges::count_if(findings, has_it); count > 0)
      text += fmt::format(", {} of them {}", count, word);
  };
  using campaign::Finding;
  add("minor", [](const Finding& finding) { return finding.lead.is_minor(); });
  add("known", [](const Finding& finding) { return finding.is_known(); });
  for (const std::string_view status : {"ignored", "duplicate"})
    add(status, [&](const Finding& finding) { return finding.status() == status; });
  add("fixed", [](const Finding& finding) { return finding.lead.fix.has_value(); });
  return text;
}

}  // namespace

void report_findings(const campaign::Records& records, const fs::path& folder, bool json) {
  if (json) {
    print_json(records_json(records, folder));
  } else {
    print_findings(records, folder);
    for (const campaign::TargetRecord& target : records.targets) {
      print_out(
          "{}: {}, {} failed{}\n", target.name, counted(target.tests, "test"), target.failures,
          target.blocks.empty() ? ""
                                : fmt::format(", {} blocks reached", target.blocks.back().blocks));
    }
    print_out("{} in {}: {}\n", counted(records.tests(), "test"),
              campaign::format_duration(records.campaign.seconds),
              findings_counted(records.findings));
  }
  for (const std::string& loss : records.damage) print_err("clhunt: damage: {}\n", loss);
  for (const std::string& command : finishing_commands(records, folder))
    print_err("To reduce the findings that still wait: {}\n", command);
  print_err("Report: {}\n", write_html_report(records, folder).string());
}

}  // namespace clhunt::tools
