#include "campaign/fuzz/confirmation.hpp"
#include "campaign/fuzz/tasks.hpp"
#include "campaign/fuzz/wrong_outputs.hpp"
#include "diagnosis/examine.hpp"
#include "runner/classify.hpp"
#include "testcase/input_error.hpp"
#include "testcase/stable_hash.hpp"

namespace clhunt::campaign {
namespace {

constexpr int kMostRejectionsInARow = 300;
constexpr uint64_t kMostUnjudgedInARow = 200;

// In [0, 1), and the same each time that the seed comes up.
double lot_of(uint64_t seed) {
  return static_cast<double>(testcase::stable_hash(std::to_string(seed * 0x9e3779b97f4a7c15)) >>
                             11) *
         0x1p-53;
}

class UnitRun {
 public:
  UnitRun(Job& job, FuzzTask& task) : job_(job), task_(task) {}

  UnitReport run() {
    if (task_.unit.seeds.empty()) {
      choose_tests();
    } else {
      remake_tests();
    }
    if (task_.took_machine_down) {
      for (const Candidate& candidate : candidates_) convict(candidate, "the machine went down");
      return report_;
    }
    job_.ledger.begin_unit(task_);
    if (task_.unit.suspect) {
      try_suspect();
      return report_;
    }
    const bool together = task_.batch && job_.source.is_batchable();
    for (std::span<const Candidate> rest = candidates_; !rest.empty();) {
      const size_t size = together ? rest.size() : 1;
      run_together(rest.first(size));
      rest = rest.subspan(size);
    }
    return report_;
  }

 private:
  std::optional<Candidate> make(uint64_t seed) {
    return job_.source.make(seed, job_.plan.targets[task_.target], job_.frontend);
  }

  void skip(const std::string& reason) {
    if (++report_.unjudged >= kMostUnjudgedInARow && candidates_.empty())
      throw InputError("no test can be made: " + reason);
  }

  // An offline compiler gives no output to compare, so there the oracle waits for a failure.
  bool admit(Candidate candidate) {
    if (!job_.plan.targets[task_.target].only_builds()) {
      const oracle::Judgement judgement =
          oracle::judge(job_.frontend, candidate.test, job_.device(task_.target));
      if (judgement.verdict != oracle::Verdict::Defined) {
        skip(diagnosis::describe(judgement));
        return false;
      }
      diagnosis::adopt_expectations(candidate.test, judgement);
      note_steps(candidate.test, judgement.steps);
    }
    candidates_.push_back(std::move(candidate));
    return true;
  }

  void choose_tests() {
    for (int rejections = 0; candidates_.size() < task_.size;) {
      if (job_.limits.should_stop()) throw runner::Interrupted();
      const uint64_t seed = job_.ledger.next_seed(task_.target);
      std::optional<Candidate> candidate = make(seed);
      if (!candidate) {
        skip("no rewrite applies");
        continue;
      }
      const double acceptance =
          job_.ledger.acceptance(task_.target, candidate->traits, candidate->profile);
      if (lot_of(seed) >= acceptance && ++rejections < kMostRejectionsInARow) continue;
      rejections = 0;
      if (admit(std::move(*candidate))) task_.unit.seeds.push_back(seed);
    }
  }

  void remake_tests() {
    for (const uint64_t seed : task_.unit.seeds) {
      if (std::optional<Candidate> candidate = make(seed)) admit(std::move(*candidate));
    }
  }

  void run_together(std::span<const Candidate> members) {
    std::vector<Case> tests;
    tests.reserve(members.size());
    for (const Candidate& member : members) tests.push_back(member.test);
    const std::vector<runner::Result> results =
        job_.runner_for(task_.target, job_.first_look()).run_batch(tests);
    for (size_t index = 0; index < members.size(); ++index) {
      const Candidate& candidate = members[index];
      const runner::Result& result = results[index];
      report_.driver_cpu_seconds += result.cpu_seconds;
      if (result.outcome == Outcome::Hang) report_.timed_out_seconds += result.cpu_seconds;
      const Yield yield =
          is_failure(result.outcome)
              ? yield_of({task_.unit.target, candidate.seed, candidate.test, result}, tests)
              : Yield::Nothing;
      remember_run(job_, task_.target, candidate.test, result);
      report_.observations.push_back(
          {candidate.traits, candidate.profile, yield, result.cpu_seconds});
    }
  }

  Yield yield_of(const Failure& failure, std::span<const Case> program) {
    const auto start = std::chrono::steady_clock::now();
    Yield yield = Yield::Nothing;
    bool needs_whole = false;
    for (Failure& part : split_by_wrong_output(job_, task_.target, failure)) {
      const Yield of_part =
          part.test == failure.test ? Yield::Nothing : triage(job_, task_.target, std::move(part));
      needs_whole = needs_whole || of_part == Yield::Nothing;
      yield = std::max(yield, of_part);
    }
    if (needs_whole) yield = std::max(yield, triage(job_, task_.target, failure, program));
    if (yield == Yield::Nothing && failure.result.outcome != Outcome::Hang) ++report_.unconfirmed;
    report_.triage_seconds += runner::Seconds(std::chrono::steady_clock::now() - start).count();
    return yield;
  }

  void try_suspect() {
    const bool had_worked = job_.ledger.has_passed_a_test(task_.target);
    if (had_worked) check_that_device_answers(job_, task_.target);
    try {
      run_together(candidates_);
    } catch (const DeviceSilent&) {
      if (!had_worked) throw;
      convict(candidates_.front(), "the device stopped answering");
    }
  }

  void convict(const Candidate& candidate, const std::string& harm) {
    runner::Result result{.phase = Phase::Launch};
    runner::blame_driver(result, Outcome::Crash, harm + " twice while this test ran",
                         harm + std::to_string(candidate.seed));
    result.signature_tells_cause = true;
    job_.ledger.add_too_dangerous({task_.unit.target, candidate.seed, candidate.test, result});
    report_.observations.push_back({candidate.traits, candidate.profile, Yield::NewFailure});
  }

  Job& job_;
  FuzzTask& task_;
  std::vector<Candidate> candidates_;
  UnitReport report_;
};

}  // namespace

void perform(Job& job, FuzzTask task) {
  const auto start = std::chrono::steady_clock::now();
  try {
    const UnitReport report = UnitRun(job, task).run();
    job.ledger.end_unit(task, report, std::chrono::steady_clock::now() - start);
  } catch (const DeviceSilent& silence) {
    job.ledger.pause_target(task, silence.what(), std::chrono::steady_clock::now() - start);
  }
}

}  // namespace clhunt::campaign
