#include <algorithm>
#include <atomic>
#include <future>
#include <mutex>

#include "campaign/regression/regression.hpp"
#include "corpus/input_error.hpp"

namespace clhunt::campaign {
namespace {

struct Replay {
  corpus::CheckedCase checked;
  runner::Result result;
};

std::string evidence_of(const runner::Result& result) {
  std::string text = result.title;
  for (const runner::Mismatch& mismatch : result.mismatches) {
    text +=
        '\n' + mismatch.place + ": expected " + mismatch.expected + ", actual " + mismatch.actual;
  }
  for (const std::string& frame : result.frames) text += '\n' + frame;
  return result.log.empty() ? text : text + '\n' + result.log;
}

// One job's warm workers.
class Replayer {
 public:
  explicit Replayer(const CorpusCheck& check) : check_(check), runner_(check.target, check.limits) {
    if (check.against) against_.emplace(*check.against, check.limits);
  }

  std::vector<Replay> replay_file(const std::filesystem::path& file) {
    std::vector<Replay> replays;
    try {
      for (const corpus::NamedCase& named : corpus::load_cases(file))
        replays.push_back(replay(named));
      const RecordedOutcome& now = replays.front().checked.comparison->now;
      if (check_.record && now.outcome != Outcome::Invalid)
        corpus::record_outcome(file, now, check_.scope);
    } catch (const InputError& error) {
      replays.push_back({{.name = file.string(), .detail = error.what()}});
    }
    return replays;
  }

 private:
  runner::Result run_on(runner::Runner& runner, const Case& test) {
    return examine(runner, prepare(frontend_, test, runner.target().device.capabilities));
  }

  Replay replay(const corpus::NamedCase& named) {
    const runner::Target& target = check_.target;
    const auto start = std::chrono::steady_clock::now();
    runner::Result result = run_on(runner_, named.test);
    const runner::Seconds took = std::chrono::steady_clock::now() - start;
    corpus::Comparison comparison{
        against_
            ? as_recorded(against_->target(), run_on(*against_, named.test))
            : corpus::find_baseline(named.test, target.driver, target.version, target.hardware()),
        as_recorded(target, result)};
    return {{named.name, std::move(comparison), evidence_of(result), took.count()},
            std::move(result)};
  }

  const CorpusCheck& check_;
  oracle::Frontend frontend_;
  runner::Runner runner_;
  std::optional<runner::Runner> against_;
};

// Takes the files' results in any order, and passes them on in the files' order.
class OrderedReplays {
 public:
  OrderedReplays(size_t file_count, const CheckListener& listener)
      : waiting_(file_count), listener_(listener) {}

  void finish(size_t file, std::vector<Replay> replays) {
    const std::lock_guard lock(mutex_);
    waiting_[file] = std::move(replays);
    for (; next_ < waiting_.size() && waiting_[next_]; ++next_) {
      for (Replay& replay : *waiting_[next_]) {
        listener_(replay.checked, replay.result);
        told_.push_back(std::move(replay.checked));
      }
      waiting_[next_]->clear();
    }
  }

  std::vector<corpus::CheckedCase> take() { return std::move(told_); }

 private:
  std::mutex mutex_;
  std::vector<std::optional<std::vector<Replay>>> waiting_;
  size_t next_ = 0;
  std::vector<corpus::CheckedCase> told_;
  const CheckListener& listener_;
};

}  // namespace

std::vector<corpus::CheckedCase> check_corpus(const CorpusCheck& check,
                                              const CheckListener& listener) {
  const std::vector<std::filesystem::path> files = corpus::list_case_files(check.folder);
  if (files.empty())
    throw InputError(check.folder.string() + " holds no cases; add some with 'corpus add'");
  OrderedReplays results(files.size(), listener);
  std::atomic<size_t> next_file = 0;
  const auto work = [&] {
    Replayer replayer(check);
    for (size_t file = next_file++; file < files.size(); file = next_file++) {
      if (check.limits.should_stop()) throw runner::Interrupted();
      results.finish(file, replayer.replay_file(files[file]));
    }
  };
  std::vector<std::future<void>> jobs(std::clamp<size_t>(check.jobs, 1, files.size()));
  for (std::future<void>& job : jobs) job = std::async(std::launch::async, work);
  for (std::future<void>& job : jobs) job.get();
  return results.take();
}

}  // namespace clhunt::campaign
