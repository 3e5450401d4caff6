#pragma once

#include <deque>
#include <map>

#include "campaign/fuzz/scout.hpp"
#include "campaign/fuzz/shared_state.hpp"
#include "campaign/triage/traits.hpp"
#include "diagnosis/experiments/lab.hpp"

namespace clhunt::campaign {

// What one job works with: the campaign's shared state, and a front end and workers of its own.
struct Job {
  const Plan& plan;
  const GivenCases& given;
  SharedState& state;
  runner::Limits limits;  // with the campaign's deadline and stop flag
  syntax::Frontend frontend;
  std::map<size_t, diagnosis::Lab> labs;              // by target
  std::map<size_t, std::deque<Case>> recent_kernels;  // by target: those that its worker survived
  std::map<size_t, Scout> scouts;                     // by target

  Locked shared() const { return Locked(state); }
  diagnosis::Lab& lab(size_t target) {
    return labs.try_emplace(target, plan.targets[target], limits, &frontend).first->second;
  }
  runner::Runner& runner_for(size_t target, runner::Seconds timeout,
                             const std::vector<std::string>& switches = {}) {
    runner::Runner& runner = lab(target).runner_with(switches);
    runner.limits().timeout = timeout;
    return runner;
  }
  // Null where coverage is not measured. If it cannot be, the user is told once.
  Scout* scout_for(size_t target);
  // Of the target's machine. Throws LinkLost.
  std::string boot_of(size_t target) const;
  // Or each job would hold a worker for every switch of every target.
  void turn_to(size_t target);
  const Capabilities& device(size_t target) const {
    return plan.targets[target].device.capabilities;
  }

  // A test that outlasts this is only suspected of hanging; the whole limit decides.
  runner::Seconds first_look() const {
    return std::max(limits.timeout * tuning::kFirstLookShare,
                    std::min(limits.timeout / 2, tuning::kShortestFirstLook));
  }
};

}  // namespace clhunt::campaign
