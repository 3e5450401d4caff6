#include "testcase/encoding.hpp"

#include "corpus/folder.hpp"
#include "testcase/case_text.hpp"
#include "testcase/directives.hpp"
#include "testcase/prototype.hpp"
#include "testcase/words.hpp"
#include "tests/testcase/scratch_files.hpp"

namespace clhunt::testcase {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using SavedFiles = WithScratchFiles;

constexpr const char* kHead = "// @global 2\n// @arg a int[2] 1 2\n// @expect a 3 4\n";
constexpr const char* kBody = "#define A \\\n 1\n// why\nkernel void k(global int* a) {}\n";

// Latin-1 as UTF-16 or UTF-32.
std::string widened(std::string_view latin1, size_t before, size_t after) {
  std::string wide;
  for (const char c : latin1) wide.append(before, '\0').append(1, c).append(after, '\0');
  return wide;
}

TEST_F(SavedFiles, TheSourceKeepsItsBytesAlsoInACorpus) {
  const Case clean = parse_case(std::string(kHead) + kBody);
  for (const std::string& body :
       {with_line_ends(kBody, "\r\n"), with_line_ends(kBody, "\r"), std::string(trim(kBody)),
        "// \xcf\xf0\xee\r\nchar c = '\xe9';\n" + clean.run().source,
        std::string("\u00a0\u00a0kernel\u00a0void\u2009k(global int*\u3000a) {}\n")}) {
    Case test = load("it's \"a\" case.cl", with_line_ends(kHead, line_end_at(body)) + body);
    EXPECT_EQ(test.run().source, body);
    EXPECT_EQ(find_kernels(body), find_kernels(kBody)) << quote(body);
    const corpus::Addition added =
        corpus::Folder(path(quote(body).substr(0, 24))).add(test, {"D", "1"}, "a");
    EXPECT_TRUE(read_file(added.file).ends_with(load_cases(added.file).at(0).test.run().source));
    test.run().source = clean.run().source;
    EXPECT_EQ(test, clean) << quote(body);
  }
}

TEST_F(SavedFiles, AMarkSaysHowToConvert) {
  const std::string latin1 = std::string(kHead) + "// caf\xe9\r\n" + kBody;
  const std::string utf8 = std::string(kHead) + "// caf\u00e9\r\n" + kBody;
  for (const std::string& saved :
       {"\ufeff" + utf8, utf8 + '\0', utf8 + "\x1a", "\xff\xfe" + widened(latin1, 0, 1),
        "\xfe\xff" + widened(latin1, 1, 0), std::string("\xff\xfe\0\0", 4) + widened(latin1, 0, 3),
        std::string("\0\0\xfe\xff", 4) + widened(latin1, 3, 0)}) {
    EXPECT_EQ(load("a.cl", saved), parse_case(utf8)) << quote(saved);
    EXPECT_EQ(encode_file(decode_file(saved, "a.cl")), saved);
  }
  EXPECT_THAT(refusal("a.cl", widened(latin1, 0, 1)), HasSubstr("lacks its byte-order mark"));
  EXPECT_THAT(refusal("a.cl", std::string("\xff\xfe"
                                          "a\0b",
                                          5)),
              HasSubstr("not valid UTF-16LE"));
}

TEST_F(SavedFiles, AHeaderMayHaveNoBreakSpaces) {
  EXPECT_EQ(load("a.cl", "\u00a0\n//\u00a0@global\u202f4\u00a02\nint a;").run().launch,
            (Launch{{4, 2}}));
}

TEST_F(SavedFiles, AUnicodeSpaceInCodeIsPointedOut) {
  const auto file = put("a.cl", "// @global 1\n// \u00a0\nchar* s = \"\u00a0\";\nint\u00a0a;");
  EXPECT_THAT(load_cases(file).at(0).remarks, ElementsAre(HasSubstr("line 4 has a no-break")));
}

TEST(LineEnds, AllThreeEndADirectiveAndCanBeSpliced) {
  for (const char* end : {"\n", "\r\n", "\r"}) {
    const std::string text = with_line_ends("#if A \\ \n+ B // c \\\nd\nint a;\n#endif", end);
    const std::vector<Directive> found = find_directives(text).list;
    ASSERT_EQ(found.size(), 2);
    EXPECT_TRUE(found[0].operand.ends_with("+ B"));
    EXPECT_EQ(line_at(text, found[1].begin), 5);
    EXPECT_EQ(line_end_at(text, text.size()), end);
  }
}

TEST(ValidUtf8, ReplacesOnlyWhatIsInvalid) {
  EXPECT_EQ(valid_utf8("caf\xe9\n\"\u00e9\\\x1b\xf0\x9f"), "caf\ufffd\n\"\u00e9\\\x1b\ufffd");
}

TEST_F(SavedFiles, AFolderStandsForItsKernelFiles) {
  for (const char* name :
       {"d/b.CL", "d/a/x.opencl", "d/main.c", "d/.git/y.cl", "e/c.cl", "f/n.txt"})
    put(name, "");
  std::filesystem::create_directory_symlink("../e", path("d/linked"));
  std::filesystem::create_directory_symlink("..", path("d/a/up"));
  std::filesystem::create_symlink("gone", path("d/broken.cl"));
  EXPECT_THAT(case_files(path("d")), ElementsAre(path("d/a/x.opencl"), path("d/b.CL"),
                                                 path("d/broken.cl"), path("d/linked/c.cl")));
  EXPECT_THAT(case_files(path("d/main.c")), ElementsAre(path("d/main.c")));
  EXPECT_THAT(refusal_of([&] { case_files(path("f")); }), HasSubstr("holds no file"));
}

}  // namespace
}  // namespace clhunt::testcase
