#include <fmt/core.h>

#include <cmath>

#include "campaign/fuzz/confirmation.hpp"
#include "campaign/fuzz/corpus_link.hpp"
#include "campaign/fuzz/tasks.hpp"
#include "corpus/replay.hpp"
#include "diagnosis/tuning.hpp"
#include "runner/driver_messages.hpp"

namespace clhunt::campaign {
namespace {

// As often as `corpus check` would, since people act on the word "fixed".
runner::Result run_again(Job& job, size_t target, const Specimen& specimen) {
  const Failure& failure = specimen.failure;
  runner::Runner& runner = job.runner_for(target, job.limits.timeout, failure.switches);
  // What has crashed a compiler need not be defined, so it is not launched once that is mended.
  if (failure.result().phase == Phase::Build && is_compiler_crash(failure.result())) {
    const uint64_t runs =
        diagnosis::runs_to_see(failure.reproduction_rate.value_or(1) / 2,
                               diagnosis::kMissedInACorpus, diagnosis::kMostRunsToRuleOut);
    return diagnosis::reproduce(runner, specimen.test, {.most_runs = runs, .only_build = true})
        .result;
  }
  RecordedOutcome before{.outcome = failure.result().outcome};
  constexpr uint32_t kRuns = 100;
  if (const double rate = failure.reproduction_rate.value_or(1); rate < 1)
    before.rate = FailureRate{static_cast<uint32_t>(std::ceil(rate * kRuns)), kRuns};
  return corpus::replay(runner, diagnosis::unjudged(specimen.test), before, corpus::Purpose::Check)
      .result;
}

// A failure that rests on a limit, or on the guard zones, can pass under other options alone.
bool shows_a_fix(const Job& job, const Failure& failure, const runner::Result& now) {
  using enum Outcome;
  const Outcome before = failure.result().outcome;
  const bool rests_on_limits = before == Hang || before == OutOfMemory || before == MemoryError;
  if (rests_on_limits && job.plan.limit_options != failure.limits) return false;
  return now.outcome == Pass ||
         (now.outcome == Unchecked && before != Hang && before != WrongResult);
}

bool is_same_crash_elsewhere(const runner::Result& before, const runner::Result& now) {
  return now.signature != before.signature && now.signature_tells_cause &&
         before.signature_tells_cause &&
         runner::without_details(now.title) == runner::without_details(before.title);
}

void note_fix(const Job& job, const RecheckTask& task, Failure failure, bool is_fixed) {
  const Locked shared = job.shared();
  const std::string& target = shared->recorder.name_of(task.target);
  const std::string id = shared->book.grouping().id_of_finding(task.failure);
  const std::string title = failure.result().title;
  failure.fix.reset();
  if (is_fixed) failure.fix = Fix{target, shared->recorder.seconds_so_far()};
  shared->book.update(task.failure, std::move(failure));
  if (shared->book.grouping()[task.failure].role != Role::Lead) return;
  shared->news.push_back(
      fmt::format("{} {} on {}: {}", id, is_fixed ? "is fixed" : "fails again", target, title));
}

// Another version of the driver is another target, where the finding's bug gets a finding too.
void carry_over(Job& job, const RecheckTask& task, Specimen specimen,
                const runner::Result& result) {
  const Failure old = std::move(specimen.failure);
  specimen.failure = {.target = job.shared()->recorder.name_of(task.target),
                      .seed = old.seed,
                      .count = 0,
                      .switches = old.switches,
                      .reproduction_rate = old.reproduction_rate,
                      .reduction = old.is_reduced() ? Reduction::Done : Reduction::Waiting};
  describe(job.lab(task.target), specimen, result);
  const std::optional<size_t> added = add_failure(job, task.target, specimen);
  const Locked shared = job.shared();
  Mark mark = shared->book.finding_of(task.failure).mark;
  if (!added || mark.time == 0) return;
  if (shared->book.grouping()[*added].role == Role::Unsorted) {
    // The finding that it waits behind may be another bug. The mark holds once it is sorted.
    mark.id = shared->book.failures()[*added].id;
  } else {
    const Finding& finding = shared->book.finding_of(*added);
    if (finding.mark.time != 0) return;
    mark.id = finding.id;
  }
  shared->book.save(mark);
}

// A rebuild moves the code that a signature names, and an earlier release assessed no severity.
void refresh(Job& job, const RecheckTask& task, Specimen specimen, const runner::Result& result) {
  Failure& failure = specimen.failure;
  if (is_same_crash_elsewhere(failure.result(), result)) {
    failure.evidence.result = result;
  } else if (failure.is_migrated && !failure.evidence.is_complete &&
             diagnosis::shows_same_symptom(failure.result(), result)) {
    const diagnosis::Answers answers = failure.evidence.answers;
    describe(job.lab(task.target), specimen, result);
    failure.evidence.answers = answers;
  } else {
    return;
  }
  const Locked shared = job.shared();
  shared->book.tie_hits_to(task.failure);
  shared->book.update(task.failure, failure);
}

void recheck(Job& job, const RecheckTask& task, Specimen specimen) {
  const runner::Result result = run_again(job, task.target, specimen);
  Failure& failure = specimen.failure;
  const bool still_fails =
      result.phase != Phase::Init && (result.outcome == failure.result().outcome ||
                                      diagnosis::shows_same_symptom(result, failure.result()));
  const std::string target = job.shared()->recorder.name_of(task.target);
  if (!failure.fix && shows_a_fix(job, failure, result)) note_fix(job, task, failure, true);
  if (!still_fails) return;
  if (failure.fix && (failure.fix->target == target || failure.target == target)) {
    note_fix(job, task, failure, false);
    failure.fix.reset();
  }
  if (failure.target == target) {
    refresh(job, task, std::move(specimen), result);
  } else {
    carry_over(job, task, std::move(specimen), result);
  }
}

// What an interrupted run has added to the corpus is still the news of that run.
bool is_news_of_this_run(const Locked& shared, const Failure& failure) {
  const CampaignRecord& last = shared->before.campaign;
  return last.corpus == shared->recorder.campaign().corpus && last.unfinished_seconds > 0 &&
         !failure.corpus_file.empty() &&
         failure.found_after >= last.seconds - last.unfinished_seconds;
}

}  // namespace

void perform(Job& job, RecheckTask task) {
  if (const std::optional<Specimen> specimen = take_specimen(job, task.failure)) {
    const Failure& failure = specimen->failure;
    if (is_safe_to_run(failure)) recheck(job, task, *specimen);
    const bool is_own = failure.target == job.shared()->recorder.name_of(task.target);
    if (is_own && !is_news_of_this_run(job.shared(), failure))
      consult_corpus(job, task.target, task.failure);
  }
  const Locked shared = job.shared();
  shared->agenda.note_rechecked(task.failure);
  shared->agenda.give_back(task.failure);
}

}  // namespace clhunt::campaign
