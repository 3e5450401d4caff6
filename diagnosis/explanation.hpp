// In: one case and a lab. Out: how it ends there, and for a failure all that experiments tell.
#pragma once

#include <filesystem>

#include "diagnosis/examine.hpp"
#include "diagnosis/experiments/notes.hpp"

namespace clhunt::diagnosis {

struct Explanation {
  Subject subject;
  // It has a result whatever the outcome. It is not complete for a failure that showed only once in
  // many runs, or before the driver was given the case.
  Evidence evidence;
  FailureRate rate;

  bool has_failed() const { return is_failure(evidence.result.outcome); }
  bool is_flaky() const { return has_failed() && rate.failures < rate.runs; }
  // The names of the experiments with this answer.
  std::vector<std::string> answered(Answer answer) const;
};

// Runs the case up to `most_runs` times to see it fail. Only what `examine` blames on the driver is
// a failure, and no experiment launches a kernel that `examine` would not.
Explanation explain(Lab& lab, const Prepared& prepared, uint64_t most_runs);

struct SavedExplanation {
  std::filesystem::path case_file;  // complete, with the evidence in its notes
  std::vector<std::filesystem::path> dumps;
};

// Writes case.cl and dumps/ into the folder, or case.1.cl and dumps.1/ and so on: nothing that is
// there is touched. Throws InputError.
SavedExplanation save_explanation(Lab& lab, const Explanation& explanation,
                                  const std::filesystem::path& folder);

}  // namespace clhunt::diagnosis
