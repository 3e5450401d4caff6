#include <gtest/gtest.h>

#include "tests/oracle/judging.hpp"

namespace clhunt::oracle::testing {
namespace {

TEST(Language, Integers) {
  expect_outputs({
      {{"out[0] = -7 / in[2]; out[1] = -7 % in[2]; out[2] = -8 >> in[1]; out[3] = 1 << 33;"},
       "-3 -1 -4 2"},
      {{"uchar c = 200; c += 100; out[0] = c; c = 1; out[1] = c << 9; out[2] = (char)255;"},
       "44 512 -1"},
      {{"out[0] = -1 < 1u; out[1] = -1 < 1L; out[2] = (ulong)-1 >> 60; out[3] = '\\xff';"},
       "0 1 15 -1"},
      {{"int i = 5; out[0] = i++; out[1] = ++i; out[2] = i--; i *= 1.5f; out[3] = i;"}, "5 7 7 9"},
      {{"bool b = 256; out[0] = b; b += 2; out[1] = b; b--; out[2] = !b; b = 0.5f; out[3] = b;"},
       "1 1 1 1"},
      {{"int n = 0; out[0] = (n++, 0) && n++; out[1] = n || n++; out[2] = n; out[3] = n ? 4 : 5;"},
       "0 1 1 4"},
      {{"out[0] = B; out[1] = C; out[2] = D; out[3] = sizeof(long3); out[4] = vec_step(int3);",
        "enum { A, B, C = B + 4, D };"},
       "1 5 6 32 4"},
      {{"int a, b; a = b = in[2] + 1; out[0] = a; out[1] = b; out[2] = ({ int t = a; t * t; });"},
       "3 3 9"},
  });
}

TEST(Language, Vectors) {
  expect_outputs({
      {{"int4 v = (int4)(1, (int2)(2, 3), 4); vstore4(v.wzyx, 0, out); vstore2(v.odd, 2, out);"},
       "4 3 2 1 2 4"},
      {{"int4 v = (int4)(1, 2, 3, 4); v.yx = v.xy; v.hi.x = 9; v.zw.yx += v.lo; vstore4(v, 0, "
        "out);"},
       "2 1 10 6"},
      {{"int3 v = {1, 2, 0}; v = v.zxy; v[in[2]] += 5; v.zx[in[1]] = 8; vstore3(v, 0, out);"},
       "8 1 7"},
      {{"global int4* p = (global int4*)out; p->zx = (int2)(1, 2); p[1][in[1]] = 3;"},
       "2 0 1 0 0 3"},
      {{"int2 v = (int2)(0, 5); vstore4((int4)(v > 1, !v), 0, out); vstore2(v && 1, 2, out);"},
       "0 -1 -1 0 0 -1"},
      {{"vstore2((int2)(1, -1) ? (int2)(3, 4) : 7, 0, out);"}, "7 4"},
      {{"uchar2 v = (uchar2)(1, 128); v <<= 9; v++; vstore2(convert_int2(v), 0, out);"}, "3 1"},
      {{"bool b = in[1]; int2 v = (int2)b; out[0] = v.y; out[1] = as_int(1.0f) >> 23;"}, "-1 127"},
      {{"out[0] = f(3).y + f(4).s0; out[1] = ((int2)(5, 6))[in[1]];",
        "int2 f(int x) { return (int2)(x, 2 * x); }"},
       "10 6"},
  });
}

TEST(Language, Aggregates) {
  constexpr std::string_view kTypes =
      "typedef struct { char c; int a[2]; int2 v; } S; typedef union { uint u; uchar b[4]; } U;"
      "S make(int x) { S s = {x, {x + 1}}; return s; } int take(S s) { return ++s.a[0]; }";
  expect_outputs({
      {{"S s = make(1), t = s; t.a[0] = 7; out[0] = take(s); out[1] = s.a[0]; out[2] = t.a[0];",
        kTypes},
       "3 2 7"},
      {{"out[0] = make(2).a[0] + make(5).c; out[1] = (in[0] ? make(1) : make(4)).c;", kTypes},
       "8 4"},
      {{"S s[2] = {[1].v = (int2)(3, 4), [0].a[1] = 5}; out[0] = s[1].v.y; out[1] = s->a[1];"
        "out[2] = s[1].c + 1;",
        kTypes},
       "4 5 1"},
      {{"S s = {1, 2, 3}; s = (S){s.a[1], {s.c}}; out[0] = s.c; out[1] = s.a[0];", kTypes}, "3 1"},
      {{"U u = {0x01020304}; u.b[3] = 0; out[0] = u.u; U w = {.b = {9}}; out[1] = w.u;", kTypes},
       "131844 9"},
      {{"int a[2][3] = {{1, 2, 3}, {4}}; int(*p)[3] = a + 1; out[0] = **p; out[1] = 2[a[0]];"
        "out[2] = &a[0][3] - a[0];"},
       "4 3 3"},
      {{"char s[4] = \"hi\", t[] = {\"abc\"}, u[2] = \"xy\"; out[0] = s[1]; out[1] = s[3];"
        "out[2] = sizeof t + t[2]; out[3] = u[1];"},
       "105 0 103 121"},
      {{"struct N { struct N* next; int x; } b = {0, 2}, a = {&b, 1};"
        "for (struct N* p = &a; p; p = p->next) out[p->x] = 5;"},
       "0 5 5"},
      {{"int* p = (private int[]){4, 5}; p[1]++; out[0] = *++p; int x = {3}; out[1] = x;"}, "6 3"},
      {{"out[0] = table[in[1]]; out[1] = *last; out[2] = name[1];",
        "constant int table[] = {1, 2 * 3, 7}; constant int* constant last = table + 2;"
        "constant char* constant name = \"ab\";"},
       "6 7 98"},
      {{"*(global P*)out = (P){1, 2};", "typedef struct { char c; int i; } P;"}, "? 2"},
      {{"total += 2; static int calls; out[0] = total + ++calls;", "global int total = 5;",
        kVersion2},
       "8"},
  });
}

TEST(Language, ControlFlow) {
  expect_outputs({
      {{"for (int i = 0; i < 8; i++) { if (i == 1) continue; if (i == 4) break; out[i] = i + 1; }"},
       "1 0 3 4"},
      {{"int i = 0; do out[i] = 2; while (++i < in[0]); while (i < 3) out[i++] = 1;"}, "2 1 1"},
      {{"for (int i = 0; i < 5; i++) switch (i) { case 0: out[i]++; default: out[i]++; break;"
        "case 2 ... 3: out[i] = 7; continue; case 1 + 3: { out[i] = 9; } }"},
       "2 1 7 7 9"},
      {{"int i = 0; again: out[i] = i + 1; if (++i < 3) goto again; goto end; out[3] = 1; end:;"},
       "1 2 3"},
      {{"goto inside; { int a[1]; inside: a[0] = 4; out[0] = a[0]; }"}, "4"},
      {{"out[0] = f(f(1, 2), f(3, 4));", "int f(int a, int b) { return a * 10 + b; }"}, "154"},
      {{"other(out);", "kernel void other(global int* p) { p[1] = 3; }"}, "0 3"},
      {{"out[0] = f(1) + f(1.0f);",
        "__attribute__((overloadable)) int f(int x) { return 1; }"
        "__attribute__((overloadable)) int f(float x) { return 20; }"},
       "21"},
  });
}

// With x = 1 + 2^-12, x * x is 1 + 2^-11 + 2^-24, whose last term is lost in rounding.
std::string square_minus_one(std::string_view before, std::string_view body) {
  return output_of(
      "// @clhunt 1\n// @global 1\n// @arg out float[1] 0\n// @arg x float 0x1.001p0\n" +
      std::string(before) + "\nkernel void k(global float* out, float x) {" + std::string(body) +
      "}");
}

TEST(Language, ContractionAllowsBothResults) {
  const std::string unfused = "0.00048828125";
  EXPECT_EQ(square_minus_one("", "*out = x * x - 1;"), unfused + "..0.0004883408546447754");
  EXPECT_EQ(square_minus_one("#pragma OPENCL FP_CONTRACT OFF", "*out = x * x - 1;"), unfused);
  for (const std::string_view apart :
       {"float p = x * x; *out = p - 1;", "float p[] = {x * x}; *out = -1; *out += p[0];",
        "float p = -(x * x) * 1; *out = -p - 1;"}) {
    EXPECT_EQ(square_minus_one("", apart), unfused + "..0.0004884004592895508") << apart;
  }
  EXPECT_EQ(square_minus_one("", "*out = x * x;"), "1.00048828125");
}

TEST(Language, FloatingTypes) {
  expect_outputs({
      {{"float f = 2.5f; f *= in[3]; out[0] = f; out[1] = -f; out[2] = f > 7; out[3] = NAN != "
        "NAN;"},
       "7 -7 1 1"},
      {{"out[0] = INFINITY > MAXFLOAT; out[1] = HUGE_VAL == HUGE_VALF; out[2] = isnan(NAN); out[3] "
        "= as_int(NAN) + 0;"},
       "1 1 1 ?"},
      {{"double d = 16777217; out[0] = d - 16777216; out[1] = (float)d == 16777216;"}, "1 1"},
      {{"half h = 1.5; h += in[2]; out[0] = h * 2;",
        "#pragma OPENCL EXTENSION cl_khr_fp16 : enable"},
       "7"},
      {{"out[0] = 0.1 == 0.1f;", "", "// @options -cl-single-precision-constant\n// @global 1\n"},
       "1"},
      {{"float a[2] = {in[1] / 3.0f, 2}, b = a[0]; out[0] = b * 30 + 0.5f; out[1] = b < a[1];"},
       "10 1"},
  });
}

TEST(Language, TracesWhatRanAndWhatWasConstant) {
  const KernelRun test = completed(
      text_of({"for (int i = 0; i < 3; i++) out[i] = in[2] * 5 + i; if (in[0]) out[7] = 1 - 9;"}));
  const syntax::Tree tree = *shared_frontend().parse(test.source, "", generic_capabilities()).tree;
  const Trace trace = *judge(tree, test, generic_capabilities(), {.trace = true}).trace;
  const auto find = [&](const auto& nodes, std::string_view text) {
    return std::ranges::find(nodes, text,
                             [&](const auto& node) { return node.place.range.in(test.source); }) -
           nodes.begin();
  };
  EXPECT_EQ(trace.statement_runs.at(find(tree.stmts, "out[i] = in[2] * 5 + i;")), 3);
  EXPECT_EQ(trace.statement_runs.at(find(tree.stmts, "out[7] = 1 - 9;")), 0);
  EXPECT_EQ(trace.constant_value.at(find(tree.exprs, "in[2] * 5")), std::vector<uint64_t>{10});
  EXPECT_TRUE(trace.constant_value.at(find(tree.exprs, "in[2] * 5 + i")).empty());
  EXPECT_EQ(trace.first_value.at(find(tree.exprs, "in[2] * 5 + i")), std::vector<uint64_t>{10});
  EXPECT_FALSE(trace.expression_ran.at(find(tree.exprs, "1 - 9")));
}

TEST(Language, ExpectsOnlyWhatMayBeWritten) {
  const Judgement idle = judge_text(text_of({""}));
  ASSERT_EQ(idle.expectations.size(), 1);
  EXPECT_EQ(idle.expectations[0].name, "out");
  EXPECT_FALSE(idle.stored);
  const Judgement cast = judge_text(text_of({"*(global int*)in = 9;"}));
  ASSERT_EQ(cast.expectations.size(), 2);
  EXPECT_EQ(cast.expectations[1].lanes[0], Allowed::exactly(9));
  EXPECT_TRUE(cast.stored);
}

}  // namespace
}  // namespace clhunt::oracle::testing
