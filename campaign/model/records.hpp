// What a campaign folder knows. docs/fuzzing.md describes the folder.
#pragma once

#include "campaign/model/finding.hpp"
#include "runner/device.hpp"

namespace clhunt::campaign {

enum class Yield : uint8_t { Nothing, KnownFailure, NewFailure };

enum class Origin : uint8_t { Generated, Mutant, Given };  // by --mutate

// How one test went, for steering.
struct Observation {
  Traits traits;
  std::string profile;
  Yield yield = Yield::Nothing;
  double cpu_seconds = 0;
};

// A case of --mutate that was not run, not mutated, or failed and became no finding.
struct LeftOut {
  std::string name;
  std::string reason;
  bool operator==(const LeftOut&) const = default;
};

struct CampaignRecord {
  std::string id;  // random; tells the parts of a merge apart
  uint64_t seed = 0;
  std::string stream;             // the settings that give a seed's place its meaning
  double seconds = 0;             // spent in all runs
  double unfinished_seconds = 0;  // spent of the --time of a run that did not reach its end
  bool merged = false;
  std::string corpus;               // the last run's --corpus
  std::vector<std::string> limits;  // and its --timeout and the like, as words of a command line
  std::vector<LeftOut> left_out;
};

struct Tally {
  uint64_t tests = 0;
  uint64_t failures = 0;          // tests that ended in a finding
  uint64_t unconfirmed = 0;       // failures that did not come back in a fresh worker
  uint64_t unjudged = 0;          // kernels not run because the oracle did not call them defined
  double driver_cpu_seconds = 0;  // of each test's first run
  double timed_out_seconds = 0;   // the part of that in tests that were cut short
  double job_seconds = 0;         // that jobs spent on it, the next two included
  double triage_seconds = 0;      // slicing, confirming and sorting
  double reducing_seconds = 0;
  uint64_t mutants = 0;  // among the tests
};

struct BlocksAt {
  double seconds = 0;  // into the campaign
  uint64_t blocks = 0;
};

struct TargetRecord : Tally {
  std::string name;
  std::vector<std::string> selector;
  std::vector<runner::Property> properties;
  uint64_t seeds_used = 0;
  uint64_t mutant_seeds_used = 0;
  std::vector<BlocksAt> blocks;  // that its tests have reached in the driver; empty if not measured
};

// The text is the test. Its seed only tells where it came from.
struct StoredTest {
  uint64_t seed = 0;
  std::string text;  // format 1 kept none, so the seed has to give a new test
  std::string profile;
  Traits traits;
  std::vector<std::string> switches;  // that step round a known bug, or open another path
  Origin origin = Origin::Generated;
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
  std::vector<Failure> failures;
  std::vector<Mark> marks;
  std::vector<Finding> findings;    // never stored: the grouping of those two
  std::vector<std::string> damage;  // what could not be read, one sentence each

  uint64_t tests() const {
    uint64_t sum = 0;
    for (const TargetRecord& target : targets) sum += target.tests;
    return sum;
  }
};

inline Path unconfirmed_folder(const Path& campaign) { return campaign / "unconfirmed"; }

}  // namespace clhunt::campaign
