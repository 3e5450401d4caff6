#include "campaign/triage/known_bugs.hpp"

#include <algorithm>

#include "corpus/replay.hpp"
#include "diagnosis/experiments/inquiry.hpp"
#include "testcase/fingerprint.hpp"
#include "testcase/load.hpp"

namespace clhunt::campaign {
namespace {

// Running a case that hangs costs a whole time limit, and one that is rejected cannot miscount.
bool may_be_one_symptom(Outcome recorded, const runner::Result& result) {
  return recorded == result.outcome ||
         (is_miscompile(result) &&
          (recorded == Outcome::WrongResult || recorded == Outcome::MemoryError));
}

}  // namespace

KnownBugs::KnownBugs(const Path& folder) : folder_(folder) {
  for (const Path& file : corpus::list_case_files(folder)) {
    for (testcase::NamedCase& named : testcase::load_cases(file))
      entries_.push_back({std::filesystem::absolute(file), std::move(named.test)});
  }
}

bool KnownBugs::holds_bug_of(diagnosis::Lab& lab, const Entry& entry, const Failure& failure) {
  const runner::Target target = diagnosis::with_switches(lab.target(), failure.switches);
  // A bug that was recorded as fixed is news when it comes back.
  const std::optional<RecordedOutcome> recorded = corpus::baseline_for(entry.test, target);
  if (!recorded || !may_be_one_symptom(recorded->outcome, failure.result())) return false;
  if (recorded->signature == failure.result().signature &&
      (failure.result().signature_tells_cause ||
       testcase::fingerprint(entry.test) == failure.evidence.fingerprint))
    return true;

  const std::pair key(&entry, target.selector);
  std::unique_lock lock(mutex_);
  const auto earlier = seen_.find(key);
  const bool has_run = earlier != seen_.end();
  Specimen held{has_run ? earlier->second : Failure{.switches = failure.switches}};
  lock.unlock();

  const diagnosis::Prepared prepared =
      diagnosis::prepare(lab.frontend(), entry.test, target.device.capabilities);
  held.test = prepared.test;
  if (!has_run) {
    const runner::Result result = diagnosis::examine(lab.runner_with(failure.switches), prepared);
    if (is_failure(result.outcome)) describe(lab, held, result);
  }
  const diagnosis::Subject subject = held.subject();
  const bool is_same = is_failure(held.failure.result().outcome) && !is_risky(prepared) &&
                       diagnosis::Inquiry{lab, subject, held.failure.evidence}.compare_with(
                           failure.evidence) == diagnosis::Likeness::Same;
  lock.lock();
  seen_[key] = std::move(held.failure);
  return is_same;
}

const KnownBugs::Entry* KnownBugs::find(diagnosis::Lab& lab, const Failure& failure) {
  const auto found = std::ranges::find_if(
      entries_, [&](const Entry& entry) { return holds_bug_of(lab, entry, failure); });
  return found == entries_.end() ? nullptr : &*found;
}

Path KnownBugs::add(const runner::Target& target, const Specimen& specimen) {
  const runner::Result& result = specimen.failure.result();
  const RecordedOutcome outcome =
      corpus::as_recorded(diagnosis::with_switches(target, specimen.failure.switches), result);
  const std::scoped_lock lock(mutex_);
  return std::filesystem::absolute(folder_.add(specimen.test, outcome, result.title).file);
}

}  // namespace clhunt::campaign
