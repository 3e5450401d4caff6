#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "campaign/fuzz/confirmation.hpp"
#include "campaign/fuzz/detours.hpp"
#include "campaign/fuzz/tasks.hpp"
#include "campaign/fuzz/wrong_outputs.hpp"
#include "diagnosis/examine.hpp"
#include "runner/classify.hpp"
#include "testcase/case_text.hpp"
#include "testcase/fingerprint.hpp"
#include "testcase/input_error.hpp"
#include "testcase/stable_hash.hpp"

namespace clhunt::campaign {
namespace {

// In [0, 1), and the same each time that the seed comes up.
double lot_of(uint64_t seed) {
  return static_cast<double>(testcase::stable_hash(std::to_string(seed * 0x9e3779b97f4a7c15)) >>
                             11) *
         0x1p-53;
}

using Clock = std::chrono::steady_clock;

class UnitRun {
 public:
  UnitRun(Job& job, FuzzTask& task) : job_(job), task_(task) {}

  void perform() {
    std::optional<std::string> silence;
    try {
      run();
    } catch (const DeviceSilent& error) {
      silence = error.what();
    }
    const runner::Seconds spent = Clock::now() - start_;
    tally_.tests = silence ? 0 : observations_.size();
    tally_.job_seconds = spent.count();
    const Locked shared = job_.shared();
    shared->tests_in_flight -= task_.size;
    shared->suspect_in_flight = false;
    shared->schedule.end_fuzzing(task_.target, spent, tally_.tests);
    if (silence) return pause_target(shared, *silence);
    auto& [steering, batching] = shared->statistics[task_.target];
    for (const Observation& observation : observations_) steering.observe(observation);
    steering.relearn(causes_on(shared->book.findings(), task_.unit.target));
    if (tally_.tests > 0) batching.record(batch_, tally_.tests, tally_.driver_cpu_seconds);
    shared->recorder.end_unit(task_.target, task_.unit, tally_, observations_);
  }

 private:
  void run() {
    batch_ = job_.shared()->statistics[task_.target].batching.should_batch();
    if (task_.unit.tests.empty()) {
      choose_tests();
    } else {
      read_tests();
    }
    if (cases_.empty()) return;
    if (job_.shared()->units.is_guilty(task_.unit)) return convict("the machine went down");
    begin(job_.shared());
    if (task_.unit.suspect) return try_suspect();
    const std::vector<StoredTest>& tests = task_.unit.tests;
    const bool shares_programs = batch_ && job_.source.is_batchable();
    for (size_t first = 0, end = 1; first < tests.size(); first = end++) {
      while (shares_programs && end < tests.size() && tests[end].switches == tests[first].switches)
        ++end;
      run_together(first, end - first);
    }
  }

  // The unit goes on record together with the seeds that it has used up.
  void begin(const Locked& shared) {
    shared->store.atomically([&] {
      shared->units.begin(task_.unit);
      shared->recorder.add(task_.target, {});
    });
  }

  // The unit's tests run again, as suspects, once the device answers.
  void pause_target(const Locked& shared, const std::string& reason) {
    shared->store.atomically([&] { shared->units.suspect(task_.unit); });
    const std::optional<runner::Seconds> pause = shared->schedule.pause(task_.target, Clock::now());
    shared->news.push_back(fmt::format(
        "{} does not answer ({}); {}", task_.unit.target, reason,
        pause ? fmt::format("pausing it for {:.0f}s", pause->count()) : "giving it up"));
  }

  std::optional<Candidate> make(uint64_t seed) {
    std::optional<Candidate> made =
        job_.source.make(seed, job_.plan.targets[task_.target], job_.frontend);
    if (!made) skip("no rewrite applies");
    return made;
  }

  void skip(const std::string& reason) {
    if (++tally_.unjudged >= tuning::kMostRefusalsInARow && cases_.empty())
      throw InputError("no test can be made: " + reason);
  }

  // Steering and the oracle share one tree.
  syntax::Parsed parse(Candidate& candidate) {
    const Case& test = candidate.test;
    syntax::Parsed parsed;
    if (test.is_kernel())
      parsed = job_.frontend.parse(test.source(), test.run().options, job_.device(task_.target));
    candidate.traits.merge(traits_of(test, parsed));
    return parsed;
  }

  // An offline compiler gives no output to compare, so there the oracle waits for a failure.
  void admit(uint64_t seed, Candidate candidate, const syntax::Parsed& parsed) {
    Case& test = candidate.test;
    StoredTest stored{seed, testcase::format_case(test), candidate.profile, candidate.traits,
                      candidate.switches};
    if (!job_.plan.targets[task_.target].only_builds()) {
      const Capabilities& device = job_.device(task_.target);
      const oracle::Judgement judgement = parsed.tree
                                              ? oracle::judge(*parsed.tree, test.run(), device)
                                              : oracle::judge(job_.frontend, test, device);
      if (judgement.verdict != oracle::Verdict::Defined)
        return skip(diagnosis::describe(judgement));
      diagnosis::adopt_expectations(test, judgement);
      note_steps(test, judgement.steps);
    }
    // Tests that need one worker stand together.
    std::vector<StoredTest>& tests = task_.unit.tests;
    const auto place = std::ranges::upper_bound(tests, stored.switches, {}, &StoredTest::switches);
    cases_.insert(cases_.begin() + (place - tests.begin()), std::move(test));
    tests.insert(place, std::move(stored));
  }

  bool is_let_through(const Candidate& candidate, double lot) {
    return !job_.plan.steer || lot < job_.shared()->statistics[task_.target].steering.offer(
                                         candidate.traits, candidate.profile);
  }

  void choose_tests() {
    for (uint64_t refusals = 0; cases_.size() < task_.size;) {
      if (job_.limits.should_stop()) throw runner::Interrupted();
      const uint64_t seed = job_.shared()->recorder.next_seed(task_.target);
      std::optional<Candidate> candidate = make(seed);
      if (!candidate) continue;
      syntax::Parsed parsed = parse(*candidate);
      if (!is_let_through(*candidate, lot_of(seed)) && ++refusals < tuning::kMostRefusalsInARow) {
        if (lot_of(~seed) >= tuning::kShareSteppedRound ||
            !step_round_floods(job_, task_.target, *candidate) ||
            !is_let_through(*candidate, lot_of(~seed) / tuning::kShareSteppedRound))
          continue;
        parsed = {};
      }
      refusals = 0;
      admit(seed, std::move(*candidate), parsed);
    }
  }

  void read_tests() {
    for (const StoredTest& stored : std::exchange(task_.unit.tests, {})) {
      std::optional<Candidate> candidate =
          stored.text.empty() ? make(stored.seed)
                              : Candidate{testcase::parse_case(stored.text), stored.profile,
                                          stored.traits, stored.switches};
      if (!candidate) continue;
      const syntax::Parsed parsed = parse(*candidate);
      admit(stored.seed, std::move(*candidate), parsed);
    }
  }

  void run_together(size_t first, size_t count) {
    const std::span<const Case> program = std::span(cases_).subspan(first, count);
    const std::vector<std::string> switches = task_.unit.tests[first].switches;
    const std::vector<runner::Result> results =
        job_.runner_for(task_.target, job_.first_look(), switches).run_batch(program);
    for (size_t index = first; const runner::Result& result : results) {
      tally_.driver_cpu_seconds += result.cpu_seconds;
      if (result.outcome == Outcome::Hang) tally_.timed_out_seconds += result.cpu_seconds;
      const Yield yield = is_failure(result.outcome) ? yield_of(sighting_of(index, result), program)
                                                     : Yield::Nothing;
      if (switches.empty()) remember_run(job_, task_.target, cases_[index], result);
      observe(task_.unit.tests[index++], yield, result.cpu_seconds);
    }
  }

  Sighting sighting_of(size_t index, const runner::Result& result) {
    const StoredTest& test = task_.unit.tests[index];
    return {test.seed, {cases_[index], test.switches}, result};
  }

  void observe(const StoredTest& test, Yield yield, double cpu_seconds) {
    observations_.push_back({test.traits, test.profile, yield, cpu_seconds});
    if (yield != Yield::Nothing) ++tally_.failures;
  }

  Yield yield_of(const Sighting& whole, std::span<const Case> program) {
    const auto start = Clock::now();
    Yield yield = Yield::Nothing;
    bool needs_whole = false;
    for (Sighting& part : split_by_wrong_output(job_, task_.target, whole)) {
      const Yield of_part = part.subject.test == whole.subject.test
                                ? Yield::Nothing
                                : triage(job_, task_.target, std::move(part));
      needs_whole = needs_whole || of_part == Yield::Nothing;
      yield = std::max(yield, of_part);
    }
    if (needs_whole) yield = std::max(yield, triage(job_, task_.target, whole, program));
    if (yield == Yield::Nothing && whole.result.outcome != Outcome::Hang) ++tally_.unconfirmed;
    tally_.triage_seconds += runner::Seconds(Clock::now() - start).count();
    return yield;
  }

  void try_suspect() {
    const bool had_worked = job_.shared()->recorder.has_passed_a_test(task_.target);
    if (had_worked) check_that_device_answers(job_, task_.target);
    try {
      run_together(0, 1);
    } catch (const DeviceSilent&) {
      if (!had_worked) throw;
      convict("the device stopped answering");
    }
  }

  // Makes the suspect a finding that is never run again, not even to reduce it.
  void convict(const std::string& harm) {
    runner::Result result{.phase = Phase::Launch};
    runner::blame_driver(result, Outcome::Crash, harm + " twice while this test ran",
                         harm + testcase::fingerprint(cases_.front()));
    result.signature_tells_cause = true;
    Specimen specimen = specimen_of(job_, task_.target, sighting_of(0, result));
    specimen.failure.reduction = Reduction::Abandoned;
    add_failure(job_, task_.target, std::move(specimen));
    observe(task_.unit.tests.front(), Yield::NewFailure, 0);
  }

  Job& job_;
  FuzzTask& task_;
  Clock::time_point start_ = Clock::now();
  bool batch_ = true;
  std::vector<Case> cases_;  // the unit's tests, with the oracle's expectations
  Tally tally_;
  std::vector<Observation> observations_;
};

}  // namespace

void perform(Job& job, FuzzTask task) { UnitRun(job, task).perform(); }

}  // namespace clhunt::campaign
