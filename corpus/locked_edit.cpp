#include "corpus/locked_edit.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>

#include "testcase/encoding.hpp"
#include "testcase/files.hpp"
#include "testcase/input_error.hpp"

namespace clhunt::corpus {

FolderLock::FolderLock(const std::filesystem::path& folder)
    : descriptor_(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  while (descriptor_ >= 0) {
    if (::flock(descriptor_, LOCK_EX) == 0) return;
    if (errno != EINTR) break;
  }
  const std::string cause = std::generic_category().message(errno);
  if (descriptor_ >= 0) ::close(descriptor_);
  throw InputError(fmt::format("cannot lock the folder {}: {}", folder.string(), cause));
}

FolderLock::~FolderLock() {
  ::flock(descriptor_, LOCK_UN);  // a child that another thread has just forked shares the lock
  ::close(descriptor_);
}

bool edit_text_file(const std::filesystem::path& file,
                    const std::function<void(std::string& text)>& edit) {
  std::error_code error;
  const std::filesystem::path real = std::filesystem::canonical(file, error);
  if (error) throw InputError(fmt::format("cannot read {}: {}", file.string(), error.message()));
  const FolderLock lock(real.parent_path());
  const std::string before = testcase::read_file(real);
  testcase::TextFile contents = testcase::decode_file(before, file.string());
  edit(contents.text);
  const std::string after = testcase::encode_file(contents);
  if (after != before) testcase::write_file(real, after);
  return after != before;
}

}  // namespace clhunt::corpus
