#include "campaign/report/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "campaign/store/damage.hpp"
#include "runner/shell_words.hpp"

namespace clhunt::campaign {

std::vector<Finding> in_reading_order(std::vector<Finding> findings) {
  std::ranges::stable_sort(findings, [](const Finding& a, const Finding& b) {
    return std::tie(a.known, a.target, a.result.outcome, b.hits) <
           std::tie(b.known, b.target, b.result.outcome, a.hits);
  });
  return findings;
}

std::vector<std::string> facts_about(const Finding& finding) {
  std::vector<std::string> facts = {
      fmt::format("{} hit{}", finding.hits, finding.hits == 1 ? "" : "s")};
  if (finding.loss)
    facts.push_back(finding.loss->spare
                        ? "its case is lost, and " + *finding.loss->spare + " stands in"
                        : "its case is lost");
  if (finding.known) facts.emplace_back("already in the corpus");
  facts.push_back(fmt::format(
      fmt::runtime(finding.is_reduced() ? "reduced to {} tokens" : "not reduced ({} tokens)"),
      finding.tokens));
  if (finding.is_reduced() && !finding.result.signature_tells_cause)
    facts.push_back("needs: " + joined(finding.cause));
  if (finding.reproduction_rate && *finding.reproduction_rate < 1) {
    facts.push_back(
        fmt::format("shows in about {:.0f}% of runs", *finding.reproduction_rate * 100));
  }
  if (finding.passes_unoptimised)
    facts.emplace_back(*finding.passes_unoptimised ? "passes with -cl-opt-disable"
                                                   : "fails with -cl-opt-disable too");
  if (!finding.shared_with.empty())
    facts.push_back(fmt::format("also on {}", fmt::join(finding.shared_with, " and ")));
  return facts;
}

std::optional<std::string> reproduction_command(const Records& records, const Finding& finding,
                                                const Path& folder) {
  const std::optional<Path> path = usable_case_path(folder, finding);
  if (!path) return std::nullopt;
  std::string command = "clhunt run " + runner::shell_word(path->lexically_normal().native());
  const auto target = std::ranges::find(records.targets, finding.target, &TargetRecord::name);
  if (target != records.targets.end()) {
    for (const std::string& word : target->selector) command += ' ' + runner::shell_word(word);
  }
  // Until it is reduced, nothing says that it fails every time.
  if (finding.loss || finding.reproduction_rate.value_or(0) < 1) command += " --repeat 100";
  return command;
}

std::string format_duration(double seconds) {
  const long whole = std::lround(seconds);
  if (whole < 60) return fmt::format("{}s", whole);
  if (whole < 3600) return fmt::format("{}m{:02}s", whole / 60, whole % 60);
  return fmt::format("{}h{:02}m", whole / 3600, whole / 60 % 60);
}

}  // namespace clhunt::campaign
