#include "campaign/store/parts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "campaign/store/store.hpp"
#include "campaign/store/target_key.hpp"
#include "testcase/files.hpp"
#include "testcase/input_error.hpp"
#include "testcase/result_file.hpp"
#include "testcase/stable_hash.hpp"

namespace clhunt::campaign {
namespace {

bool holds_tests_of(const Part& whole, const Part& part, const TargetRecord& target) {
  const auto same = std::ranges::find(whole.records.targets, target.name, &TargetRecord::name);
  if (same == whole.records.targets.end() || target_key(*same) != target_key(target)) return false;
  std::map<LegKey, Stretch> held = stretches_of(*same, whole.history);
  return std::ranges::all_of(stretches_of(target, part.history), [&](const auto& entry) {
    const Stretch& own = held[entry.first];
    return united(own, entry.second).tally.tests == own.tally.tests;
  });
}

bool holds_finding(const Part& whole, const Finding& finding) {
  const std::vector<Finding>& findings = whole.records.findings;
  const auto same = std::ranges::find(findings, finding.id, &Finding::id);
  if (same != findings.end()) {
    return finding.loss ||
           (!same->loss && same->tokens <= finding.tokens &&
            same->is_reduced() >= finding.is_reduced() && same->known >= finding.known);
  }
  return !finding.is_reduced() && std::ranges::count(whole.history.folded, finding.id) > 0;
}

bool holds_all_of(const Part& whole, const Part& part) {
  return whole.records.campaign.id == part.records.campaign.id &&
         std::ranges::all_of(
             part.records.targets,
             [&](const TargetRecord& each) { return holds_tests_of(whole, part, each); }) &&
         std::ranges::all_of(part.records.findings,
                             [&](const Finding& each) { return holds_finding(whole, each); });
}

Path new_part_folder(const Part& input, const Path& merged) {
  const std::string first =
      merged / "parts" / std::to_string(testcase::stable_hash(input.records.campaign.id));
  std::string folder = first;
  for (int copy = 2; testcase::is_taken(folder); ++copy) folder = fmt::format("{}-{}", first, copy);
  return folder;
}

std::optional<std::string> contents_if_readable(const Path& file) try {
  return testcase::read_file(file);
} catch (const InputError&) {
  return std::nullopt;
}

}  // namespace

Part read_part(const Path& folder) {
  Part part{folder};
  part.records = read_records(folder, &part.history);
  return part;
}

std::vector<Part> parts_of(const Path& merged, std::vector<std::string>& damage) {
  std::error_code missing;
  const std::set<Path> folders(std::filesystem::directory_iterator(merged / "parts", missing), {});
  std::vector<Part> parts;
  for (const Path& folder : folders) {
    if (!testcase::is_taken(folder / "lock") && !testcase::is_taken(folder / kDatabaseName))
      continue;
    try {
      parts.push_back(read_part(folder));
    } catch (const InputError& error) {
      damage.emplace_back(error.what());
    }
  }
  return parts;
}

void take_in(const Part& input, const Path& merged, std::vector<Part>& parts) {
  auto place =
      std::ranges::find_if(parts, [&](const Part& old) { return holds_all_of(input, old); });
  if (place == parts.end()) {
    if (std::ranges::any_of(parts, [&](const Part& old) { return holds_all_of(old, input); }))
      return;
    place = parts.insert(parts.end(), {new_part_folder(input, merged)});
  }
  const Path folder = place->folder;
  Store store(folder);
  store.save(input.records.campaign);
  for (const Finding& finding : input.records.findings)
    copy_cases(finding_folder(input.folder, finding), finding_folder(folder, finding));
  copy_cases(unconfirmed_folder(input.folder), unconfirmed_folder(folder));
  store.replace(input.records, input.history);
  remove_cases_of_dropped(place->records.findings, input.records.findings, folder);
  *place = read_part(folder);
}

void copy_cases(const Path& from, const Path& to) {
  std::error_code gone;
  for (const auto& entry : std::filesystem::directory_iterator(from, gone)) {
    const std::string name = entry.path().filename();
    if (name.starts_with('.') || !is_regular_file(entry.symlink_status(gone))) continue;
    const std::optional<std::string> contents = contents_if_readable(entry.path());
    if (!contents || contents == contents_if_readable(to / name)) continue;
    testcase::create_folder(to);
    testcase::write_file(to / name, *contents);
  }
}

void remove_cases_of_dropped(const std::vector<Finding>& before, const std::vector<Finding>& after,
                             const Path& campaign) {
  for (const Finding& old : before) {
    if (std::ranges::count(after, old.id, &Finding::id) > 0) continue;
    std::vector files = {case_path(campaign, old), original_path(campaign, old),
                         unconfirmed_best_path(campaign, old)};
    for (const CaseName& name : old.samples) files.push_back(sample_path(campaign, old, name));
    files.push_back(finding_folder(campaign, old));
    std::error_code missing_or_not_empty;
    for (const Path& file : files) std::filesystem::remove(file, missing_or_not_empty);
  }
}

}  // namespace clhunt::campaign
