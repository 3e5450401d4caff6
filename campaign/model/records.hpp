// What a campaign folder knows. docs/fuzzing.md describes the folder.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "runner/device.hpp"
#include "runner/result.hpp"
#include "testcase/fingerprint.hpp"

namespace clhunt::campaign {

using Path = std::filesystem::path;

// What a case is made of, in words such as "call:mad_sat", "nested-loop" or "api:map".
using Traits = std::set<std::string>;
inline constexpr const char* kLongRunning = "long-running";

inline std::string joined(const Traits& traits) {
  std::string text;
  for (const std::string& trait : traits) text += (text.empty() ? "" : " ") + trait;
  return text;
}

enum class Yield : uint8_t { Nothing, KnownFailure, NewFailure };

// How one test went, for steering.
struct Observation {
  Traits traits;
  std::string profile;
  Yield yield = Yield::Nothing;
  double cpu_seconds = 0;
};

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

// Names a case in a folder. One seed can give several cases: its slices, and whatever another
// release generates from it.
struct CaseName {
  uint64_t seed = 0;
  std::string fingerprint;  // format 1 kept none
  bool operator==(const CaseName&) const = default;

  std::string stem() const {
    return "seed-" + std::to_string(seed) + (fingerprint.empty() ? "" : "-") + fingerprint;
  }
};

enum class FindingState : uint8_t {
  Waiting,    // for a turn at being reduced
  Reducing,   // a job has it, and gives it back in one of the other states
  Reduced,    // its cause is known
  Abandoned,  // it keeps the smallest case that it has, and is not run again
};

struct Finding {
  std::string id;
  std::string target;
  runner::Result result;          // of its smallest case
  std::string extension = ".cl";  // of its cases
  uint64_t hits = 1;
  double found_after = 0;  // seconds into the campaign
  FindingState state = FindingState::Waiting;
  bool known = false;           // the corpus had it before
  double reducing_seconds = 0;  // that its turns have had
  int failed_turns = 0;  // in which its case did not fail, or clhunt or the machine went down
  size_t tokens = 0;
  Traits cause;             // once reduced, or from the start if it is evident
  std::string fingerprint;  // of its smallest case
  std::optional<double> reproduction_rate;
  std::optional<bool> passes_unoptimised;
  std::vector<std::string> shared_with;  // other targets on which its case fails
  std::vector<CaseName> samples;         // further cases that are kept
  std::optional<Loss> loss;              // seen on reading, and never stored

  bool is_reduced() const { return state == FindingState::Reduced; }
};

// The text is the test. Its seed only tells where it came from.
struct StoredTest {
  uint64_t seed = 0;
  std::string text;  // format 1 kept none, so the seed has to give a new test
  std::string profile;
  Traits traits;
};

// Tests that are about to run. It is on disk before they do.
struct Unit {
  int64_t id = 0;
  std::string target;
  std::vector<StoredTest> tests;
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

inline Path finding_folder(const Path& campaign, const Finding& finding) {
  return campaign / "findings" / finding.id;
}
// Its smallest case.
inline Path case_path(const Path& campaign, const Finding& finding) {
  return finding_folder(campaign, finding) / ("case" + finding.extension);
}
inline Path original_path(const Path& campaign, const Finding& finding) {
  return finding_folder(campaign, finding) / ("original" + finding.extension);
}
// Only there during a reduction, or after one was cut short.
inline Path unconfirmed_best_path(const Path& campaign, const Finding& finding) {
  return finding_folder(campaign, finding) / ("reducing" + finding.extension);
}
inline Path sample_path(const Path& campaign, const Finding& finding, const CaseName& name) {
  return finding_folder(campaign, finding) / (name.stem() + finding.extension);
}

inline Path unconfirmed_folder(const Path& campaign) { return campaign / "unconfirmed"; }
inline Path unconfirmed_path(const Path& campaign, const std::string& target, const CaseName& name,
                             const std::string& extension) {
  return unconfirmed_folder(campaign) /
         (testcase::file_stem_from(target) + "-" + name.stem() + extension);
}

}  // namespace clhunt::campaign
