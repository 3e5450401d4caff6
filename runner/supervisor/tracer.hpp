#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "runner/coverage/breakpoints/breakpoints.hpp"

namespace clhunt::runner::supervisor {

// Follows a process, its threads and its descendants with ptrace. It so sees a fatal signal before
// any handler of the driver's does, and the kernel kills them all when the supervisor ends.
class Tracer {
 public:
  Tracer(int root, std::filesystem::path scratch);

  bool is_tracing() const { return tracing_; }
  // Deals with every pending event. Gives the root's wait status once it has ended.
  std::optional<int> handle_events();
  // Sends a protocol::Snapshot, now or from a later handle_events.
  void request_snapshot();

 private:
  void handle_stop(int thread, int status);
  void report_fault(int thread, int signal);
  void guard_files(int thread);
  void adopt_process(int parent_thread);

  int root_;
  std::filesystem::path scratch_;
  bool tracing_;
  std::unique_ptr<coverage::Breakpoints> breakpoints_;  // null unless coverage is measured
  std::set<std::string> denied_paths_;
  std::set<int> threads_;
  std::set<int> processes_;
  std::optional<int> snapshot_thread_;
  bool snapshot_running_ = false;
  std::chrono::steady_clock::time_point next_arithmetic_report_;
};

}  // namespace clhunt::runner::supervisor
