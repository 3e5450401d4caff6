#include <sys/stat.h>

#include <numeric>

#include "testcase/data_store.hpp"
#include "testcase/fingerprint.hpp"
#include "tests/testcase/scratch_files.hpp"

namespace clhunt::testcase {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

template <typename T>
std::string raw(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

std::string counting(size_t count, uint32_t first = 0) {
  std::vector<uint32_t> values(count);
  std::iota(values.begin(), values.end(), first);
  return raw(values);
}

std::string npy(const std::string& dtype, const std::string& shape, const std::string& data,
                const std::string& fortran = "False") {
  const std::string header =
      "{'descr': " + dtype + ", 'fortran_order': " + fortran + ", 'shape': (" + shape + "), }\n";
  return std::string("\x93NUMPY\1\0", 8) + raw<uint16_t>({static_cast<uint16_t>(header.size())}) +
         header + data;
}

class CaseData : public WithScratchFiles {
 protected:
  Case with_header(const std::string& header, const Overrides& overrides = {}) const {
    return load("case/a.cl", header + "\nkernel void k() {}\n", overrides);
  }
  std::string complaint(const std::string& header) const {
    return refusal_of([&] { with_header(header); });
  }
  static std::vector<uint64_t> lanes_of(const Case& test, const std::string& name) {
    const Elements& data = *elements_of(*find_argument(test.run(), name));
    std::vector<uint64_t> lanes(data.lane_count());
    for (size_t lane = 0; lane < lanes.size(); ++lane) lanes[lane] = data.lane(lane);
    return lanes;
  }
};

TEST_F(CaseData, EachFormOfAFileGivesTheSameValues) {
  put("case/raw.bin", counting(6));
  put("case/my data/padded.bin", raw<uint32_t>({0, 1, 2, 99, 3, 4, 5, 99}));
  put("case/plain.npy", npy("'<u4'", "2, 3", counting(6)));
  put("case/unnamed", npy("'<u4'", "6,", counting(6), "True"));
  put("case/big.NPY",
      npy("'>u4'", "6,", raw<uint32_t>({0, 1 << 24, 2 << 24, 3 << 24, 4 << 24, 5 << 24})));
  fs::create_symlink("raw.bin", path("case/link"));
  for (const std::string line :
       {"uint[6] file=raw.bin", "uint3[2] FILE = ./raw.bin", "uint3[2] file=\"my data/padded.bin\"",
        "uint2[3] file=plain.npy", "uint[6] file=unnamed", "uint[6] file=big.NPY",
        "uint[6] file=link", "struct uint[6] file=raw.bin",
        "image2d[3x2] r unsigned_int32 file=plain.npy"}) {
    EXPECT_THAT(lanes_of(with_header("// @arg a " + line), "a"), ElementsAre(0, 1, 2, 3, 4, 5))
        << line;
  }
}

TEST_F(CaseData, AFileThatDoesNotFitIsRefusedWithTheCause) {
  const std::vector<std::pair<std::string, std::string>> files = {
      {npy("'<f8'", "48,", counting(96)), "its dtype is float64, and uint needs uint32"},
      {npy("'<i4'", "48,", counting(48)), "its dtype is int32"},
      {npy("'|O'", "48,", ""), "its dtype is 'O'"},
      {npy("[('a', '<u4')]", "48,", counting(48)), "declare it as uchar[192]"},
      {npy("'<u4'", "7, 7", counting(49)), "49 values, in the shape (7, 7), and uint[48] needs 48"},
      {npy("'<u4'", "6, 8", counting(48), "True"), "Fortran order"},
      {npy("'<u4'", "8, 6", counting(48)), "row by row"},
      {npy("'<u4'", "48,", counting(47)), "cut short"},
      {npy("'<u4'", "48,", "").substr(0, 30), "header is damaged"},
      {counting(48), "not in the .npy format"},
      {"PK\3\4", ".npz"},
      {"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"}};
  for (const auto& [contents, cause] : files) {
    put("case/a.npy", contents);
    EXPECT_THAT(complaint("// @arg a image2d[8x6] r unsigned_int32 file=a.npy"), HasSubstr(cause));
  }
  put("case/a.bin", counting(3));
  EXPECT_THAT(
      complaint("// @arg a int[4] file=a.bin"),
      HasSubstr("a.cl:1: cannot use the file \"a.bin\": it has 12 bytes, and int[4] needs 16"));
  EXPECT_THAT(complaint("// @arg a int[3] file=a.bin 1"), HasSubstr("both values and a file"));
  EXPECT_THAT(complaint("// @arg a int[3] path=a.bin"), HasSubstr("file= or view="));
  EXPECT_THAT(complaint("// @arg a int[3] file=b.bin"), HasSubstr("No such file"));
  EXPECT_THAT(complaint("// @arg a int[3]\n// @expected a file=a.bin"), HasSubstr("write @expect"));
}

TEST_F(CaseData, ACaseCannotReachOutOfItsFolder) {
  const fs::path outside = put("case2/other.bin", counting(1));
  create_folder(path("case/sub"));
  fs::create_symlink(outside, path("case/link"));
  fs::create_directory_symlink("../case2", path("case/up"));
  ASSERT_EQ(::mkfifo(path("case/pipe").c_str(), 0600), 0);
  const std::vector<std::pair<std::string, std::string>> names = {
      {"../case2/other.bin", "'..'"},
      {"sub/../../case2/other.bin", "'..'"},
      {outside, "absolute"},
      {"link", "symbolic link"},
      {"up/other.bin", "symbolic link"},
      {"pipe", "not a plain file"},
      {"sub", "not a plain file"}};
  for (const auto& [name, cause] : names) {
    for (const std::string key : {"arg b uint[1]", "expect a", "got a"})
      EXPECT_THAT(complaint("// @arg a uint[1]\n// @" + key + " file=" + name), HasSubstr(cause));
  }
  EXPECT_THAT(lanes_of(with_header("", {.arguments = {"a uint[1] file=" + outside.string()}}), "a"),
              ElementsAre(0));
}

TEST_F(CaseData, AnExpectedFileAllowsAnyNanAndTheGivenUlps) {
  put("case/out.bin", raw<uint32_t>({0x3f800000, 0x7fc00000, 0x7f800000}));
  const Case test = with_header("// @arg a float[3]\n// @expect a file=out.bin ulp=2");
  const Expectation& expected = test.run().expectations.at(0);
  EXPECT_EQ(expected.lane(0), (Allowed{Allowed::Kind::Range, 0x3f7ffffe, 0x3f800002}));
  EXPECT_EQ(expected.lane(1).kind, Allowed::Kind::Nan);
  EXPECT_EQ(expected.lane(2).high, 0x7f800000);
  EXPECT_THAT(format_case(test), HasSubstr("@expect a 0.9999999..1.0000002 nan "));
}

TEST_F(CaseData, SavingStoresEqualDataOnceAndKeepsItPrivate) {
  fs::permissions(put("case/in.bin", counting(1000)), fs::perms::owner_read);
  put("case/out.npy", npy("'<u4'", "1000,", counting(1000)));
  const Case test = with_header(
      "// @arg a uint[1000] file=in.bin\n// @arg b uint[1000] file=in.bin\n"
      "// @expect a file=out.npy\n// @got b file=in.bin");
  const std::vector<Argument>& arguments = test.run().arguments;
  EXPECT_EQ(memory_of(arguments[0])->lanes.bytes().data(),
            memory_of(arguments[1])->lanes.bytes().data());
  create_folder(path("copy"));
  save_case(path("copy/a.cl"), test);
  const std::vector<fs::path> stored(fs::directory_iterator(path("copy") / kDataFolder), {});
  ASSERT_EQ(stored.size(), 1);
  EXPECT_EQ(privacy_of(stored[0]), Privacy::Private);
  EXPECT_EQ(privacy_of(path("copy/a.cl")), Privacy::Private);
  EXPECT_THAT(read_file(path("copy/a.cl")), StartsWith("// @clhunt 2\n"));
  Case again = load_cases(path("copy/a.cl")).at(0).test;
  again.run().source_line = test.run().source_line;
  EXPECT_TRUE(again == test);

  const std::string alone = format_case(test);
  EXPECT_THAT(alone, StartsWith("// @clhunt 1\n"));
  EXPECT_THAT(alone, Not(HasSubstr("file=")));
  EXPECT_EQ(parse_case(alone).run().arguments, arguments);
  EXPECT_EQ(fingerprint(parse_case(alone)), fingerprint(test));
}

TEST_F(CaseData, AHeaderCanNameDataThatIsNotInMemory) {
  create_folder(path("case"));
  DataStore store(path("case"), Privacy::Usual);
  const Bytes bytes = {1, 2, 3, 4};
  const std::string name = store.put(bytes);
  const Argument buffer = {"#0", BufferArg{{{Scalar::UChar}, 4}}};
  const Case header = {KernelRun{.source = "kernel void k() {}", .arguments = {buffer}}};
  const Case test =
      load("case/a.cl", format_case(header, {.arguments = {{"#0", name}}, .got = {{"#0", name}}}));
  EXPECT_THAT(lanes_of(test, "#0"), ElementsAre(1, 2, 3, 4));
  EXPECT_EQ(to_bytes(test.run().got.at(0).data), bytes);
}

TEST_F(CaseData, ViewsTakeTheBytesThatTheyShare) {
  const Case test = with_header(
      "// @local null\n// @arg same int[4] view=a\n// @arg a int[4] 1 2 3 4\n"
      "// @arg part ushort[2] view=a+4\n// @arg over int[3] view=a+8 3 4 5");
  EXPECT_THAT(lanes_of(test, "same"), ElementsAre(1, 2, 3, 4));
  EXPECT_THAT(lanes_of(test, "part"), ElementsAre(2, 0));
  EXPECT_THAT(format_case(test),
              StartsWith("// @clhunt 2\n// @local null\n// @arg same int[4] 1 2 3 4\n"
                         "// @arg a int[4] view=same\n// @arg part ushort[2] view=same+4\n"
                         "// @arg over int[3] view=same+8 3 4 5\n"));
  const std::vector<std::pair<std::string, std::string>> mistakes = {
      {"int[1] view=c", "another argument's name"},  {"int[1] view=a+2", "counts bytes"},
      {"int[2] view=a+4", "needs its own values"},   {"int[2] view=a+4 7 8", "differs from"},
      {"int 1 view=a", "only a buffer or an image"}, {"int[1] view=a+-4", "negative"}};
  for (const auto& [line, cause] : mistakes)
    EXPECT_THAT(complaint("// @arg a int[2] 1\n// @arg b " + line), HasSubstr(cause));
}

TEST_F(CaseData, GotIsStillANoteWhereItNamesNoFile) {
  EXPECT_EQ(find_note(with_header("// @clhunt 1\n// @got it from a forum"), "got"),
            "it from a forum");
}

}  // namespace
}  // namespace clhunt::testcase
