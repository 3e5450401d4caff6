#include "testcase/argument_text.hpp"
#include "testcase/case_text.hpp"
#include "testcase/options.hpp"
#include "testcase/original.hpp"
#include "testcase/words.hpp"
#include "tests/testcase/scratch_files.hpp"

namespace clhunt::testcase {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using Load = WithScratchFiles;

constexpr std::string_view kSaved =
    "// caf\u00e9\n// @kernel k\n// @options -DA\n// @global 2\n// @arg a int[2] 1 2\n// @expect a "
    "3 4\n"
    "kernel void k(global int* a) {}\n";

std::string replaced_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string result(text);
  for (size_t at = 0; (at = result.find(from, at)) != std::string::npos; at += to.size())
    result.replace(at, from.size(), to);
  return result;
}

std::vector<std::string> argument_lines(const Case& test) {
  std::vector<std::string> lines;
  for (const Argument& argument : with_short_lists(test.run()).arguments)
    lines.push_back(format_argument(argument));
  return lines;
}

TEST_F(Load, RefusesWhatIsNoKernel) {
  EXPECT_THAT(refusal("a.cl", " \n"), HasSubstr("a.cl: the file is empty"));
  EXPECT_THAT(refusal("a.cl", "// @kernel k\n"), HasSubstr("holds no code"));
  EXPECT_THAT(refusal("a.cl", std::string("\nELF\0\1\2", 7)), HasSubstr("a.cl:2: a NUL byte"));
  EXPECT_THAT(refusal("a.cl", std::string(3000, '(')), HasSubstr("nest deeper"));
  EXPECT_THAT(refusal_of([&] { load_cases(path("absent.cl")); }), HasSubstr("No such file"));
  EXPECT_THAT(refusal_of([&] { load_cases(path(".")); }), HasSubstr("Is a directory"));
}

TEST_F(Load, OverridesDropAnExpectationThatTheyOutdate) {
  EXPECT_EQ(load("a.cl", kSaved, {.options = "-DA -cl-opt-disable", .global = "2"})
                .run()
                .expectations.size(),
            1);
  for (const Overrides& overrides : {Overrides{.options = "-DB"}, Overrides{.global = "1"},
                                     Overrides{.arguments = {"a int[2] 7"}}}) {
    EXPECT_THAT(load("a.cl", kSaved, overrides).run().expectations, testing::IsEmpty());
  }
  EXPECT_THAT(argument_lines(load("a.cl", kSaved, {.arguments = {"a int[2] 7", "n int 1"}})),
              ElementsAre("a int[2] 7", "n int 1"));
}

TEST_F(Load, KeepsAStrangersOptionsHarmless) {
  for (const char* options : {"-Xclang -load", "-o x", "-mllvm -debug", "-include x.h", "@args",
                              "-Wp,-MD,x", "-fplugin=x.so", "-save-temps", "-cl-dump-ir=x",
                              "-DA=\"1 -Xclang -load\"", "-D -o", "x.cl"}) {
    EXPECT_THAT(refusal("a.cl", std::string("// @options ") + options + "\nint a;"),
                HasSubstr("not allowed"))
        << options;
  }
  EXPECT_NO_THROW(check_options(
      "-cl-std=CL2.0 -D A=-1 -DB=\"1 - 2\" -DC='c' -Werror -w -g -cl-nv-maxrregcount=32"));
}

TEST_F(Load, CopiesIncludesOnce) {
  put("my lib/types.h",
      "#ifndef TYPES\r\n#define TYPES\r\n#include \"once.h\"\r\nint types;\r\n#endif\r\n");
  put("my lib/once.h", "#pragma once\n#include <types.h>\nint once;");
  const auto file = put(
      "a.cl",
      "// @options -DA -I \"my lib\"\n#include <types.h> // why\n#include \"once.h\"\nint a;\n");
  const Case test = load_cases(file).at(0).test;
  EXPECT_EQ(test.run().options, "-DA");
  EXPECT_THAT(
      split_words(test.run().source, "\r\n"),
      ElementsAre("#line 2 \"a.cl\"", "#line 1 \"types.h\"", "#ifndef TYPES", "#define TYPES",
                  "#line 1 \"once.h\"", "#line 3 \"once.h\"", "int once;", "#line 4 \"types.h\"",
                  "int types;", "#endif", "#line 3 \"a.cl\" // why", "#line 4 \"a.cl\"", "int a;"));
  EXPECT_THAT(load_originals(file).at(0).test.run().source, HasSubstr("#include <types.h>"));
}

TEST_F(Load, LeavesConditionsToTheCompiler) {
  put("once.h", "#pragma once\nint once;\n");
  const std::string source = load("a.cl",
                                  "#if A\n#include <stdio.h>\n#include \"once.h\"\n#endif\n#define "
                                  "H \"once.h\"\n#include H\n")
                                 .run()
                                 .source;
  EXPECT_THAT(source, AllOf(HasSubstr("#include <stdio.h>"), HasSubstr("#endif\n#line 5"),
                            Not(HasSubstr("#include H"))));
  EXPECT_NE(source.find("#ifndef CLHUNT_ONCE"), source.rfind("#ifndef CLHUNT_ONCE"));
}

TEST_F(Load, ExplainsIncludesThatFail) {
  put("loop.h", "#include \"loop.h\"\n");
  put("folder/x", "");
  EXPECT_THAT(refusal("a.cl", "\n#include \"gone.h\"\n"),
              HasSubstr("a.cl:2: cannot find the included file 'gone.h'"));
  EXPECT_THAT(refusal("a.cl", "#include \"loop.h\"\n"),
              HasSubstr("loop.h:1: 'loop.h' includes itself"));
  EXPECT_THAT(refusal("a.cl", "#include \"folder\"\n"), HasSubstr("cannot find"));
  put("20.h", "");
  for (int level = 0; level < 20; ++level) {
    const std::string line = "#include \"" + std::to_string(level + 1) + ".h\"\n";
    put(std::to_string(level) + ".h", line + line);
  }
  EXPECT_THAT(refusal("a.cl", "#include \"0.h\"\n"), HasSubstr("past the limits"));
}

constexpr std::string_view kPiglit = R"(/*!
[config]
name: sample # a comment
require_device_extensions: cl_khr_fp64
kernel_name: k
global_size: 2 0 0

[test]
arg_out: 0 buffer float[4] 1.0 0 \
                           nan -inf tolerance 1 ulp
arg_in: 1 buffer int[2] NULL
arg_in: 2 int 010

[test]
kernel_name: hidden
local_size: NULL
arg_in: 0 buffer uchar[4] repeat 1 0
arg_out: 0 buffer short[2] 32767 -3 tolerance 2
!*/
kernel void k(global float* out, local int* tmp, int n) {}
MAKE_KERNEL(hidden)
)";

std::string expected_text(const Case& test) {
  std::vector<std::string> words;
  const Expectation& expectation = test.run().expectations.at(0);
  const Scalar scalar = memory_of(*find_argument(test.run(), expectation.name))->type.scalar;
  words.reserve(expectation.lanes.size());
  for (const Allowed& allowed : expectation.lanes) words.push_back(format_allowed(scalar, allowed));
  return join_words(words);
}

TEST_F(Load, ReadsPiglitTests) {
  const auto cases = load_cases(put("p.cl", kPiglit));
  ASSERT_EQ(cases.size(), 2);
  EXPECT_EQ(cases[0].test.run().launch, (Launch{{2}, {1}}));
  EXPECT_EQ(cases[0].test.run().source_line, 20);
  EXPECT_THAT(cases[0].test.run().requirements, ElementsAre("cl_khr_fp64"));
  EXPECT_THAT(argument_lines(cases[0].test),
              ElementsAre("out float[4] 0", "tmp local int[2]", "n int 8"));
  EXPECT_EQ(expected_text(cases[0].test), "0.9999999..1.0000001 -1e-45..1e-45 nan -inf");
  EXPECT_EQ(cases[1].test.run().launch, (Launch{{2}}));
  EXPECT_THAT(argument_lines(cases[1].test), ElementsAre("#0 short[2] 1"));
  EXPECT_EQ(expected_text(cases[1].test), "32765..32767 -5..-1");
  EXPECT_EQ(load_cases(cases[1].name).at(0).test, cases[1].test);
  EXPECT_EQ(load_cases(path("p.cl"), {.kernel = "hidden"}).size(), 1);
  EXPECT_THAT(refusal("p.cl", replaced_all(kPiglit, "int 010", "int2 1")),
              HasSubstr("p.cl:12: expected 2 values"));
}

TEST_F(Load, ReadsAPiglitTestWithItsSourceBeside) {
  put("k.inc", "kernel void k(int n) {}");
  const Case test = load("t.PROGRAM_TEST",
                         "[config]\nprogram_source_file: k.inc\nclc_version_min: "
                         "20\n[test]\nkernel_name: k\narg_in: 0 int 3");
  EXPECT_EQ(test.run().source, "kernel void k(int n) {}");
  EXPECT_EQ(test.run().options, "-cl-std=CL2.0");
}

TEST_F(Load, ReadsOclgrindSimulations) {
  put("k.cl", "kernel void k(global uint* a, constant float* b, local int* c, int3 d) {}");
  const std::string start =
      "# note\nk.cl\nk\n4 1 1\n2 1 1\n<size=8 hex dump>ff\n10\n<size=12 "
      "range=1:0.5:2>\n<size=16>\n";
  const Case test = load("k.sim", start + "<size=16> 1 2 3 0");
  EXPECT_EQ(test.run().launch, (Launch{{4, 1, 1}, {2, 1, 1}}));
  EXPECT_THAT(argument_lines(test), ElementsAre("a uint[2] 255 16", "b float[3] 1 1.5 2",
                                                "c local int[4]", "d int3 1 2 3"));
  EXPECT_THAT(refusal("k.sim", start),
              HasSubstr("k.sim:9: the file ends before the <...> header of 'd'"));
}

TEST_F(Load, ReadsAClsmithLaunchLine) {
  const Case test =
      load("s.cl",
           "// --atomics 3 ---fake_divergence ---disable_opts -g 4,2,1 -l 2,2,1\n"
           "kernel void entry(global ulong* r, global uint* a, global uint* s, global int* q) {}");
  EXPECT_EQ(test.run().launch, (Launch{{4, 2, 1}, {2, 2, 1}}));
  EXPECT_EQ(test.run().options, "-w -cl-opt-disable");
  EXPECT_THAT(argument_lines(test),
              ElementsAre("r ulong[8] 0", "a uint[6] 0", "s uint[6] 0", "q int[4] 10 11 12 13"));
}

}  // namespace
}  // namespace clhunt::testcase
