#include "campaign/fuzz/wrong_outputs.hpp"

#include <set>

#include "oracle/oracle.hpp"
#include "reducer/slice.hpp"

namespace clhunt::campaign {
namespace {

std::optional<Case> slice_of(Job& job, size_t target, const Case& test,
                             const std::string& output) try {
  std::optional<KernelRun> run =
      reducer::slice_for_output(job.frontend, test.run(), output, job.device(target));
  if (!run) return std::nullopt;
  Case slice = test;
  slice.body = std::move(*run);
  note_steps(slice, oracle::judge(job.frontend, slice, job.device(target)).steps);
  return slice;
} catch (const std::logic_error&) {
  return std::nullopt;  // a fault in the reducer must not end the night; reducing will report it
}

}  // namespace

std::vector<Failure> split_by_wrong_output(Job& job, size_t target, const Failure& failure) {
  const runner::Result& whole = failure.result;
  if (whole.outcome != Outcome::WrongResult || whole.signature_tells_cause ||
      !failure.test.is_kernel())
    return {failure};

  std::vector<Failure> parts;
  std::optional<Failure> remainder;
  std::set<std::string> outputs;
  std::set<Traits> causes;
  for (const runner::Mismatch& mismatch : whole.mismatches) {
    if (!outputs.insert(mismatch.argument).second) continue;
    std::optional<Case> slice = slice_of(job, target, failure.test, mismatch.argument);
    const Traits traits = slice ? job.traits_of(target, *slice) : Traits{};
    const Traits cause = slice ? evident_cause_of(*slice, traits) : Traits{};
    if (cause.empty() ? remainder.has_value() : causes.contains(cause)) continue;

    runner::Result result;
    if (slice) result = job.runner_for(target, job.first_look()).run(*slice);
    if (!slice || !runner::same_failure(result, whole)) {
      if (!remainder) remainder = failure;
      continue;
    }
    Failure part{failure.target, failure.seed, std::move(*slice), std::move(result), traits};
    if (cause.empty()) {
      remainder = std::move(part);
    } else {
      causes.insert(cause);
      parts.push_back(std::move(part));
    }
  }
  if (remainder) parts.push_back(std::move(*remainder));
  return parts;
}

}  // namespace clhunt::campaign
