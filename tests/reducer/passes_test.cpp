#include <gmock/gmock.h>

#include <algorithm>

#include "reducer/search/draft.hpp"
#include "tests/reducer/sample.hpp"

namespace clhunt::reducer {
namespace {

// Every valid case that one change of the pass makes of `test`.
std::vector<KernelRun> outcomes_of(std::string_view pass_name, const KernelRun& test) {
  static const Options options;
  static Validator validator(shared_frontend(), options);
  Draft draft = validator.validate_input(test);
  draft.laid_out = true;
  const auto pass = std::ranges::find(all_passes(), pass_name, &Pass::name);
  std::vector<KernelRun> outcomes;
  for (const Change& change : pass->list(*draft.parsed)) {
    const std::array changes = {&change};
    if (auto next = validator.validate(apply_changes(draft, changes), draft, false))
      outcomes.push_back(next->test());
  }
  return outcomes;
}

struct PassExample {
  std::string pass;
  std::string body;
  std::string offered;  // part of one outcome
  std::string above;
};

const std::vector<PassExample> kPassExamples = {
    {"dead code", "int a = n, b = 2; for (int i = 0; i < n; i++) b += f(); *o = a; a++;",
     "{ int a = n; *o = a; }", "int f() { return 1; }\n"},
    {"dead code", "int a = 0; for (int i = 0; i < 4; i++) { *o = a; a++; if (n) break; } int b;",
     "a++; if (n) break; } }"},
    {"dead code", "int a = 0, b; int* p = &a; a = 1; *o = *p;", "int a = 0; int* p = &a; a = 1;"},
    {"tidy", "S s = {.f = (1)}; *o = s.f;", "{.f = 1}", "typedef struct { int f; } S;\n"},
    {"idle code", "if (n > 5) o[1] = 1; else o[2] = 2;", "if (n > 5); else o[2] = 2;"},
    {"statements", "*o = 1; barrier(CLK_LOCAL_MEM_FENCE); o[1] = 2;", "*o = 1; o[1] = 2;"},
    {"statements", "if (n) *o = 1; else *o = 2;", "if (n) *o = 1; }"},
    {"variables", "int a = n; a += 4; *o = a * n;", "{ *o = 7 * n; }"},
    {"parameters", "*o = f(1, 2);",
     "int f(int b) { return b; } kernel void k(global int* o, int n) { *o = f(2); }",
     "int f(int a, int b) { return b; }\n"},
    {"control", "for (int i = 0; i < n; i++) { if (i) break; o[i] = 1; }",
     "{ int i = 0; { if (i); o[i] = 1; } }"},
    {"control", "switch (n) { case 1: *o = 1; break; default: *o = 2; }",
     "{ { *o = 1; *o = 2; } }"},
    {"outputs", "int2 v = n; *o = v.x * 31 + v.y;",
     "global int2* seen) { int2 v = n; *seen = v; }"},
    {"fields", "S s = {1, 2}; s.a = n; *o = s.b;",
     "{ int b; } S; kernel void k(global int* o, int n) { S s = {2}; *o",
     "typedef struct { int a; int b; } S;\n"},
    {"initialisers", "int a[3] = {n, 2, 3}; *o = a[0];", "int a[3] = {n};"},
    {"typedefs", "word a = n; *o = a;", "{ uint a = n;", "typedef unsigned int word;\n"},
    {"tidy", "*o = (n * 2) + 1;", "*o = n * 2 + 1;"},
    {"tidy", "o[0] = (int)n;", "*o = (int)n;"},
    {"tidy", "*o = as_int(n + 1) * 2;", "*o = (n + 1) * 2;"},
    {"tidy", "int a; a = n; *o = a;", "int a = n;"},
    {"operands", "*o = 2 * min(n + 1, 9);", "*o = 2 * (n + 1);"},
    {"operands", "int2 v = n; *o = any(v < 0);", "*o = v.x;"},
    {"values", "int2 v = (int2)(n, 4); *o = (v + v).y;", "((int2)(6, 8)).y"},
    {"hidden values", "*o = min(n * n + 1, 20);", "min(value"},
    {"forwarding", "int a = n + 1; *o = a * 2;", "{ *o = (n + 1) * 2; }"},
    {"forwarding", "int a = 1; a = n; a = a + 2; *o = a;", "int a = 1; a = n + 2;"},
    {"merging", "int a = 5; *o = a + n;", "{ *o = n + n; }"},
    {"helpers", "*o = 2 * f(n);", "{ *o = 2 * (n + 1); }", "int f(int a) { return a + 1; }\n"},
    {"helpers", "f(o);", "{ global int* f1_p = o; *f1_p = 1; }",
     "void f(global int* p) { *p = 1; }\n"},
    {"arrays", "int a[4] = {n, 2}; a[1] = 3; *o = a[n];", "int a = n; a = 3; *o = a;"},
    {"structs", "S s = {1, 2}; *o = s.b;", "int s_b = 2; *o = s_b;",
     "typedef struct { int a; int b; } S;\n"},
    {"vectors", "int4 v = (int4)(n, 2, 3, 4); *o = convert_short4(v.wzyx).w;",
     "int2 v = (int2)(n, 2); *o = convert_short2(v.yx).y;"},
    {"vectors", "int2 v = (int2)(n, 2); *o = v.y;", "int v = (int)(2); *o = v;"},
    {"assignments", "*o += n;", "*o = n;"},
    {"tidy", "float a = n; a = (int)*&a; *o = a;", "(int)a;"},
    {"tidy", "o[1ul] = n;", "o[1] = n;"},
    {"swizzles", "int8 v = n; *o = v.s7;", "v.s0"},
    {"types", "ushort2 v = n; *o = as_ushort2(v).x;", "int2 v = n; *o = as_int2(v).x;"},
    {"literals", "for (int i = 0; i < 100; i++) *o += i;", "i < 2;"},
    {"qualifiers", "volatile int a = n; *o = a;", "{ int a = n;"},
    {"qualifiers", "#pragma unroll\nfor (int i = 0; i < 2; i++) *o = i;", "{ for"},
    {"names", "int total = n; for (int z = 0; z < n; z++) *o = total;",
     "k(global int* out, int a) { int b = a; for (int i = 0; i < a; i++) *out = b; }"},
    {"brackets", "if (n) { *o = 1; } o[1] = 2;", "{ o[1] = 2; }"},
    {"lines", "*o = 1;\no[1] = 2;", "{ o[1] = 2; }"},
    {"tokens", "*o = n + 1;", "*o = n;"},
};

class PassOffers : public testing::TestWithParam<size_t> {};

TEST_P(PassOffers, TheExample) {
  const PassExample& example = kPassExamples[GetParam()];
  std::vector<std::string> sources;
  for (const KernelRun& outcome :
       outcomes_of(example.pass, kernel_with(example.body, example.above))) {
    sources.push_back(squeezed(outcome.source));
  }
  EXPECT_THAT(sources, testing::Contains(testing::HasSubstr(squeezed(example.offered))))
      << example.pass;
}

INSTANTIATE_TEST_SUITE_P(Passes, PassOffers, testing::Range<size_t>(0, kPassExamples.size()));

TEST(Passes, AHiddenValueIsTheOneSeen) {
  const KernelRun test = kernel_with("*o = n * n + 1;");
  const std::vector<KernelRun> outcomes = outcomes_of("hidden values", test);
  ASSERT_FALSE(outcomes.empty());
  for (const KernelRun& outcome : outcomes)
    EXPECT_EQ(outcome.expectations, judged(test).expectations);
}

TEST(Passes, NoVariableIsLeftToBeReadWithoutAValue) {
  for (const char* body :
       {"char a = 1; a ^= n;", "int a = 1; a = a + n;", "int a = 1; if (!n) a = 2; int b = a;"}) {
    EXPECT_THAT(outcomes_of("initialisers", kernel_with(body)), testing::IsEmpty()) << body;
  }
  EXPECT_EQ(outcomes_of("initialisers", kernel_with("int a = 1; a = n; *o = a;")).size(), 1);
}

TEST(Passes, ABufferStaysLongEnough) {
  const std::vector<KernelRun> outcomes = outcomes_of("buffers", kernel_with("o[n] = 1;"));
  ASSERT_EQ(outcomes.size(), 1);
  EXPECT_EQ(memory_of(outcomes[0].arguments[0])->count, 4);
}

}  // namespace
}  // namespace clhunt::reducer
