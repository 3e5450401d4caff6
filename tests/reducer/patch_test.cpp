#include "reducer/rewrites/patch.hpp"

#include <gtest/gtest.h>

#include <array>
#include <random>

#include "process/child.hpp"
#include "process/scratch_folder.hpp"
#include "testcase/files.hpp"

namespace clhunt::reducer {
namespace {

void expect_patch_applies(const std::string& before, const std::string& after) {
  const process::ScratchFolder folder;
  testcase::write_file(folder.path() / "a.cl", before);
  testcase::write_file(folder.path() / "a.patch", make_patch("a.cl", before, after).text);
  const process::Finished patched = process::run_to_end(
      {"patch", {"--binary", "--fuzz=0", "-p0", "-i", "a.patch"}, {}, folder.path()},
      process::Seconds(60));
  EXPECT_EQ(patched.out + patched.err, before == after ? "" : "patching file a.cl\n");
  EXPECT_EQ(testcase::read_file(folder.path() / "a.cl"), after);
}

TEST(Patch, AppliesToTheByte) {
  const std::array pieces = {"a\n", "a\n", "a\n", "a\n", "b\r\n", "\n", "c"};
  std::mt19937 random(1);
  const auto some_text = [&] {
    std::string text;
    for (size_t count = 1 + random() % 30; count > 0; --count)
      text += pieces[random() % pieces.size()];
    return text;
  };
  for (int round = 0; round < 60; ++round) {
    const std::string before = some_text();
    expect_patch_applies(before, some_text());
  }
}

// So many changes make dtl work in several rounds.
TEST(Patch, AppliesWhereNearlyEveryLineOfALongFileChanges) {
  std::string before;
  std::string after;
  for (int line = 0; line < 4000; ++line) {
    before += std::to_string(line) + '\n';
    after += std::to_string(line % 50 == 0 ? line : -line) + (line % 70 == 0 ? "\n\n" : "\n");
  }
  expect_patch_applies(before, after);
  expect_patch_applies(after, before);
}

}  // namespace
}  // namespace clhunt::reducer
