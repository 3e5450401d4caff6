#include <gmock/gmock.h>

#include "process/scratch_folder.hpp"
#include "runner/coverage/breakpoints/block_cache.hpp"
#include "runner/coverage/breakpoints/hit_map.hpp"
#include "runner/coverage/reach.hpp"
#include "testcase/files.hpp"

namespace clhunt::runner::coverage {
namespace {

using testing::ElementsAre;

std::vector<uint32_t> blocks_in(const std::vector<uint8_t>& bytes) {
  const Code function{100, bytes};
  return sweep({&function, 1}).blocks;
}

TEST(Sweep, StartsBlocksAtJumpsButNotAtCallsOrPadding) {
  EXPECT_THAT(blocks_in({
                  0x85, 0xff,                    // 100: test edi, edi
                  0x74, 0x07,                    // 102: jz 111
                  0xe8, 0x00, 0x10, 0x00, 0x00,  // 104: call
                  0xff, 0xc0,                    // 109: inc eax
                  0xc3,                          // 111: ret
                  0x90, 0xcc,                    // 112: padding
                  0xff, 0xc8,                    // 114: dec eax, as if from a jump table
                  0xeb, 0xf7,                    // 116: jmp 109
              }),
              ElementsAre(100, 104, 109, 111, 114));
}

TEST(Sweep, LeavesTheInsideOfADoubtfulFunctionAlone) {
  // A jump over a lock prefix, a byte that is no instruction, and a load from the function itself.
  EXPECT_THAT(blocks_in({0x74, 0x01, 0xf0, 0xff, 0x07, 0xc3}), ElementsAre(100));
  EXPECT_THAT(blocks_in({0x74, 0x01, 0xc3, 0xc3, 0x06}), ElementsAre(100));
  EXPECT_THAT(blocks_in({0x8a, 0x05, 0x01, 0x00, 0x00, 0x00, 0xc3, 0x50}), ElementsAre(100));
  EXPECT_THAT(blocks_in({0x8a, 0x05, 0x09, 0x00, 0x00, 0x00, 0xc3, 0x50}), ElementsAre(100, 107));
}

TEST(Sweep, TakesNoTrapOfTheDriversForABlock) {
  EXPECT_THAT(blocks_in({0x74, 0x01, 0xc3, 0xcc}), ElementsAre(100, 102));
}

TEST(ElfFile, SurvivesWhatIsNoWholeLibrary) {
  const process::ScratchFolder folder;
  const std::string whole = testcase::read_file(CLHUNT_PLANTED);
  for (const size_t size : {0, 3, 64, 5000}) {
    testcase::write_file(folder.path() / "cut.so", whole.substr(0, size));
    const std::optional<ElfFile> cut = ElfFile::open(folder.path() / "cut.so");
    EXPECT_TRUE(!cut || cut->functions().empty()) << size;
  }
  EXPECT_FALSE(ElfFile::open(folder.path() / "missing.so"));
}

TEST(BlockCache, UsesOnlyAnIntactListOfTheSameCode) {
  const process::ScratchFolder cache;
  const ElfFile library = ElfFile::open(CLHUNT_PLANTED).value();
  const BlockList first = blocks_of(library, cache.path());
  ASSERT_GT(first.starts.blocks.size(), 2 * first.starts.functions.size());
  EXPECT_FALSE(first.was_cached);
  EXPECT_TRUE(blocks_of(library, cache.path()).was_cached);

  const std::filesystem::path file = std::filesystem::directory_iterator(cache.path())->path();
  std::string damaged = testcase::read_file(file);
  damaged[damaged.size() / 2] ^= 1;
  testcase::write_file(file, damaged);
  const BlockList again = blocks_of(library, cache.path());
  EXPECT_FALSE(again.was_cached);
  EXPECT_EQ(again.starts.blocks, first.starts.blocks);
  EXPECT_EQ(blocks_of(library, cache.path() / "missing").id, first.id);

  // It keeps its build id.
  std::string patched = testcase::read_file(CLHUNT_PLANTED);
  const std::span<const uint8_t> code = library.functions().back().bytes;
  patched.at(patched.find(std::string(code.begin(), code.end()))) ^= 1;
  testcase::write_file(cache.path() / "patched.so", patched);
  EXPECT_NE(blocks_of(ElfFile::open(cache.path() / "patched.so").value(), cache.path()).id,
            first.id);
}

TEST(HitMap, CountsABlockOnceBetweenItsWriters) {
  const process::ScratchFolder map;
  const BlockList list{.id = 7, .starts = {{10, 14, 20, 24}, {10, 20}}};
  HitFile one(map.path(), "/lib/a.so", list);
  EXPECT_TRUE(one.record(3, list.starts));
  HitFile other(map.path(), "/lib/a.so", list);
  EXPECT_TRUE(other.has(3));
  EXPECT_FALSE(other.record(3, list.starts));
  EXPECT_TRUE(other.record(2, list.starts));

  const Reach reach = reach_in(map.path(), "A");
  ASSERT_EQ(reach.libraries.size(), 1);
  EXPECT_THAT(reach.libraries[0].blocks, ElementsAre(2, 3));
  EXPECT_THAT(reach.libraries[0].functions, ElementsAre(20));
}

TEST(Reach, ComparesOnlyOneBuildOfADriver) {
  const Reach a{"A", {{.path = "/x/a.so", .id = 1, .blocks = {1, 2}, .functions = {10}}}};
  Reach b{"A",
          {{.path = "/y/a.so", .id = 1, .blocks = {2, 3}, .functions = {10, 20}},
           {.path = "/y/late.so", .id = 2, .blocks = {0}, .functions = {10}}}};
  EXPECT_NO_THROW(require_same_driver(a, b, "b"));
  EXPECT_EQ(a.without(b).blocks(), 1);
  EXPECT_EQ(b.without(a).functions(), 2);
  b.add(a);
  EXPECT_EQ(b.blocks(), 4);

  b.libraries[0].id = 3;
  EXPECT_ANY_THROW(require_same_driver(a, b, "b"));
  EXPECT_ANY_THROW(require_same_driver(a, {"B", a.libraries}, "b"));
}

}  // namespace
}  // namespace clhunt::runner::coverage
