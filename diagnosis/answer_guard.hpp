// A wrong result or a hang has no signature that tells its cause, so a reduction may slip from one
// bug to another unseen. Two bugs seldom answer the driver's switches and -cl-opt-disable alike.
#pragma once

#include <mutex>
#include <optional>

#include "diagnosis/experiments/evidence.hpp"
#include "diagnosis/experiments/lab.hpp"
#include "diagnosis/minimise.hpp"

namespace clhunt::diagnosis {

// `rate` is the share of a case's runs that fail. A stop throws runner::Interrupted.
class AnswerGuard {
 public:
  AnswerGuard(Case input, const runner::Target& target, const runner::Result& failure,
              const MinimiseOptions& options);

  // Asks every setting of a case that fails as the input does.
  Answers answers_of(const Case& test, double rate);
  // Whether one of these answers, to a setting that is not watched yet, contradicts the input's.
  // Each such setting is watched from now on.
  bool watch_differences(const Case& test, const Answers& answers, double rate);
  // Whether the case answers the watched settings as the input does. Safe from several threads.
  bool admits(const Case& test, double rate);

  // Where the case is a single call that gives a wrong result, the next ones must be the same call,
  // and as severe. That needs no run. `keeps_call` is safe from several threads.
  void note_best(const Case& test, const runner::Result& result);
  bool keeps_call(const Case& test, const runner::Result& result);

  // The lab's own for the target as it is. The reference holds until the next question.
  runner::Runner& plain_runner() { return lab_.runner_with(switches_); }
  // With the input's answers.
  const Answers& watched() const { return watched_; }

 private:
  Answer ask(const Case& test, const Experiment& setting, double rate);
  bool is_last_bug_of_input(const Answers& answers, double rate);
  std::pair<std::string, Severity> call_of(const Case& test, const runner::Result& result);

  Case input_;
  const runner::Result& failure_;
  const Answers& known_;
  std::optional<Lab> own_lab_;
  Lab& lab_;
  std::vector<std::string> switches_;  // that the target has on top of the lab's
  std::mutex mutex_;
  Answers of_input_;
  Answers watched_;
  std::optional<std::pair<std::string, Severity>> call_;
};

}  // namespace clhunt::diagnosis
