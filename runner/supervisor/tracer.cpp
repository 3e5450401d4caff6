#include "runner/supervisor/tracer.hpp"

#include <sys/ptrace.h>
#include <sys/wait.h>

#include <csignal>
#include <fstream>
#include <sstream>
#include <string>

#include "runner/reply.hpp"
#include "runner/supervisor/file_calls.hpp"
#include "runner/supervisor/stack.hpp"

namespace clhunt::runner::supervisor {
namespace {

constexpr uint32_t kMostProcesses = 64;
constexpr size_t kMostDenialsReported = 32;
constexpr long kTraceOptions = PTRACE_O_EXITKILL | PTRACE_O_TRACECLONE | PTRACE_O_TRACEFORK |
                               PTRACE_O_TRACEVFORK | PTRACE_O_TRACEEXEC | PTRACE_O_TRACESECCOMP;

bool is_fatal_kind(int signal) {
  return signal == SIGSEGV || signal == SIGBUS || signal == SIGILL || signal == SIGFPE ||
         signal == SIGABRT || signal == SIGTRAP || signal == SIGSYS;
}

// The CPU time of a thread that is running; nothing for one that waits.
std::optional<long> ticks_if_running(int thread) {
  const std::string id = std::to_string(thread);
  std::string line;
  std::getline(std::ifstream("/proc/" + id + "/task/" + id + "/stat"), line);
  std::istringstream fields(line.substr(line.rfind(')') + 1));
  std::string field;
  if (!(fields >> field) || field != "R") return std::nullopt;
  for (int number = 4; number < 14; ++number) fields >> field;
  long user_ticks = 0;
  fields >> user_ticks;
  return user_ticks;
}

}  // namespace

Tracer::Tracer(int root, std::filesystem::path scratch)
    : root_(root),
      scratch_(std::move(scratch)),
      tracing_(::ptrace(PTRACE_SEIZE, root, nullptr, kTraceOptions) == 0),
      threads_{root},
      processes_{root} {}

std::optional<int> Tracer::handle_events() {
  int status = 0;
  for (int thread = 0; (thread = ::waitpid(-1, &status, WNOHANG | __WALL)) > 0;) {
    if (WIFSTOPPED(status)) {
      handle_stop(thread, status);
      continue;
    }
    if (thread == root_) return status;
    threads_.erase(thread);
    processes_.erase(thread);
  }
  return std::nullopt;
}

void Tracer::handle_stop(int thread, int status) {
  threads_.insert(thread);
  if (snapshot_thread_ == thread) {
    snapshot_thread_.reset();
    protocol::reply(protocol::Snapshot{snapshot_running_, stack_of(thread)});
  }
  const int event = status >> 16;
  long signal = event == 0 ? WSTOPSIG(status) : 0;
  if (signal == SIGTRAP && breakpoints_ && breakpoints_->absorb_trap(thread)) signal = 0;
  if (event == PTRACE_EVENT_EXEC && thread == root_)
    breakpoints_ = coverage::Breakpoints::if_asked_for(root_, scratch_);
  if (event == PTRACE_EVENT_FORK || event == PTRACE_EVENT_VFORK) adopt_process(thread);
  if (event == PTRACE_EVENT_SECCOMP) guard_files(thread);
  if (signal == SIGXFSZ || signal == SIGXCPU)
    protocol::reply(protocol::LimitReached{static_cast<int32_t>(signal)});
  if (is_fatal_kind(static_cast<int>(signal))) report_fault(thread, static_cast<int>(signal));
  ::ptrace(PTRACE_CONT, thread, nullptr, signal);
}

void Tracer::report_fault(int thread, int signal) {
  // CPU drivers catch SIGFPE to step over a kernel's division by zero, maybe a million times.
  if (signal == SIGFPE) {
    const auto now = std::chrono::steady_clock::now();
    if (now < next_arithmetic_report_) return;
    next_arithmetic_report_ = now + std::chrono::milliseconds(500);
  }
  protocol::reply(protocol::Fault{signal, stack_of(thread)});
}

void Tracer::guard_files(int thread) {
  const std::optional<std::string> path = deny_if_outside(thread, scratch_);
  if (path && denied_paths_.size() < kMostDenialsReported && denied_paths_.insert(*path).second)
    protocol::reply(protocol::WriteDenied{*path});
}

void Tracer::adopt_process(int parent_thread) {
  unsigned long born = 0;
  ::ptrace(PTRACE_GETEVENTMSG, parent_thread, nullptr, &born);
  processes_.insert(static_cast<int>(born));
  // A child's end can be reported before its birth.
  std::erase_if(processes_, [](int process) { return ::kill(process, 0) != 0; });
  if (processes_.size() <= kMostProcesses) return;
  protocol::reply(protocol::TooManyProcesses{kMostProcesses});
  ::raise(SIGKILL);
}

void Tracer::request_snapshot() {
  int busiest = root_;
  std::optional<long> most_ticks;
  for (const int thread : threads_) {
    if (const std::optional<long> ticks = ticks_if_running(thread); ticks > most_ticks) {
      busiest = thread;
      most_ticks = ticks;
    }
  }
  snapshot_running_ = most_ticks.has_value();
  if (tracing_ && ::ptrace(PTRACE_INTERRUPT, busiest, nullptr, nullptr) == 0) {
    snapshot_thread_ = busiest;
  } else {
    protocol::reply(protocol::Snapshot{snapshot_running_, {}});
  }
}

}  // namespace clhunt::runner::supervisor
