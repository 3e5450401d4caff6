#include "campaign/report/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <tuple>

#include "campaign/store/damage.hpp"
#include "diagnosis/experiments/notes.hpp"
#include "runner/shell_words.hpp"
#include "testcase/options.hpp"

namespace clhunt::campaign {

namespace {

std::string as_arguments(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words) text += ' ' + runner::shell_word(word);
  return text;
}

void add_standing(const Finding& finding, std::vector<std::string>& facts) {
  if (finding.loss) {
    facts.push_back(finding.loss->spare
                        ? "its case is lost, and " +
                              Path(*finding.loss->spare).filename().string() + " stands in"
                        : "its case is lost");
  }
  if (finding.lead.fix) facts.push_back("fixed: it no longer fails on " + finding.lead.fix->target);
  if (finding.was_in_corpus) facts.emplace_back("already in the corpus");
  const Mark& mark = finding.mark;
  if (mark.status != Status::Open)
    facts.push_back(fmt::format("marked {}{}", kStatusNames.name(mark.status),
                                mark.of.empty() ? "" : " of " + mark.of));
  if (!mark.note.empty()) facts.push_back("note: " + mark.note);
}

}  // namespace

std::vector<Finding> in_reading_order(std::vector<Finding> findings) {
  std::ranges::stable_sort(findings, {}, [](const Finding& finding) {
    const Failure& lead = finding.lead;
    return std::tuple(lead.is_minor(), !finding.is_open(), finding.was_in_corpus,
                      std::string_view(lead.target), lead.result().outcome,
                      UINT64_MAX - finding.hits);
  });
  return findings;
}

std::vector<std::string> facts_about(const Finding& finding) {
  const Failure& lead = finding.lead;
  std::vector<std::string> facts = {
      fmt::format("{} hit{}", finding.hits, finding.hits == 1 ? "" : "s")};
  if (finding.unsorted > 0)
    facts.push_back(fmt::format("{} more that may be this bug or another", finding.unsorted));
  add_standing(finding, facts);
  facts.push_back(fmt::format(
      fmt::runtime(lead.is_reduced() ? "reduced to {} tokens" : "not reduced ({} tokens)"),
      lead.tokens));
  if (lead.reproduction_rate && *lead.reproduction_rate < 1)
    facts.push_back(fmt::format("shows in about {:.0f}% of runs", *lead.reproduction_rate * 100));
  if (!lead.switches.empty())
    facts.push_back(fmt::format("seen with {}", fmt::join(lead.switches, " and ")));
  if (lead.result().culprit == runner::Culprit::Producer)
    facts.emplace_back("the SPIR-V producer is at fault");
  if (lead.evidence.pass) facts.push_back("guilty pass: " + *lead.evidence.pass);
  if (passes_unoptimised(finding) == false) facts.emplace_back("fails with -cl-opt-disable too");
  if (!lead.shared_with.empty())
    facts.push_back(
        fmt::format("has this outcome on {} too", fmt::join(lead.shared_with, " and ")));
  return facts;
}

std::optional<bool> passes_unoptimised(const Finding& finding) {
  using diagnosis::Answer;
  const std::optional<Answer> answer = finding.lead.evidence.answer_to(
      {diagnosis::Experiment::Kind::Option, std::string(testcase::kOptimiserOff)});
  if (answer != Answer::Cures && answer != Answer::Fails) return std::nullopt;
  return answer == Answer::Cures;
}

std::optional<Commands> commands_for(const Records& records, const Finding& finding,
                                     const Path& folder) {
  const std::optional<Path> usable = usable_case_path(folder, finding);
  if (!usable) return std::nullopt;
  const Path path = usable->lexically_normal();
  const Failure& lead = finding.lead;
  const auto target = std::ranges::find(records.targets, lead.target, &TargetRecord::name);
  std::vector<std::string> selector;
  if (target != records.targets.end()) selector = target->selector;
  for (const std::string& setting : lead.switches)
    selector.insert(selector.end(), {"--env", setting});
  const std::string arguments = as_arguments({path.native()}) + as_arguments(selector);
  // Until it is reduced, nothing says that it fails every time.
  const bool is_sure = !finding.loss && lead.reproduction_rate.value_or(0) >= 1;
  return Commands{"clhunt run" + arguments + (is_sure ? "" : " --repeat 100"),
                  "clhunt explain" + arguments, diagnosis::debugger_command(path, selector)};
}

std::vector<std::string> finishing_commands(const Records& records, const Path& folder) {
  const CampaignRecord& campaign = records.campaign;
  std::vector<std::string> options = campaign.limits;
  if (!campaign.corpus.empty()) options.insert(options.end(), {"--corpus", campaign.corpus});
  std::vector<std::string> commands;
  for (const TargetRecord& target : records.targets) {
    const auto waits = [&](const Finding& finding) {
      return finding.lead.target == target.name && wants_reducing(finding) &&
             usable_case_path(folder, finding);
    };
    // Its options now choose a later version of the driver.
    const bool is_replaced =
        std::ranges::count(std::span(&target + 1, std::to_address(records.targets.end())),
                           target.selector, &TargetRecord::selector) > 0;
    if (campaign.merged || is_replaced || std::ranges::none_of(records.findings, waits)) continue;
    commands.push_back("clhunt fuzz --count 0" + as_arguments({"--out", folder.native()}) +
                       as_arguments(target.selector) + as_arguments(options));
  }
  return commands;
}

std::string format_duration(double seconds) {
  const long whole = std::lround(seconds);
  if (whole < 60) return fmt::format("{}s", whole);
  if (whole < 3600) return fmt::format("{}m{:02}s", whole / 60, whole % 60);
  return fmt::format("{}h{:02}m", whole / 3600, whole / 60 % 60);
}

}  // namespace clhunt::campaign
