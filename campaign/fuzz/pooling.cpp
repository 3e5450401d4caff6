#include "campaign/fuzz/pooling.hpp"

#include "generator/mutation/mutation.hpp"
#include "testcase/input_error.hpp"

namespace clhunt::campaign {

void offer_to_pool(Job& job, size_t target, const ChosenTest& test, const runner::Result& result,
                   Yield yield, bool is_measured) {
  if (!job.plan.mutates || !test.test.is_kernel()) return;
  if (test.given) {
    if (const auto reason = add_to_pool(job, target, test.test, tuning::kWorthOfAGivenKernel))
      job.shared()->leave_out({test.name, "it is not mutated, since " + *reason});
    return;
  }

  const Locked shared = job.shared();
  Pool& pool = shared->pools[target];
  // Its next mutants would mostly meet the same bug.
  if (yield != Yield::Nothing || result.outcome == Outcome::Hang)
    pool.wear(test.parent, tuning::kWearOfAFailingMutant);
  std::optional<int> worth;
  if (job.plan.feedback && is_measured) {
    worth = shared->statistics[target].feedback.observe(test.stored.origin, result.new_blocks,
                                                        result.cpu_seconds);
  } else if (test.stored.origin == Origin::Generated && test.stored.seed % 2 == 0) {
    worth = tuning::kOrdinaryWorth;
  }
  if (worth && test.may_be_pooled && test.is_defined && result.outcome == Outcome::Pass)
    pool.add(test.test.run(), *worth);
}

std::optional<std::string> add_to_pool(Job& job, size_t target, const Case& test, int worth) {
  if (!job.plan.mutates || !test.is_kernel()) return std::nullopt;
  KernelRun parent;
  try {
    parent = mutation::as_parent(job.frontend, test.run(), job.device(target));
  } catch (const InputError& error) {
    return error.what();
  }
  job.shared()->pools[target].add(parent, worth);
  return std::nullopt;
}

void add_corpus_to_pool(Job& job, size_t target) {
  if (!job.state.known || !job.plan.mutates ||
      !job.shared()->has_pooled_corpus.insert(target).second)
    return;
  for (const KnownBugs::Entry& entry : job.state.known->entries()) {
    if (job.limits.should_stop()) throw runner::Interrupted();
    // One whose launch is left to a guess has never been run, or kept, by clhunt.
    if (entry.test.is_kernel() && !entry.test.run().launch.global.empty())
      add_to_pool(job, target, entry.test, tuning::kWorthOfAFinding);
  }
}

}  // namespace clhunt::campaign
