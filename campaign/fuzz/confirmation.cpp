#include "campaign/fuzz/confirmation.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "diagnosis/examine.hpp"
#include "diagnosis/reproduce.hpp"
#include "runner/merged_program.hpp"
#include "testcase/api/text.hpp"
#include "testcase/case_text.hpp"
#include "testcase/files.hpp"

namespace clhunt::campaign {
namespace {

using runner::Result;

// Nothing unless the oracle calls the case defined: the generator's word is not enough.
std::optional<Result> failure_when_fresh(Job& job, size_t target, const Case& test,
                                         uint64_t attempts) {
  const oracle::Judgement judgement = oracle::judge(job.frontend, test, job.device(target));
  if (judgement.verdict != oracle::Verdict::Defined) return std::nullopt;
  const diagnosis::Reproduction again = diagnosis::reproduce(
      job.runner_for(target, job.limits.timeout), test, {.most_runs = attempts});
  return again.failures > 0 ? std::optional(again.result) : std::nullopt;
}

Case with_its_neighbours(const Case& test, std::span<const Case> program) {
  std::vector<const Case*> members;
  size_t position = 0;
  Case whole = test;
  KernelRun& run = whole.run();
  for (const Case& member : program) {
    if (!member.is_kernel() || member.run().options != run.options ||
        member.run().route != run.route)
      continue;
    if (member == test) position = members.size();
    members.push_back(&member);
    for (const std::string& needed : member.run().requirements) {
      if (std::ranges::count(run.requirements, needed) == 0) run.requirements.push_back(needed);
    }
  }
  runner::MergedProgram merged = runner::merge_sources(members);
  run.source = std::move(merged.source);
  run.kernel = merged.kernels.at(position);
  return whole;
}

// The case, in ever more of the company in which it failed.
std::vector<Case> retries_of(const Case& test, std::span<const Case> program,
                             const std::deque<Case>& recent) {
  if (!test.is_kernel()) {
    api::HostProgram longer = *test.host();
    longer.repeat *= tuning::kMorePasses;
    return {api::with_program(test, longer)};
  }
  std::vector<Case> retries;
  if (program.size() > 1) retries.push_back(with_its_neighbours(test, program));
  for (size_t tried = 0; const size_t most : tuning::kEarlierKernelsTried) {
    if (tried == recent.size()) break;
    tried = std::min(most, recent.size());
    retries.emplace_back(test).earlier.assign(recent.end() - static_cast<ptrdiff_t>(tried),
                                              recent.end());
  }
  return retries;
}

void keep_unconfirmed(const Job& job, Failure failure) {
  const Path folder = unconfirmed_folder(job.plan.folder);
  testcase::create_folder(folder);
  if (std::distance(std::filesystem::directory_iterator(folder), {}) >= tuning::kUnconfirmedKept)
    return;
  set_note(failure.test, "title",
           fmt::format("once, on {}: {}: {}", failure.target, name_of(failure.result.outcome),
                       failure.result.title));
  testcase::write_file(unconfirmed_path(job.plan.folder, failure.target, failure.name(),
                                        api::extension_of(failure.test)),
                       testcase::format_case(failure.test));
}

bool is_explained(const Job& job, size_t target, const Failure& failure) {
  const Locked shared = job.shared();
  // An audit costs a reduction, so it only gets time that no finding wants.
  const bool audit = job.plan.reduce && shared->schedule.may_reduce(target) &&
                     shared->book.next_to_reduce(failure.target) == nullptr;
  return shared->book.attribute(failure, audit);
}

Yield add_confirmed(const Job& job, size_t target, const Failure& failure) {
  const Locked shared = job.shared();
  // Another job may have got there first, or the fresh worker may have failed in a known way.
  if (shared->book.joins_open_finding(failure)) return Yield::KnownFailure;
  const runner::Target& device = job.plan.targets[target];
  std::optional<KnownBugs>& corpus = shared->known;
  const bool known =
      corpus && (job.plan.reduce ? corpus->has_signature(device, failure.result)
                                 : corpus->remember(device, failure.test, failure.result));
  return add_finding(shared, failure, {.known = known});
}

}  // namespace

Yield add_finding(const Locked& shared, const Failure& failure, Finding finding) {
  finding.found_after = shared->recorder.seconds_so_far();
  const std::optional<Finding> added = shared->book.add(failure, std::move(finding));
  if (!added || added->known) return Yield::KnownFailure;
  shared->news.push_back(fmt::format("Found {} on {}: {}: {}", added->id, added->target,
                                     name_of(added->result.outcome), added->result.title));
  return Yield::NewFailure;
}

void check_that_device_answers(Job& job, size_t target) {
  const Case trivial{KernelRun{.source = "kernel void k(global int* out) { out[0] = 1; }\n",
                               .kernel = "k",
                               .launch = {{1}, {1}, {}},
                               .arguments = {{"out", BufferArg{}}},
                               .expectations = {{"out", {Allowed::exactly(1)}}}}};
  const Result result = diagnosis::reproduce(job.runner_for(target, job.limits.timeout), trivial,
                                             {.worker = diagnosis::Worker::Confirmed})
                            .result;
  if (result.outcome != Outcome::Pass) throw DeviceSilent(result.title);
}

Yield triage(Job& job, size_t target, Failure failure, std::span<const Case> program) {
  if (failure.result.phase == Phase::Init) throw DeviceSilent(failure.result.title);
  if (is_explained(job, target, failure)) return Yield::KnownFailure;

  // A suspected hang that ends within the whole limit was only slow.
  const bool was_slow = failure.result.outcome == Outcome::Hang;
  std::optional<Result> confirmed =
      failure_when_fresh(job, target, failure.test, was_slow ? 1 : tuning::kAttemptsAtAFailure);
  if (!confirmed && !was_slow) {
    const uint64_t attempts = !failure.test.is_kernel() ? tuning::kAttemptsAtAFailure : 1;
    for (Case& retry : retries_of(failure.test, program, job.recent_kernels[target])) {
      confirmed = failure_when_fresh(job, target, retry, attempts);
      if (!confirmed) continue;
      failure.test = std::move(retry);
      failure.traits = job.traits_of(target, failure.test);
      break;
    }
  }
  if (!confirmed) {
    if (!was_slow) keep_unconfirmed(job, std::move(failure));
    return Yield::Nothing;
  }

  if (confirmed->phase == Phase::Init) throw DeviceSilent(confirmed->title);
  // A target that has never passed a test may really fail on every kernel.
  if (job.shared()->recorder.has_passed_a_test(target)) check_that_device_answers(job, target);
  failure.result = std::move(*confirmed);
  diagnosis::require_float_rules(job.frontend, failure.test, job.device(target));
  return add_confirmed(job, target, failure);
}

void remember_run(Job& job, size_t target, const Case& test, const Result& result) {
  const bool survived = ran_to_end(result.outcome) || result.outcome == Outcome::WrongResult;
  if (!survived || !test.is_kernel() || job.plan.targets[target].only_builds()) return;
  std::deque<Case>& recent = job.recent_kernels[target];
  recent.push_back(test);
  if (recent.size() > tuning::kEarlierKernelsTried.back()) recent.pop_front();
}

}  // namespace clhunt::campaign
