#pragma once

#include <filesystem>

#include "process/descriptor.hpp"

namespace clhunt::process {

// A new private folder under the system's temporary folder, removed with its contents.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
  Descriptor lock_;  // tells other runs that the folder is in use
};

// Removes the scratch folders of this user's runs on this machine that were killed.
void remove_abandoned_scratch_folders();

}  // namespace clhunt::process
