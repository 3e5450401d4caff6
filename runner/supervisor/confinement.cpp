#include "runner/supervisor/confinement.hpp"

#include <fcntl.h>
#include <linux/landlock.h>
#include <seccomp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <memory>

#include "process/descriptor.hpp"
#include "runner/reply.hpp"
#include "runner/supervisor/file_calls.hpp"

namespace clhunt::runner::supervisor {
namespace {

// Mesa's drm-shim makes a sparse file of 4 GiB. The sandbox watches what files really take.
constexpr rlim_t kLargestFile = rlim_t{8} << 30;

// Names in /dev that drivers open for writing.
constexpr std::array kDevicePrefixes = {
    "null",  "zero", "random", "urandom", "dri",     "kfd",   "nvidia", "nvhost",   "nvmap",
    "nvgpu", "mali", "kgsl",   "dxg",     "galcore", "accel", "pvr",    "dma_heap", "ion"};

// Newer than the kernel headers that we build with.
constexpr uint64_t kAccessRefer = uint64_t{1} << 13;     // Landlock ABI 2
constexpr uint64_t kAccessTruncate = uint64_t{1} << 14;  // ABI 3
constexpr uint64_t kScopeSignal = uint64_t{1} << 1;      // ABI 6
struct RulesetAttributes {
  uint64_t files;
  uint64_t network;
  uint64_t scoped;
};

void allow_beneath(int ruleset, const std::filesystem::path& path, uint64_t access) {
  const process::Descriptor opened(::open(path.c_str(), O_PATH | O_CLOEXEC));
  const landlock_path_beneath_attr rule{access, opened.get()};
  if (opened.is_open())
    ::syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
}

bool restrict_writes() {
  const long abi =
      ::syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
  if (abi < 1) return false;
  const uint64_t write_file = LANDLOCK_ACCESS_FS_WRITE_FILE | (abi >= 3 ? kAccessTruncate : 0);
  const uint64_t change_folder = LANDLOCK_ACCESS_FS_REMOVE_DIR | LANDLOCK_ACCESS_FS_REMOVE_FILE |
                                 LANDLOCK_ACCESS_FS_MAKE_DIR | LANDLOCK_ACCESS_FS_MAKE_REG |
                                 LANDLOCK_ACCESS_FS_MAKE_SOCK | LANDLOCK_ACCESS_FS_MAKE_FIFO |
                                 LANDLOCK_ACCESS_FS_MAKE_SYM | (abi >= 2 ? kAccessRefer : 0);
  const uint64_t make_device = LANDLOCK_ACCESS_FS_MAKE_CHAR | LANDLOCK_ACCESS_FS_MAKE_BLOCK;
  const RulesetAttributes attributes{write_file | change_folder | make_device, 0,
                                     abi >= 6 ? kScopeSignal : 0};
  const process::Descriptor ruleset(
      static_cast<int>(::syscall(SYS_landlock_create_ruleset, &attributes, sizeof attributes, 0)));
  if (!ruleset.is_open()) return false;

  allow_beneath(ruleset.get(), ".", write_file | change_folder);
  allow_beneath(ruleset.get(), "/proc/self", write_file);  // drivers name their threads there
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator("/dev", ignored)) {
    const std::string name = entry.path().filename();
    if (std::ranges::any_of(kDevicePrefixes,
                            [&](const char* prefix) { return name.starts_with(prefix); })) {
      allow_beneath(ruleset.get(), entry.path(), write_file);
    }
  }
  return ::syscall(SYS_landlock_restrict_self, ruleset.get(), 0) == 0;
}

// Local sockets stay: GPU drivers reach their daemons through them. io_uring could open others.
bool restrict_calls(bool is_traced, bool writes_are_restricted) {
  const std::unique_ptr<void, decltype(&seccomp_release)> filter(seccomp_init(SCMP_ACT_ALLOW),
                                                                 seccomp_release);
  const scmp_arg_cmp not_local{0, SCMP_CMP_NE, AF_UNIX, 0};
  return filter != nullptr &&
         seccomp_rule_add_array(filter.get(), SCMP_ACT_ERRNO(EACCES), SCMP_SYS(socket), 1,
                                &not_local) == 0 &&
         seccomp_rule_add(filter.get(), SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(io_uring_setup), 0) == 0 &&
         (!is_traced || add_file_call_rules(filter.get(), writes_are_restricted)) &&
         seccomp_load(filter.get()) == 0;
}

}  // namespace

void confine_self(bool is_traced) {
  const rlimit file_size{kLargestFile, kLargestFile};
  ::setrlimit(RLIMIT_FSIZE, &file_size);
  // If the machine runs out of memory before we notice, the kernel should pick the driver.
  std::ofstream("/proc/self/oom_score_adj") << 1000;

  ::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  const bool writes_are_restricted = restrict_writes();
  if (!writes_are_restricted) {
    protocol::reply(protocol::ProtectionDenied{
        "Landlock is not available, so drivers can write outside their scratch folder"});
  }
  if (!restrict_calls(is_traced, writes_are_restricted)) {
    protocol::reply(
        protocol::ProtectionDenied{"seccomp is not available, so drivers can use the network, and "
                                   "change the modes and times of files"});
  }
}

}  // namespace clhunt::runner::supervisor
