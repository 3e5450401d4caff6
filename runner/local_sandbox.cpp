#include "runner/local_sandbox.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <mutex>
#include <set>

#include "process/stopwatch.hpp"
#include "process/usage.hpp"
#include "process/wire.hpp"
#include "runner/onlooker.hpp"
#include "runner/phase_timer.hpp"
#include "testcase/files.hpp"

namespace clhunt::runner {
namespace {

constexpr Seconds kWatchInterval{0.05};
constexpr Seconds kFileWatchInterval{0.5};
constexpr Seconds kSnapshotPatience{5};
constexpr Seconds kEndPatience{5};
constexpr size_t kMostOutput = size_t{64} << 20;
constexpr size_t kMostFaults = 16;
constexpr size_t kMostWarnings = 16;
constexpr size_t kMostBytesOnDisk = size_t{1} << 30;

std::optional<protocol::Reply> next_reply(process::Child& child, Seconds limit) {
  const std::optional<std::string> message = child.receive(limit);
  return message ? process::decode<protocol::Reply>(*message) : std::nullopt;
}

}  // namespace

void warn_once(const std::string& message) {
  static std::mutex mutex;
  static std::set<std::string> said;
  const std::scoped_lock lock(mutex);
  if (said.size() < kMostWarnings && said.insert(message).second)
    fmt::print(stderr, "{}{}\n", kWarningPrefix, message);
}

LocalSandbox::LocalSandbox(const Prisoner& prisoner) {
  for (const ScratchFile& file : prisoner.files) add_file(file);
  std::vector<std::string> command = prisoner.command;
  if (command.empty()) command = {process::helper_path("clhunt-worker")};
  const std::vector<std::string> variables = variables_for(prisoner);
  surroundings_ = {folder(), prisoner.environment};
  program_ = {command.front(), {command.begin() + 1, command.end()}, variables, folder()};

  // As arguments, since a library that is preloaded for the driver would harm the supervisor.
  std::vector<std::string> arguments = {folder()};
  arguments.insert(arguments.end(), variables.begin(), variables.end());
  arguments.emplace_back("--");
  arguments.insert(arguments.end(), command.begin(), command.end());
  child_.emplace(process::Command{process::helper_path("clhunt-supervisor"), std::move(arguments)});
}

std::filesystem::path LocalSandbox::add_file(const ScratchFile& file) const try {
  std::filesystem::path path = folder() / file.name;
  std::filesystem::create_directories(path.parent_path());
  testcase::write_file(path, file.contents);
  return path;
} catch (const std::runtime_error& error) {
  throw MachineFault(std::string(error.what()) + "; mend that, or set TMPDIR to another folder");
}

std::vector<std::string> LocalSandbox::variables_for(const Prisoner& prisoner) const {
  const std::string scratch = folder();
  std::vector<std::string> variables = {
      "HOME=" + scratch,
      "TMPDIR=" + scratch,
      "XDG_CACHE_HOME=" + scratch,
      "POCL_CACHE_DIR=" + scratch + "/pocl",
      "POCL_KERNEL_CACHE=0",
      "MESA_SHADER_CACHE_DISABLE=true",
      "CUDA_CACHE_DISABLE=1",
      "NEO_CACHE_PERSISTENT=0",
      "LC_ALL=C",
  };
  const std::optional<DriverDevice>& driver = prisoner.driver;
  // Mesa hides its CPU devices unless asked.
  if (driver && driver->on_request) variables.emplace_back("RUSTICL_ENABLE=llvmpipe");
  if (driver && std::getenv("LP_CL") == nullptr) variables.emplace_back("LP_CL=1");
  variables.insert(variables.end(), prisoner.environment.begin(), prisoner.environment.end());
  if (!driver) return variables;

  // Each loader reads some of these. The user's own values have chosen the driver already.
  const std::string vendors =
      add_file({"vendors/driver.icd", driver->library + "\n"}).parent_path();
  variables.insert(variables.end(),
                   {"OCL_ICD_VENDORS=" + vendors + "/", "OPENCL_VENDOR_PATH=" + vendors,
                    "OCL_ICD_FILENAMES=" + driver->library});
  return variables;
}

bool LocalSandbox::is_running() { return child_ && !child_->status(); }

Ending LocalSandbox::request(const protocol::Request& message, Phase phase, const Limits& limits) {
  const std::string encoded = process::encode(message);
  if (limits.onlooker != nullptr && limits.onlooker->hear) limits.onlooker->hear(encoded);
  child_->send(encoded);
  return await_ending(phase, limits);
}

Ending LocalSandbox::await_ending(Phase phase, const Limits& limits) {
  Ending ending{.phase = phase};
  ending.how = watch(ending, limits);
  measure();
  const bool answered = std::holds_alternative<protocol::Done>(ending.how) ||
                        std::holds_alternative<protocol::CallFailed>(ending.how);
  if (!answered) end();
  ending.out = child_->take_stdout();
  ending.err = child_->take_stderr();
  if (limits.onlooker != nullptr) limits.onlooker->see({program_, ending.out + ending.err});
  const auto* died = std::get_if<Died>(&ending.how);
  const bool succeeded = std::holds_alternative<protocol::Done>(ending.how) ||
                         (died != nullptr && died->status.succeeded());
  if (!succeeded) rule_out_machine_fault(ending);
  return ending;
}

void LocalSandbox::rule_out_machine_fault(const Ending& ending) const {
  if (const std::optional<std::string> cause = find_machine_fault(ending, surroundings_))
    throw MachineFault(*cause);
}

How LocalSandbox::watch(Ending& ending, const Limits& limits) {
  // The time for which the program could run, and we could watch it.
  process::Stopwatch stopwatch;
  const auto now = [&] { return PhaseTimer::Time(stopwatch.elapsed()); };
  const size_t written_before = child_->bytes_written();
  std::vector<protocol::Fault> faults;
  PhaseTimer timer(limits.timeout, now(), cpu_);

  const auto judge_reply = [&](protocol::Reply& reply) -> std::optional<How> {
    if (auto* done = std::get_if<protocol::Done>(&reply)) return std::move(*done);
    if (auto* failed = std::get_if<protocol::CallFailed>(&reply)) return std::move(*failed);
    if (auto* excess = std::get_if<protocol::TooManyProcesses>(&reply))
      return Exceeded{Excess::Processes, excess->limit};
    if (auto* denied = std::get_if<protocol::ProtectionDenied>(&reply)) warn_once(denied->message);
    if (auto* write = std::get_if<protocol::WriteDenied>(&reply))
      surroundings_.denied_paths.push_back(std::move(write->path));
    if (auto* limited = std::get_if<protocol::LimitReached>(&reply))
      surroundings_.limit_signal = limited->signal;
    if (auto* enqueuing = std::get_if<protocol::Enqueuing>(&reply)) ending.enqueued = *enqueuing;
    if (auto* entered = std::get_if<protocol::EnteredPhase>(&reply);
        entered && entered->phase <= Phase::Release) {
      ending.phase = entered->phase;
      timer = PhaseTimer(limits.timeout, now(), cpu_);
    }
    if (auto* fault = std::get_if<protocol::Fault>(&reply); fault && faults.size() < kMostFaults) {
      mark_generated_code(fault->frames);
      faults.push_back(std::move(*fault));
    }
    return std::nullopt;
  };
  const auto judge_usage = [&]() -> std::optional<How> {
    measure();
    if (resident_bytes() > limits.memory_bytes)
      return Exceeded{Excess::Memory, limits.memory_bytes};
    if (files_.on_disk > kMostBytesOnDisk) {
      end();
      throw MachineFault(
          "the driver wrote more to its scratch folder than the sandbox allows (1 GiB)");
    }
    if (child_->bytes_written() - written_before > kMostOutput)
      return Exceeded{Excess::Output, kMostOutput};
    if (is_stopped_) stopwatch.skip();
    if (timer.has_expired(now(), cpu_)) return Hung{take_snapshot(), limits.timeout};
    return std::nullopt;
  };

  std::optional<How> how;
  auto usage_judged = std::chrono::steady_clock::now();
  while (!how) {
    if (limits.should_stop()) {
      end();
      throw Interrupted();
    }
    // Looked at first: the last messages of a program that has ended are then all in hand.
    const std::optional<process::ExitStatus> status = child_->status();
    if (std::optional<protocol::Reply> reply = next_reply(*child_, kWatchInterval)) {
      how = judge_reply(*reply);
    } else if (status) {
      how = Died{*status, faults};
    }
    // By the clock, since a handler that returns to its fault sends messages without a pause.
    if (!how && std::chrono::steady_clock::now() - usage_judged >= kWatchInterval) {
      how = judge_usage();
      usage_judged = std::chrono::steady_clock::now();
    }
  }
  return std::move(*how);
}

void LocalSandbox::end() {
  if (!is_running()) return;
  ::kill(child_->pid(), protocol::kEndSignal);
  ::kill(child_->pid(), SIGCONT);
  while (child_->receive(kEndPatience)) continue;
  child_->kill();
}

void LocalSandbox::measure() {
  if (const std::optional<process::ExitStatus> status = child_->status()) {
    cpu_ = std::max(cpu_, status->cpu);
    return;
  }
  const process::Usage usage = process::usage_of_tree(child_->pid());
  cpu_ = std::max(cpu_, usage.cpu);
  resident_bytes_ = usage.resident_bytes;
  is_stopped_ = usage.is_stopped;
  if (std::chrono::steady_clock::now() - files_measured_ < kFileWatchInterval) return;
  files_ = scratch_.room_taken();
  files_measured_ = std::chrono::steady_clock::now();
}

protocol::Snapshot LocalSandbox::take_snapshot() {
  if (!is_running()) return {};
  ::kill(child_->pid(), protocol::kSnapshotSignal);
  const auto start = std::chrono::steady_clock::now();
  while (is_running() && std::chrono::steady_clock::now() - start < kSnapshotPatience) {
    std::optional<protocol::Reply> reply = next_reply(*child_, kWatchInterval);
    if (auto* snapshot = reply ? std::get_if<protocol::Snapshot>(&*reply) : nullptr) {
      mark_generated_code(snapshot->frames);
      return std::move(*snapshot);
    }
  }
  return {};
}

// A kernel that the driver compiled to a file is generated code like any other: its path and
// offsets say nothing about the bug.
void LocalSandbox::mark_generated_code(std::vector<protocol::Frame>& frames) const {
  for (protocol::Frame& frame : frames) {
    if (frame.module.starts_with(folder().native()) || frame.module.starts_with("/memfd:"))
      frame = {};
  }
}

}  // namespace clhunt::runner
