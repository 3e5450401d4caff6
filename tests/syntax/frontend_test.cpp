#include <fmt/core.h>
#include <gmock/gmock.h>

#include "syntax/frontend.hpp"

namespace clhunt::syntax {
namespace {

using ::testing::HasSubstr;
using ::testing::IsSupersetOf;

Frontend& shared_frontend() {
  static Frontend frontend;
  return frontend;
}

Parsed parse(std::string_view source, std::string_view options = "",
             const Capabilities& device = generic_capabilities()) {
  return shared_frontend().parse(source, options, device);
}

template <typename Node>
std::vector<std::string> texts_of(const std::vector<Node>& nodes, std::string_view source) {
  std::vector<std::string> texts;
  for (const Node& node : nodes) {
    if (!node.place.inexact) texts.emplace_back(node.place.range.in(source));
  }
  return texts;
}

TEST(Frontend, GivesTheRangesOfNodes) {
  constexpr std::string_view kSource =
      "struct S { int4 v; };\nkernel void k(global const unsigned int *p) {\n"
      "  struct S s = {.v = 1};\n  if (*p) s.v.x = as_int(p[0] + INT_MAX) /* c */ ; else return;\n"
      "#pragma unroll 2\n  for (;;) break;\n}\n";
  const Tree tree = *parse(kSource).tree;
  EXPECT_THAT(
      texts_of(tree.stmts, kSource),
      IsSupersetOf({"struct S s = {.v = 1};", "return;", "#pragma unroll 2\n  for (;;) break;",
                    "if (*p) s.v.x = as_int(p[0] + INT_MAX) /* c */ ; else return;"}));
  EXPECT_THAT(texts_of(tree.exprs, kSource),
              IsSupersetOf({"as_int(p[0] + INT_MAX)", "p[0] + INT_MAX", "INT_MAX", "s.v"}));
  const Decl& parameter = tree[tree[kernels_of(tree).at(0)].members.at(0)];
  EXPECT_EQ(parameter.place.range.in(kSource), "global const unsigned int *p");
  EXPECT_EQ(parameter.type_range.in(kSource), "unsigned int");
  EXPECT_EQ(tree[parameter.type].spelling, "global const uint *");
  std::vector<std::string_view> mentions;
  mentions.reserve(tree.mentions.size());
  for (const Mention& mention : tree.mentions) mentions.push_back(mention.range.in(kSource));
  EXPECT_THAT(mentions, ::testing::ElementsAre("int4", "void", "unsigned int", "S", "v"));
  EXPECT_TRUE(tree.doubts.empty());
}

TEST(Frontend, ASplatEndsWithItsBracket) {
  constexpr std::string_view kSource =
      "kernel void k(global int4 *p) { *p = -(int4)((1)); p[1] = (int4)2 + (int4)(INT_MAX ); }";
  const Tree tree = *parse(kSource).tree;
  EXPECT_THAT(texts_of(tree.stmts, kSource),
              IsSupersetOf({"*p = -(int4)((1));", "p[1] = (int4)2 + (int4)(INT_MAX );"}));
  EXPECT_THAT(texts_of(tree.exprs, kSource),
              IsSupersetOf({"(int4)((1))", "-(int4)((1))", "(int4)2", "(int4)(INT_MAX )"}));
}

TEST(Frontend, ReportsTheFirstError) {
  const ParseError error = parse("kernel void k() {\n  x = 1;\n  y = 2;\n}").error;
  EXPECT_EQ(error.failure, ParseFailure::Rejected);
  EXPECT_EQ(error.line, 2);
  EXPECT_EQ(error.message, "use of undeclared identifier 'x'");
}

TEST(Frontend, FlagsWhatStricterCompilersRefuse) {
  for (const std::string_view source :
       {"f() { return 1; }", "int f() {}", "void f(int* p) { float* q = p; }",
        "constant int a[1] = {1, 2};", "void f(int x) { int* p = x; }", "struct S {};",
        "void f() { int a[2] = {}; }", "void g(); void f() { g(); }", "inline void f() {}",
        "void f() { __attribute__((opencl_unroll_hint)) for (;;); }",
        "void f(global long* p) { atom_inc(p); }", "void f(global half2* p) { p[0] = p[1]; }",
        "int f() { return __builtin_clz(1); }"}) {
    const Parsed parsed = parse(source);
    ASSERT_TRUE(parsed.tree) << source << ": " << parsed.error.message;
    EXPECT_FALSE(parsed.tree->doubts.empty()) << source;
  }
  EXPECT_FALSE(parse("double d();", "-cl-std=CL1.1").tree->doubts.empty());
  EXPECT_TRUE(parse("double d();", "-cl-std=CL1.2").tree->doubts.empty());
}

TEST(Frontend, SeesTheSourceAsTheDeviceWould) {
  EXPECT_TRUE(parse("double d();").tree);
  EXPECT_FALSE(parse("double d();", "", baseline_capabilities()).tree);
  EXPECT_FALSE(parse("static void f() {}", "", Capabilities{}).tree);
  EXPECT_TRUE(parse("int f() { return work_group_all(1); }", "-cl-std=CL3.0").tree);
  EXPECT_FALSE(
      parse("int f() { return work_group_all(1); }", "-cl-std=CL3.0", baseline_capabilities())
          .tree);
  Capabilities narrow = baseline_capabilities();
  narrow.address_bits = 32;
  EXPECT_TRUE(parse("typedef char a[sizeof(size_t) == 4 ? 1 : -1];", "", narrow).tree);
}

TEST(Frontend, TakesOnlyMacrosAndLanguageOptions) {
  EXPECT_TRUE(
      parse("constant int x = A + B;\n#ifdef C\n#error\n#endif",
            "-DA=1 -D \"B=2 + 3\" -DC -UC -cl-no-such -Werror -include missing.h -load x.so")
          .tree);
  EXPECT_THAT(parse("#include \"" CLHUNT_SOURCE_DIR "/oracle/oracle.hpp\"").error.message,
              HasSubstr("file not found"));
  EXPECT_EQ(parse("", "-cl-std=CLC++").error.failure, ParseFailure::Unavailable);
}

TEST(Frontend, PreprocessesOnlyTheSourcesOwnMacros) {
  const Preprocessed result = shared_frontend().preprocess(
      "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n#define TWICE(x) (x + x)\n#define NEG -1\n"
      "#if INT_MAX > 1 && defined(cl_khr_fp64)\nint f(float x) {  // comment\n"
      "  #pragma unroll N\n  for (;;) return TWICE(as_int(x) & INT_MIN) -NEG;\n}\n"
      "#else\nnonsense\n#endif\n",
      "-DN=4", generic_capabilities());
  EXPECT_EQ(result.text,
            "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\nint f(float x) {\n#pragma unroll 4\n"
            "  for (;;) return (as_int(x) & INT_MIN + as_int(x) & INT_MIN) - -1;\n}\n");
}

TEST(Frontend, OutlivesACrashOfClang) {
  Frontend frontend;
  EXPECT_EQ(frontend.parse("#pragma clang __debug crash\n", "", {}).error.failure,
            ParseFailure::Crashed);
  EXPECT_TRUE(frontend.parse("kernel void k() {}", "", {}).tree);
}

TEST(Frontend, OutlivesAHangOfClang) {
  // The last macro takes 2^50 expansions to come to nothing.
  std::string source = "#define M0\n";
  for (int i = 0; i < 50; ++i) source += fmt::format("#define M{1} M{0} M{0}\n", i, i + 1);
  Frontend frontend(std::chrono::seconds(1));
  EXPECT_EQ(frontend.parse(source + "M50", "", {}).error.failure, ParseFailure::Hung);
  EXPECT_TRUE(frontend.parse("kernel void k() {}", "", {}).tree);
}

}  // namespace
}  // namespace clhunt::syntax
