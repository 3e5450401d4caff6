#include <gmock/gmock.h>

#include <set>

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
    {"built-in", "*o = mad_sat(n, INT_MAX, 1);",
     "convert_int_sat(convert_long(n) * convert_long(INT_MAX) + convert_long(1))"},
    {"built-in", "vstore2(vload2(0, o) + n, 1, o);",
     "(int2)(o[(size_t)0 * 2 + 0], o[(size_t)0 * 2 + 1])"},
    {"built-in", "vstore2((int2)(n, 1), 1, o);", "o[(size_t)1 * 2 + 1] = lanes.y"},
    {"unroll-hint", "while (*o < n) ++*o;", "#pragma unroll 1\nwhile"},
    {"noinline", "*o = f();", "__attribute__((noinline)) int f()", "int f() { return 1; }\n"},
    {"volatile", "int a = n; *o = a;", "volatile int a"},
};

std::vector<std::string> rewritten_sources(const KernelRun& test, std::string_view kind) {
  Rewriter rewriter(shared_frontend(), test, generic_capabilities());
  std::vector<std::string> sources;
  for (const Rewrite& rewrite : rewriter.list()) {
    if (rewrite.kind != kind) continue;
    if (const auto outcome = rewriter.apply(rewrite)) sources.push_back(squeezed(outcome->source));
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
  EXPECT_TRUE(rewriter.apply({.edits = {insert_at(end, " + 0")}}));
  EXPECT_FALSE(rewriter.apply({.edits = {insert_at(end, " + 1")}}));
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
