#include "campaign/store/merge.hpp"

#include <algorithm>
#include <map>

#include "campaign/store/case_files.hpp"
#include "campaign/store/damage.hpp"
#include "campaign/store/parts.hpp"
#include "campaign/store/pool.hpp"
#include "campaign/store/store.hpp"
#include "campaign/store/target_key.hpp"
#include "runner/coverage/breakpoints/hit_map.hpp"
#include "testcase/input_error.hpp"
#include "testcase/result_file.hpp"

namespace clhunt::campaign {
namespace {

// For each part, the merge's names of its targets.
using TargetNames = std::map<const Part*, std::map<std::string, std::string>>;

// `all` starts with the targets of the last merge, so that they keep their names.
TargetNames join_targets(const std::vector<Part>& parts, std::vector<TargetRecord>& all) {
  TargetNames names;
  std::map<std::string, std::map<LegKey, Stretch>> stretches;
  for (const Part& part : parts) {
    for (const TargetRecord& target : part.records.targets) {
      auto same = std::ranges::find(all, target_key(target), target_key);
      if (same == all.end())
        same = all.insert(same,
                          {{}, free_target_name(target, all), target.selector, target.properties});
      names[&part][target.name] = same->name;
      for (const auto& [leg, stretch] : stretches_of(target, part.history)) {
        const auto [known, is_new] = stretches[same->name].try_emplace(leg, stretch);
        if (!is_new) known->second = united(known->second, stretch);
      }
    }
  }
  std::erase_if(all, [&](const TargetRecord& target) { return !stretches.contains(target.name); });
  for (TargetRecord& target : all) {
    Tally sum;
    for (const auto& [leg, stretch] : stretches[target.name]) sum = sum + stretch.tally;
    static_cast<Tally&>(target) = sum;
  }
  return names;
}

// The failures and marks of several folders, each once.
class Union {
 public:
  void add(const Part& part, std::map<std::string, std::string> names) {
    const auto rename = [&](std::string& target) {
      target = names.try_emplace(target, target).first->second;
    };
    std::map<std::string, std::string> ids;
    std::set<std::string> lost;
    for (const Finding& finding : part.records.findings) {
      if (finding.loss) lost.insert(finding.lead.smallest_file());
    }
    for (const Failure& stored : part.records.failures) {
      Failure failure = stored;
      rename(failure.target);
      std::ranges::for_each(failure.shared_with, rename);
      if (failure.fix) rename(failure.fix->target);
      // An id is made from the target's name, so that two targets never share one.
      if (failure.target != stored.target)
        ids[stored.id] = failure.id = id_from(failure.target + stored.id);
      add(std::move(failure), part.folder, lost.contains(stored.smallest_file()));
    }
    for (Mark mark : part.records.marks) {
      for (std::string* id : {&mark.id, &mark.of}) *id = ids.try_emplace(*id, *id).first->second;
      add(mark);
    }
  }

  void add(const Mark& mark) {
    const auto same = std::ranges::find(marks, mark.id, &Mark::id);
    if (same == marks.end()) {
      marks.push_back(mark);
    } else if (same->time < mark.time) {
      *same = mark;
    }
  }

  std::vector<Failure> failures;
  std::vector<Path> homes;  // of each failure's files
  std::vector<Mark> marks;

 private:
  void add(Failure failure, const Path& home, bool is_lost) {
    const auto [entry, is_new] =
        places_.try_emplace({failure.target, failure.key}, failures.size(), is_lost);
    auto& [index, was_lost] = entry->second;
    if (is_new) {
      failures.push_back(std::move(failure));
      homes.push_back(home);
      return;
    }
    Failure& kept = failures[index];
    kept.count = failure.count = std::max(kept.count, failure.count);
    if (was_lost == is_lost ? is_as_far(kept, failure) : is_lost) return;
    kept = std::move(failure);
    homes[index] = home;
    was_lost = is_lost;
  }

  std::map<std::pair<std::string, std::string>, std::pair<size_t, bool>> places_;
};

// A part that cannot be read must not take the failures that it once gave with it.
void keep_earlier_failures(const Part& earlier, Union& joined, std::vector<TargetRecord>& targets) {
  joined.add(earlier, {});
  for (const TargetRecord& target : earlier.records.targets) {
    if (std::ranges::count(targets, target.name, &TargetRecord::name) == 0)
      targets.push_back(target);
  }
}

void write_findings(Union joined, const Records& before, const Path& out, Store& store,
                    Records& all) {
  const Grouping grouping(joined.failures);
  for (const Finding& finding : grouping.findings({})) {
    const Path folder = Path(finding.lead.original).parent_path();
    if (folder.parent_path() != "findings") continue;
    copy_cases(dumps_folder(joined.homes[finding.members.front()], folder.filename()),
               dumps_folder(out, finding.id));
  }
  file_cases(joined.failures, grouping, out, joined.homes);
  all.findings = grouping.findings(joined.marks);
  all.failures = std::move(joined.failures);
  all.marks = std::move(joined.marks);
  store.replace(all, {});
  remove_cases(case_names(before.failures), all.failures, out);
  for (const Finding& finding : all.findings) write_notes(finding, out);
}

// A merge keeps only the sums of these, and no copy for each part.
void join_pools_and_coverage(const std::vector<Path>& inputs, const std::vector<Part>& parts,
                             const Path& out, Records& all) {
  for (TargetRecord& target : all.targets) {
    Pool pool(pool_folder(out, target));
    const Path map = coverage_folder(out, target);
    for (const Path& input : inputs) {
      pool.add_all_of(pool_folder(input, target));
      runner::coverage::add_hit_map(coverage_folder(input, target), map);
    }
    // Nothing tells what the parts had reached together on the way, so the curve is the longest's.
    target.blocks.clear();
    for (const Part& part : parts) {
      const auto own = std::ranges::find(part.records.targets, target_key(target), target_key);
      if (own != part.records.targets.end() && own->blocks.size() > target.blocks.size())
        target.blocks = own->blocks;
    }
    if (const uint64_t blocks = runner::coverage::count_blocks(map); blocks > 0)
      target.blocks.push_back({all.campaign.seconds, blocks});
  }
}

// The campaigns in an input: itself, or the parts of a merge.
std::vector<Part> campaigns_in(const Path& input, Merged& merged) {
  std::vector<std::string>& damage = merged.records.damage;
  try {
    Part part = read_part(input);
    if (!part.records.campaign.merged) {
      for (const std::string& loss : part.records.damage)
        damage.push_back(input.string() + ": " + loss);
      return {std::move(part)};
    }
  } catch (const InputError& error) {
    if (!testcase::is_taken(input / kDatabaseName) && finding_folders_in(input).empty()) throw;
    damage.emplace_back(error.what());
    merged.is_whole = false;
  }
  const size_t named = damage.size();
  std::vector<Part> parts = parts_of(input, damage);
  merged.is_whole = merged.is_whole && damage.size() == named;
  return parts;
}

}  // namespace

Merged merge_campaigns(const std::vector<Path>& inputs, const Path& out) {
  Merged merged{{.campaign = {.id = "merged", .merged = true}}};
  Records& all = merged.records;
  std::vector<Part> arrivals;
  for (const Path& input : inputs)
    std::ranges::move(campaigns_in(input, merged), std::back_inserter(arrivals));
  Store store(out);
  const Records before = store.records();
  if (!before.campaign.merged && !before.campaign.id.empty())
    throw InputError(out.string() + " holds a campaign of its own; merge into a new folder");
  if (before.campaign.id.empty()) store.save(all.campaign);

  const size_t named = all.damage.size();
  std::vector<Part> parts = parts_of(out, all.damage);
  merged.is_whole = merged.is_whole && all.damage.size() == named;
  for (const Part& arrival : arrivals) take_in(arrival, out, parts);
  std::ranges::sort(parts, {}, &Part::folder);

  for (const Part& part : parts)
    all.campaign.seconds = std::max(all.campaign.seconds, part.records.campaign.seconds);
  all.targets = before.targets;
  TargetNames names = join_targets(parts, all.targets);
  Union joined;
  for (const Part& part : parts) joined.add(part, names[&part]);
  for (const Mark& mark : before.marks) joined.add(mark);
  if (!merged.is_whole) keep_earlier_failures({out, before}, joined, all.targets);
  join_pools_and_coverage(inputs, parts, out, all);
  write_findings(std::move(joined), before, out, store, all);
  find_damage(all, out);
  return merged;
}

}  // namespace clhunt::campaign
