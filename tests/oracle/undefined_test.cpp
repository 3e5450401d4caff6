// Each kind of undefined behaviour, beside a kernel that differs only where `$` stands.
#include <gmock/gmock.h>

#include "tests/oracle/judging.hpp"

namespace clhunt::oracle::testing {
namespace {

struct Twins {
  Snippet snippet;
  std::string_view good;
  std::string_view bad;
};

std::string with(const Snippet& snippet, std::string_view part) {
  std::string text = text_of(snippet);
  return text.replace(text.find('$'), 1, part);
}

void expect_problem(Problem problem, const std::vector<Twins>& table) {
  for (const Twins& twins : table) {
    SCOPED_TRACE(twins.snippet.body);
    const Judgement good = judge_text(with(twins.snippet, twins.good));
    EXPECT_EQ(good.verdict, Verdict::Defined) << good.reason;
    const Judgement bad = judge_text(with(twins.snippet, twins.bad), {.steps = 100'000});
    EXPECT_EQ(name_of(bad.problem), name_of(problem)) << bad.reason;
    EXPECT_TRUE(bad.expectations.empty());
  }
}

TEST(Undefined, OutOfBounds) {
  expect_problem(Problem::OutOfBounds,
                 {{{"out[$] = 1;"}, "7", "8"},
                  {{"out[0] = in[in[0] - $];"}, "0", "1"},
                  {{"int a[2] = {1, 2}; out[0] = a[in[$]];"}, "1", "2"},
                  {{"struct { int a[2], b; } s = {0}; out[0] = s.a[in[$]];"}, "1", "2"},
                  {{"int a[2][2] = {0}; out[0] = a[0][in[$]];"}, "1", "2"},
                  {{"int3 v = 1; out[0] = v[in[$]];"}, "2", "3"},
                  {{"int3 v = 1; v[in[$]] = 2;"}, "2", "3"},
                  {{"out[0] = (in + $) - in;"}, "8", "9"},
                  {{"out[0] = vload3($, in).x;"}, "1", "2"},
                  {{"local int t[4]; t[$] = 1;"}, "3", "in[4]"}});
}

TEST(Undefined, Misaligned) {
  expect_problem(
      Problem::Misaligned,
      {{{"out[0] = (*(global const int2*)(in + $)).x;"}, "2", "1"},
       {{"out[0] = vload2(0, (global const int*)((global const char*)in + $)).x;"}, "4", "2"},
       {{"int a[4] $ = {0}; out[0] = (*(int4*)a).x;"}, "__attribute__((aligned(16)))", ""},
       {{"P p = {1, 2}; int* q = &p.b; out[0] = $;",
         "typedef struct __attribute__((packed)) { char a; int b; } P;"},
        "p.b",
        "*q"}});
}

TEST(Undefined, InvalidPointer) {
  expect_problem(
      Problem::InvalidPointer,
      {{{"global int* p = $; *p = 1;"}, "out", "0"},
       {{"int x = 1, *p = &x; { int y = 2; p = &$; } out[0] = *p;"}, "x", "y"},
       {{"int x = 1; out[0] = *f(&x, 2);", "int* f(int* p, int n) { return $; }"}, "p", "&n"},
       {{"int x = 1, *p = &x; for (;;) { int y = 2; p = &$; break; } out[0] = *p;"}, "x", "y"},
       {{"out[0] = in < $;"}, "in + 1", "out"},
       {{"out[0] = in - $;"}, "in", "out"},
       {{"int* p = out; *($ int*)p = 1;", "", kVersion2}, "global", "local"}});
}

TEST(Undefined, ReadOnlyWrite) {
  expect_problem(Problem::ReadOnlyWrite, {{{"$ int x = 1; *(int*)&x = 2;"}, "", "const"}});
}

TEST(Undefined, Aliasing) {
  expect_problem(Problem::Aliasing, {{{"float f = 1; out[0] = *($*)&f;"}, "uchar", "int"},
                                     {{"out[0] = 1; out[1] = *(global $*)out;"}, "uint", "short"}});
}

TEST(Undefined, Uninitialised) {
  expect_problem(
      Problem::Uninitialised,
      {{{"int x $; out[0] = x + 1;"}, "= 1", ""},
       {{"int x $; if (x) out[0] = 1;"}, "= 1", ""},
       {{"int x $; out[x & 1] = 1;"}, "= 1", ""},
       {{"int x $; switch (x) {}"}, "= 1", ""},
       {{"int x $; f(x);", "void f(int x) {}"}, "= 1", ""},
       {{"int x $; abs(x);"}, "= 1", ""},
       {{"int2 v; v.x = 1; out[0] = v.$;"}, "x", "y"},
       {{"int a[2]; a[0] = 1; out[0] = a[$];"}, "0", "1"},
       {{"for (int i = 0; i < 2; i++) { int x; if (i <= $) x = 1; out[i] = x; }"}, "1", "0"},
       {{"for (int i = 0; i < 2; i++) { int x = i ? $ : 1; out[i] = x; }"}, "2", "x"},
       {{"if (in[$]) goto skip; int x = 1; skip: out[0] = x;"}, "0", "1"},
       {{"for (int i = 0; i < $; i++) switch (i) { int x; case 0: x = 1; case 1: out[i] = x; }"},
        "1",
        "2"},
       {{"S s; s.a = 1; $; *(global S*)out = s;", "typedef struct { char a; int b; } S;"},
        "s.b = 2",
        ""},
       {{"local int t; if (ID == 0 || ID == $) t = 1; barrier(CLK_LOCAL_MEM_FENCE); out[ID] = t;",
         "", kFourItems},
        "2",
        "0"}});
}

TEST(Undefined, SignedOverflow) {
  expect_problem(Problem::SignedOverflow,
                 {{{"out[0] = INT_MAX + in[$];"}, "0", "1"},
                  {{"int x = INT_MIN + in[$]; out[0] = -x;"}, "1", "0"},
                  {{"ushort x = 65535; out[0] = x * ($)x;"}, "uint", "ushort"},
                  {{"$ x = 127; x++;"}, "char", "char2"},
                  {{"long x = LONG_MIN; x -= $;"}, "0", "1"}});
}

TEST(Undefined, UnspecifiedValue) {
  expect_problem(Problem::UnspecifiedValue,
                 {{{"int x = 1 / in[0]; out[0] = $;"}, "1", "x"},
                  {{"if (INT_MIN % -in[$]) out[0] = 1;"}, "2", "1"},
                  {{"out[0] = clamp(1, in[$], 2);"}, "2", "3"},
                  {{"int3 v = 1; out[0] = v.hi.$;"}, "x", "y"},
                  {{"struct { char a; int b; } s = {1, 2}; out[0] = ((char*)&s)[$];"}, "0", "1"},
                  {{"union { int i; char c; } u = {1}; u.c = 2; out[0] = u.$;"}, "c", "i"},
                  {{"bool b; *(uchar*)&b = $; out[0] = b;"}, "1", "2"}});
}

TEST(Undefined, BadBuiltinCall) {
  expect_problem(
      Problem::BadBuiltinCall,
      {{{"local int t[2]; event_t e = async_work_group_copy(t, in, 2, 0); $;"},
        "wait_group_events(1, &e)",
        ""},
       {{"local int t[2]; event_t e = async_work_group_strided_copy(t, in, 2, $, 0);"
         "wait_group_events(1, &e);"},
        "2",
        "0"},
       {{"printf(\"%d\\n\", $);"}, "1", "1.5f"},
       {{"out[ID] = work_group_broadcast(1, $);", "", kEightItemsVersion2}, "3", "4"},
       {{"atomic_store_explicit((global atomic_int*)out, 1, memory_order_$);", "", kVersion2},
        "release",
        "acquire"}});
}

TEST(Undefined, Unsequenced) {
  expect_problem(
      Problem::Unsequenced,
      {{{"int i = 0, j = 0; out[0] = i++ + $;"}, "j", "i"},
       {{"int i = 0; if (in[$]) i = i++;"}, "0", "1"},
       {{"int i = 0, j = 0; out[0] = f(&i) + $;", "int f(int* p) { return ++*p; }"}, "j", "i"},
       {{"int i = 0, j = 0, a[2] = {f(&i), f(&$)}; out[0] = a[0];",
         "int f(int* p) { return ++*p; }"},
        "j",
        "i"},
       {{"int i = 0, j = 0; struct { int a, b; } s = {f(&i), $}; out[0] = s.b;",
         "int f(int* p) { return ++*p; }"},
        "f(&j)",
        "f(&i)"}});
}

TEST(Undefined, MissingReturn) {
  expect_problem(Problem::MissingReturn,
                 {{{"out[0] = f(in[$]);", "int f(int x) { if (x) return 1; }"}, "1", "0"}});
}

TEST(Undefined, Recursion) {
  expect_problem(Problem::Recursion,
                 {{{"out[0] = f(0);",
                    "int f(int); int g(int x) { return $; } int f(int x) { return x ? g(x) : 1; }"},
                   "x",
                   "f(x - 1)"}});
}

TEST(Undefined, DataRace) {
  expect_problem(
      Problem::DataRace,
      {{{"out[$] = 1;", "", kFourItems}, "ID", "ID / 2"},
       {{"out[$] = 1;", "", kFourItems}, "ID", "LID"},
       {{"int x = out[ID ^ 1]; barrier($); out[ID] = x;", "", kFourItems},
        "CLK_GLOBAL_MEM_FENCE",
        "CLK_LOCAL_MEM_FENCE"},
       {{"out[ID] = 1; barrier(CLK_GLOBAL_MEM_FENCE); out[ID + 4] = out[ID ^ $];", "", kFourItems},
        "1",
        "2"},
       {{"local int t[2]; t[LID] = 1; $(CLK_LOCAL_MEM_FENCE); out[ID] = LID ? t[0] : 0;", "",
         kFourItems},
        "barrier",
        "mem_fence"},
       {{"int x = out[get_group_id(0)]; barrier(0); if (LID == $) out[get_group_id(0)] = x;", "",
         kFourItems},
        "2",
        "0"},
       {{"((global $*)out)[ID] = 1; ((global char*)out)[ID] = 2;", "", kFourItems},
        "char",
        "short"},
       {{"((global int2*)out)[$][ID] = 1;", "", "// @global 2\n"}, "ID", "0"},
       {{"if (ID) atomic_inc(out); else $;", "", kFourItems}, "atomic_inc(out)", "out[0]++"},
       {{"atomic_fetch_add_explicit((global atomic_int*)out, 1, memory_order_relaxed,"
         "memory_scope_$);",
         "", kEightItemsVersion2},
        "device",
        "work_group"},
       {{"local int t[4]; event_t e = async_work_group_copy(t, in, 2, 0); int x = t[$];"
         "wait_group_events(1, &e);"},
        "2",
        "1"},
       {{"local int t[2]; t[LID] = 1; $; event_t e = async_work_group_copy(out + 2 *"
         "get_group_id(0), t, 2, 0); wait_group_events(1, &e);",
         "", kFourItems},
        "barrier(CLK_LOCAL_MEM_FENCE)",
        ""}});
}

TEST(Undefined, DivergentBarrier) {
  expect_problem(
      Problem::DivergentBarrier,
      {{{"if (ID < $) barrier(0);", "", kFourItems}, "2", "1"},
       {{"if (ID < $) barrier(0); else barrier(0);", "", kFourItems}, "2", "3"},
       {{"if (ID < $) f(); else f();", "void f() { barrier(0); }", kFourItems}, "2", "3"},
       {{"for (int i = 0; i < 2; i++) if (i == $) barrier(0);", "", kFourItems}, "1", "LID"},
       {{"for (int i = 0; i < 2; i++) if (i == $) f();", "void f() { barrier(0); }", kFourItems},
        "1",
        "LID"},
       {{"int i = 0; again: if (i == $) barrier(0); if (++i < 2) goto again;", "", kFourItems},
        "1",
        "LID"},
       {{"barrier($ ? CLK_LOCAL_MEM_FENCE : CLK_GLOBAL_MEM_FENCE);", "", kFourItems}, "1", "LID"},
       {{"if (LID < $) work_group_any(1);", "", kEightItemsVersion2}, "4", "3"}});
}

TEST(Undefined, BadLaunch) {
  expect_problem(Problem::BadLaunch,
                 {{{"", "", "// @global 4\n// @local $\n"}, "2", "3"},
                  {{"", "__attribute__((reqd_work_group_size($, 1, 1)))", kFourItems}, "2", "4"}});
}

TEST(Unknown, IsNeverGuessed) {
  expect_problem(Problem::StepLimit,
                 {{{"while (in[$]) {}"}, "0", "1"}, {{"again: if (in[$]) goto again;"}, "0", "1"}});
  expect_problem(Problem::MemoryLimit, {{{"int a[$]; a[0] = 1;"}, "100", "1 << 30"}});
  expect_problem(Problem::Unsupported,
                 {{{"if (in[$]) out[0] = __builtin_parity(1);"}, "0", "1"},
                  {{"Wide v, *p = &v; if (in[$]) { v[20] = 1; v.s0 = p->lo.s1; }",
                    "typedef int Wide __attribute__((ext_vector_type(32)));"},
                   "0",
                   "1"},
                  {{"Outer s = {{1}}; out[0] = (($*)&s)->x;",
                    "typedef struct { int x; } Inner; typedef struct { int x; } Other;"
                    "typedef struct { Inner first; } Outer;"},
                   "Inner",
                   "Other"},
                  {{"struct S { struct S* self; int a, b; } s = {&s, $, 1}; out[0] = s.self->a;"},
                   "in[1]",
                   "s.b"},
                  {{"if (in[$]) goto inside; while (out[0]) { inside: ; }"}, "0", "1"}});
  expect_problem(Problem::Imprecise, {{{"if (in[6] / 3.0f < 2.0f) out[$] = 1;"}, "7", "8"},
                                      {{"out[ID] = 8 / $;", "", kEightItemsVersion2},
                                       "sub_group_reduce_add(1)",
                                       "(sub_group_reduce_add(1) - 1)"}});
}

TEST(Undefined, SaysWhereAndWho) {
  const Judgement judgement = judge_text(
      "// @clhunt 1\n// @global 4 2\n// @arg out int[7] 0\n"
      "kernel void k(global int* out) {\n"
      "  out[get_global_id(0) + 4 * get_global_id(1)] = 1;\n}\n");
  EXPECT_EQ(judgement.line, 5);
  EXPECT_THAT(*judgement.work_item, ::testing::ElementsAre(3, 1, 0));
  EXPECT_EQ(judgement.reason, "a write of 4 bytes at offset 28 is outside the 28 bytes of out");
  EXPECT_EQ(judgement.flaws.at(0).overrun_argument, 0);
}

TEST(Undefined, HonoursLineDirectives) {
  const Judgement judgement =
      judge_text(text_of({"f(0);", "#line 40 \"maths.h\"\nvoid f(global int* p) { *p = 1; }"}));
  EXPECT_EQ(judgement.file, "maths.h");
  EXPECT_EQ(judgement.line, 40);
}

}  // namespace
}  // namespace clhunt::oracle::testing
