#include <dirent.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <memory>

#include "capture/layer/scout.hpp"
#include "process/descriptor.hpp"

namespace clhunt::capture::layer {
namespace {

// A file that the program reads stays readable, at a position of its own. The rest lead nowhere.
bool detach_descriptor(int number, int nowhere) {
  struct stat facts{};
  if (::fstat(number, &facts) != 0) return true;
  const bool is_read = number > STDERR_FILENO &&
                       (S_ISREG(facts.st_mode) || S_ISDIR(facts.st_mode)) &&
                       (::fcntl(number, F_GETFL) & O_ACCMODE) != O_WRONLY;
  const process::Descriptor again(
      is_read ? ::open(("/proc/self/fd/" + std::to_string(number)).c_str(), O_RDONLY) : -1);
  if (again.is_open()) ::lseek(again.get(), ::lseek(number, 0, SEEK_CUR), SEEK_SET);
  return ::dup2(again.is_open() ? again.get() : nowhere, number) == number;
}

bool detach_descriptors(int socket) {
  DIR* listing = ::opendir("/proc/self/fd");
  if (listing == nullptr) return false;
  std::vector<int> numbers;
  while (const dirent* entry = ::readdir(listing)) {
    if (entry->d_name[0] != '.') numbers.push_back(std::atoi(entry->d_name));
  }
  ::closedir(listing);
  const int nowhere = ::open("/dev/null", O_RDWR);
  for (const int number : numbers) {
    if (number != socket && !detach_descriptor(number, nowhere)) return false;
  }
  return true;
}

bool protect_shared_memory() {
  std::FILE* maps = std::fopen("/proc/self/maps", "r");
  if (maps == nullptr) return false;
  bool is_protected = true;
  unsigned long begin = 0;
  unsigned long end = 0;
  for (std::array<char, 5> mode{};
       std::fscanf(maps, "%lx-%lx %4s%*[^\n]", &begin, &end, mode.data()) == 3;) {
    if (mode[1] == 'w' && mode[3] == 's')
      is_protected &= ::mprotect(reinterpret_cast<void*>(begin), end - begin, PROT_READ) == 0;
  }
  std::fclose(maps);
  return is_protected;
}

// Marks a call of openat as checked, in an argument that the call does not use.
constexpr uint32_t kIsChecked = 0x706c6169;

// To read from a named pipe or a terminal would take the program's input away.
[[maybe_unused]] long open_if_plain(long folder, long name, long flags) {
  struct stat facts{};
  if (::fstatat(static_cast<int>(folder), reinterpret_cast<const char*>(name), &facts, 0) != 0)
    return -errno;
  if (!S_ISREG(facts.st_mode) && !S_ISDIR(facts.st_mode)) return -EACCES;
  const long file = ::syscall(SYS_openat, folder, name, flags, 0L, long{kIsChecked});
  return file >= 0 ? file : -errno;
}

// A filter cannot see what a name leads to, so it hands each openat to this handler.
void answer_open(int /*signal*/, siginfo_t* /*info*/, void* context) {
  const int programs_errno = errno;
  [[maybe_unused]] mcontext_t& call = static_cast<ucontext_t*>(context)->uc_mcontext;
#if defined(__x86_64__)
  call.gregs[REG_RAX] =
      open_if_plain(call.gregs[REG_RDI], call.gregs[REG_RSI], call.gregs[REG_RDX]);
#elif defined(__aarch64__)
  call.regs[0] = open_if_plain(call.regs[0], call.regs[1], call.regs[2]);
#else
  ::_exit(1);
#endif
  errno = programs_errno;
}

bool check_each_open() {
  struct sigaction action{};
  action.sa_sigaction = answer_open;
  action.sa_flags = SA_SIGINFO;
  sigset_t trap;
  sigemptyset(&trap);
  sigaddset(&trap, SIGSYS);
  return ::sigaction(SIGSYS, &action, nullptr) == 0 &&
         ::sigprocmask(SIG_UNBLOCK, &trap, nullptr) == 0;
}

// clang-format off
constexpr std::array kHarmlessCalls = {
    SYS_read, SYS_readv, SYS_pread64, SYS_write, SYS_writev, SYS_sendto, SYS_recvfrom, SYS_lseek,
    SYS_close, SYS_fstat, SYS_newfstatat, SYS_statx, SYS_faccessat, SYS_readlinkat, SYS_getdents64,
    SYS_getcwd, SYS_chdir, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_brk, SYS_futex,
    SYS_sched_yield, SYS_sched_getaffinity, SYS_getpid, SYS_gettid, SYS_getuid, SYS_geteuid,
    SYS_getgid, SYS_getegid, SYS_uname, SYS_getrandom, SYS_clock_gettime, SYS_clock_nanosleep,
    SYS_getrusage, SYS_rt_sigreturn, SYS_exit, SYS_exit_group,
#ifdef SYS_stat
    SYS_stat, SYS_lstat, SYS_access, SYS_readlink,
#endif
};
// A program that finds its cache broken may lock it or clear it before it builds.
constexpr std::array kPretendedCalls = {
    SYS_flock, SYS_fcntl, SYS_unlinkat, SYS_mkdirat, SYS_ftruncate, SYS_fsync, SYS_madvise,
#ifdef SYS_stat
    SYS_unlink, SYS_rename, SYS_mkdir, SYS_rmdir,
#endif
};
// clang-format on

bool allow_only_harmless_calls() {
  std::vector<sock_filter> code = {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr))};
  const auto answer = [&code](int call, uint32_t action) {
    code.push_back(BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, static_cast<uint32_t>(call), 0, 1));
    code.push_back(BPF_STMT(BPF_RET | BPF_K, action));
  };
  for (const int call : kHarmlessCalls) answer(call, SECCOMP_RET_ALLOW);
  for (const int call : kPretendedCalls) answer(call, SECCOMP_RET_ERRNO);
  answer(SYS_ioctl, SECCOMP_RET_ERRNO | ENOTTY);
  // Only plain files and folders open, and for reading only.
  code.insert(
      code.end(),
      {BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_openat, 0, 6),
       BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, args[2])),
       BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, O_WRONLY | O_RDWR | O_CREAT | O_TRUNC, 4, 0),
       BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, args[4])),
       BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, kIsChecked, 0, 1),
       BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW), BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRAP),
       BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EACCES)});
  const sock_fprog filter{static_cast<unsigned short>(code.size()), code.data()};
  return ::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
         ::prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0;
}

}  // namespace

bool isolate_process(int socket) {
  return detach_descriptors(socket) && protect_shared_memory() &&
         ::prctl(PR_SET_DUMPABLE, 0) == 0 && check_each_open() && allow_only_harmless_calls();
}

}  // namespace clhunt::capture::layer
