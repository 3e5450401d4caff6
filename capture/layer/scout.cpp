#include "capture/layer/scout.hpp"

#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <thread>

#include "capture/layer/objects.hpp"
#include "capture/layer/waiting.hpp"

namespace clhunt::capture::layer {
namespace {

std::optional<protocol::Digest> scouted_binary;
// A scout has only one of the program's threads, so it may wait for ever. Then the next will too.
std::atomic<int> scout_patience_ms = 8000;

void await_scout(pid_t scout) {
  using Clock = std::chrono::steady_clock;
  const auto deadline = Clock::now() + std::chrono::milliseconds(scout_patience_ms.load());
  while (::waitpid(scout, nullptr, WNOHANG | __WALL) == 0) {
    if (Clock::now() > deadline) {
      ::kill(scout, SIGKILL);
      ::waitpid(scout, nullptr, __WALL);
      scout_patience_ms = std::max(scout_patience_ms / 4, 100);
      return;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

void become_scout(protocol::Digest binary) try {
  scouted_binary = binary;
  sigset_t all;
  sigfillset(&all);
  ::sigprocmask(SIG_SETMASK, &all, nullptr);  // none of the program's handlers runs
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  forget_link();
  forget_watcher();
  if (!isolate_process(open_link())) ::_exit(1);
} catch (const std::exception&) {
  ::_exit(1);
}

}  // namespace

void send_scout(protocol::Digest binary) {
  // Unlike fork, this runs no handlers and sends no SIGCHLD, and the program's wait passes it over.
  const auto scout = static_cast<pid_t>(locked([] { return ::syscall(SYS_clone, 0, 0, 0, 0, 0); }));
  if (scout == 0) become_scout(binary);
  if (scout > 0) await_scout(scout);
}

bool is_scout() { return scouted_binary.has_value(); }

void end_scout_at(protocol::ProgramId program) {
  if (!scouted_binary || program == protocol::ProgramId::None) return;
  guarded([&] { ask<protocol::Noted>(protocol::IsBinaryOf{*scouted_binary, program, true}); });
  ::_exit(0);
}

}  // namespace clhunt::capture::layer
