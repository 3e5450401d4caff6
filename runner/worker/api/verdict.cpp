#include "runner/worker/api/verdict.hpp"

#include <unistd.h>

#include <chrono>
#include <mutex>

#include "runner/reply.hpp"

namespace clhunt::runner::worker {
namespace {

constexpr std::chrono::milliseconds kProgressInterval{200};

// The process has one channel.
std::mutex channel_mutex;

}  // namespace

void end_with(const protocol::CallFailed& failure) {
  channel_mutex.lock();
  protocol::reply(failure);
  for (;;) ::pause();
}

void report_progress() {
  thread_local auto last = std::chrono::steady_clock::now();
  const auto now = std::chrono::steady_clock::now();
  if (now - last < kProgressInterval) return;
  last = now;
  const std::scoped_lock lock(channel_mutex);
  protocol::reply(protocol::EnteredPhase{Phase::Launch});
}

}  // namespace clhunt::runner::worker
