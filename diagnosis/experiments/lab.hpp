// In: a failing case and an experiment. Out: whether that cures the failure.
#pragma once

#include <list>

#include "diagnosis/experiments/experiment.hpp"
#include "diagnosis/experiments/switch_table.hpp"
#include "runner/runner.hpp"
#include "syntax/frontend.hpp"

namespace clhunt::diagnosis {

// With these "K=V" added to its environment and to its selector. A value that starts with a dash is
// a list of options, and goes behind those that the variable has already.
runner::Target with_switches(runner::Target target, const std::vector<std::string>& switches);

// A changed case that takes several times as long as the failing one has not been cured.
runner::Seconds limit_of_an_experiment(const runner::Result& failure, runner::Seconds timeout);

// For one thread at a time. A stop throws runner::Interrupted.
class Lab {
 public:
  // Throws InputError if the user's table of switches is bad. Without a front end to share, it
  // starts one of its own.
  Lab(runner::Target target, runner::Limits limits, syntax::Frontend* frontend = nullptr);

  const runner::Target& target() const { return target_; }
  const runner::Limits& limits() const { return limits_; }
  const Switches& switches() const { return switches_; }
  syntax::Frontend& frontend() {
    return shared_frontend_ != nullptr ? *shared_frontend_ : own_frontend_;
  }

  // The experiments that fit any kernel: the driver's switches, and -cl-opt-disable.
  std::vector<Experiment> settings() const;

  // `failure` is how the subject ends, in the share `rate` of its runs.
  Answer ask(const Subject& subject, const runner::Result& failure, const Experiment& experiment,
             double rate = 1);
  // Runs a subject that resembles one that ended in `failure`, until it fails or has passed often
  // enough.
  runner::Result rerun(const Subject& subject, const runner::Result& failure, double rate = 1);

  // A driver reads its variables once, so each set of them in use has a warm worker of its own.
  // The reference holds until the next call.
  runner::Runner& runner_with(const std::vector<std::string>& switches);
  // Gives back the memory of all workers but the plain one.
  void retire_switched_workers();

 private:
  runner::Target target_;
  runner::Limits limits_;
  Switches switches_;
  syntax::Frontend* shared_frontend_;
  syntax::Frontend own_frontend_;
  std::list<std::pair<std::vector<std::string>, runner::Runner>> runners_;  // the latest first
};

}  // namespace clhunt::diagnosis
