// clhunt-supervisor SCRATCH K=V... -- PROGRAM ARGUMENT...
// Runs the program confined to the folder SCRATCH, reports its faults with their stacks on the
// channel, and ends the way it does. If clhunt dies first, the supervisor removes the folder.
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <span>

#include "runner/reply.hpp"
#include "runner/supervisor/confinement.hpp"
#include "runner/supervisor/tracer.hpp"

namespace clhunt::runner::supervisor {
namespace {

constexpr int kCannotStart = 127;
constexpr int kParentDiedSignal = SIGHUP;

// `gate` closes once the supervisor has attached, so that nothing escapes the trace. A byte comes
// through it first if the trace works.
[[noreturn]] void become_prisoner(char** command, int gate) {
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  char unused = 0;
  const ssize_t bytes = ::read(gate, &unused, 1);
  if (bytes < 0) ::_exit(kCannotStart);
  confine_self(/*is_traced=*/bytes > 0);
  ::closefrom(process::kChannelDescriptor + 1);
  for (; std::string_view(*command) != "--"; ++command) ::putenv(*command);
  ++command;
  ::execvp(command[0], command);
  std::perror(command[0]);
  ::_exit(kCannotStart);
}

int end_like(int status) {
  if (!WIFSIGNALED(status)) return WEXITSTATUS(status);
  ::prctl(PR_SET_DUMPABLE, 0);
  sigset_t none;
  sigemptyset(&none);
  ::sigprocmask(SIG_SETMASK, &none, nullptr);
  std::signal(WTERMSIG(status), SIG_DFL);
  std::raise(WTERMSIG(status));
  return kCannotStart;
}

void clean_up_as_orphan(int prisoner, const std::filesystem::path& scratch) {
  ::kill(prisoner, SIGKILL);
  std::error_code ignored;
  std::filesystem::remove_all(scratch, ignored);
  ::kill(0, SIGKILL);
}

int guard(const std::filesystem::path& scratch, char** command) {
  const rlimit no_core{0, 0};
  std::array<int, 2> gate{};
  if (::chdir(scratch.c_str()) != 0 || ::setrlimit(RLIMIT_CORE, &no_core) != 0 ||
      ::pipe2(gate.data(), O_CLOEXEC) != 0) {
    return kCannotStart;
  }
  const int prisoner = ::fork();
  if (prisoner < 0) return kCannotStart;
  if (prisoner == 0) {
    ::close(gate[1]);
    become_prisoner(command, gate[0]);
  }

  sigset_t awaited;
  sigemptyset(&awaited);
  // A prisoner that touches the terminal stops its whole group. A stopped supervisor stops the
  // clock.
  for (const int signal : {SIGTTIN, SIGTTOU, SIGCHLD, protocol::kSnapshotSignal,
                           protocol::kEndSignal, kParentDiedSignal})
    sigaddset(&awaited, signal);
  ::sigprocmask(SIG_BLOCK, &awaited, nullptr);
  const int parent = ::getppid();
  ::prctl(PR_SET_PDEATHSIG, kParentDiedSignal);

  Tracer tracer(prisoner, scratch);
  if (!tracer.is_tracing()) {
    protocol::reply(protocol::ProtectionDenied{
        "ptrace is not allowed, so failures have no stack, a driver's processes are not counted, "
        "and it can change the modes and times of files"});
  } else if (::write(gate[1], "t", 1) != 1) {
    return kCannotStart;
  }
  ::close(gate[1]);
  while (true) {
    const std::optional<int> status = tracer.handle_events();

    if (::getppid() != parent) clean_up_as_orphan(prisoner, scratch);
    if (status) return end_like(*status);
    const int signal = ::sigwaitinfo(&awaited, nullptr);
    if (signal == protocol::kSnapshotSignal) tracer.request_snapshot();
    if (signal == protocol::kEndSignal) ::kill(prisoner, SIGKILL);
  }
}

}  // namespace
}  // namespace clhunt::runner::supervisor

int main(int count, char** arguments) try {
  const std::span words(arguments, static_cast<size_t>(count));
  if (count < 4 ||
      std::ranges::count(words.subspan(2, words.size() - 3), std::string_view("--")) == 0)
    return 2;
  return clhunt::runner::supervisor::guard(arguments[1], arguments + 2);
} catch (const std::exception& error) {
  std::fprintf(stderr, "clhunt-supervisor: %s\n", error.what());
  return 2;
}
