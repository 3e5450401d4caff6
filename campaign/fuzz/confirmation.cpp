#include "campaign/fuzz/confirmation.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "campaign/fuzz/corpus_link.hpp"
#include "diagnosis/examine.hpp"
#include "diagnosis/reproduce.hpp"
#include "runner/machine_fault.hpp"
#include "runner/merged_program.hpp"
#include "runner/probing.hpp"
#include "testcase/api/text.hpp"
#include "testcase/case_text.hpp"
#include "testcase/files.hpp"
#include "testcase/fingerprint.hpp"

namespace clhunt::campaign {
namespace {

using runner::Result;

// Another compiler may reject what Clang accepts only with a doubt.
bool may_be_rejected(Job& job, size_t target, const Case& test) {
  if (!test.is_kernel() || !test.run().module.empty()) return false;
  const syntax::Parsed parsed =
      job.frontend.parse(test.source(), test.run().options, job.device(target));
  return parsed.tree && count_unportable(*parsed.tree) > 0;
}

// The generator's word that the case is defined is not enough where there is an oracle. Of any
// other case, only a crash of the compiler counts.
diagnosis::Reproduction run_when_fresh(Job& job, size_t target, const diagnosis::Subject& subject,
                                       const Result& seen, uint64_t attempts) {
  const runner::Target& on = job.plan.targets[target];
  diagnosis::Trial trial{.most_runs = attempts};
  if (seen.outcome == Outcome::BuildError && syntax::has_clang() &&
      may_be_rejected(job, target, subject.test))
    return {};
  if (syntax::has_clang() &&
      oracle::judge(job.frontend, subject.test, job.device(target)).verdict !=
          oracle::Verdict::Defined) {
    trial.only_build = seen.phase == Phase::Build;
    trial.counts = is_compiler_crash;
    if (!is_compiler_crash(seen) ||
        (!trial.only_build && !diagnosis::is_safe_for_undefined_kernels(on)))
      return {};
  }
  return diagnosis::reproduce(job.runner_for(target, job.limits.timeout, subject.switches),
                              subject.test, trial);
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

void keep_unconfirmed(const Job& job, size_t target, Sighting seen) {
  const Path folder = unconfirmed_folder(job.plan.folder);
  testcase::create_folder(folder);
  if (std::distance(std::filesystem::directory_iterator(folder), {}) >= tuning::kUnconfirmedKept)
    return;
  std::string name = job.shared()->recorder.name_of(target);
  for (const std::string& setting : seen.subject.switches) name += " with " + setting;
  Case& test = seen.subject.test;
  set_note(
      test, "title",
      fmt::format("once, on {}: {}: {}", name, name_of(seen.result.outcome), seen.result.title));
  testcase::write_file(
      folder / fmt::format("{}-seed-{}-{}{}", testcase::file_stem_from(name), seen.seed,
                           testcase::fingerprint(test), api::extension_of(test)),
      testcase::format_case(test));
}

// Gives `seen` the case and the result with which it failed in a fresh worker.
diagnosis::Reproduction confirm(Job& job, size_t target, Sighting& seen,
                                std::span<const Case> program) {
  // A suspected hang that ends within the whole limit was only slow.
  const bool was_slow = seen.result.outcome == Outcome::Hang;
  const bool gets_one_run = was_slow || seen.met_in_reduction;
  diagnosis::Subject& subject = seen.subject;
  diagnosis::Reproduction again = run_when_fresh(job, target, subject, seen.result,
                                                 gets_one_run ? 1 : tuning::kAttemptsAtAFailure);
  if (again.failures == 0 && !gets_one_run) {
    const uint64_t attempts = subject.test.is_kernel() ? 1 : tuning::kAttemptsAtAFailure;
    std::deque<Case> none;
    const std::deque<Case>& recent = subject.switches.empty() ? job.recent_kernels[target] : none;
    for (Case& retry : retries_of(subject.test, program, recent)) {
      again = run_when_fresh(job, target, {retry, subject.switches}, seen.result, attempts);
      if (again.failures == 0) continue;
      subject.test = std::move(retry);
      break;
    }
    if (again.failures == 0) keep_unconfirmed(job, target, seen);
  }
  if (again.failures > 0) seen.result = again.result;
  return again;
}

std::optional<Role> role_for(const Job& job, const Failure& failure) {
  const std::optional<Place> place = job.shared()->book.grouping().place_for(failure);
  return place ? std::optional(place->role) : std::nullopt;
}

bool has_enough_hangs_waiting(const Job& job, const Failure& hang) {
  const Locked shared = job.shared();
  const std::optional<Place> place = shared->book.grouping().place_for(hang);
  if (!place || place->role != Role::Unsorted) return false;
  // Wrong results wait there too, and stand in for no hang while there is room for its case.
  ptrdiff_t waiting = 0;
  uint64_t hangs = 0;
  for (size_t index = 0; index < shared->book.failures().size(); ++index) {
    const Place& other = shared->book.grouping()[index];
    if (other.role != Role::Unsorted || other.lead != place->lead) continue;
    ++waiting;
    if (shared->book.failures()[index].result().outcome == Outcome::Hang) ++hangs;
  }
  return hangs >= tuning::kMostUnsortedHangs || waiting >= tuning::kUnsortedKept;
}

void sort_specimen(Job& job, size_t target, Specimen& specimen) {
  const std::vector<Yardstick> bugs = likely_bugs(job.shared()->book, specimen.failure);
  sort_by_experiment(job.lab(target), bugs, specimen);
}

}  // namespace

Result examine_safely(runner::Runner& runner, const diagnosis::Prepared& prepared) {
  if (prepared.judgement.verdict == oracle::Verdict::Defined || runner.target().only_builds() ||
      diagnosis::is_safe_for_undefined_kernels(runner.target()))
    return diagnosis::examine(runner, prepared, diagnosis::Worker::Same);
  const Result built = runner.build(prepared.test);
  return is_compiler_crash(built) ? built
                                  : diagnosis::excused(built, Outcome::Unchecked, "not launched");
}

Specimen specimen_of(Job& job, size_t target, const Sighting& seen) {
  Specimen specimen{{.target = job.shared()->recorder.name_of(target),
                     .seed = seen.seed,
                     .switches = seen.subject.switches,
                     .met_in_reduction = seen.met_in_reduction},
                    seen.subject.test};
  describe(job.lab(target), specimen, seen.result);
  return specimen;
}

std::optional<size_t> add_failure(Job& job, size_t target, Specimen specimen) {
  std::optional<size_t> added;
  {
    const Locked shared = job.shared();
    specimen.failure.limits = job.plan.limit_options;
    specimen.failure.found_after = shared->recorder.seconds_so_far();
    added = shared->book.add(specimen.failure, specimen.test);
    if (!added || shared->book.grouping()[*added].role != Role::Lead) return added;
    shared->agenda.take(*added);
  }
  try {
    if (specimen.failure.result().signature_tells_cause || !job.plan.reduce)
      consult_corpus(job, target, *added);
  } catch (const runner::LinkLost&) {
    job.shared()->agenda.give_back(*added);
    throw;
  }
  const Locked shared = job.shared();
  shared->agenda.give_back(*added);
  if (const Finding& finding = shared->book.finding_of(*added); !finding.was_in_corpus) {
    const runner::Result& result = specimen.failure.result();
    shared->news.push_back(fmt::format("Found {} on {}: {}{}: {}", finding.id, finding.lead.target,
                                       specimen.failure.is_minor() ? "minor " : "",
                                       name_of(result.outcome), result.title));
  }
  return added;
}

void check_that_device_answers(Job& job, size_t target) {
  const Result result =
      diagnosis::reproduce(job.runner_for(target, job.limits.timeout), runner::trivial_case(),
                           {.worker = diagnosis::Worker::Confirmed})
          .result;
  if (result.outcome != Outcome::Pass) throw DeviceSilent(result.title);
}

Yield triage(Job& job, size_t target, Sighting seen, std::span<const Case> program) {
  if (seen.result.phase == Phase::Init) throw DeviceSilent(seen.result.title);
  const auto count_with_known = [&](Specimen specimen) {
    if (!seen.met_in_reduction) add_failure(job, target, std::move(specimen));
    return Yield::KnownFailure;
  };

  // A known crash needs no confirming. Nor does a known hang, for which that would take long.
  const bool was_slow = seen.result.outcome == Outcome::Hang;
  if (seen.result.signature_tells_cause || was_slow) {
    Specimen first = specimen_of(job, target, seen);
    if (has_enough_hangs_waiting(job, first.failure)) return Yield::KnownFailure;
    if (was_slow && !likely_bugs(job.shared()->book, first.failure).empty())
      sort_specimen(job, target, first);
    if (role_for(job, first.failure) == Role::Hit) return count_with_known(std::move(first));
  }

  const diagnosis::Reproduction again = confirm(job, target, seen, program);
  if (again.failures == 0) return Yield::Nothing;
  if (seen.result.phase == Phase::Init) throw DeviceSilent(seen.result.title);
  diagnosis::require_float_rules(job.frontend, seen.subject.test, job.device(target));
  Specimen specimen = specimen_of(job, target, seen);
  if (again.rate() < 1) specimen.failure.reproduction_rate = again.rate();
  sort_specimen(job, target, specimen);
  if (role_for(job, specimen.failure)) return count_with_known(std::move(specimen));

  // A target that has never passed a test may really fail on every kernel.
  if (job.shared()->recorder.has_passed_a_test(target)) check_that_device_answers(job, target);
  const std::optional<size_t> added = add_failure(job, target, std::move(specimen));
  return added && !job.shared()->book.finding_of(*added).was_in_corpus ? Yield::NewFailure
                                                                       : Yield::KnownFailure;
}

void remember_run(Job& job, size_t target, const Case& test, const Result& result) {
  const bool survived = ran_to_end(result.outcome) || result.outcome == Outcome::WrongResult;
  if (!survived || !test.is_kernel() || job.plan.targets[target].only_builds()) return;
  std::deque<Case>& recent = job.recent_kernels[target];
  recent.push_back(test);
  if (recent.size() > tuning::kEarlierKernelsTried.back()) recent.pop_front();
}

}  // namespace clhunt::campaign
