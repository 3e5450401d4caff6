#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "campaign/fuzz/confirmation.hpp"
#include "campaign/fuzz/pooling.hpp"
#include "campaign/fuzz/tasks.hpp"
#include "campaign/fuzz/wrong_outputs.hpp"
#include "generator/mutation/mutation.hpp"
#include "runner/classify.hpp"
#include "runner/coverage/breakpoints/hit_map.hpp"
#include "runner/machine_fault.hpp"
#include "runner/merged_program.hpp"
#include "testcase/fingerprint.hpp"
#include "testcase/input_error.hpp"

namespace clhunt::campaign {
namespace {

using Clock = std::chrono::steady_clock;

// A pragma or a macro of a user's would reach the neighbours in a program.
bool may_share_a_program(const ChosenTest& test) {
  if (!test.test.is_kernel() || test.given || !test.is_defined) return false;
  const KernelRun& run = test.test.run();
  return test.stored.origin == Origin::Generated ||
         runner::can_share_program(test.test,
                                   {KernelRun{.options = run.options, .route = run.route}});
}

class UnitRun {
 public:
  UnitRun(Job& job, FuzzTask& task) : job_(job), task_(task) {}

  void perform() {
    std::optional<std::string> silence;
    bool is_link_lost = false;
    try {
      run();
    } catch (const DeviceSilent& error) {
      silence = error.what();
    } catch (const runner::LinkLost& error) {
      silence = error.what();
      is_link_lost = true;
    }
    const runner::Seconds spent = Clock::now() - start_;
    // What a device said before it fell silent is in doubt, but a lost link takes nothing back.
    tally_.tests = silence && !is_link_lost ? 0 : observations_.size();
    tally_.job_seconds = spent.count();
    const std::optional<uint64_t> blocks = blocks_reached();

    const Locked shared = job_.shared();
    shared->tests_in_flight -= task_.size;
    shared->suspect_in_flight = false;
    shared->schedule.end_fuzzing(task_.target, spent, tally_.tests);
    if (is_link_lost) {
      shared->units.put_back(task_.unit, tally_.tests);
    } else if (silence) {
      shared->store.atomically([&] { shared->units.suspect(task_.unit); });
    }
    if (!silence || tally_.tests > 0) record(shared, blocks);
    if (silence) shared->pause(task_.target, *silence);
  }

 private:
  void record(const Locked& shared, std::optional<uint64_t> blocks) {
    Statistics& statistics = shared->statistics[task_.target];
    for (const Observation& observation : observations_) statistics.steering.observe(observation);
    statistics.steering.relearn(causes_on(shared->book.findings(), task_.unit.target));
    if (tally_.tests > 0 && !tests_.front().given)
      statistics.batching.record(batch_, tally_.tests, tally_.driver_cpu_seconds);
    if (blocks) shared->recorder.note_blocks(task_.target, *blocks);
    shared->recorder.end_unit(task_.target, task_.unit, tally_, observations_);
  }

  // It reads megabytes, so the other jobs must not wait for it.
  std::optional<uint64_t> blocks_reached() {
    if (scout_ == nullptr) return std::nullopt;
    const Path map =
        coverage_folder(job_.plan.folder, job_.shared()->recorder.record_of(task_.target));
    return runner::coverage::count_blocks(map);
  }

  void run() {
    const std::string boot = job_.boot_of(task_.target);
    const Standing standing = standing_of(task_.unit, boot);
    if (standing == Standing::Accused) return split_into_suspects();

    add_corpus_to_pool(job_, task_.target);
    TestChooser chooser(job_, task_.target);
    tests_ = task_.unit.tests.empty() ? chooser.choose(task_.size) : chooser.read(task_.unit.tests);
    tally_.unjudged = chooser.unjudged();
    task_.unit.tests.clear();
    for (const ChosenTest& test : tests_) task_.unit.tests.push_back(test.stored);
    if (tests_.empty()) return;
    if (standing == Standing::Guilty) return convict("the machine went down");

    // A suspect gets the driver as it is.
    if (!task_.unit.suspect) scout_ = job_.scout_for(task_.target);
    begin(job_.shared(), boot);
    if (task_.unit.suspect) return try_suspect();
    for (size_t first = 0, end = 1; first < tests_.size(); first = end++) {
      while (batch_ && end < tests_.size() && may_share_a_program(tests_[first]) &&
             may_share_a_program(tests_[end]) &&
             tests_[end].stored.switches == tests_[first].stored.switches)
        ++end;
      run_together(std::span(tests_).subspan(first, end - first));
    }
  }

  void split_into_suspects() {
    const Locked shared = job_.shared();
    shared->store.atomically([&] { shared->units.suspect(task_.unit); });
    task_.unit.tests.clear();
  }

  // The unit goes on record together with the seeds that it has used up.
  void begin(const Locked& shared, const std::string& boot) {
    const bool credits_blocks = scout_ != nullptr && job_.plan.feedback && job_.plan.mutates;
    batch_ = shared->statistics[task_.target].batching.should_batch(
        credits_blocks ? tuning::kLeastGainOfABlurredBatch : 1);
    if (batch_) {
      std::ranges::stable_sort(tests_, {}, [](const ChosenTest& test) {
        return std::pair(test.stored.switches, !may_share_a_program(test));
      });
      std::ranges::transform(tests_, task_.unit.tests.begin(), &ChosenTest::stored);
    }
    shared->store.atomically([&] {
      shared->units.begin(task_.unit, boot);
      shared->recorder.add(task_.target, {});
    });
  }

  runner::Runner& runner_for(const ChosenTest& test) {
    const std::vector<std::string>& switches = test.stored.switches;
    // A kernel that people wrote may well take long.
    const bool is_patient = test.given || (scout_ != nullptr && scout_->is_slowed());
    const runner::Seconds timeout = is_patient ? job_.limits.timeout : job_.first_look();
    if (scout_ == nullptr) return job_.runner_for(task_.target, timeout, switches);
    runner::Runner& runner = scout_->runner_with(switches);
    runner.limits().timeout = timeout;
    return runner;
  }

  std::vector<runner::Result> first_results(std::span<const ChosenTest> tests,
                                            std::span<const Case> program) {
    const ChosenTest& first = tests.front();
    runner::Runner& runner = runner_for(first);
    if (first.given) return {examine_safely(runner, *first.given)};
    const runner::Target& target = runner.target();
    const bool is_harmless =
        target.only_builds() ||
        (!target.runs_kernels() && diagnosis::is_safe_for_undefined_kernels(target));
    if (!first.is_defined && !is_harmless) return {runner.build(first.test)};
    return runner.run_batch(program);
  }

  void run_together(std::span<const ChosenTest> tests) {
    std::vector<Case> program(tests.size());
    std::ranges::transform(tests, program.begin(), &ChosenTest::test);
    std::vector<runner::Result> results = first_results(tests, program);
    if (scout_ != nullptr) {
      const uint64_t blocks = scout_->take_new_blocks(results.back());
      if (results.size() == 1) results.front().new_blocks = blocks;
      if (scout_->obstacle()) scout_ = job_.scout_for(task_.target);
    }

    for (size_t index = 0; index < tests.size(); ++index) {
      const ChosenTest& test = tests[index];
      const runner::Result& result = results[index];
      tally_.driver_cpu_seconds += result.cpu_seconds;
      if (result.outcome == Outcome::Hang) tally_.timed_out_seconds += result.cpu_seconds;
      const Yield yield = yield_of(test, result, program);
      if (test.stored.switches.empty() && test.is_defined && !test.given)
        remember_run(job_, task_.target, test.test, result);
      observe(test.stored, yield, result.cpu_seconds);
      offer_to_pool(job_, task_.target, test, result, yield, scout_ != nullptr);
    }
  }

  void observe(const StoredTest& test, Yield yield, double cpu_seconds) {
    observations_.push_back({test.traits, test.profile, yield, cpu_seconds});
    if (yield != Yield::Nothing) ++tally_.failures;
    if (test.origin == Origin::Mutant) ++tally_.mutants;
  }

  static Sighting sighting_of(const ChosenTest& test, const runner::Result& result) {
    return {test.stored.seed, {test.test, test.stored.switches}, result};
  }

  Yield yield_of(const ChosenTest& test, const runner::Result& result,
                 std::span<const Case> program) {
    if (!is_failure(result.outcome)) return Yield::Nothing;
    const bool is_the_drivers =
        test.is_defined || is_compiler_crash(result) || result.phase == Phase::Init;
    if (!test.given)
      return is_the_drivers ? sort_out(sighting_of(test, result), program) : Yield::Nothing;

    Yield yield = Yield::Nothing;
    std::string why = "the kernel may be at fault: " + diagnosis::describe(test.given->judgement);
    if (is_the_drivers) {
      const bool is_large = test.test.is_kernel() && !mutation::has_little_data(test.test.run());
      why = is_large ? "only with its large data; `clhunt reduce` takes such a case" : "only once";
      if (const auto seen = is_large ? with_small_launch(test) : sighting_of(test, result))
        yield = sort_out(*seen, program);
    }
    if (yield == Yield::Nothing) {
      job_.shared()->leave_out(
          {test.name,
           fmt::format("it fails ({}: {}), but {}", name_of(result.outcome), result.title, why)});
    }
    return yield;
  }

  // A campaign keeps each case as one text.
  std::optional<Sighting> with_small_launch(const ChosenTest& test) try {
    const Capabilities& device = job_.device(task_.target);
    Case small = test.test;
    small.body = mutation::as_parent(job_.frontend, small.run(), device);
    const diagnosis::Prepared prepared =
        diagnosis::prepare(job_.frontend, std::move(small), device);
    runner::Result result =
        examine_safely(job_.runner_for(task_.target, job_.limits.timeout), prepared);
    if (!is_failure(result.outcome)) return std::nullopt;
    return Sighting{test.stored.seed, {prepared.test}, std::move(result)};
  } catch (const InputError&) {
    return std::nullopt;
  }

  Yield sort_out(const Sighting& whole, std::span<const Case> program) {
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
      run_together(std::span(tests_).first(1));
    } catch (const DeviceSilent&) {
      if (!had_worked) throw;
      convict("the device stopped answering");
    }
  }

  // Makes the suspect a finding that is never run again, not even to reduce it.
  void convict(const std::string& harm) {
    const ChosenTest& test = tests_.front();
    runner::Result result{.phase = Phase::Launch};
    runner::blame_driver(result, Outcome::Crash, harm + " twice while this test ran",
                         harm + testcase::fingerprint(test.test));
    result.signature_tells_cause = true;
    Specimen specimen = specimen_of(job_, task_.target, sighting_of(test, result));
    specimen.failure.reduction = Reduction::Abandoned;
    add_failure(job_, task_.target, std::move(specimen));
    observe(test.stored, Yield::NewFailure, 0);
  }

  Job& job_;
  FuzzTask& task_;
  Clock::time_point start_ = Clock::now();
  Scout* scout_ = nullptr;  // null where coverage is not measured
  bool batch_ = true;
  std::vector<ChosenTest> tests_;
  Tally tally_;
  std::vector<Observation> observations_;
};

}  // namespace

void perform(Job& job, FuzzTask task) { UnitRun(job, task).perform(); }

}  // namespace clhunt::campaign
