#include "campaign/fuzz/wrong_outputs.hpp"

#include <set>

#include "diagnosis/experiments/assessment.hpp"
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

std::vector<Sighting> split_by_wrong_output(Job& job, size_t target, const Sighting& whole) {
  const auto& [test, switches] = whole.subject;
  if (whole.result.outcome != Outcome::WrongResult || whole.result.signature_tells_cause ||
      !test.is_kernel())
    return {whole};

  std::vector<Sighting> parts;
  std::optional<Sighting> remainder;
  std::set<std::string> outputs;
  std::set<std::string> calls;
  for (const runner::Mismatch& mismatch : whole.result.mismatches) {
    if (!outputs.insert(mismatch.argument).second) continue;
    std::optional<Case> slice = slice_of(job, target, test, mismatch.argument);
    const std::string call =
        slice ? diagnosis::assess(job.frontend, *slice, {}, job.device(target)).call : "";
    if (call.empty() ? remainder.has_value() : calls.contains(call)) continue;

    runner::Result result;
    if (slice) result = job.runner_for(target, job.first_look(), switches).run(*slice);
    if (!slice || !runner::same_failure(result, whole.result)) {
      if (!remainder) remainder = whole;
      continue;
    }
    Sighting part{whole.seed, {std::move(*slice), switches}, std::move(result)};
    if (call.empty()) {
      remainder = std::move(part);
    } else {
      calls.insert(call);
      parts.push_back(std::move(part));
    }
  }
  if (remainder) parts.push_back(std::move(*remainder));
  return parts;
}

}  // namespace clhunt::campaign
