#include "process/scratch_folder.hpp"

#include <fcntl.h>
#include <linux/magic.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/utsname.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <cstdlib>
#include <string>
#include <system_error>

namespace clhunt::process {
namespace {

constexpr std::string_view kRandomPart = "XXXXXX";
// A container's /dev/shm is often 64 MiB, which a few workers would fill.
constexpr uint64_t kAmpleRoom = uint64_t{1} << 30;

// A lock on a folder is not seen by other machines that share it, so the name says whose it is.
std::string scratch_prefix() {
  utsname machine{};
  ::uname(&machine);
  return "clhunt-scratch-" + std::to_string(std::hash<std::string_view>()(machine.nodename) >> 40) +
         '-';
}

Descriptor open_scratch(const std::filesystem::path& path) {
  return Descriptor(::open(path.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
}

// Not flock, which programs that work in the folder may want for themselves.
struct flock whole_folder(short type) { return {.l_type = type, .l_whence = SEEK_SET}; }

bool is_known_unlocked(const Descriptor& folder) {
  struct flock holder = whole_folder(F_WRLCK);
  return ::fcntl(folder.get(), F_OFD_GETLK, &holder) == 0 && holder.l_type == F_UNLCK;
}

void remove_abandoned_in(const std::filesystem::path& parent) {
  const std::string prefix = scratch_prefix();
  std::error_code error;
  std::filesystem::directory_iterator entry(parent, error);
  for (; !error && entry != std::filesystem::end(entry); entry.increment(error)) {
    const std::string name = entry->path().filename();
    if (!name.starts_with(prefix) || name.size() != prefix.size() + kRandomPart.size()) continue;
    const Descriptor folder = open_scratch(entry->path());
    struct stat facts{};
    std::error_code ignored;
    if (::fstat(folder.get(), &facts) == 0 && facts.st_uid == ::geteuid() &&
        is_known_unlocked(folder))
      std::filesystem::remove_all(entry->path(), ignored);
  }
}

}  // namespace

ScratchFolder::ScratchFolder() : ScratchFolder(std::filesystem::temp_directory_path()) {}

ScratchFolder::ScratchFolder(const std::filesystem::path& parent) {
  std::string pattern =
      std::filesystem::absolute(parent) / std::string("clhunt-").append(kRandomPart);
  if (::mkdtemp(pattern.data()) == nullptr) {
    throw std::system_error(errno, std::generic_category(),
                            "cannot make a scratch folder in " + parent.string() + " (set TMPDIR)");
  }
  path_ = std::filesystem::canonical(pattern);
  lock_ = open_scratch(path_);
  // Only a folder that is locked takes the name by which other runs look for abandoned ones.
  const struct flock in_use = whole_folder(F_RDLCK);
  const std::filesystem::path watched =
      path_.parent_path() /
      (scratch_prefix() + pattern.substr(pattern.size() - kRandomPart.size()));
  if (::fcntl(lock_.get(), F_OFD_SETLK, &in_use) == 0 &&
      ::rename(path_.c_str(), watched.c_str()) == 0)
    path_ = watched;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

ScratchFolder::Room ScratchFolder::room_taken() const {
  size_t bytes = 0;
  std::error_code error;
  for (std::filesystem::recursive_directory_iterator entry(path_, error), end;
       !error && entry != end; entry.increment(error)) {
    // By blocks, since a driver's file may be sparse.
    if (struct stat facts{}; ::lstat(entry->path().c_str(), &facts) == 0)
      bytes += static_cast<size_t>(facts.st_blocks) * S_BLKSIZE;
  }
  struct statfs disk{};
  const bool is_memory = ::fstatfs(lock_.get(), &disk) == 0 && disk.f_type == TMPFS_MAGIC;
  return is_memory ? Room{.in_memory = bytes} : Room{.on_disk = bytes};
}

std::filesystem::path folder_for_busy_files(const std::filesystem::path& memory) {
  struct statvfs disk{};
  const bool is_fit = std::getenv("TMPDIR") == nullptr && ::statvfs(memory.c_str(), &disk) == 0 &&
                      (disk.f_flag & ST_NOEXEC) == 0 &&
                      disk.f_bavail * disk.f_frsize >= kAmpleRoom &&
                      ::access(memory.c_str(), W_OK | X_OK) == 0;
  return is_fit ? memory : std::filesystem::temp_directory_path();
}

void remove_abandoned_scratch_folders() {
  std::error_code has_none;
  remove_abandoned_in(std::filesystem::temp_directory_path(has_none));
  remove_abandoned_in(kSharedMemory);
}

}  // namespace clhunt::process
