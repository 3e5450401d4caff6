#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>

#include "process/scratch_folder.hpp"

namespace clhunt::process {
namespace {

// The answer of a child whose TMPDIR is this, or unset.
bool chooses(const std::filesystem::path& memory, const char* tmpdir) {
  const int child = ::fork();
  if (child == 0) {
    tmpdir == nullptr ? ::unsetenv("TMPDIR") : ::setenv("TMPDIR", tmpdir, 1);
    ::_exit(folder_for_busy_files(memory) == memory ? 1 : 0);
  }
  int status = 0;
  ::waitpid(child, &status, 0);
  return WEXITSTATUS(status) == 1;
}

TEST(Scratch, BusyFilesGoToMemoryOnlyIfItIsFitAndTheUserHasNamedNoFolder) {
  const ScratchFolder roomy;
  EXPECT_TRUE(chooses(roomy.path(), nullptr));
  EXPECT_FALSE(chooses(roomy.path(), "/tmp"));
  EXPECT_FALSE(chooses(roomy.path() / "missing", nullptr));
  EXPECT_FALSE(chooses("/proc", nullptr));  // it has no room
}

TEST(Scratch, FilesInMemoryAreCountedWithoutTheirHoles) {
  const ScratchFolder folder(kSharedMemory);
  std::filesystem::create_directory(folder.path() / "cache");
  std::ofstream(folder.path() / "cache" / "file") << std::string(size_t{1} << 20, 'x');
  std::filesystem::resize_file(folder.path() / "cache" / "file", size_t{16} << 20);
  EXPECT_GE(folder.room_taken().in_memory, size_t{1} << 20);
  EXPECT_LT(folder.room_taken().in_memory, size_t{4} << 20);
}

TEST(Scratch, AFolderThatAKilledRunLeftInMemoryIsRemoved) {
  const ScratchFolder in_use(kSharedMemory);
  std::string left = in_use.path();
  left.back() = left.back() == '0' ? '1' : '0';
  std::filesystem::create_directory(left);
  remove_abandoned_scratch_folders();
  EXPECT_FALSE(std::filesystem::exists(left));
  EXPECT_TRUE(std::filesystem::exists(in_use.path()));
}

}  // namespace
}  // namespace clhunt::process
