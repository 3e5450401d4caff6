#include "campaign/fuzz/confirmation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "diagnosis/examine.hpp"
#include "runner/merged_program.hpp"
#include "testcase/api/text.hpp"
#include "testcase/case_text.hpp"
#include "testcase/files.hpp"

namespace clhunt::campaign {
namespace {

using runner::Result;

constexpr int kAttemptsAtAFlakyFailure = 4;
constexpr std::array<size_t, 3> kEarlierKernelsTried = {4, 24, 128};
constexpr ptrdiff_t kUnconfirmedKept = 50;
// What a simulator may need for one step of the oracle.
constexpr runner::Seconds kSlowestStep{20e-6};

// Nothing unless the oracle calls the case defined: the generator's word is not enough.
std::optional<Result> failure_when_fresh(Job& job, size_t target, const Case& test, int attempts) {
  const oracle::Judgement judgement = oracle::judge(job.frontend, test, job.device(target));
  if (judgement.verdict != oracle::Verdict::Defined) return std::nullopt;
  const runner::Seconds patience = std::max(job.limits.timeout, kSlowestStep * judgement.steps);
  for (int attempt = 0; attempt < attempts; ++attempt) {
    Result result = job.runner_for(target, job.limits.timeout).run_fresh(test);
    const bool may_be_slow = result.outcome == Outcome::Hang && patience > job.limits.timeout &&
                             result.site != runner::Site::KernelCode;
    if (may_be_slow) result = job.runner_for(target, patience).run_fresh(test);
    if (is_failure(result.outcome)) return result;
  }
  return std::nullopt;
}

Case with_its_neighbours(const Case& test, std::span<const Case> program) {
  std::vector<const Case*> members;
  size_t position = 0;
  Case whole = test;
  for (const Case& member : program) {
    if (api::is_api_case(member) || member.options != test.options || member.route != test.route)
      continue;
    if (member == test) position = members.size();
    members.push_back(&member);
    for (const std::string& needed : member.requirements) {
      if (std::ranges::count(whole.requirements, needed) == 0) whole.requirements.push_back(needed);
    }
  }
  runner::MergedProgram merged = runner::merge_sources(members);
  whole.source = std::move(merged.source);
  whole.kernel = merged.kernels.at(position);
  return whole;
}

// A rare failure of the host API needs more chances than a case has at birth.
Case with_more_passes(const Case& test) {
  api::HostProgram program = api::parse_program(test);
  program.repeat *= 5;
  return api::with_program(test, program);
}

// The case, in ever more of the company in which it failed.
std::vector<Case> retries_of(const Case& test, std::span<const Case> program,
                             const std::deque<Case>& recent) {
  if (api::is_api_case(test)) return {with_more_passes(test)};
  std::vector<Case> retries;
  if (program.size() > 1) retries.push_back(with_its_neighbours(test, program));
  for (size_t tried = 0; const size_t most : kEarlierKernelsTried) {
    if (tried == recent.size()) break;
    tried = std::min(most, recent.size());
    retries.emplace_back(test).earlier.assign(recent.end() - static_cast<ptrdiff_t>(tried),
                                              recent.end());
  }
  return retries;
}

void keep_unconfirmed(const Job& job, Failure failure) {
  const std::filesystem::path folder = unconfirmed_folder(job.plan.folder);
  testcase::create_folder(folder);
  if (std::distance(std::filesystem::directory_iterator(folder), {}) >= kUnconfirmedKept) return;
  set_note(failure.test, "title",
           fmt::format("once, on {}: {}: {}", failure.target, name_of(failure.result.outcome),
                       failure.result.title));
  testcase::write_file(unconfirmed_path(job.plan.folder, failure.target, failure.seed,
                                        api::extension_of(failure.test)),
                       testcase::format_case(failure.test));
}

}  // namespace

void check_that_device_answers(Job& job, size_t target) {
  const Case trivial{.source = "kernel void k(global int* out) { out[0] = 1; }\n",
                     .kernel = "k",
                     .launch = {{1}, {1}, {}},
                     .arguments = {{"out", BufferArg{}}},
                     .expectations = {{"out", {Allowed::exactly(1)}}}};
  runner::Runner& runner = job.runner_for(target, job.limits.timeout);
  Result result = runner.run(trivial);
  if (result.outcome != Outcome::Pass && !result.fresh_worker) result = runner.run_fresh(trivial);
  if (result.outcome != Outcome::Pass) throw DeviceSilent(result.title);
}

Yield triage(Job& job, size_t target, Failure failure, std::span<const Case> program) {
  if (failure.result.phase == Phase::Init) throw DeviceSilent(failure.result.title);
  if (job.ledger.attribute(target, failure)) return Yield::KnownFailure;

  // A suspected hang that ends within the whole limit was only slow.
  const bool was_slow = failure.result.outcome == Outcome::Hang;
  std::optional<Result> confirmed =
      failure_when_fresh(job, target, failure.test, was_slow ? 1 : kAttemptsAtAFlakyFailure);
  if (!confirmed && !was_slow) {
    const int attempts = api::is_api_case(failure.test) ? kAttemptsAtAFlakyFailure : 1;
    for (Case& retry : retries_of(failure.test, program, job.recent_kernels[target])) {
      confirmed = failure_when_fresh(job, target, retry, attempts);
      if (!confirmed) continue;
      failure.test = std::move(retry);
      break;
    }
  }
  if (!confirmed) {
    if (!was_slow) keep_unconfirmed(job, std::move(failure));
    return Yield::Nothing;
  }

  if (confirmed->phase == Phase::Init) throw DeviceSilent(confirmed->title);
  // A target that has never passed a test may really fail on every kernel.
  if (job.ledger.has_passed_a_test(target)) check_that_device_answers(job, target);
  failure.result = std::move(*confirmed);
  diagnosis::require_float_rules(job.frontend, failure.test, job.device(target));
  return job.ledger.add_confirmed(target, failure);
}

void remember_run(Job& job, size_t target, const Case& test, const Result& result) {
  const bool survived = ran_to_end(result.outcome) || result.outcome == Outcome::WrongResult;
  if (!survived || api::is_api_case(test) || job.plan.targets[target].only_builds()) return;
  std::deque<Case>& recent = job.recent_kernels[target];
  recent.push_back(test);
  if (recent.size() > kEarlierKernelsTried.back()) recent.pop_front();
}

}  // namespace clhunt::campaign
