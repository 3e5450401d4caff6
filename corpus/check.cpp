#include <algorithm>
#include <atomic>
#include <future>
#include <map>
#include <mutex>

#include "corpus/corpus.hpp"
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
      if (check_.record && now.outcome != Outcome::Invalid) record_outcome(file, now, check_.scope);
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
                                check_.target.runs_kernels() && states_output(test)};
    return {
        {named.name, comparison, evidence_of(now.result), took.count(), now.runs, named.remarks},
        std::move(now.result)};
  }

  const CorpusCheck& check_;
  syntax::Frontend frontend_;
  runner::Runner runner_;
  std::optional<runner::Runner> against_;
};

}  // namespace

std::vector<CheckedCase> check_corpus(const CorpusCheck& check, const CheckListener& listener) {
  const std::vector<std::filesystem::path> files = list_case_files(check.folder);
  if (files.empty())
    throw InputError(check.folder.string() + " holds no cases; add some with 'corpus add'");
  remove_drafts_beside(files);
  std::mutex mutex;
  std::map<size_t, std::vector<Replay>> waiting;  // for the files before them
  size_t files_told = 0;
  std::vector<CheckedCase> told;
  const auto finish = [&](size_t file, std::vector<Replay> replays) {
    const std::scoped_lock lock(mutex);
    waiting[file] = std::move(replays);
    for (; waiting.contains(files_told); waiting.erase(files_told++)) {
      for (const Replay& replay : waiting[files_told]) {
        listener(replay.checked, replay.result);
        told.push_back(replay.checked);
      }
    }
  };
  std::atomic<size_t> next_file = 0;
  const auto work = [&] {
    Replayer replayer(check);
    for (size_t file = next_file++; file < files.size(); file = next_file++) {
      if (check.limits.should_stop()) throw runner::Interrupted();
      finish(file, replayer.replay_file(files[file]));
    }
  };
  std::vector<std::future<void>> jobs(std::clamp<size_t>(check.jobs, 1, files.size()));
  for (std::future<void>& job : jobs) job = std::async(std::launch::async, work);
  for (std::future<void>& job : jobs) job.get();
  return told;
}

}  // namespace clhunt::corpus
