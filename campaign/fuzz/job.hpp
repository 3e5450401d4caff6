#pragma once

#include <deque>
#include <map>

#include "campaign/fuzz/case_source.hpp"
#include "campaign/fuzz/shared_state.hpp"
#include "campaign/triage/traits.hpp"
#include "diagnosis/experiments/lab.hpp"

namespace clhunt::campaign {

// What one job works with: the campaign's shared state, and a front end and workers of its own.
struct Job {
  const Plan& plan;
  const CaseSource& source;
  SharedState& state;
  runner::Limits limits;  // with the campaign's deadline and stop flag
  syntax::Frontend frontend;
  std::map<size_t, diagnosis::Lab> labs;              // by target
  std::map<size_t, std::deque<Case>> recent_kernels;  // by target: those that its worker survived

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
  // Or each job would hold a worker for every switch of every target.
  void turn_to(size_t target) {
    for (auto& [other, its_lab] : labs) {
      if (other != target) its_lab.retire_switched_workers();
    }
  }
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
