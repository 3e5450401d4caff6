#include "runner/runner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "runner/backend.hpp"
#include "runner/merged_program.hpp"
#include "runner/option_blame.hpp"
#include "runner/refusal.hpp"

namespace clhunt::runner {
namespace {

// A program's build may take this share of the limit longer for each further kernel.
constexpr double kBuildTimePerKernel = 0.15;

Limits for_build(Limits limits, std::span<const Case* const> members) {
  limits.timeout *= 1 + kBuildTimePerKernel * static_cast<double>(members.size() - 1);
  return limits;
}

KernelRun as_one(const MergedProgram& program, const Case& member) {
  const KernelRun& run = member.run();
  return {.source = program.source,
          .options = run.options,
          .route = run.route,
          .requirements = run.requirements,
          .module = run.module};
}

// Runs cases that share a program, and fills in their results.
class BatchRun {
 public:
  BatchRun(Backend& backend, const Target& target, const Limits& limits,
           std::span<const Case> tests, std::vector<Result>& results)
      : backend_(backend), target_(target), limits_(limits), tests_(tests), results_(results) {}

  void run(std::span<const Case* const> members) {
    while (!members.empty()) {
      const MergedProgram program = merge_sources(members);
      const bool alone_and_fresh = members.size() == 1 && backend_.is_fresh();
      const Result built = build(program, members);
      if (built.outcome != Outcome::Pass && members.size() > 1 && built.phase != Phase::Init) {
        split(members, built);
        return;
      }
      const size_t launched = built.outcome == Outcome::Pass ? launch_all(program, members)
                                                             : record_all(built, members);
      result_of(members.front()).fresh_worker = alone_and_fresh;
      if (members.size() > 1 && is_blamed_for_a_neighbour(members)) return;
      members = members.subspan(launched);
    }
  }

 private:
  Result& result_of(const Case* test) {
    return results_[static_cast<size_t>(test - tests_.data())];
  }

  uint64_t blocks_reached() const {
    return limits_.blocks_reached != nullptr ? limits_.blocks_reached->load() : 0;
  }

  uint64_t take_new_blocks() {
    const uint64_t before = std::exchange(blocks_credited_, blocks_reached());
    return blocks_credited_ - before;
  }

  void record(const Case* test, Result result) {
    result.cpu_seconds += result_of(test).cpu_seconds;
    result.new_blocks = result_of(test).new_blocks + take_new_blocks();
    result_of(test) = std::move(result);
  }

  size_t record_all(const Result& result, std::span<const Case* const> members) {
    for (const Case* member : members) record(member, result);
    return members.size();
  }

  void run_halves(std::span<const Case* const> members) {
    run(members.first(members.size() / 2));
    run(members.subspan(members.size() / 2));
  }

  void split(std::span<const Case* const> members, const Result& built) {
    run_halves(members);
    // A large program may rightly be slow or exceed a limit, but it may not crash.
    if (built.outcome == Outcome::Crash) blame_whole_program(members, members.back(), built);
  }

  // Some drivers compile the whole program at its first launch, so a crash there may be any
  // member's. If it is not the first one's, this runs them all.
  bool is_blamed_for_a_neighbour(std::span<const Case* const> members) {
    if (!is_crash_in_compiler(result_of(members.front()))) return false;
    Result first = result_of(members.front());
    first.cpu_seconds = 0;  // it is on record already
    run(members.first(1));
    if (is_failure(result_of(members.front()).outcome)) return false;
    run_halves(members.subspan(1));
    blame_whole_program(members, members.front(), first);
    return true;
  }

  // Unless a member has failed by itself, `stand_in` gets the result for them all.
  void blame_whole_program(std::span<const Case* const> members, const Case* stand_in,
                           const Result& result) {
    const auto has_failed = [this](const Case* member) {
      return is_failure(result_of(member).outcome);
    };
    if (std::ranges::none_of(members, has_failed)) record(stand_in, result);
  }

  // The members share the build's cost.
  Result build(const MergedProgram& program, std::span<const Case* const> members) {
    Result built = build_and_blame(backend_, as_one(program, *members.front()), target_,
                                   for_build(limits_, members));
    const double share = std::exchange(built.cpu_seconds, 0) / static_cast<double>(members.size());
    const uint64_t blocks = take_new_blocks() / members.size();
    for (const Case* member : members) {
      result_of(member).cpu_seconds += share;
      result_of(member).new_blocks += blocks;
    }
    return built;
  }

  // Gives the number launched: fewer than all if one took the worker with it.
  size_t launch_all(const MergedProgram& program, std::span<const Case* const> members) {
    size_t launched = 0;
    for (; launched < members.size() && backend_.holds_program(); ++launched) {
      record(members[launched],
             backend_.launch(members[launched]->run(), program.kernels[launched], limits_));
    }
    if (!backend_.holds_program()) return launched;

    Result released = backend_.release(limits_);
    result_of(members.back()).cpu_seconds += std::exchange(released.cpu_seconds, 0);
    if (is_failure(released.outcome)) blame_whole_program(members, members.back(), released);
    return launched;
  }

  Backend& backend_;
  const Target& target_;
  const Limits& limits_;
  std::span<const Case> tests_;
  std::vector<Result>& results_;
  uint64_t blocks_credited_ = blocks_reached();
};

// A case that needs its earlier ones needs the very worker that ran them.
class WorkerKept {
 public:
  WorkerKept(Limits& limits, const Case& test) : limits_(limits), was_kept_(limits.keeps_worker) {
    limits.keeps_worker = was_kept_ || !test.earlier.empty();
  }
  ~WorkerKept() { limits_.keeps_worker = was_kept_; }
  WorkerKept(const WorkerKept&) = delete;
  WorkerKept& operator=(const WorkerKept&) = delete;

 private:
  Limits& limits_;
  bool was_kept_;
};

std::unique_ptr<Backend> backend_for(const Target& target) {
  return make_module_backend(
      target, target.is_compiler() ? make_compiler_backend(target) : make_driver_backend(target));
}

}  // namespace

Runner::Runner(Target target, Limits limits)
    : target_(std::move(target)), limits_(limits), backend_(backend_for(target_)) {}
Runner::~Runner() = default;
Runner::Runner(Runner&&) noexcept = default;
Runner& Runner::operator=(Runner&&) noexcept = default;

Result Runner::run(const Case& test) { return run_batch({&test, 1}).front(); }

Result Runner::build(const Case& test) {
  const WorkerKept kept(limits_, test);
  if (std::optional<Result> ended = replay_earlier(test)) return std::move(*ended);
  const bool fresh = backend_->is_fresh() || !test.earlier.empty();
  Result result = build_and_blame(*backend_, test.run(), target_, limits_);
  result.fresh_worker = fresh;
  return result;
}

std::optional<Result> Runner::replay_earlier(const Case& test) {
  if (test.earlier.empty() || target_.only_builds()) return std::nullopt;
  retire_worker();
  for (size_t index = 0; index < test.earlier.size(); ++index) {
    Result result = run(test.earlier[index]);
    const bool worker_goes_on =
        (result.outcome == Outcome::Pass || is_failure(result.outcome)) && !backend_->is_fresh();
    if (worker_goes_on) continue;
    result.title += fmt::format(" (in earlier case {})", index + 1);
    result.fresh_worker = true;
    return result;
  }
  return std::nullopt;
}

Result Runner::run_after_earlier(const Case& test) {
  const WorkerKept kept(limits_, test);
  if (std::optional<Result> ended = replay_earlier(test)) return std::move(*ended);
  Case last = test;
  last.earlier.clear();
  Result result = run(last);
  result.fresh_worker = true;
  return result;
}

std::vector<Result> Runner::run_batch(std::span<const Case> tests) {
  std::vector<Result> results(tests.size());
  std::map<std::tuple<std::string, BuildRoute, size_t>, std::vector<const Case*>> programs;
  for (size_t index = 0; index < tests.size(); ++index) {
    if (std::optional<Result> reason = refusal(tests[index], target_)) {
      results[index] = std::move(*reason);
    } else if (!tests[index].earlier.empty()) {
      results[index] = run_after_earlier(tests[index]);
    } else if (const api::HostProgram* program = tests[index].host()) {
      results[index] = backend_->run_api(*program, limits_);
    } else {
      const KernelRun& run = tests[index].run();
      // A module is a whole program.
      programs[{run.options, run.route, run.module.empty() ? 0 : index + 1}].push_back(
          &tests[index]);
    }
  }
  for (const auto& [build, members] : programs)
    BatchRun(*backend_, target_, limits_, tests, results).run(members);
  return results;
}

std::vector<Result> Runner::run_together(std::span<const Case* const> tests, Seconds launch_limit) {
  const MergedProgram program = merge_sources(tests);
  const Result built = backend_->build(as_one(program, *tests.front()), for_build(limits_, tests));
  if (built.outcome != Outcome::Pass) return {};
  Limits limits = limits_;
  limits.timeout = launch_limit;
  std::vector<Result> results;
  for (size_t index = 0; index < tests.size() && backend_->holds_program(); ++index) {
    const std::optional<Result> refused = refusal(*tests[index], target_);
    results.push_back(
        refused ? *refused : backend_->launch(tests[index]->run(), program.kernels[index], limits));
    results.back().cpu_seconds += built.cpu_seconds / static_cast<double>(tests.size());
  }
  if (backend_->holds_program()) backend_->release(limits_);
  return results;
}

bool Runner::is_warm() const { return !backend_->is_fresh(); }

void Runner::retire_worker() { backend_->retire(); }

}  // namespace clhunt::runner
