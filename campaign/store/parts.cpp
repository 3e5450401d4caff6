#include "campaign/store/parts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "campaign/store/case_files.hpp"
#include "campaign/store/store.hpp"
#include "campaign/store/target_key.hpp"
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

bool holds_failures_of(const Part& whole, const Part& part) {
  std::map<std::pair<std::string, std::string>, const Failure*> held;
  for (const Failure& failure : whole.records.failures)
    held[{failure.target, failure.key}] = &failure;
  const auto holds = [&](const Failure& failure) {
    const auto same = held.find({failure.target, failure.key});
    if (same == held.end()) return failure.count == 0;
    return is_as_far(*same->second, failure) && same->second->count >= failure.count;
  };
  const auto holds_mark = [&](const Mark& mark) {
    const auto same = std::ranges::find(whole.records.marks, mark.id, &Mark::id);
    return same != whole.records.marks.end() && same->time >= mark.time;
  };
  return std::ranges::all_of(part.records.failures, holds) &&
         std::ranges::all_of(part.records.marks, holds_mark) &&
         std::ranges::none_of(whole.records.findings, [&](const Finding& finding) {
           const auto same = std::ranges::find(part.records.findings, finding.id, &Finding::id);
           return finding.loss && same != part.records.findings.end() && !same->loss;
         });
}

bool holds_all_of(const Part& whole, const Part& part) {
  return whole.records.campaign.id == part.records.campaign.id &&
         std::ranges::all_of(
             part.records.targets,
             [&](const TargetRecord& each) { return holds_tests_of(whole, part, each); }) &&
         holds_failures_of(whole, part);
}

Path new_part_folder(const Part& input, const Path& merged) {
  const std::string first =
      merged / "parts" / std::to_string(testcase::stable_hash(input.records.campaign.id));
  std::string folder = first;
  for (int copy = 2; testcase::is_taken(folder); ++copy) folder = fmt::format("{}-{}", first, copy);
  return folder;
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
  std::set<Path> places = {"unconfirmed"};
  for (const Failure& failure : input.records.failures) {
    if (!failure.original.empty()) places.insert(Path(failure.original).parent_path());
  }
  for (const Finding& finding : input.records.findings) places.insert(dumps_folder("", finding.id));
  for (const Path& cases : places) copy_cases(input.folder / cases, folder / cases);
  store.replace(input.records, input.history);
  remove_cases(case_names(place->records.failures), input.records.failures, folder);
  *place = read_part(folder);
}

bool is_as_far(const Failure& a, const Failure& b) {
  const auto progress = [](const Failure& failure) {
    return std::tuple(failure.evidence.is_complete, failure.is_reduced(), failure.reducing_seconds,
                      failure.was_in_corpus);
  };
  return progress(a) >= progress(b);
}

std::vector<std::string> case_names(const std::vector<Failure>& failures) {
  std::vector<std::string> names;
  for (const Failure& failure : failures)
    names.insert(names.end(), {failure.original, failure.smallest});
  return names;
}

}  // namespace clhunt::campaign
