#pragma once

#include <filesystem>

#include "process/descriptor.hpp"

namespace clhunt::process {

inline constexpr const char* kSharedMemory = "/dev/shm";

// A new private folder, removed with its contents.
class ScratchFolder {
 public:
  // Under the system's temporary folder.
  ScratchFolder();
  explicit ScratchFolder(const std::filesystem::path& parent);
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }

  // The bytes that its files take.
  struct Room {
    size_t in_memory = 0;
    size_t on_disk = 0;
  };
  Room room_taken() const;

 private:
  std::filesystem::path path_;
  Descriptor lock_;  // tells other runs that the folder is in use
};

// For many short-lived files, some of them libraries: `memory`, if the user has named no TMPDIR and
// it has ample room and allows that. Otherwise the system's temporary folder.
std::filesystem::path folder_for_busy_files(const std::filesystem::path& memory = kSharedMemory);

// Removes the scratch folders of this user's runs on this machine that were killed.
void remove_abandoned_scratch_folders();

}  // namespace clhunt::process
