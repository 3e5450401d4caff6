#include "campaign/campaign.hpp"

#include <atomic>
#include <future>
#include <thread>

#include "campaign/fuzz/tasks.hpp"

namespace clhunt::campaign {
namespace {

constexpr std::chrono::milliseconds kIdleWait{100};
constexpr std::chrono::milliseconds kProgressInterval{250};

void work(Job job, std::atomic<bool>& stop) try {
  while (!job.limits.should_stop()) {
    Task task = job.ledger.next_task();
    if (auto* fuzzing = std::get_if<FuzzTask>(&task)) {
      perform(job, std::move(*fuzzing));
    } else if (auto* reducing = std::get_if<ReduceTask>(&task)) {
      perform(job, std::move(*reducing));
    } else if (std::get<NoTask>(task) == NoTask::NeverAgain) {
      return;
    } else {
      std::this_thread::sleep_for(kIdleWait);
    }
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
    probes.push_back(std::async(std::launch::async, runner::probe_features, std::ref(target)));
  for (std::future<void>& probe : probes) probe.get();
}

// So that a later restart of the machine accuses none of the tests that were in flight.
void close_after_error(Ledger& ledger) try {
  ledger.close(/*complete=*/false);
} catch (const std::exception&) {
  return;  // the first error, such as a full disk, is the one to tell
}

// Joining a job must not wait for the rest of the night.
struct StopOnExit {
  std::atomic<bool>& stop;
  ~StopOnExit() { stop = true; }
};

}  // namespace

Records run_campaign(Plan plan, const Observer& observer) {
  const CaseSource source(plan);
  Ledger ledger(plan);
  probe_all(plan.targets);

  std::atomic<bool> stop = false;
  runner::Limits limits = plan.limits;
  limits.stop = &stop;
  limits.deadline = ledger.deadline();
  std::vector<std::future<void>> jobs;
  const StopOnExit stop_on_exit{stop};
  jobs.reserve(static_cast<size_t>(plan.jobs));
  for (int started = 0; started < plan.jobs; ++started) {
    jobs.push_back(std::async(std::launch::async, [&] {
      work(Job{plan, source, ledger, limits, syntax::Frontend(), {}, {}}, stop);
    }));
  }

  const auto tell = [&] {
    for (const std::string& news : ledger.take_news()) observer.on_news(news);
    observer.on_progress(ledger.progress());
  };
  try {
    for (const std::future<void>& job : jobs) {
      while (job.wait_for(kProgressInterval) == std::future_status::timeout) {
        if (plan.limits.should_stop()) stop = true;
        tell();
      }
    }
    for (std::future<void>& job : jobs) job.get();
  } catch (const std::exception&) {
    stop = true;
    jobs.clear();
    close_after_error(ledger);
    throw;
  }
  ledger.close(/*complete=*/!stop && ledger.has_live_target());
  tell();
  if (!ledger.has_live_target())
    throw std::runtime_error("no target answers any more; the same command resumes once one does");
  return ledger.progress().records;
}

}  // namespace clhunt::campaign
