#include "diagnosis/experiments/lab.hpp"

#include <algorithm>
#include <cstdlib>

#include "diagnosis/experiments/evidence.hpp"
#include "diagnosis/experiments/variants.hpp"
#include "diagnosis/reproduce.hpp"
#include "diagnosis/tuning.hpp"
#include "testcase/options.hpp"

namespace clhunt::diagnosis {
namespace {

std::string behind_present_options(const std::string& setting, const runner::Target& target) {
  const size_t value = setting.find('=') + 1;
  if (setting[value] != '-') return setting;
  const char* inherited = std::getenv(setting.substr(0, value - 1).c_str());
  std::string present = inherited != nullptr ? inherited : "";
  for (const std::string& earlier : target.environment) {
    if (earlier.starts_with(setting.substr(0, value))) present = earlier.substr(value);
  }
  return present.starts_with('-') ? std::string(setting).insert(value, present + ' ') : setting;
}

}  // namespace

runner::Seconds limit_of_an_experiment(const runner::Result& failure, runner::Seconds timeout) {
  if (failure.outcome != Outcome::Hang)
    return std::min(timeout, kLeastTimeForAnExperiment + runner::Seconds(4 * failure.cpu_seconds));
  return is_slow_compile(failure) ? timeout / 3 : std::min(timeout, kLeastTimeForAnExperiment);
}

runner::Target with_switches(runner::Target target, const std::vector<std::string>& switches) {
  for (const std::string& setting : switches) {
    target.environment.push_back(behind_present_options(setting, target));
    target.selector.insert(target.selector.end(), {"--env", target.environment.back()});
  }
  return target;
}

Lab::Lab(runner::Target target, runner::Limits limits, syntax::Frontend* frontend)
    : target_(std::move(target)),
      limits_(limits),
      switches_(switches_for(target_)),
      shared_frontend_(frontend) {}

std::vector<Experiment> Lab::settings() const {
  std::vector<std::string> names = switches_.cures;
  names.emplace_back(testcase::kOptimiserOff);
  std::vector<Experiment> settings;
  for (const std::string& name : names) {
    if (std::ranges::count(settings, name, &Experiment::name) > 0) continue;
    settings.push_back(
        {name.starts_with('-') ? Experiment::Kind::Option : Experiment::Kind::Switch, name});
  }
  return settings;
}

runner::Runner& Lab::runner_with(const std::vector<std::string>& switches) {
  const auto warm = std::ranges::find(runners_, switches, [](const auto& it) { return it.first; });
  if (warm == runners_.end()) {
    if (runners_.size() >= switches_.cures.size() + kSpareWorkersOfALab) runners_.pop_back();
    runners_.emplace_front(switches, runner::Runner(with_switches(target_, switches), limits_));
  } else {
    runners_.splice(runners_.begin(), runners_, warm);
  }
  runners_.front().second.limits() = limits_;
  return runners_.front().second;
}

void Lab::retire_switched_workers() {
  std::erase_if(runners_, [](const auto& it) { return !it.first.empty(); });
}

Answer Lab::ask(const Subject& subject, const runner::Result& failure, const Experiment& experiment,
                double rate) {
  const std::variant<Subject, Answer> variant =
      with_change(frontend(), subject, experiment, target_);
  if (const auto* answer = std::get_if<Answer>(&variant)) return *answer;
  const runner::Result result = rerun(std::get<Subject>(variant), failure, rate);
  if (ran_to_end(result.outcome)) return Answer::Cures;
  return shows_same_symptom(result, failure) ? Answer::Fails : Answer::Silent;
}

runner::Result Lab::rerun(const Subject& subject, const runner::Result& failure, double rate) {
  const Case& test = subject.test;
  // A failure that comes and goes must stay away for long before it counts as cured.
  uint64_t runs = runs_to_see(rate, kMissedInAReduction, kMostRunsForARate);
  if (!test.is_kernel()) runs = std::max(runs, kLeastPassesOfAnApiCure);
  return reproduce(runner_with(subject.switches), test,
                   {.most_runs = runs,
                    .worker = Worker::Same,
                    .only_build = failure.phase == Phase::Build && test.is_kernel(),
                    .short_limit = limit_of_an_experiment(failure, limits_.timeout)})
      .result;
}

}  // namespace clhunt::diagnosis
