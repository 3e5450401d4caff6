#include "campaign/store/merge.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "campaign/model/same_bug.hpp"
#include "campaign/store/damage.hpp"
#include "campaign/store/parts.hpp"
#include "campaign/store/store.hpp"
#include "campaign/store/target_key.hpp"
#include "testcase/input_error.hpp"
#include "testcase/result_file.hpp"
#include "testcase/stable_hash.hpp"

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

struct PartFinding {
  Finding finding;  // with the merge's id and names
  const Part* part;
  const Finding* stored;
};

// The best case of each bug comes first.
std::vector<PartFinding> findings_of(const std::vector<Part>& parts, TargetNames names) {
  std::vector<PartFinding> found;
  for (const Part& part : parts) {
    const auto rename = [&](std::string& target) {
      target = names[&part].try_emplace(target, target).first->second;
    };
    for (const Finding& stored : part.records.findings) {
      Finding& finding = found.emplace_back(PartFinding{stored, &part, &stored}).finding;
      rename(finding.target);
      std::ranges::for_each(finding.shared_with, rename);
      // An id is made from the target's name, so that two targets never share one.
      if (finding.target != stored.target)
        finding.id =
            fmt::format("{:010x}", testcase::stable_hash(finding.target + stored.id) >> 24);
    }
  }
  std::ranges::stable_sort(found, {}, [](const PartFinding& one) {
    return std::tuple(one.finding.loss.has_value(), !one.finding.is_reduced(), one.finding.tokens);
  });
  return found;
}

std::vector<Finding> join_findings(const std::vector<PartFinding>& found, const Path& out) {
  std::vector<Finding> all;
  std::map<std::tuple<size_t, LegKey>, std::map<const Part*, uint64_t>> hits;
  for (const PartFinding& one : found) {
    auto same = std::ranges::find(all, one.finding.id, &Finding::id);
    if (same == all.end())
      same = std::ranges::find_if(
          all, [&](const Finding& kept) { return is_same_bug(kept, one.finding); });
    if (same == all.end()) {
      copy_cases(finding_folder(one.part->folder, *one.stored), finding_folder(out, one.finding));
      same = all.insert(same, one.finding);
      same->hits = 0;
    }
    same->found_after = std::min(same->found_after, one.finding.found_after);
    same->known = same->known || one.finding.known;
    for (const auto& [leg, count] : hits_by_leg(*one.stored, one.part->history))
      hits[{static_cast<size_t>(same - all.begin()), leg}][one.part] += count;
  }
  // Parts that share a leg met the same failures in it.
  for (const auto& [key, by_part] : hits) {
    uint64_t most = 0;
    for (const auto& [part, count] : by_part) most = std::max(most, count);
    all[std::get<size_t>(key)].hits += most;
  }
  return all;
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
  all.findings = join_findings(findings_of(parts, join_targets(parts, all.targets)), out);
  // A part that cannot be read must not take the findings that it once gave with it.
  for (const Finding& old : merged.is_whole ? std::vector<Finding>() : before.findings) {
    const auto is_same = [&](const Finding& kept) {
      return kept.id == old.id || is_same_bug(kept, old);
    };
    if (std::ranges::any_of(all.findings, is_same)) continue;
    all.findings.push_back(old);
    const auto target = std::ranges::find(before.targets, old.target, &TargetRecord::name);
    if (target != before.targets.end() &&
        std::ranges::count(all.targets, old.target, &TargetRecord::name) == 0)
      all.targets.push_back(*target);
  }
  store.replace(all, {});
  remove_cases_of_dropped(before.findings, all.findings, out);
  find_damage(all, out);
  return merged;
}

}  // namespace clhunt::campaign
