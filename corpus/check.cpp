#include <algorithm>
#include <atomic>
#include <future>
#include <mutex>

#include "corpus/corpus.hpp"
#include "runner/identity.hpp"
#include "testcase/input_error.hpp"

namespace clhunt::corpus {
namespace {

struct Replay {
  CheckedCase checked;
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
      for (const testcase::NamedCase& named : testcase::load_cases(file))
        replays.push_back(compare(named));
      const RecordedOutcome& now = replays.front().checked.comparison->now;
      if (check_.record && now.outcome != Outcome::Invalid)
        record_outcome(file, now, check_.scope, runner::stable_name);
    } catch (const InputError& error) {
      std::string cause = error.what();
      if (cause.find(file.string()) == std::string::npos) cause = file.string() + ": " + cause;
      replays.push_back({{.name = file.string(), .detail = std::move(cause)}});
    }
    return replays;
  }

 private:
  Replayed run_on(runner::Runner& runner, const Case& test,
                  const std::optional<RecordedOutcome>& before, Purpose purpose) {
    return replay(runner, diagnosis::prepare(frontend_, test, runner.target().device.capabilities),
                  before, purpose);
  }

  Replay compare(const testcase::NamedCase& named) {
    const Case& test = named.test;
    const std::optional<RecordedOutcome> before =
        against_
            ? run_on(*against_, test, baseline_for(test, against_->target()), Purpose::Check).now
            : baseline_for(test, check_.target);
    const auto start = std::chrono::steady_clock::now();
    Replayed now = run_on(runner_, test, before, check_.record ? Purpose::Record : Purpose::Check);
    const runner::Seconds took = std::chrono::steady_clock::now() - start;
    const Comparison comparison{before, now.now,
                                !check_.target.only_builds() && states_output(test)};
    return {
        {named.name, comparison, evidence_of(now.result), took.count(), now.runs, named.remarks},
        std::move(now.result)};
  }

  const CorpusCheck& check_;
  syntax::Frontend frontend_;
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

  std::vector<CheckedCase> take() { return std::move(told_); }

 private:
  std::mutex mutex_;
  std::vector<std::optional<std::vector<Replay>>> waiting_;
  size_t next_ = 0;
  std::vector<CheckedCase> told_;
  const CheckListener& listener_;
};

}  // namespace

std::vector<CheckedCase> check_corpus(const CorpusCheck& check, const CheckListener& listener) {
  const std::vector<std::filesystem::path> files = list_case_files(check.folder);
  if (files.empty())
    throw InputError(check.folder.string() + " holds no cases; add some with 'corpus add'");
  remove_drafts_beside(files);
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

}  // namespace clhunt::corpus
