// Decides what a job does next, and knows what is in flight.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "campaign/campaign.hpp"
#include "campaign/fuzz/batch_tuner.hpp"
#include "campaign/fuzz/schedule.hpp"
#include "campaign/fuzz/unit_queue.hpp"
#include "campaign/triage/finding_book.hpp"

namespace clhunt::campaign {

struct FuzzTask {
  size_t target = 0;
  Unit unit;        // has seeds already if an earlier run left it unfinished
  size_t size = 0;  // tests to put into it
  bool batch = true;
  bool took_machine_down = false;
};
struct ReduceTask {
  size_t target = 0;
  Finding finding;
  runner::Seconds turn = kLongestTurn;
};
enum class NoTask : uint8_t { NotYet, NeverAgain };
using Task = std::variant<FuzzTask, ReduceTask, NoTask>;

// For one thread at a time. `names` are those of the plan's targets.
class Dispatcher {
 public:
  Dispatcher(const Plan& plan, const std::vector<std::string>& names, Schedule& schedule,
             UnitQueue& units, FindingBook& book)
      : plan_(plan),
        names_(names),
        schedule_(schedule),
        units_(units),
        book_(book),
        tuners_(plan.targets.size()) {}

  Task next_task(uint64_t tests_done, Schedule::Time now);
  void end_fuzzing(const FuzzTask& task, runner::Seconds spent, size_t tests,
                   double driver_cpu_seconds);

 private:
  std::optional<ReduceTask> reduce_task(size_t target, bool only_work_left, Schedule::Time now);
  FuzzTask fuzz_task(size_t target, uint64_t most_tests, Schedule::Time now);

  const Plan& plan_;
  const std::vector<std::string>& names_;
  Schedule& schedule_;
  UnitQueue& units_;
  FindingBook& book_;
  std::vector<BatchTuner> tuners_;
  uint64_t tests_in_flight_ = 0;
  bool suspect_in_flight_ = false;
};

}  // namespace clhunt::campaign
