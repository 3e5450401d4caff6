#include "runner/coverage/breakpoints/stopped_thread.hpp"

#include <sys/ptrace.h>
#include <sys/user.h>

#include <cerrno>
#include <csignal>
#include <cstddef>

namespace clhunt::runner::coverage {
namespace {

#if defined(__x86_64__)
constexpr size_t kProgramCounter = offsetof(user_regs_struct, rip);
constexpr size_t kStackPointer = offsetof(user_regs_struct, rsp);
#else  // No meter asks for breakpoints there.
constexpr size_t kProgramCounter = 0;
constexpr size_t kStackPointer = 0;
#endif

}  // namespace

std::optional<uint64_t> breakpoint_under(int thread) {
  siginfo_t cause{};
  if (::ptrace(PTRACE_GETSIGINFO, thread, nullptr, &cause) != 0 || cause.si_code != SI_KERNEL)
    return std::nullopt;
  return ::ptrace(PTRACE_PEEKUSER, thread, kProgramCounter, nullptr) - 1;
}

void continue_at(int thread, uint64_t address) {
  ::ptrace(PTRACE_POKEUSER, thread, kProgramCounter, address);
}

void return_at_once(int thread) {
  const uint64_t stack = ::ptrace(PTRACE_PEEKUSER, thread, kStackPointer, nullptr);
  continue_at(thread, ::ptrace(PTRACE_PEEKDATA, thread, stack, nullptr));
  ::ptrace(PTRACE_POKEUSER, thread, kStackPointer, stack + sizeof stack);
}

bool write_code_byte(int thread, uint64_t address, uint8_t byte) {
  const uint64_t into_word = address % sizeof(long);
  errno = 0;
  long word = ::ptrace(PTRACE_PEEKTEXT, thread, address - into_word, nullptr);
  if (errno != 0) return false;
  reinterpret_cast<uint8_t*>(&word)[into_word] = byte;
  return ::ptrace(PTRACE_POKETEXT, thread, address - into_word, word) == 0;
}

}  // namespace clhunt::runner::coverage
