#include "testcase/case_text.hpp"
#include "tests/testcase/scratch_files.hpp"

namespace clhunt::testcase {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* kLaunchLines = "// @global 1\n// @arg out int[1] 0\n";
constexpr const char* kKernelLine = "kernel void k(global int* out) {}\n";

std::vector<std::string> remarks_on(const std::string& text) {
  std::vector<std::string> remarks;
  const Case test = parse_case(text, "a.cl", &remarks);
  Case again = parse_case(format_case(test));
  again.run().source_line = test.run().source_line;
  EXPECT_EQ(again, test) << text;
  return remarks;
}

TEST(UnreadKeys, AreRefusedWithTheirLine) {
  for (const char* line :
       {"// @expected out 5", "// @exepct: out 5 // why", "// @result out 5", "// @lcoal 1",
        "// @local_size 1", "// @build_options -DA", "// @buffer in int[4] 1", "// @prints \"a\"",
        "/// @expect out 5", "//! @expect out five", "/* @expect out 5 */", "/** @local 1 */",
        "// @kernel k // @expect out 5", "int a; // @expect out 5",
        "/* @title a @expect out 5 */"}) {
    EXPECT_THAT(refusal_of([&] { parse_case(kLaunchLines + std::string(line) + '\n', "a.cl"); }),
                HasSubstr("a.cl:3: "))
        << line;
  }
  for (const char* text :
       {"/*\n * @global 2\n * @expect out 5 */\n", "#pragma A\n// @global 2\n",
        "\n// @expected out 5\n", "// @clhunt 1\n// @option -DA\n// @kernel k\n"}) {
    EXPECT_THAT(refusal_of([&] { parse_case(text + std::string(kKernelLine), "a.cl"); }),
                HasSubstr("a.cl:2: "))
        << text;
  }
}

TEST(UnreadKeys, DocumentationIsLeftAlone) {
  const std::string doxygen =
      "/** @file a.cl\n * @brief Mail a@global.org.\n * @param out 5\n * @arg out the result\n"
      " * @global counter\n * @return 0 */\n// // @expect out 5\nchar* s = \"/* @global 1 */\";\n";
  EXPECT_THAT(remarks_on(doxygen + kKernelLine), IsEmpty());
  EXPECT_THAT(remarks_on("// @title T\n// @param[in] out 5\n" + (kLaunchLines + doxygen)),
              IsEmpty());
}

TEST(UnreadKeys, WhatMayBeDocumentationGetsARemark) {
  EXPECT_THAT(remarks_on("// @threads 64\n" + std::string(kLaunchLines)),
              ElementsAre(HasSubstr("line 1: '@threads' is not a key")));
  EXPECT_THAT(remarks_on("struct S {\nint a; /* @offset 4 */ };"),
              ElementsAre(HasSubstr("line 2: '@offset' is not read")));
}

TEST(UnreadKeys, ARemarkAtALinesEndNeverBecomesAKey) {
  EXPECT_NO_THROW(parse_case(format_case(parse_case("// @global 1 // @local is free\n"))));
}

TEST(UnreadKeys, DoNotCloseWhatClhuntStored) {
  const std::string stored = "// @clhunt 1\n// @expected out 5\n// @kernel k\n" +
                             std::string(kLaunchLines) + "// @expect out 11\n/* @global 2 */\n";
  EXPECT_THAT(remarks_on(stored), ElementsAre(HasSubstr("line 2"), HasSubstr("line 7")));
  Case test = parse_case(stored);
  test.run().expectations.clear();
  EXPECT_EQ(parse_case(format_case(test)).notes, test.notes);
}

}  // namespace
}  // namespace clhunt::testcase
