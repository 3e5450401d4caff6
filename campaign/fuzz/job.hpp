#pragma once

#include <deque>
#include <map>

#include "campaign/fuzz/case_source.hpp"
#include "campaign/fuzz/shared_state.hpp"
#include "campaign/triage/traits.hpp"
#include "runner/runner.hpp"

namespace clhunt::campaign {

// What one job works with: the campaign's shared state, and a front end and workers of its own.
struct Job {
  const Plan& plan;
  const CaseSource& source;
  SharedState& state;
  runner::Limits limits;  // with the campaign's deadline and stop flag
  syntax::Frontend frontend;
  std::map<size_t, runner::Runner> runners;
  std::map<size_t, std::deque<Case>> recent_kernels;  // by target: those that its worker survived

  Locked shared() const { return Locked(state); }
  Traits traits_of(size_t target, const Case& test) {
    return campaign::traits_of(frontend, test, device(target));
  }
  runner::Runner& runner_for(size_t target, runner::Seconds timeout) {
    runner::Runner& runner =
        runners.try_emplace(target, plan.targets[target], limits).first->second;
    runner.limits().timeout = timeout;
    return runner;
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
