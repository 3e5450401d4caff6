#include "testcase/case_text.hpp"

#include "testcase/lane_text.hpp"
#include "testcase/prototype.hpp"
#include "testcase/words.hpp"
#include "tests/testcase/scratch_files.hpp"

namespace clhunt::testcase {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view kEveryKey = R"(/* Licence. */
// @clhunt 1
// @origin seed 7
// a remark
// @future "kept" as it is
// @kernel k
// @options -cl-std=CL1.2 -DDIM=3
// @build through-binary
// @requires cl_khr_fp64 linker
// @global 16 4
// @local 4 2
// @offset 1 0
// @arg out float[8] 0
// @arg in float4[2] 1 2 3 4 0.125 -0.0 inf nan
// @arg n int -3
// @arg s struct uchar[3] 1 2 3
// @arg none null
// @arg scratch local uint[8]
// @arg picture image2d[2x3] rgba unorm_int8 1 2
// @arg how sampler normalized repeat linear
// @expect out 6 ? 1..2 nan -0.0..0|nan nan(0x1)
// @printed "a\tb"
// @outcome crash "PoCL" "3.1 \"x\"" "SIGSEGV in f"
kernel void k() {}
)";

TEST(CaseText, ReadsEveryKey) {
  const Case test = parse_case(kEveryKey);
  using enum Allowed::Kind;
  EXPECT_EQ(test.preamble, "/* Licence. */\n");
  EXPECT_EQ(test.run().source, "kernel void k() {}\n");
  EXPECT_EQ(test.run().source_line, 24);
  EXPECT_EQ(test.run().route, BuildRoute::ThroughBinary);
  EXPECT_EQ(test.run().launch, (Launch{{16, 4}, {4, 2}, {1, 0}}));
  EXPECT_THAT(memory_of(test.run().arguments[1])->lanes.first(),
              ElementsAre(0x3f800000, 0x40000000, 0x40400000, 0x40800000, 0x3e000000, 0x80000000,
                          0x7f800000, 0x7fc00000));
  EXPECT_EQ(test.run().arguments[2], (Argument{"n", ValueArg{{{Scalar::Int}, 1, {0xfffffffd}}}}));
  EXPECT_EQ(memory_of(test.run().arguments[4])->count, 0);
  EXPECT_EQ(memory_of(test.run().arguments[6])->byte_size(), 24);
  EXPECT_THAT(test.run().expectations[0].lanes,
              ElementsAre(Allowed::exactly(0x40c00000), Allowed{Anything},
                          Allowed{Range, 0x3f800000, 0x40000000}, Allowed{Nan},
                          Allowed{RangeOrNan, 0x80000000, 0}, Allowed::exactly(0x7f800001)));
  EXPECT_THAT(*test.run().printed, ElementsAre("a\tb"));
  EXPECT_THAT(test.recorded,
              ElementsAre(RecordedOutcome{"PoCL", "3.1 \"x\"", Outcome::Crash, "SIGSEGV in f"}));
  EXPECT_EQ(format_case(test), kEveryKey);
}

TEST(CaseText, ToleratesOtherSpellings) {
  const Case clean = parse_case(
      "// @kernel k\n// @global 8 2\n// @arg a uint[4] 1 2 16 4\n// @arg f float2 -1.5 2\n");
  for (const std::string_view text : {
           "//@KERNEL: k\n//\t@Global\t8,2\n  // @ARG a UINT [ 4 ] 1, 2, 0X10, 4u,\n// @arg f "
           "float2 -1.5F +2.\n",
           "// @kernel = k\n// @global 8x2\n// @arg a global uint[4] 1,2\n//@+ 16,4\n// @arg f "
           "float2 \u22121.5 0x1p1\n",
       }) {
    const Case other = parse_case(text);
    EXPECT_EQ(format_case(other), format_case(clean)) << text;
  }
}

TEST(CaseText, NamesTheLineAndTheCause) {
  const std::vector<std::pair<std::string, std::string>> mistakes = {
      {"// @arg a b c\n// @clhunt 4", ":2: this case is in format '4'"},
      {"// @global 4 4\n// @local 2", ":2: the global size has 2 dimension(s)"},
      {"// @global 0", "cannot be zero"},
      {"// @global 1,024", "octal"},
      {"// @global 65536 65536 2", "limit"},
      {"// @global 4\n// @global 8", "disagrees"},
      {"// @arg a uchar 256", "out of range"},
      {"// @arg a float 1e39", "out of range"},
      {"// @arg a int 1.5", "not an integer"},
      {"// @arg a float[8] 1,5 2,5", "'1,5' may be one number"},
      {"// @arg a float[4] 1,5 2,5", "'1,5' may be one number"},
      {"// @arg a float 0x3f800000", "needs an exponent"},
      {"// @arg a int[2] 1 2 3", "room for only 2"},
      {"// @arg a int", "value is missing"},
      {"// @arg a bool 1", "unknown type"},
      {"// @arg a long16[99999999999]", "limit"},
      {"// @arg a image2d[4000000000x4000000000] r float", "limit"},
      {"// @arg a int[1]\n// @expect b 1", ":2: 'b' has no @arg"},
      {"// @arg a int[1]\n// @expect a 3..1", "ends below"},
      {"// @kernel k\n#define A\n// @expect a 1", ":3: a header line below code"},
  };
  for (const auto& mistake : mistakes) {
    EXPECT_THAT(refusal_of([&] { parse_case(mistake.first, "f.cl"); }), HasSubstr(mistake.second))
        << mistake.first;
  }
}

TEST(CaseText, LeavesDocumentationCommentsInTheSource) {
  const std::string plain = "// @file a.cl\n// @brief Adds.\nkernel void k() {}\n";
  EXPECT_EQ(parse_case(plain).run().source, plain);
  EXPECT_EQ(parse_case("// @kernel k\n\n" + plain).run().source, '\n' + plain);
  const Case test{KernelRun{.source = "// @global counter\nkernel void k() {}\n"}};
  EXPECT_EQ(parse_case(format_case(test)).run().source, test.run().source);
}

TEST(CaseText, ShortensAndWrapsLists) {
  Elements counting{{Scalar::UInt}, 200};
  for (uint64_t value = 0; value < 200; ++value) counting.lanes.push_back(value % 90);
  const Case test{KernelRun{.arguments = {{"a", BufferArg{counting}}}}};
  const std::string text = format_case(test);
  for (const std::string_view line : split_words(text, "\n")) EXPECT_LE(line.size(), 100);
  const Case again = parse_case(text);
  EXPECT_EQ(memory_of(again.run().arguments[0])->lanes.size(), 90);
  EXPECT_EQ(to_bytes(*memory_of(again.run().arguments[0])), to_bytes(counting));
}

TEST(CaseText, EveryHalfSurvives) {
  for (uint64_t bits = 0; bits <= 0xffff; ++bits) {
    ASSERT_EQ(parse_lane(Scalar::Half, format_lane(Scalar::Half, bits)), bits);
  }
  EXPECT_EQ(format_lane(Scalar::Half, 0x2e66), "0.1");
}

TEST(Signature, FindsNamesAndWhatIsReadOnly) {
  const auto kernels = find_kernels(R"(
    kernel void declared(global int* a);
    void helper(int x) {}
    __kernel __attribute__((reqd_work_group_size(1, 1, 1))) void k(
        global int* const restrict out, const global float4* in, __constant unsigned char table[4],
        local S* s, const int n, image2d_t picture, write_only image2d_t result) {})");
  ASSERT_EQ(kernels.size(), 1);
  EXPECT_TRUE(kernels[0].certain);
  EXPECT_THAT(kernels[0].parameters,
              ElementsAre(Parameter{"out", false, true, false, NumericType{Scalar::Int}},
                          Parameter{"in", true, true, false, NumericType{Scalar::Float, 4}},
                          Parameter{"table", true, true, false, NumericType{Scalar::UChar}},
                          Parameter{"s", false, true, true},
                          Parameter{"n", false, false, false, NumericType{Scalar::Int}},
                          Parameter{"picture", true}, Parameter{"result"}));
}

std::vector<Binding> bind_named(const std::string& source, const std::vector<std::string>& names) {
  KernelRun test{source, "k"};
  for (const std::string& name : names) test.arguments.push_back({name, ValueArg{}});
  return bind_arguments(test);
}

TEST(Signature, BindsByNameOrPosition) {
  const std::string plain = "kernel void k(global int* a, constant int* b) {}";
  const std::string variants = "kernel void k(int a,\n#if B\nint b,\n#endif\nint c) {}";
  const std::string hidden = "#define K(n) kernel void n(int a, int b)\nK(k) {}";
  const auto swapped = ElementsAre(Binding{1, false}, Binding{0, false});
  EXPECT_THAT(bind_named(plain, {"b", "a"}), ElementsAre(Binding{1, false}, Binding{0, true}));
  EXPECT_THAT(bind_named(variants, {"c", "a"}), swapped);
  EXPECT_THAT(bind_named(hidden, {"#1", "#0"}), swapped);
  EXPECT_THAT(bind_named(hidden, {"a", "b"}), ElementsAre(Binding{0, false}, Binding{1, false}));
  EXPECT_THAT(refusal_of([&] { bind_named(plain, {"a"}); }), HasSubstr("parameter 'b'"));
  EXPECT_THAT(refusal_of([&] { bind_named(plain, {"a", "b", "c"}); }),
              HasSubstr("no parameter c;"));
  EXPECT_THAT(refusal_of([&] { bind_named(hidden, {"#0", "#2"}); }), HasSubstr("positions"));
}

TEST(CaseText, KeepsEarlierCasesWhole) {
  const Case wide{
      KernelRun{.source = "kernel void k() { \\\n\n  " + std::string(90, 'x') + "  \"a b\" }\n"}};
  Case test = parse_case(kEveryKey);
  test.earlier = {parse_case(kEveryKey), parse_case(format_case(wide))};
  EXPECT_EQ(parse_case(format_case(test)).earlier, test.earlier);

  const Case nested{.earlier = {test}};
  EXPECT_THAT(
      [&] { parse_case(format_case(nested)); },
      testing::ThrowsMessage<InputError>(HasSubstr("(earlier case 1): an earlier case cannot")));
}

}  // namespace
}  // namespace clhunt::testcase
