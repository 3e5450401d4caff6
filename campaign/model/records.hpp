// What a campaign folder knows. docs/fuzzing.md describes the folder.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "campaign/triage/traits.hpp"
#include "corpus/folder.hpp"
#include "runner/device.hpp"
#include "runner/result.hpp"

namespace clhunt::campaign {

struct CampaignRecord {
  std::string id;  // random; tells the parts of a merge apart
  uint64_t seed = 0;
  std::string stream;             // the settings that give a seed's place its meaning
  double seconds = 0;             // spent in all runs
  double unfinished_seconds = 0;  // spent of the --time of a run that did not reach its end
  bool merged = false;
  std::string corpus;  // the last run's --corpus
};

struct Tally {
  uint64_t tests = 0;
  uint64_t failures = 0;          // tests that ended in a finding
  uint64_t unconfirmed = 0;       // failures that did not come back in a fresh worker
  uint64_t unjudged = 0;          // kernels not run because the oracle did not call them defined
  double driver_cpu_seconds = 0;  // of each test's first run
  double timed_out_seconds = 0;   // the part of that in tests that were cut short
  double job_seconds = 0;         // that jobs spent on it, the next two included
  double triage_seconds = 0;      // slicing and confirming
  double reducing_seconds = 0;
};

struct TargetRecord : Tally {
  std::string name;
  std::vector<std::string> selector;
  std::vector<runner::Property> properties;
  uint64_t seeds_used = 0;
};

// Of a finding whose smallest case cannot be read.
struct Loss {
  std::string reason;
  std::optional<std::string> spare;  // the name of another case in its folder
};

// An id becomes a path, and the folder may be a stranger's.
inline bool is_finding_id(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

struct Finding {
  std::string id;
  std::string target;
  runner::Result result;          // of its smallest case
  std::string extension = ".cl";  // of its cases
  uint64_t hits = 1;
  double found_after = 0;  // seconds into the campaign
  bool reduced = false;
  bool known = false;  // the corpus had it before
  int reductions_tried = 0;
  int turns_cut_short = 0;  // reductions that got less than the whole time, and so do not count
  size_t tokens = 0;
  Traits cause;             // once reduced, or from the start if it is evident
  std::string fingerprint;  // of its smallest case
  std::optional<double> reproduction_rate;
  std::optional<bool> passes_unoptimised;
  std::vector<std::string> shared_with;  // other targets on which its case fails
  std::vector<uint64_t> samples;         // the seeds of further cases that are kept
  std::optional<Loss> loss;              // seen on reading, and never stored
};

// Tests that are about to run. It is on disk before they do.
struct Unit {
  int64_t id = 0;
  std::string target;
  std::vector<uint64_t> seeds;
  std::string boot;      // of the machine on which it is in flight; empty if it is not
  bool suspect = false;  // one test, in flight when the machine or the device went down
};

struct Records {
  CampaignRecord campaign;
  std::vector<TargetRecord> targets;
  std::vector<Finding> findings;
  std::vector<std::string> damage;  // what could not be read, one sentence each

  uint64_t tests() const {
    uint64_t sum = 0;
    for (const TargetRecord& target : targets) sum += target.tests;
    return sum;
  }
};

inline std::filesystem::path finding_folder(const std::filesystem::path& campaign,
                                            const Finding& finding) {
  return campaign / "findings" / finding.id;
}
// Its smallest case.
inline std::filesystem::path case_path(const std::filesystem::path& campaign,
                                       const Finding& finding) {
  return finding_folder(campaign, finding) / ("case" + finding.extension);
}
inline std::filesystem::path original_path(const std::filesystem::path& campaign,
                                           const Finding& finding) {
  return finding_folder(campaign, finding) / ("original" + finding.extension);
}
// Only there during a reduction, or after one was cut short.
inline std::filesystem::path unconfirmed_best_path(const std::filesystem::path& campaign,
                                                   const Finding& finding) {
  return finding_folder(campaign, finding) / ("reducing" + finding.extension);
}
inline std::filesystem::path sample_path(const std::filesystem::path& campaign,
                                         const Finding& finding, uint64_t seed) {
  return finding_folder(campaign, finding) / ("seed-" + std::to_string(seed) + finding.extension);
}

inline std::filesystem::path unconfirmed_folder(const std::filesystem::path& campaign) {
  return campaign / "unconfirmed";
}
inline std::filesystem::path unconfirmed_path(const std::filesystem::path& campaign,
                                              const std::string& target, uint64_t seed,
                                              const std::string& extension) {
  return unconfirmed_folder(campaign) /
         (testcase::file_stem_from(target) + "-seed-" + std::to_string(seed) + extension);
}

}  // namespace clhunt::campaign
