#include <gmock/gmock.h>

#include <random>
#include <set>

#include "reducer/rewrites/composition.hpp"
#include "reducer/rewrites/patch.hpp"
#include "reducer/rewrites/rewriter.hpp"
#include "tests/reducer/sample.hpp"

namespace clhunt::reducer {
namespace {

struct RewriteExample {
  std::string kind;
  std::string body;
  std::string offered;  // part of one outcome
  std::string above;
};

const std::vector<RewriteExample> kRewriteExamples = {
    {"unroll", "for (int i = 0; i < N; i += 2) o[i] = AT(i);",
     "{ const int i = 0; o[i] = AT(i); } { const int i = 2; o[i] = AT(i); } }",
     "#define N 4\n#define AT(x) (x + n)\n"},
    {"unroll", "for (int i = 1; i >= 0; i--) { if (i) continue; *o = n; }",
     "do { const int i = 0; if (i) continue; *o = n; } while (0);"},
    {"peel", "for (int i = 0; i < n; i++) o[i] = i;",
     "int i = 0; if (i < n) { { o[i] = i; } for (i++; i < n; i++) { o[i] = i; } }"},
    {"outline",
     "int2 s = 0; int a[3] = {1, 2, 3}; for (int i = 0; i < n; i++) { if (i) continue; s.x += "
     "AT(a[i], s); } *o = s.x;",
     "void k_step(int i, int2* s, int a[3]) { if (i) return; (*s).x += AT(a[i], (*s)); }",
     "#define AT(a, b) (a + b.y + b.x)\n"},
    {"inline", "*o = f(n + 300);", "*o = (int)(uchar)(n + 300);", "int f(uchar a) { return a; }\n"},
    {"inline", "int a = n; *o = f(a);", "goto f1_done;",
     "int f(int a) { if (a > 2) return 1; return 2; }\n"},
    {"split-vector", "int4 v = n; *o = (v * 2).w;", "(int4)(v.lo * (int)2, v.hi * (int)2)"},
    {"split-vector", "int2 v = (int2)(n, 1); v = v.yx; *o = v.x;", "v = (int2)(v.y, v.x);"},
    {"initialiser", "S s = {{n}, 2}; *o = s.a[1] + s.b;", "S s; s.a[0] = n; s.a[1] = 0; s.b = 2;",
     "typedef struct { char a[2]; int b; } S;\n"},
    {"built-in", "*o = mad_sat(n, INT_MAX, 1);", "*o = plain_mad_sat_int(n, INT_MAX, 1);"},
    {"built-in", "vstore2(vload2(0, o) + n, 1, o);", "return (int2)(p[x * 2 + 0], p[x * 2 + 1]);"},
    {"built-in", "vstore2((int2)(n, 1), 1, o);", "p[y * 2 + 0] = x.x; p[y * 2 + 1] = x.y;"},
    {"lanes", "*o = max((int2)(n, 1), 2).x;", "return (int2)(max(x.x, y), max(x.y, y));"},
    {"lanes", "vstorea_half3_rtz((float3)n, 1, (global half*)o);",
     "vstore_half_rtz(x.z, y * 4 + 2, p);"},
    {"lanes", "*o = vload_half2(1, (global half*)o).y;", "vload_half(x * 2 + 1, p));"},
    {"wider-type", "*o = add_sat(n, n);",
     "convert_int_sat(add_sat(convert_long(x), convert_long(y)))"},
    {"hide-operands", "*o = min(n, 2);", "min(hidden_int(n), hidden_int(2))"},
    {"hide-constants", "o[get_global_id(0)] = -1 * n;",
     "o[get_global_id(0)] = hidden_int(-1) * n;"},
    {"subscript", "int2 v = n; v[n & 1] *= 2; *o = v.y;",
     "v = with_lane_int2(v, n & 1, lane_of_int2(v, n & 1) * (2));"},
    {"compound-literal", "if (n) *o = (int[]){1, n}[1];",
     "if (n) { int literal[2] = {1, n}; *o = literal[1]; }"},
    {"switch", "switch (n) { case 1: ++*o; case 2: ++*o; break; default: --*o; }",
     "if (selector == 1 || selector == 2) { ++*o; } if (selector != 1 && selector != 2) { --*o; }"},
    {"move-barrier", "if (n) { *o = 1; barrier(CLK_LOCAL_MEM_FENCE); ++*o; }",
     "const bool taken = n; if (taken) { *o = 1; } barrier(CLK_LOCAL_MEM_FENCE); if (taken) { "
     "++*o; }"},
    {"extra-barrier", "if (n) { barrier(CLK_LOCAL_MEM_FENCE); ++*o; }",
     "++*o; barrier(CLK_LOCAL_MEM_FENCE); }"},
    {"move-load", "int a = t[n & 1]; barrier(CLK_LOCAL_MEM_FENCE); *o = a;",
     "{ barrier(CLK_LOCAL_MEM_FENCE); int a = t[n & 1];", "constant int t[2] = {1, 2};\n"},
    {"volatile-load", "o[0] = o[1];", "o[0] = (*(volatile global const int*)&o[1]);"},
    {"unroll-hint", "while (*o < n) ++*o;", "#pragma unroll 1\nwhile"},
    {"noinline", "*o = f();", "__attribute__((noinline)) int f()", "int f() { return 1; }\n"},
    {"volatile", "int a = n; *o = a;", "volatile int a"},
};

std::vector<std::string> rewritten_sources(const KernelRun& test, std::string_view kind) {
  Rewriter rewriter(shared_frontend(), test, generic_capabilities());
  std::vector<std::string> sources;
  for (const Rewrites& family : rewriter.families()) {
    for (const Rewrite& place : family) {
      if (place.kind != kind) continue;
      if (const auto outcome = rewriter.apply({place}))
        sources.push_back(squeezed(outcome->test.source));
    }
  }
  return sources;
}

class RewriteOffers : public testing::TestWithParam<size_t> {};

TEST_P(RewriteOffers, TheExample) {
  const RewriteExample& example = kRewriteExamples[GetParam()];
  EXPECT_THAT(rewritten_sources(kernel_with(example.body, example.above), example.kind),
              testing::Contains(testing::HasSubstr(squeezed(example.offered))))
      << example.kind;
}

INSTANTIATE_TEST_SUITE_P(Rewrites, RewriteOffers,
                         testing::Range<size_t>(0, kRewriteExamples.size()));

// Each would give the same output for this input, but not for every input.
TEST(Rewrites, DoNotRelyOnTheInput) {
  EXPECT_THAT(rewritten_sources(kernel_with("for (int i = 0; i < n; i++) o[i] = 1;"), "unroll"),
              testing::IsEmpty());
  EXPECT_THAT(rewritten_sources(
                  kernel_with("for (int i = 0; i < 2; i++) { if (!n) i++; o[i] = 1; }"), "unroll"),
              testing::IsEmpty());
  EXPECT_THAT(rewritten_sources(
                  kernel_with("o[1] = n && f(o);", "int f(global int* p) { *p = 1; return 1; }\n"),
                  "inline"),
              testing::IsEmpty());
}

TEST(Rewrites, OneThatChangesTheOutputIsRefused) {
  const KernelRun test = kernel_with("*o = n;");
  const auto end = static_cast<uint32_t>(test.source.rfind(';'));
  Rewriter rewriter(shared_frontend(), test, generic_capabilities());
  EXPECT_TRUE(rewriter.apply({Rewrite{.edits = {insert_at(end, " + 0")}}}));
  EXPECT_FALSE(rewriter.apply({Rewrite{.edits = {insert_at(end, " + 1")}}}));
}

TEST(Rewrites, APlaceThatChangesTheOutputIsLeftOutOfItsFamily) {
  const KernelRun test = kernel_with("o[0] = n; o[1] = n; o[2] = n;");
  const auto before = [&](const char* text, const char* more) {
    return Rewrite{.edits = {insert_at(test.source.find(text), more)}};
  };
  const auto rewritten =
      Rewriter(shared_frontend(), test, generic_capabilities())
          .apply({before("; o[1]", "*1"), before("; o[2]", "*2"), before(";\n}", "/1")});
  ASSERT_TRUE(rewritten);
  EXPECT_TRUE(has_code(rewritten->test, "o[0] = n * 1; o[1] = n; o[2] = n / 1;"));
}

TEST(Rewrites, AHelperStandsAboveTheCommentAndTheIfOfItsFunction) {
  const KernelRun test = kernel_with(
      "*o = f(n);",
      "#define A 1\n\n// About f.\n#if A\nstatic\n#endif\nint f(int a) { return abs(a); }\n");
  Rewriter rewriter(shared_frontend(), test, generic_capabilities());
  const auto rewritten = rewriter.apply(rewriter.families().at(0));
  ASSERT_TRUE(rewritten);
  EXPECT_THAT(rewritten->test.source,
              testing::HasSubstr("  return copy;\n}\n\n// About f.\n#if A"));
}

TEST(Rewrites, ComposedEditsDoWhatBothDo) {
  std::mt19937 random(1);
  const auto some_edits = [&](const std::string& text) {
    Edits edits;
    for (size_t count = random() % 5; count > 0; --count) {
      const auto begin = static_cast<uint32_t>(random() % (text.size() + 1));
      const auto end = static_cast<uint32_t>(std::min<size_t>(begin + random() % 3, text.size()));
      edits.push_back(
          {{begin, end}, std::string(random() % 3, static_cast<char>('A' + random() % 26))});
    }
    return edits;
  };
  const std::string source = "abcdefghij";
  for (int round = 0; round < 2000; ++round) {
    const Edits first = some_edits(source);
    const std::string between = apply_edits(source, first);
    const Edits second = some_edits(between);
    ASSERT_EQ(apply_edits(source, composed(source, first, second)), apply_edits(between, second));
  }
}

TEST(Mutate, GivesNewKernelsWithTheSameOutputBySeed) {
  const KernelRun test =
      kernel_with("int4 v = n; for (int i = 0; i < 3; i++) v = max(v.yzwx + i, 4); *o = v.x;");
  std::set<std::string> sources;
  for (uint64_t seed = 0; seed < 8; ++seed) {
    const std::optional<KernelRun> mutant = mutate(shared_frontend(), test, seed);
    ASSERT_TRUE(mutant);
    EXPECT_EQ(judged(*mutant).expectations, judged(test).expectations);
    EXPECT_EQ(mutate(shared_frontend(), test, seed), mutant);
    sources.insert(mutant->source);
  }
  EXPECT_GE(sources.size(), 5);
}

TEST(Patch, HasAHunkForEachPlace) {
  const Patch patch =
      make_patch("a.cl", "1\n2\n3\n4\n5\n6\n7\n8\n9\nx", "0\n1\n2\n3\n4\n5\n6\n7\n8\n9\ny");
  EXPECT_EQ(patch.lines, 3);
  EXPECT_EQ(patch.text,
            "--- a.cl\n+++ a.cl\n@@ -1,3 +1,4 @@\n+0\n 1\n 2\n 3\n@@ -7,4 +8,4 @@\n 7\n 8\n 9\n"
            "-x\n\\ No newline at end of file\n+y\n\\ No newline at end of file\n");
}

}  // namespace
}  // namespace clhunt::reducer
