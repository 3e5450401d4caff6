// One connection to `clhunt serve`, over the standard input and output of the user's command.
#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "process/stopwatch.hpp"
#include "runner/link/messages.hpp"

namespace clhunt::runner::link {

// For one thread at a time. Every call throws LinkLost, and Interrupted when told to stop.
class Link {
 public:
  Link(std::string command, const Limits& limits);
  ~Link();

  const std::string& boot() const { return boot_; }
  // False once it is lost, or an order was left without its report.
  bool is_usable();

  // Throws what the far side has thrown, as InputError or MachineFault.
  template <typename Answer>
  Answer ask(const Order& order, const Limits& limits) {
    Report report = exchange(order, limits);
    if (auto* answer = std::get_if<Answer>(&report)) return std::move(*answer);
    lose("the far side answered another question");
  }

 private:
  Report exchange(const Order& order, const Limits& limits);
  // These three need the lock.
  std::string next_message(size_t longest, const Limits& limits);
  void beat_if_due();
  void hear_errors();
  [[noreturn]] void lose(const std::string& cause);
  void keep_alive(const std::stop_token& stop);

  std::string command_;
  process::Child child_;
  std::string boot_;
  std::string last_error_;  // on the command's standard error
  std::atomic<bool> is_broken_ = false;
  std::chrono::steady_clock::time_point last_beat_ = std::chrono::steady_clock::now();
  std::mutex mutex_;
  std::jthread heartbeat_;
};

}  // namespace clhunt::runner::link
