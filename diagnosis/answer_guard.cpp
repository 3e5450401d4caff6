#include "diagnosis/answer_guard.hpp"

#include <algorithm>

#include "diagnosis/experiments/assessment.hpp"

namespace clhunt::diagnosis {
namespace {

bool are_opposite(Answer a, Answer b) {
  return (a == Answer::Cures && b == Answer::Fails) || (a == Answer::Fails && b == Answer::Cures);
}

std::optional<Answer> answer_among(const Answers& answers, const Experiment& setting) {
  const auto found = std::ranges::find(answers, setting, &Observed::experiment);
  return found == answers.end() ? std::nullopt : std::optional(found->answer);
}

}  // namespace

AnswerGuard::AnswerGuard(Case input, const runner::Target& target, const runner::Result& failure,
                         const MinimiseOptions& options)
    : input_(std::move(input)),
      failure_(failure),
      known_(options.answers),
      lab_(options.lab != nullptr ? *options.lab : own_lab_.emplace(target, options.limits)) {
  for (const std::string& setting : target.environment) {
    if (std::ranges::count(lab_.target().environment, setting) == 0) switches_.push_back(setting);
  }
}

Answer AnswerGuard::ask(const Case& test, const Experiment& setting, double rate) {
  const std::scoped_lock lock(mutex_);
  return lab_.ask({test, switches_}, failure_, setting, rate);
}

Answers AnswerGuard::answers_of(const Case& test, double rate) {
  Answers answers;
  for (const Experiment& setting : lab_.settings())
    answers.push_back({setting, ask(test, setting, rate)});
  if (test == input_) of_input_ = answers;
  return answers;
}

// No one switch cures an input that holds two bugs. To insist on that would keep both in the
// result.
bool AnswerGuard::is_last_bug_of_input(const Answers& answers, double rate) {
  Subject rest{input_, switches_};
  for (const auto& [setting, answer] : watched_) {
    if (setting.sets_variable() && answer == Answer::Fails) rest.switches.push_back(setting.name);
  }
  const std::scoped_lock lock(mutex_);
  return rest.switches != switches_ && std::ranges::any_of(answers, [&](const Observed& seen) {
           return seen.answer == Answer::Cures && seen.experiment.sets_variable() &&
                  lab_.ask(rest, failure_, seen.experiment, rate) == Answer::Cures &&
                  lab_.ask({input_, switches_}, failure_, seen.experiment, rate) == Answer::Fails;
         });
}

bool AnswerGuard::watch_differences(const Case& test, const Answers& answers, double rate) {
  if (is_last_bug_of_input(answers, rate)) return false;
  const size_t watched_before = watched_.size();
  for (const auto& [setting, answer] : answers) {
    if ((answer != Answer::Cures && answer != Answer::Fails) || answer_among(watched_, setting) ||
        answer_among(known_, setting) == answer)
      continue;
    // A known answer that differs is asked again: the input itself may not have it.
    if (!answer_among(of_input_, setting))
      of_input_.push_back({setting, ask(input_, setting, rate)});
    const Answer wanted = answer_among(of_input_, setting).value_or(answer);
    // Once more, since a miscompiled kernel can be right by chance.
    if (are_opposite(wanted, answer) && ask(test, setting, rate) == answer)
      watched_.push_back({setting, wanted});
  }
  return watched_.size() > watched_before;
}

bool AnswerGuard::admits(const Case& test, double rate) {
  return std::ranges::all_of(watched_, [&](const Observed& wanted) {
    return ask(test, wanted.experiment, rate) == wanted.answer;
  });
}

std::pair<std::string, Severity> AnswerGuard::call_of(const Case& test,
                                                      const runner::Result& result) {
  const std::scoped_lock lock(mutex_);
  const Evidence evidence =
      assess(lab_.frontend(), test, result, lab_.target().device.capabilities);
  return {evidence.call, evidence.severity};
}

void AnswerGuard::note_best(const Case& test, const runner::Result& result) {
  // A stored result has its lanes only as text, which tells no severity.
  const bool is_stored = std::ranges::any_of(result.mismatches, [](const runner::Mismatch& lane) {
    return !lane.argument.empty() && lane.allowed.kind == Allowed::Kind::Anything;
  });
  call_.reset();
  if (result.outcome != Outcome::WrongResult || is_stored) return;
  call_ = call_of(test, result);
  if (call_->first.empty()) call_.reset();
}

bool AnswerGuard::keeps_call(const Case& test, const runner::Result& result) {
  return !call_ || call_of(test, result) == *call_;
}

}  // namespace clhunt::diagnosis
