// Edits of a file that its user owns, while other runs of clhunt may edit it too.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

namespace clhunt::corpus {

// Waits for other processes and threads that hold it. The lock is on the folder, since a write
// replaces the file, and the system drops it when its holder dies. Throws InputError.
class FolderLock {
 public:
  explicit FolderLock(const std::filesystem::path& folder);
  ~FolderLock();
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;

 private:
  int descriptor_;
};

// Lets `edit` change the file's text, and writes that back in the file's own encoding, through
// symbolic links. Returns whether anything changed. Throws InputError.
bool edit_text_file(const std::filesystem::path& file,
                    const std::function<void(std::string& text)>& edit);

}  // namespace clhunt::corpus
