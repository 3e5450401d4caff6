// Runs tests in a warm worker that has the driver loaded.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "runner/backend.hpp"
#include "runner/classify.hpp"
#include "runner/comparison.hpp"
#include "runner/device_limits.hpp"
#include "runner/driver_messages.hpp"
#include "runner/host_api.hpp"
#include "runner/machine_fault.hpp"
#include "runner/sandbox.hpp"
#include "runner/transfer.hpp"
#include "testcase/api/model.hpp"
#include "testcase/prototype.hpp"

namespace clhunt::runner {
namespace {

// Drivers leak memory and scratch files, so a worker is replaced after this much work.
constexpr size_t kRequestsPerWorker = 1000;
constexpr size_t kLongestPrintedText = 16384;
constexpr size_t kCopiesOfAnArgument = 2;  // the worker's, and the driver's
constexpr double kSlowestBytesPerSecond = 20e6;
constexpr Seconds kLeastInitTimeout{30};

// Two seconds by default, and less under the short limits of a first look or a reduction.
uint32_t callback_patience_ms(const Limits& limits) {
  return static_cast<uint32_t>(
      std::clamp(2000 * (limits.timeout / Limits().timeout), 250.0, 60'000.0));
}

size_t memory_bytes_of(const KernelRun& test) {
  size_t bytes = 0;
  for (const Argument& argument : test.arguments) {
    if (const Elements* memory = memory_of(argument)) bytes += memory->byte_size();
  }
  return bytes;
}

// A driver may only move the data when the kernel is enqueued, and an image moves in one call.
Limits with_time_to_move_data(Limits limits, const KernelRun& test) {
  limits.timeout += Seconds(static_cast<double>(memory_bytes_of(test)) / kSlowestBytesPerSecond);
  return limits;
}

bool ran_out_of_memory(const Ending& ending) {
  const auto* exceeded = std::get_if<Exceeded>(&ending.how);
  return exceeded != nullptr && exceeded->what == Excess::Memory;
}

// The driver is not at fault where our own copies of the arguments take up much of the limit.
void require_room_for_arguments(const KernelRun& test, const Limits& limits) {
  const size_t bytes = memory_bytes_of(test);
  if (bytes * kCopiesOfAnArgument <= limits.memory_bytes / 2) return;
  throw MachineFault(fmt::format(
      "a worker's {} MiB are too few for arguments of {} MiB: give --memory {}",
      limits.memory_bytes >> 20, bytes >> 20, ((2 * kCopiesOfAnArgument * bytes) >> 20) + 1));
}

class DriverBackend final : public Backend {
 public:
  explicit DriverBackend(const Target& target)
      : device_(std::get<DriverDevice>(target.backend)),
        environment_(target.environment),
        capabilities_(target.device.capabilities),
        launches_(target.launches),
        far_(target.far) {}

  Result build(const KernelRun& program, const Limits& limits) override {
    if (Result opened = have_worker(limits, /*checks_heap=*/false); opened.outcome != Outcome::Pass)
      return opened;
    build_words_.clear();
    const Ending ending = ask(protocol::Build{program.source, program.options, program.route,
                                              program.module, launches_ == Launches::Forbidden},
                              Phase::Build, limits);
    build_words_ = ending.err;
    holds_program_ = std::holds_alternative<protocol::Done>(ending.how);
    return conclude(ending);
  }

  bool holds_program() const override { return holds_program_; }

  Result launch(const KernelRun& test, const std::string& kernel, const Limits& limits) override {
    if (launches_ == Launches::Forbidden) return {.phase = Phase::Build};
    const bool runs = launches_ == Launches::Run;
    const std::vector<testcase::Binding> bindings = testcase::bind_arguments(test);
    if (memory_bytes_of(test) > limits.memory_bytes) require_room_for_arguments(test, limits);
    const Limits patient = with_time_to_move_data(limits, test);
    const auto [ending, memory] =
        launch_in_worker(test, bindings,
                         {.kernel = kernel,
                          .launch = test.launch,
                          .guard_zones = limits.guard_zones && runs,
                          .reads_back = runs},
                         [&](const protocol::Request& request, Phase phase) {
                           return ask(request, phase, patient);
                         });
    Result result = conclude(ending);
    if (ran_out_of_memory(ending)) require_room_for_arguments(test, limits);
    if (result.outcome == Outcome::Crash && (!ending.enqueued || !runs))
      result.site = Site::Compiler;
    result.printed = printable(ending.out, kLongestPrintedText);
    if (runs && std::holds_alternative<protocol::Done>(ending.how)) {
      compare_output(test, bindings, memory, ending.out, result);
      // Severity depends on every wrong lane, also on those that are not listed.
      if (!limits.keeps_outputs && result.mismatch_count == result.mismatches.size())
        result.outputs.clear();
    }
    // After a stray write or a failed call, the driver's state is not to be trusted.
    const bool overran =
        ending.enqueued && ending.enqueued->local_memory_bytes > capabilities_.local_memory_bytes;
    if (result.outcome == Outcome::MemoryError || overran ||
        std::holds_alternative<protocol::CallFailed>(ending.how))
      retire();
    excuse_exceeded_limit(result, test, ending, capabilities_);
    return result;
  }

  Result release(const Limits& limits) override {
    holds_program_ = false;
    return conclude(ask(protocol::ReleaseProgram{}, Phase::Release, limits));
  }

  Result run_api(const api::HostProgram& program, const Limits& limits) override {
    if (Result opened = have_worker(limits, limits.guard_zones); opened.outcome != Outcome::Pass)
      return opened;
    const bool fresh = requests_ == 1;
    build_words_.clear();
    const Ending ending = ask(protocol::RunApi{api::with_completions(program), limits.guard_zones,
                                               callback_patience_ms(limits)},
                              Phase::Launch, limits);
    Result result = conclude(ending);
    excuse_large_buffers(result, program);
    loosen_signature(result, ending);
    result.fresh_worker = fresh;
    if (result.outcome != Outcome::Pass) retire();
    return result;
  }

  bool is_fresh() const override { return !worker_; }

  void retire() override {
    worker_.reset();
    holds_program_ = false;
  }

 private:
  bool is_worn_out(const Limits& limits) {
    if (!worker_->is_running()) return true;
    return !limits.keeps_worker &&
           (requests_ >= kRequestsPerWorker || worker_->resident_bytes() > limits.memory_bytes / 3);
  }

  // The debugging allocator would slow a compiler down, so only host-API cases run under it.
  Result have_worker(const Limits& limits, bool checks_heap) {
    if (worker_ && (checks_heap != checks_heap_ || is_worn_out(limits))) retire();
    checks_heap_ = checks_heap;
    return worker_ ? Result() : open(limits);
  }

  Result open(Limits limits) {
    std::vector<std::string> variables =
        checks_heap_ ? heap_checking_environment() : process::compiler_heap_environment();
    variables.insert(variables.end(), environment_.begin(), environment_.end());
    worker_ = start_sandbox({.environment = variables, .driver = device_}, far_, limits);
    requests_ = 0;
    cpu_charged_ = {};
    build_words_.clear();
    limits.timeout = std::max(limits.timeout, kLeastInitTimeout);
    Ending ending = ask(protocol::OpenDevice{device_.index, launches_ != Launches::Forbidden},
                        Phase::Init, limits);
    if (std::holds_alternative<protocol::Done>(ending.how)) return {};
    // No case has asked for anything yet, so this is no lack of resources for one.
    if (auto* failed = std::get_if<protocol::CallFailed>(&ending.how))
      failed->blame = protocol::Blame::Driver;
    Result failure = conclude(ending);
    retire();
    if (ran_out_of_memory(ending)) {
      throw MachineFault(fmt::format("the driver needs more than {} MiB to start: raise --memory",
                                     limits.memory_bytes >> 20));
    }
    return failure;
  }

  Ending ask(const protocol::Request& request, Phase phase, const Limits& limits) try {
    ++requests_;
    Ending ending = worker_->request(request, phase, limits);
    ending.err.insert(0, build_words_);
    return ending;
  } catch (const MachineFault&) {
    retire();
    throw;
  }

  Result conclude(const Ending& ending) {
    Result result = classify(ending);
    result.cpu_seconds =
        (worker_->cpu_used() - std::exchange(cpu_charged_, worker_->cpu_used())).count();
    if (!worker_->is_running()) retire();
    return result;
  }

  DriverDevice device_;
  std::vector<std::string> environment_;
  Capabilities capabilities_;
  Launches launches_;
  std::shared_ptr<link::FarSide> far_;
  std::unique_ptr<Sandbox> worker_;
  bool checks_heap_ = false;
  bool holds_program_ = false;
  size_t requests_ = 0;
  Seconds cpu_charged_{0};
  std::string build_words_;  // a driver may announce in the build what kills it at launch
};

}  // namespace

std::unique_ptr<Backend> make_driver_backend(const Target& target) {
  return std::make_unique<DriverBackend>(target);
}

}  // namespace clhunt::runner
