#include "campaign/store/damage.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "campaign/store/case_files.hpp"
#include "reducer/reducer.hpp"
#include "testcase/case_text.hpp"
#include "testcase/encoding.hpp"
#include "testcase/files.hpp"
#include "testcase/input_error.hpp"
#include "testcase/result_file.hpp"
#include "testcase/words.hpp"

namespace clhunt::campaign {
namespace {

std::optional<std::string> fault_of(const Path& file) try {
  read_stored_case(file);
  return std::nullopt;
} catch (const InputError& error) {
  return error.what();
}

std::optional<Loss> loss_of(const Finding& finding, const Records& records, const Path& campaign) {
  std::optional<std::string> fault = finding.lead.original.empty()
                                         ? "none was kept"
                                         : fault_of(campaign / finding.lead.smallest_file());
  if (!fault) return std::nullopt;
  for (const size_t member : finding.members) {
    const Failure& failure = records.failures[member];
    // The finding's command has the lead's switches.
    if (failure.switches == finding.lead.switches && !failure.original.empty() &&
        !fault_of(campaign / failure.original))
      return Loss{std::move(*fault), failure.original};
  }
  return Loss{std::move(*fault)};
}

// Says whether the file is sound.
bool set_aside_if_spoilt(const Path& file) {
  if (!fault_of(file)) return true;
  if (!testcase::is_taken(file)) return false;
  std::string kept = file.native() + ".damaged";
  while (testcase::is_taken(kept)) kept += '~';
  std::filesystem::rename(file, kept);
  return false;
}

void replace_lost_case(Failure& lead, const std::string& spare, const Path& campaign) {
  const Path lost = campaign / lead.smallest_file();
  set_aside_if_spoilt(lost);
  testcase::create_folder(lost.parent_path());
  testcase::write_file(lost, testcase::read_file(campaign / spare));
  lead.tokens = reducer::count_tokens(read_stored_case(lost));
  lead.reproduction_rate.reset();
  if (!lead.is_reduced()) return;
  lead.reduction = Reduction::Waiting;
  lead.reducing_seconds = 0;
  lead.failed_turns = 0;
}

}  // namespace

Case read_stored_case(const Path& file) {
  const std::string text = testcase::read_named_source(file);
  Case test = testcase::parse_case(text, file.native());
  if (!testcase::is_written_case(text) || testcase::trim(test.source()).empty())
    throw InputError(file.native() + " is no longer a whole case");
  return test;
}

std::vector<std::string> finding_folders_in(const Path& campaign) {
  std::vector<std::string> ids;
  std::error_code missing;
  for (const auto& entry : std::filesystem::directory_iterator(campaign / "findings", missing)) {
    const Path& folder = entry.path();
    const auto holds = [&](const char* name) { return testcase::is_taken(folder / name); };
    if (is_finding_id(folder.filename().native()) &&
        (holds("case.cl") || holds("case.clapi") || holds("original.cl") ||
         holds("original.clapi")))
      ids.push_back(folder.filename());
  }
  std::ranges::sort(ids);
  return ids;
}

void find_damage(Records& records, const Path& campaign) {
  // A failure that has joined another finding keeps its folder until its cases have been moved.
  std::set<std::string> recorded;
  for (const Failure& failure : records.failures)
    recorded.insert({failure.id, Path(failure.original).parent_path().filename()});
  for (Finding& finding : records.findings) {
    recorded.insert(finding.id);
    finding.loss = loss_of(finding, records, campaign);
    if (!finding.loss) continue;
    records.damage.push_back(fmt::format(
        "finding {} has lost its case: {}; {}", finding.id, finding.loss->reason,
        finding.loss->spare ? Path(*finding.loss->spare).filename().string() + " stands in"
                            : "no other is left"));
  }
  for (const std::string& id : finding_folders_in(campaign)) {
    if (!recorded.contains(id))
      records.damage.push_back((campaign / "findings" / id).native() + " has no record");
  }
}

std::optional<Path> usable_case_path(const Path& campaign, const Finding& finding) {
  if (!finding.loss) return campaign / finding.lead.smallest_file();
  if (!finding.loss->spare) return std::nullopt;
  return campaign / *finding.loss->spare;
}

std::vector<size_t> repair(Records& records, const Path& campaign) {
  std::vector<size_t> changed;
  for (const Finding& finding : records.findings) {
    Failure& lead = records.failures[finding.members.front()];
    set_aside_if_spoilt(unconfirmed_best_path(campaign, lead));
    if (!finding.loss || !finding.loss->spare || lead.original.empty()) continue;
    replace_lost_case(lead, *finding.loss->spare, campaign);
    changed.push_back(finding.members.front());
  }
  return changed;
}

}  // namespace clhunt::campaign
