// A failure as it happened, with what has since been learnt about it. Failures are what a campaign
// stores; its findings are a grouping of them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "diagnosis/experiments/evidence.hpp"

namespace clhunt::campaign {

using Path = std::filesystem::path;

// What a case is made of, in words such as "call:mad_sat", "nested-loop" or "api:map". They choose
// experiments and steer the generator, and never make two failures one.
using Traits = std::set<std::string>;

inline std::string joined(const Traits& traits) {
  std::string text;
  for (const std::string& trait : traits) text += (text.empty() ? "" : " ") + trait;
  return text;
}

// Ids and keys become paths, and the folder may be a stranger's.
inline bool is_finding_id(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

enum class Reduction : uint8_t {
  Waiting,    // for a turn
  Done,       // its smallest case is final
  Abandoned,  // it keeps the smallest case that it has
};

// The case has stopped failing.
struct Fix {
  std::string target;  // on which it was run again
  double after = 0;    // seconds into the campaign
};

struct Failure {
  std::string key;  // unique within its target, and equal in two copies of a folder
  std::string id;   // of the finding that it leads, if it comes to lead one
  std::string target;
  uint64_t seed = 0;
  double found_after = 0;  // seconds into the campaign
  // The tests that it stands for. A finding with enough kept cases only counts further ones.
  uint64_t count = 1;
  std::string follows;          // the key of the failure with which it stays, whatever the evidence
  bool stays_unsorted = false;  // it kept no case on which a cure could be tried
  std::vector<std::string> limits;  // the --timeout and the like under which it was found

  // Within the campaign's folder. The first is empty if no case was kept, and the second if the
  // case is still as it was found.
  std::string original;
  std::string smallest;
  std::string extension = ".cl";

  // These are of its smallest case.
  diagnosis::Evidence evidence;
  std::vector<std::string> switches;  // that are on, to step round another bug
  Traits traits;
  Traits cause;  // the traits that are likely to matter, once it is small
  size_t tokens = 0;
  std::optional<double> reproduction_rate;
  std::vector<std::string> shared_with;  // other targets on which it fails

  Reduction reduction = Reduction::Waiting;
  bool in_turn = false;         // a job has it
  double reducing_seconds = 0;  // that its turns have had
  int failed_turns = 0;       // in which its case did not fail, or clhunt or the machine went down
  double complete_after = 0;  // seconds into the campaign, once its evidence is complete

  bool is_migrated = false;       // it was a finding in a folder that kept no failures
  bool met_in_reduction = false;  // of another failure, and not by a test
  bool was_in_corpus = false;     // its bug was, before this campaign
  std::string corpus_file;        // that holds its bug
  std::optional<Fix> fix;

  const runner::Result& result() const { return evidence.result; }
  const std::string& smallest_file() const { return smallest.empty() ? original : smallest; }
  bool is_reduced() const { return reduction == Reduction::Done; }
  bool is_minor() const { return evidence.severity == diagnosis::Severity::Minor; }
};

}  // namespace clhunt::campaign
