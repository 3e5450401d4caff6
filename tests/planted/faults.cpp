#include "tests/planted/faults.hpp"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <thread>
#include <vector>

namespace clhunt::planted {

// These have external linkage and are never inlined, so that tests can find them in a stack.
[[gnu::noinline]] void planted_crash() {
  volatile int* volatile nowhere = nullptr;
  *nowhere = 1;
}

[[gnu::noinline]] void planted_spin() {
  for (volatile bool forever = true; forever;) continue;
}

[[gnu::noinline]] int planted_recursion(const volatile int* outer) {
  const volatile int depth = *outer + 1;
  return depth == 0 ? 0 : planted_recursion(&depth) + depth;
}

namespace {

void crash_behind_handler() {
  std::signal(SIGSEGV, [](int /*signal*/) { ::_exit(1); });
  planted_crash();
}

void abort_with_message() {
  std::fprintf(stderr, "planted: cannot select node %d\n", ::getpid());
  std::abort();
}

void overflow_stack() {
  const volatile int start = 0;
  planted_recursion(&start);
}

void deadlock() {
  while (true) ::pause();
}

// Each of these stops by itself, well past the sandbox's limit, in case that limit fails.
void eat_memory() {
  std::vector<std::string> gulps(400);
  for (std::string& gulp : gulps) gulp.assign(size_t{16} << 20, 'x');
  deadlock();
}

void leave_daemon() {
  if (::fork() != 0) return;
  ::setsid();
  ::sleep(600);
  ::_exit(0);
}

void fork_many() {
  for (int count = 0; count < 200; ++count) leave_daemon();
  deadlock();
}

void flood_output() {
  const std::string line = std::string(4095, 'x') + '\n';
  for (int count = 0; count < 100'000; ++count) std::fputs(line.c_str(), stderr);
  deadlock();
}

// Says what the sandbox lets it do. The socket is never connected.
void try_protections() {
  const auto report = [](const char* what, int descriptor) {
    std::fprintf(stderr, "%s: %s\n", what, descriptor >= 0 ? "allowed" : "denied");
  };
  report("socket", ::socket(AF_INET, SOCK_STREAM, 0));
  report("scratch", ::open("planted.txt", O_WRONLY | O_CREAT, 0600));
  if (const char* outside = std::getenv("PLANTED_FILE"))
    report("outside", ::open(outside, O_WRONLY | O_CREAT, 0600));
}

// As a driver that guards its code against changes might. The function has never run.
void object_to_breakpoints() {
  if (*reinterpret_cast<const volatile unsigned char*>(&planted_spin) == 0xcc) planted_crash();
}

void trap() {
  std::signal(SIGTRAP, SIG_DFL);  // LLVM's handler would let the program go on
#if defined(__x86_64__)
  __asm__ volatile("int3");
#else
  std::raise(SIGTRAP);
#endif
}

struct Fault {
  std::string_view name;
  void (*act)();
};

constexpr auto kFaults = std::to_array<Fault>({
    {"crash", planted_crash},
    {"stencil-crash", planted_crash},
    {"thread-crash", [] { std::thread(planted_crash).join(); }},
    {"handled-crash", crash_behind_handler},
    {"abort", abort_with_message},
    {"stack-overflow", overflow_stack},
    {"hang", planted_spin},
    {"deadlock", deadlock},
    {"eat-memory", eat_memory},
    {"daemon", leave_daemon},
    {"fork", fork_many},
    {"flood", flood_output},
    {"try-protections", try_protections},
    {"object-to-breakpoints", object_to_breakpoints},
    {"trap", trap},
});

}  // namespace

void misbehave(std::string_view fault) {
  for (const Fault& known : kFaults) {
    if (known.name == fault) known.act();
  }
}

}  // namespace clhunt::planted
