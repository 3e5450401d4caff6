#include "runner/machine_fault.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <mutex>
#include <sstream>
#include <system_error>

#include "process/descriptor.hpp"
#include "runner/driver_messages.hpp"

namespace clhunt::runner {
namespace {

using Cause = std::optional<std::string>;

// Well above what a compiler writes for one kernel. A driver may have deleted its files again.
constexpr rlim_t kRoomNeeded = rlim_t{8} << 20;
constexpr fsfilcnt_t kFilesNeeded = 32;
constexpr size_t kLongestPathShown = 1024;

rlim_t soft_limit(int resource) {
  rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
  ::getrlimit(resource, &limit);
  return limit.rlim_cur;
}

bool says_any(std::string_view output, std::initializer_list<std::string_view> phrases) {
  return std::ranges::any_of(phrases, [output](std::string_view phrase) {
    return output.find(phrase) != std::string_view::npos;
  });
}

// Only an attempt shows a quota. Gives the error number.
int error_of_taking_room(const std::filesystem::path& folder) {
  static std::mutex one_at_a_time;  // or the attempts of many jobs could fill the disk
  const std::scoped_lock lock(one_at_a_time);
  std::string name = folder / "room-XXXXXX";
  const process::Descriptor file(::mkostemp(name.data(), O_CLOEXEC));
  if (!file.is_open()) return errno;
  ::unlink(name.c_str());
  return ::posix_fallocate(file.get(), 0,
                           static_cast<off_t>(std::min(kRoomNeeded, soft_limit(RLIMIT_FSIZE))));
}

bool holds_a_library(const std::filesystem::path& folder) {
  std::error_code error;
  for (std::filesystem::recursive_directory_iterator entry(folder, error), end;
       !error && entry != end; entry.increment(error)) {
    if (entry->path().extension() == ".so") return true;
  }
  return false;
}

Cause unfit_disk(const std::filesystem::path& scratch, std::string_view output) {
  const auto cause = [&](std::string_view state) {
    return fmt::format("the disk of {} {}; mend that, or set TMPDIR to another folder",
                       scratch.parent_path().string(), state);
  };
  struct statvfs disk{};
  if (::statvfs(scratch.c_str(), &disk) != 0) return std::nullopt;
  const int error = error_of_taking_room(scratch);
  if (error == EDQUOT || says_any(output, {"Disk quota exceeded"}))
    return cause("is full: your quota is used up");
  if (disk.f_files > 0 && disk.f_favail < kFilesNeeded)
    return cause("is full: it has no space for more files");
  if (error == ENOSPC) {
    return cause(fmt::format("is full: {} KiB of free space is too little for a driver",
                             disk.f_bavail * disk.f_frsize >> 10));
  }
  if (says_any(output, {"No space left on device"}))
    return cause("was full when the driver wrote to it");
  if (error == EROFS || error == EIO)
    return cause("cannot be written: " + std::generic_category().message(error));
  if ((disk.f_flag & ST_NOEXEC) != 0 &&
      (holds_a_library(scratch) ||
       says_any(output, {"failed to map segment", "Permission denied"})))
    return cause("is mounted noexec, so the driver cannot run what it has compiled");
  return std::nullopt;
}

Cause exceeded_process_limit(int signal, std::string_view output) {
  if (signal == SIGXFSZ) {
    return "the driver wrote a larger file than the sandbox (8 GiB) or `ulimit -f` allows";
  }
  if (signal == SIGXCPU) return "the driver used more CPU time than `ulimit -t` allows";
  const bool is_memory_capped =
      soft_limit(RLIMIT_AS) != RLIM_INFINITY || soft_limit(RLIMIT_DATA) != RLIM_INFINITY;
  if (is_memory_capped && says_any(output, {"bad_alloc", "out of memory", "Cannot allocate memory",
                                            "memory allocation of", "failed to map segment"}))
    return "the driver needs more address space than `ulimit -v` or `ulimit -d` allows";
  return std::nullopt;
}

// One lies in the other: a driver that makes a folder makes its parents first.
bool are_nested(const std::filesystem::path& one, const std::filesystem::path& other) {
  const auto [rest, other_rest] = std::ranges::mismatch(one, other);
  return rest == one.end() || other_rest == other.end() || other_rest->empty();
}

bool points_to(const std::string& setting, const std::string& path) {
  std::istringstream values(setting.substr(setting.find('=') + 1));
  for (std::string value; std::getline(values, value, ':');) {
    if (value.size() > 1 && value.front() == '/' &&
        are_nested(path, std::filesystem::path(value).lexically_normal()))
      return true;
  }
  return false;
}

// Drivers try some writes that they can do without. So a denial only counts where the user asked
// for that place, or the driver gave up with its name.
Cause denied_write(const Surroundings& surroundings, std::string_view output, bool gave_up) {
  for (const std::string& path : surroundings.denied_paths) {
    std::string denial =
        "the sandbox lets a driver write only to its scratch folder, and it tried " +
        printable(path, kLongestPathShown);
    for (const std::string& setting : surroundings.environment) {
      if (points_to(setting, path))
        return fmt::format("{}: leave out --env {}, or give it a relative path", denial,
                           setting.substr(0, setting.find('=')));
    }
    if (gave_up && says_any(output, {path})) return denial;
  }
  return std::nullopt;
}

}  // namespace

std::string current_boot() {
  std::string boot = "unknown";
  std::ifstream("/proc/sys/kernel/random/boot_id") >> boot;
  return boot;
}

std::optional<std::string> find_machine_fault(const Ending& ending,
                                              const Surroundings& surroundings) {
  std::string output = ending.err;
  int signal = surroundings.limit_signal;
  bool gave_up = false;
  if (const auto* failed = std::get_if<protocol::CallFailed>(&ending.how)) {
    output += failed->detail;
    gave_up = true;
  } else if (const auto* died = std::get_if<Died>(&ending.how)) {
    if (!ending.enqueued) output += ending.out;
    if (signal == 0) signal = died->status.signal;
    const int first = died->faults.empty() ? died->status.signal : died->faults.front().signal;
    gave_up = first == 0 || first == SIGABRT;
  }
  if (Cause cause = exceeded_process_limit(signal, output)) return cause;
  if (Cause cause = denied_write(surroundings, output, gave_up)) return cause;
  if (gave_up && says_any(output, {"socket: Permission denied", "socket(): Permission denied"}))
    return "the driver tried to use the network, which the sandbox does not allow";
  return unfit_disk(surroundings.scratch, output);
}

}  // namespace clhunt::runner
