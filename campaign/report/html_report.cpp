#include "campaign/report/html_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <kainjow/mustache.hpp>

#include "campaign/report/highlight.hpp"
#include "campaign/report/summary.hpp"
#include "campaign/store/damage.hpp"
#include "runner/driver_messages.hpp"
#include "testcase/encoding.hpp"
#include "testcase/files.hpp"
#include "testcase/input_error.hpp"
#include "testcase/result_file.hpp"

namespace clhunt::campaign {
namespace {

using View = kainjow::mustache::data;
using Fields = kainjow::mustache::object;

constexpr const char* kPageTemplate =
#include "page_template.inc"
    ;
constexpr size_t kLongestKernelShown = 12'000;
constexpr double kPlotWidth = 640;  // as in the template
constexpr double kPlotHeight = 140;
constexpr double kLabelBelowLine = 18;

template <typename Range, typename Convert>
View list_view(const Range& items, Convert convert) {
  View list(View::type::list);
  for (const auto& item : items) list.push_back(convert(item));
  return list;
}

View text_list(const std::vector<std::string>& texts) {
  return list_view(texts, [](const std::string& text) { return View(text); });
}

std::string kernel_html(const Path& path) {
  try {
    return highlighted(runner::printable(testcase::read_file(path), kLongestKernelShown));
  } catch (const InputError& error) {
    // A running campaign may have folded the finding into another by now.
    return highlighted(std::string("// ") + error.what());
  }
}

std::vector<std::string> dumps_of(const Finding& finding, const Path& folder) {
  std::error_code none;
  std::vector<std::string> files;
  for (const auto& entry :
       std::filesystem::directory_iterator(dumps_folder(folder, finding.id), none))
    files.push_back(entry.path());
  std::ranges::sort(files);
  return files;
}

View finding_view(const Records& records, const Finding& finding, const Path& folder) {
  const Failure& lead = finding.lead;
  const runner::Result& result = lead.result();
  const auto target = std::ranges::find(records.targets, lead.target, &TargetRecord::name);
  const std::optional<Commands> commands = commands_for(records, finding, folder);
  const std::vector<std::string> cures = lead.evidence.cures();
  const std::vector<std::string> dumps = dumps_of(finding, folder);
  return Fields{
      {"id", finding.id},
      {"target", lead.target},
      {"target_number", std::to_string(target - records.targets.begin())},
      {"outcome", std::string(name_of(result.outcome))},
      {"phase", std::string(name_of(result.phase))},
      {"title", result.title},
      {"signature", result.signature},
      {"hits", std::to_string(finding.hits)},
      {"size", lead.is_reduced() ? std::to_string(lead.tokens) : "not reduced"},
      {"status", finding.is_open() && finding.was_in_corpus ? "in the corpus"
                                                            : std::string(finding.status())},
      {"facts", text_list(facts_about(finding))},
      {"has_cures", !cures.empty()},
      {"cures", text_list(cures)},
      {"is_incurable", cures.empty() && lead.evidence.is_complete},
      {"has_dumps", !dumps.empty()},
      {"dumps", text_list(dumps)},
      {"has_commands", commands.has_value()},
      {"commands",
       commands ? commands->run + '\n' + commands->explain + '\n' + commands->debug : ""},
      {"kernel_html",
       kernel_html(usable_case_path(folder, finding).value_or(folder / lead.smallest_file()))},
      {"has_mismatches", !result.mismatches.empty()},
      {"mismatches", list_view(result.mismatches,
                               [](const runner::Mismatch& lane) {
                                 return Fields{{"place", lane.place},
                                               {"expected", lane.expected},
                                               {"actual", lane.actual}};
                               })},
      {"has_frames", !result.frames.empty()},
      {"frames", text_list(result.frames)},
      {"has_log", !result.log.empty()},
      {"log", result.log},
  };
}

View target_view(const Records& records, const TargetRecord& target) {
  const auto count_of = [&](auto is_counted) {
    return std::to_string(std::ranges::count_if(records.findings, [&](const Finding& finding) {
      return finding.lead.target == target.name && !finding.lead.is_minor() &&
             is_counted(finding.lead.result().outcome);
    }));
  };
  using enum Outcome;
  return Fields{
      {"name", target.name},
      {"number", std::to_string(&target - records.targets.data())},
      {"tests", std::to_string(target.tests)},
      {"failures", std::to_string(target.failures)},
      {"crashes", count_of([](Outcome outcome) { return outcome == Crash; })},
      {"wrong_results", count_of([](Outcome outcome) { return outcome == WrongResult; })},
      {"hangs", count_of([](Outcome outcome) { return outcome == Hang; })},
      {"others", count_of([](Outcome outcome) {
         return outcome != Crash && outcome != WrongResult && outcome != Hang;
       })},
      {"minor", std::to_string(std::ranges::count_if(records.findings,
                                                     [&](const Finding& finding) {
                                                       return finding.lead.target == target.name &&
                                                              finding.lead.is_minor();
                                                     }))},
      {"properties", list_view(target.properties,
                               [](const runner::Property& property) {
                                 return Fields{{"key", property.name}, {"value", property.value}};
                               })},
  };
}

// An SVG path that steps up at each finding.
std::string plot_path(const Records& records) {
  std::vector<double> times(records.findings.size());
  std::ranges::transform(records.findings, times.begin(), &Finding::found_after);
  std::ranges::sort(times);
  const double end = std::max(records.campaign.seconds, 1.0);
  std::string path = fmt::format("M0 {}", kPlotHeight);
  for (const double time : times) {
    path += fmt::format("H{:.1f}v-{:.3f}", kPlotWidth * std::min(time / end, 1.0),
                        kPlotHeight / static_cast<double>(times.size()));
  }
  return path + fmt::format("H{}", kPlotWidth);
}

// One line for each target whose coverage was measured, all to the scale of the highest.
View block_plot(const Records& records) {
  uint64_t highest = 0;
  for (const TargetRecord& target : records.targets) {
    for (const BlocksAt& point : target.blocks) highest = std::max(highest, point.blocks);
  }
  if (highest == 0) return false;
  const double end = std::max(records.campaign.seconds, 1.0);
  View lines(View::type::list);
  for (const TargetRecord& target : records.targets) {
    std::string path = fmt::format("M0 {}", kPlotHeight);
    double height = kPlotHeight;
    for (const auto& [seconds, blocks] : target.blocks) {
      height = kPlotHeight * (1 - static_cast<double>(blocks) / static_cast<double>(highest));
      path += fmt::format("L{:.1f} {:.1f}", kPlotWidth * std::min(seconds / end, 1.0), height);
    }
    if (target.blocks.empty()) continue;
    lines.push_back(Fields{{"path", path},
                           {"label_height", fmt::format("{:.0f}", height + kLabelBelowLine)},
                           {"name", target.name},
                           {"blocks", std::to_string(target.blocks.back().blocks)}});
  }
  return Fields{{"lines", lines}};
}

// The findings of one severity.
View section_view(const Records& records, diagnosis::Severity severity, const Path& folder) {
  std::vector<Finding> findings = in_reading_order(records.findings);
  std::erase_if(findings,
                [&](const Finding& finding) { return finding.lead.evidence.severity != severity; });
  return Fields{{"is_minor", severity == diagnosis::Severity::Minor},
                {"is_empty", findings.empty()},
                {"count", std::to_string(findings.size())},
                {"findings", list_view(findings, [&](const Finding& finding) {
                   return finding_view(records, finding, folder);
                 })}};
}

}  // namespace

Path html_report_path(const Path& folder) {
  Path path = folder / "report" / "index.html";
  testcase::refuse_foreign_file(path, [](std::string_view page) {
    return page.empty() || page.find("<title>clhunt: ") != std::string_view::npos;
  });
  return path;
}

Path write_html_report(const Records& records, const Path& folder) {
  const View page = Fields{
      {"tests", std::to_string(records.tests())},
      {"duration", format_duration(records.campaign.seconds)},
      {"finding_count", std::to_string(records.findings.size())},
      {"has_findings", !records.findings.empty()},
      {"damage", text_list(records.damage)},
      {"plot", plot_path(records)},
      {"block_plot", block_plot(records)},
      {"left_out",
       list_view(records.campaign.left_out,
                 [](const LeftOut& left) { return View(left.name + ": " + left.reason); })},
      {"has_left_out", !records.campaign.left_out.empty()},
      {"targets",
       list_view(records.targets,
                 [&](const TargetRecord& target) { return target_view(records, target); })},
      {"finishing", text_list(finishing_commands(records, std::filesystem::absolute(folder)))},
      {"sections", list_view(std::array{diagnosis::Severity::Serious, diagnosis::Severity::Minor},
                             [&](diagnosis::Severity severity) {
                               return section_view(records, severity,
                                                   std::filesystem::absolute(folder));
                             })},
  };
  Path path = html_report_path(folder);
  testcase::create_folder(path.parent_path());
  testcase::write_file(
      path, testcase::valid_utf8(kainjow::mustache::mustache(kPageTemplate).render(page)));
  return path;
}

}  // namespace clhunt::campaign
