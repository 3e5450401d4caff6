#include "campaign/store/merge.hpp"

#include <algorithm>
#include <set>

#include "campaign/store/store.hpp"
#include "campaign/triage/same_bug.hpp"
#include "corpus/input_error.hpp"
#include "corpus/stable_hash.hpp"

namespace clhunt::campaign {
namespace {

namespace fs = std::filesystem;

std::set<fs::path> parts_of(const fs::path& merged) {
  std::set<fs::path> parts;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(merged / "parts", ignored))
    parts.insert(entry.path());
  return parts;
}

// A running campaign may have folded the finding into another since it was read.
void copy_cases(const fs::path& from, const fs::path& to) {
  if (!fs::exists(from)) return;
  fs::create_directories(to);
  fs::copy(from, to,
           fs::copy_options::recursive | fs::copy_options::overwrite_existing |
               fs::copy_options::skip_symlinks);
}

void replace_records(Store& store, const Records& records) {
  const std::vector<Finding> before = store.records().findings;
  store.atomically([&] {
    for (const Finding& finding : before) store.remove(finding);
    store.save(records.campaign);
    for (const TargetRecord& target : records.targets) store.save(target);
    for (const Finding& finding : records.findings) store.save(finding);
  });
}

void take_in(const fs::path& input, const fs::path& out) {
  const Records records = read_records(input);
  if (records.campaign.merged) {
    for (const fs::path& part : parts_of(input)) take_in(part, out);
    return;
  }
  const fs::path part = out / "parts" / std::to_string(corpus::stable_hash(records.campaign.id));
  Store store(part);
  if (store.records().campaign.seconds > records.campaign.seconds) return;  // an older copy
  for (const Finding& finding : records.findings)
    copy_cases(finding_folder(input, finding), finding_folder(part, finding));
  replace_records(store, records);
}

void add_target(Records& all, const TargetRecord& target) {
  const auto same = std::ranges::find(all.targets, target.name, &TargetRecord::name);
  if (same == all.targets.end()) {
    all.targets.push_back(target);
    return;
  }
  same->tests += target.tests;
  same->failures += target.failures;
  same->unconfirmed += target.unconfirmed;
  same->unjudged += target.unjudged;
  same->driver_cpu_seconds += target.driver_cpu_seconds;
  same->timed_out_seconds += target.timed_out_seconds;
  same->triage_seconds += target.triage_seconds;
  same->job_seconds += target.job_seconds;
  same->reducing_seconds += target.reducing_seconds;
}

struct PartFinding {
  Finding finding;
  fs::path folder;
};

// The best case of each bug comes first, and stands for the others.
void add_findings(Records& all, std::vector<PartFinding> found, const fs::path& out) {
  std::ranges::stable_sort(found, {}, [](const PartFinding& one) {
    return std::pair(!one.finding.reduced, one.finding.tokens);
  });
  for (const auto& [finding, folder] : found) {
    const auto same = std::ranges::find_if(all.findings, [&finding = finding](const Finding& kept) {
      return kept.id == finding.id || is_same_bug(kept, finding);
    });
    if (same == all.findings.end()) {
      copy_cases(folder, finding_folder(out, finding));
      all.findings.push_back(finding);
    } else {
      same->hits += finding.hits;
      same->found_after = std::min(same->found_after, finding.found_after);
    }
  }
}

}  // namespace

Records merge_campaigns(const std::vector<fs::path>& inputs, const fs::path& out) {
  for (const fs::path& input : inputs) read_records(input);  // a bad input changes nothing
  Store store(out);
  const Records before = store.records();
  if (!before.campaign.merged && !before.campaign.id.empty()) {
    throw InputError(out.string() + " holds a campaign of its own; merge into a new folder");
  }
  for (const fs::path& input : inputs) {
    if (!fs::equivalent(input, out)) take_in(input, out);
  }

  Records all{.campaign = {.id = "merged", .merged = true}};
  std::vector<PartFinding> found;
  for (const fs::path& part : parts_of(out)) {
    const Records records = read_records(part);
    all.campaign.seconds = std::max(all.campaign.seconds, records.campaign.seconds);
    for (const TargetRecord& target : records.targets) add_target(all, target);
    for (const Finding& finding : records.findings)
      found.push_back({finding, finding_folder(part, finding)});
  }
  add_findings(all, std::move(found), out);
  replace_records(store, all);
  for (const Finding& old : before.findings) {
    if (std::ranges::count(all.findings, old.id, &Finding::id) == 0)
      fs::remove_all(finding_folder(out, old));
  }
  return all;
}

}  // namespace clhunt::campaign
