#include "campaign/store/damage.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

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

std::optional<Loss> loss_of(const Finding& finding, const Path& campaign) {
  std::optional<std::string> fault = fault_of(case_path(campaign, finding));
  if (!fault) return std::nullopt;
  std::vector spares = {original_path(campaign, finding)};
  for (const CaseName& name : finding.samples)
    spares.push_back(sample_path(campaign, finding, name));
  const auto spare = std::ranges::find(spares, std::optional<std::string>(), fault_of);
  if (spare == spares.end()) return Loss{std::move(*fault)};
  return Loss{std::move(*fault), spare->filename()};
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
  std::set<std::string> recorded;
  for (Finding& finding : records.findings) {
    recorded.insert(finding.id);
    finding.loss = loss_of(finding, campaign);
    if (!finding.loss) continue;
    records.damage.push_back(fmt::format(
        "finding {} has lost its case: {}; {}", finding.id, finding.loss->reason,
        finding.loss->spare ? *finding.loss->spare + " stands in" : "no other is left"));
  }
  for (const std::string& id : finding_folders_in(campaign)) {
    if (!recorded.contains(id))
      records.damage.push_back((campaign / "findings" / id).native() + " has no record");
  }
}

std::optional<Path> usable_case_path(const Path& campaign, const Finding& finding) {
  if (!finding.loss) return case_path(campaign, finding);
  if (!finding.loss->spare) return std::nullopt;
  return finding_folder(campaign, finding) / *finding.loss->spare;
}

bool repair(Finding& finding, const Path& campaign) {
  testcase::create_folder(finding_folder(campaign, finding));
  set_aside_if_spoilt(unconfirmed_best_path(campaign, finding));
  const bool has_lost_samples = std::erase_if(finding.samples, [&](const CaseName& name) {
                                  return !set_aside_if_spoilt(sample_path(campaign, finding, name));
                                }) > 0;
  const std::optional<Path> spare = usable_case_path(campaign, finding);
  if (!finding.loss || !spare) return has_lost_samples;
  const Case test = read_stored_case(*spare);
  set_aside_if_spoilt(case_path(campaign, finding));
  testcase::write_file(case_path(campaign, finding), testcase::read_file(*spare));
  finding.loss.reset();
  finding.tokens = reducer::count_tokens(test);
  finding.fingerprint = testcase::fingerprint(test);
  finding.reproduction_rate.reset();
  if (finding.is_reduced()) {
    finding.state = FindingState::Waiting;
    finding.reducing_seconds = 0;
    finding.failed_turns = 0;
  }
  return true;
}

}  // namespace clhunt::campaign
