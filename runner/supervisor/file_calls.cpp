#include "runner/supervisor/file_calls.hpp"

#include <fcntl.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/user.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>

#include "process/descriptor.hpp"

namespace clhunt::runner::supervisor {

#if defined(__x86_64__)
namespace {

enum class Change : uint8_t { Open, Create, Metadata };

// The positions of a call's arguments. The flags of an open follow its path.
struct FileCall {
  int number;
  Change change;
  int descriptor;  // of the file, or of the folder that the path starts from
  int path;
};

constexpr int kAbsent = -1;
// Newer than the kernel headers that we build with.
constexpr int kFchmodat2 = 452;
constexpr int kSetxattrat = 463;
constexpr int kRemovexattrat = 466;

using enum Change;
constexpr auto kFileCalls = std::to_array<FileCall>({
    {SYS_open, Open, kAbsent, 0},
    {SYS_openat, Open, 0, 1},
    {SYS_creat, Create, kAbsent, 0},
    {SYS_mkdir, Create, kAbsent, 0},
    {SYS_mkdirat, Create, 0, 1},
    {SYS_truncate, Metadata, kAbsent, 0},  // Landlock covers it only from Linux 6.2
    {SYS_chmod, Metadata, kAbsent, 0},
    {SYS_fchmod, Metadata, 0, kAbsent},
    {SYS_fchmodat, Metadata, 0, 1},
    {kFchmodat2, Metadata, 0, 1},
    {SYS_chown, Metadata, kAbsent, 0},
    {SYS_lchown, Metadata, kAbsent, 0},
    {SYS_fchown, Metadata, 0, kAbsent},
    {SYS_fchownat, Metadata, 0, 1},
    {SYS_utime, Metadata, kAbsent, 0},
    {SYS_utimes, Metadata, kAbsent, 0},
    {SYS_futimesat, Metadata, 0, 1},
    {SYS_utimensat, Metadata, 0, 1},
    {SYS_setxattr, Metadata, kAbsent, 0},
    {SYS_lsetxattr, Metadata, kAbsent, 0},
    {SYS_fsetxattr, Metadata, 0, kAbsent},
    {kSetxattrat, Metadata, 0, 1},
    {SYS_removexattr, Metadata, kAbsent, 0},
    {SYS_lremovexattr, Metadata, kAbsent, 0},
    {SYS_fremovexattr, Metadata, 0, kAbsent},
    {kRemovexattrat, Metadata, 0, 1},
});

// Empty for a null pointer.
std::string text_at(const std::filesystem::path& process, uint64_t address) {
  const process::Descriptor memory(::open((process / "mem").c_str(), O_RDONLY | O_CLOEXEC));
  std::array<char, PATH_MAX + 1> text{};
  return ::pread(memory.get(), text.data(), PATH_MAX, static_cast<off_t>(address)) > 0 ? text.data()
                                                                                       : "";
}

// Not absolute for what is no file, such as a pipe.
std::filesystem::path path_of(const FileCall& call, int thread, const user_regs_struct& registers) {
  const std::array arguments = {registers.rdi, registers.rsi};
  const std::filesystem::path process = "/proc/" + std::to_string(thread);
  const std::string named = call.path == kAbsent ? "" : text_at(process, arguments.at(call.path));
  std::error_code error;
  // The C library turns some calls on a descriptor into calls on such a path.
  if (std::filesystem::path(named).parent_path() == "/proc/self/fd")
    return std::filesystem::read_symlink(process / "fd" / std::filesystem::path(named).filename(),
                                         error);
  const int descriptor =
      call.descriptor == kAbsent ? AT_FDCWD : static_cast<int>(arguments.at(call.descriptor));
  const std::filesystem::path start = std::filesystem::read_symlink(
      process / (descriptor == AT_FDCWD ? "cwd" : "fd/" + std::to_string(descriptor)), error);
  return named.empty() ? start : start / named;
}

bool lies_in(const std::filesystem::path& path, const std::filesystem::path& folder) {
  return std::ranges::mismatch(path, folder).in2 == folder.end();
}

// It fails for a reason of its own, or Landlock has a rule for it.
bool is_no_denied_write(const FileCall& call, const std::filesystem::path& path) {
  std::error_code error;
  const std::filesystem::file_status status = std::filesystem::status(path, error);
  return lies_in(path, "/proc") || std::filesystem::is_other(status) ||
         (call.change == Create && std::filesystem::is_directory(status));
}

}  // namespace

bool add_file_call_rules(scmp_filter_ctx filter, bool writes_are_restricted) {
  return std::ranges::all_of(kFileCalls, [&](const FileCall& call) {
    if (call.change != Metadata && !writes_are_restricted) return true;
    if (call.change != Open)
      return seccomp_rule_add(filter, SCMP_ACT_TRACE(0), call.number, 0) == 0;
    return std::ranges::all_of(
        std::array<scmp_datum_t, 2>{O_WRONLY, O_RDWR}, [&](scmp_datum_t mode) {
          const scmp_arg_cmp has_mode{static_cast<unsigned>(call.path + 1), SCMP_CMP_MASKED_EQ,
                                      O_ACCMODE, mode};
          return seccomp_rule_add_array(filter, SCMP_ACT_TRACE(0), call.number, 1, &has_mode) == 0;
        });
  });
}

std::optional<std::string> deny_if_outside(int thread, const std::filesystem::path& scratch) {
  user_regs_struct registers{};
  if (::ptrace(PTRACE_GETREGS, thread, nullptr, &registers) != 0) return std::nullopt;
  const auto* const call =
      std::ranges::find(kFileCalls, static_cast<int>(registers.orig_rax), &FileCall::number);
  if (call == kFileCalls.end()) return std::nullopt;
  const std::filesystem::path path = path_of(*call, thread, registers);
  std::error_code error;
  if (!path.is_absolute() || path.native().starts_with("/memfd:") ||
      lies_in(std::filesystem::weakly_canonical(path, error), scratch))
    return std::nullopt;

  if (call->change == Metadata) {
    registers.orig_rax = ~0ULL;  // no call at all
    registers.rax = static_cast<uint64_t>(-EACCES);
    ::ptrace(PTRACE_SETREGS, thread, nullptr, &registers);
  } else if (is_no_denied_write(*call, path)) {
    return std::nullopt;
  }
  return path.lexically_normal();
}

#else  // Each processor has its own way to read and to refuse a call.

bool add_file_call_rules(scmp_filter_ctx /*filter*/, bool /*writes_are_restricted*/) {
  return true;
}

std::optional<std::string> deny_if_outside(int /*thread*/,
                                           const std::filesystem::path& /*scratch*/) {
  return std::nullopt;
}

#endif

}  // namespace clhunt::runner::supervisor
