#include "campaign/fuzz/wrong_outputs.hpp"

#include <set>

#include "corpus/api/text.hpp"
#include "oracle/oracle.hpp"
#include "reducer/slice.hpp"

namespace clhunt::campaign {

std::vector<Failure> split_by_wrong_output(Job& job, size_t target, const Failure& failure) {
  const runner::Result& whole = failure.result;
  if (whole.outcome != Outcome::WrongResult || whole.signature_tells_cause ||
      api::is_api_case(failure.test))
    return {failure};

  std::vector<Failure> parts;
  std::set<std::string> outputs;
  std::set<Traits> causes;
  for (const runner::Mismatch& mismatch : whole.mismatches) {
    if (!outputs.insert(mismatch.argument).second) continue;
    std::optional<Case> slice = reducer::slice_for_output(job.frontend, failure.test,
                                                          mismatch.argument, job.device(target));
    if (!slice) {
      if (parts.empty()) break;  // the other outputs probably inherit this one's fault
      continue;
    }
    note_steps(*slice, oracle::judge(job.frontend, *slice, job.device(target)).steps);
    if (!causes.insert(cause_of(*slice)).second) continue;
    runner::Result result = job.runner_for(target, job.first_look()).run(*slice);
    if (runner::same_failure(result, whole)) {
      parts.push_back({failure.target, failure.seed, std::move(*slice), std::move(result)});
    } else if (parts.empty()) {
      break;
    }
  }
  return parts.empty() ? std::vector{failure} : parts;
}

}  // namespace clhunt::campaign
