#include "campaign/campaign.hpp"

#include <fmt/core.h>

#include <atomic>
#include <future>
#include <thread>
#include <utility>

#include "campaign/fuzz/tasks.hpp"
#include "runner/machine_fault.hpp"
#include "runner/probing.hpp"
#include "testcase/input_error.hpp"

namespace clhunt::campaign {
namespace {

constexpr std::chrono::milliseconds kPollInterval{200};
constexpr runner::Seconds kClockSaveInterval{5};

void start(Job& /*job*/, NoTask /*not_yet*/) { std::this_thread::sleep_for(kPollInterval); }

void start(Job& job, FuzzTask task) {
  job.turn_to(task.target);
  perform(job, std::move(task));
}

void start(Job& job, const auto& task) try {
  job.turn_to(task.target);
  perform(job, task);
} catch (const runner::LinkLost& error) {
  const Locked shared = job.shared();
  shared->agenda.give_back(task.failure);
  shared->pause(task.target, error.what());
}

void work(Job job, std::atomic<bool>& stop) try {
  while (!job.limits.should_stop()) {
    Task task = next_task(job.plan, job.shared());
    if (const auto* none = std::get_if<NoTask>(&task);
        none != nullptr && *none == NoTask::NeverAgain)
      return;
    std::visit([&](auto& chosen) { start(job, std::move(chosen)); }, task);
  }
} catch (const runner::Interrupted&) {
  return;
} catch (...) {
  stop = true;  // a full disk, say: the other jobs end too, and the folder stays resumable
  throw;
}

void probe_all(std::vector<runner::Target>& targets) {
  std::vector<std::future<void>> probes;
  probes.reserve(targets.size());
  for (runner::Target& target : targets)
    probes.push_back(std::async(std::launch::async, [&target] {
      runner::probe_features(target);
      runner::probe_launches(target);
    }));
  for (std::future<void>& probe : probes) probe.get();
}

// Gives what the user should know about that.
std::vector<std::string> fit_to_targets(Plan& plan) {
  std::vector<std::string> news;
  for (const runner::Target& target : plan.targets) {
    if (plan.api && !target.runs_kernels()) {
      throw InputError(
          "--mode api needs a device that runs kernels, so neither --compiler nor "
          "--build-only; " +
          target.label() + " runs none");
    }
    if (auto caveat = runner::caveat_about(target)) news.push_back(std::move(*caveat));
  }
  if (syntax::has_clang() || plan.api) return news;
  plan.mutates = plan.reduce = false;
  news.emplace_back("This clhunt has no Clang, so it neither mutates nor reduces kernels");
  return news;
}

// So that a later restart of the machine accuses none of the tests that were in flight.
void close(SharedState& state, bool complete) {
  state.store.atomically([&] {
    state.units.stand_down();
    state.recorder.save_clock(complete);
  });
  size_t unfinished = 0;
  for (const Unit& unit : state.store.units()) unfinished += unit.tests.size();
  if (unfinished > 0)
    state.news.push_back(fmt::format(
        "Tests still running at the end: {}; they come first if you resume", unfinished));
}

void close_after_error(SharedState& state) try {
  close(state, /*complete=*/false);
} catch (const std::exception&) {
  return;  // the first error, such as a full disk, is the one to tell
}

Progress progress_of(const Locked& shared) {
  Recorder& recorder = shared->recorder;
  if (recorder.seconds_so_far() - recorder.campaign().seconds > kClockSaveInterval.count()) {
    recorder.save_clock();
    shared->book.reload_marks();
  }
  return {{.campaign = recorder.campaign(),
           .targets = recorder.records().targets,
           .findings = shared->book.findings()},
          runner::Seconds(recorder.seconds_so_far() - shared->before.campaign.seconds),
          shared->schedule.time_left(std::chrono::steady_clock::now()),
          recorder.records().tests() - shared->before.tests()};
}

}  // namespace

Records run_campaign(Plan plan, const Observer& observer) {
  for (const runner::Target& target : plan.targets)
    diagnosis::switches_for(target);  // a bad table is refused now
  const GivenCases given(plan);
  probe_all(plan.targets);
  for (const std::string& caveat : fit_to_targets(plan)) observer.on_news(caveat);
  SharedState state(plan, given);

  std::atomic<bool> stop = false;
  runner::Limits limits = plan.limits;
  limits.stop = &stop;
  limits.deadline = state.schedule.deadline();
  std::vector<std::future<void>> jobs;
  const auto tell = [&] {
    const std::vector<std::string> all_news = std::exchange(Locked(state)->news, {});
    for (const std::string& news : all_news) observer.on_news(news);
    const Progress progress = progress_of(Locked(state));
    observer.on_progress(progress);
  };
  try {
    while (std::ssize(jobs) < plan.jobs) {
      jobs.push_back(std::async(std::launch::async, [&] {
        work(Job{plan, given, state, limits, syntax::Frontend()}, stop);
      }));
    }
    for (const std::future<void>& job : jobs) {
      while (job.wait_for(kPollInterval) == std::future_status::timeout) {
        if (plan.limits.should_stop()) stop = true;
        tell();
      }
    }
    for (std::future<void>& job : jobs) job.get();
  } catch (...) {
    stop = true;  // or joining the jobs would wait for the rest of the night
    jobs.clear();
    close_after_error(state);
    throw;
  }
  close(state, /*complete=*/!stop && state.schedule.has_live_target());
  tell();
  if (!state.schedule.has_live_target())
    throw std::runtime_error("no target answers any more; the same command resumes once one does");
  return progress_of(Locked(state)).records;
}

}  // namespace clhunt::campaign
