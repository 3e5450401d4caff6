#include <fmt/core.h>
#include <gmock/gmock.h>

#include <random>

#include "tests/oracle/judging.hpp"

namespace clhunt::oracle::testing {
namespace {

constexpr std::string_view kOpenMacros =
    "#define OPEN (native_sin((float)in[1]) > 0.5f)\n#define ANY ((int)native_sin((float)in[1]))\n"
    "typedef struct { int a, b; } Pair;\n"
    "Pair pick(int c) { Pair p = {1, 2}; if (c) { p.b = 3; return p; } return p; }";

Judgement judge_open(std::string_view body, std::string_view header = "") {
  return judge_text(text_of({body, kOpenMacros, header}));
}

TEST(OpenValues, ABranchOpensOnlyWhatDependsOnIt) {
  expect_outputs({
      {{"out[0] = 4; if (OPEN) out[1] = 1; out[2] = 5;", kOpenMacros}, "4 ? 5"},
      {{"int a = 1, b = 2; if (OPEN) { a = 7; b = 3; } else a = 7; out[0] = a; out[1] = b;",
        kOpenMacros},
       "7 ?"},
      {{"out[0] = 4; if (OPEN) return; out[1] = 1;", kOpenMacros}, "4 ?"},
      {{"switch (ANY) { case 1: out[0] = 2; break; default: out[0] = 2; out[1] = 1; }",
        kOpenMacros},
       "2 ?"},
      {{"Pair p = pick(OPEN); out[0] = p.a; out[1] = p.b;", kOpenMacros}, "1 ?"},
      {{"out[0] = OPEN ? 6 : 6; out[1] = OPEN && 0; out[2] = 1;", kOpenMacros}, "6 0 1"},
      {{"for (int i = 0; i < 3; i++) { if (OPEN) break; out[i] = 1; } out[4] = 9;", kOpenMacros},
       "? ? ? 0 9"},
  });
}

TEST(OpenValues, ALoopWithAnOpenExitComesToAnEnd) {
  expect_outputs({
      {{"uint n = 0, t[2] = {3, 3}; while (OPEN) { n++; t[1] += n; } out[0] = n; out[1] = t[0]; "
        "out[2] = t[1];",
        kOpenMacros},
       "? 3 ?"},
      {{"int n = 0; do { for (int i = 0; i < ANY; i++) n ^= i; } while (OPEN); out[0] = n; out[1] "
        "= 2;",
        kOpenMacros},
       "? 2"},
  });
}

TEST(OpenValues, AnAddressOpensOnlyWhatItMayReach) {
  expect_outputs({
      {{"out[1 + OPEN] = 5; out[0] = 1; out[4] = 2;", kOpenMacros}, "1 ? ? 0 2"},
      {{"out[0] = in[ANY & 7]; out[1] = in[clamp(ANY, 0, 7)]; out[2] = 3;", kOpenMacros}, "? ? 3"},
      {{"int i = ANY; if (i >= 2 && i < 4) out[i] = 1; out[5] = 1;", kOpenMacros}, "0 0 ? ? 0 1"},
      {{"global int* p = OPEN ? out : out + 1; *p = 1; out[2] = 8;", kOpenMacros}, "? ? 8"},
      {{"out[(int)clamp(native_sin(2.0f), 1.0f, 2.5f)] = 4; out[3] = fmin(fmax(native_sin(2.0f), "
        "0), 9) * 2;",
        kOpenMacros},
       "0 ? ? ?"},
      {{"int4 v = 1; v[ANY & 3] = 2; out[0] = v.y; out[1] = 1;", kOpenMacros}, "? 1"},
  });
}

TEST(OpenValues, WhatMayBeUndefinedIsNeitherCalledDefinedNorUndefined) {
  for (const char* body :
       {"out[0] = 4; out[1] = in[ANY];", "out[0] = 4; int a; if (OPEN) a = 1; out[1] = a;"}) {
    const Judgement judgement = judge_open(body);
    EXPECT_EQ(judgement.verdict, Verdict::Unknown) << body;
    ASSERT_TRUE(judgement.has_output) << body;
    EXPECT_EQ(judgement.expectations[0].lane(0), Allowed::exactly(4));
  }
  for (const char* body :
       {"if (OPEN) out[8] = 1;", "global int* restrict p = out; *p = 1; if (OPEN) *out = 2;",
        "if (OPEN) barrier(CLK_LOCAL_MEM_FENCE);"}) {
    EXPECT_EQ(judge_open(body).problem, Problem::Imprecise) << body;
    EXPECT_FALSE(judge_open(body).has_output) << body;
  }
}

TEST(OpenValues, ARaceThatMayHappenOpensTheBuffer) {
  const Judgement judgement =
      judge_open("out[4 + ID] = out[0]; if (ID == 3 && OPEN) out[0] = 1;", kFourItems);
  EXPECT_EQ(judgement.verdict, Verdict::Unknown);
  EXPECT_EQ(judgement.expectations.at(0).lane(4).kind, Allowed::Kind::Anything);
}

// Statements over three variables, an array and the output. HIDE(x) is x, or else an open value.
std::string random_statement(std::mt19937& random, int depth, bool in_loop) {
  const auto pick = [&](std::initializer_list<const char*> words) {
    return words.begin()[random() % words.size()];
  };
  const auto value = [&] {
    const std::string left = pick({"a", "b", "c", "t[a & 3]", "t[1]", "3u", "HIDE(b)"});
    return fmt::format("({} {} {})", left, pick({"+", "^", "&", "*", "<", "-"}), random() % 8);
  };
  const auto inner = [&](bool loop) {
    const std::string first = random_statement(random, depth - 1, loop);
    return "{" + first + random_statement(random, depth - 1, loop) + "}";
  };
  const std::string operand = value();
  switch (random() % (depth == 0 ? 4 : 8)) {
    case 0: return fmt::format("{} = {};", pick({"a", "b", "c"}), operand);
    case 1: return fmt::format("t[{} & 3] = 5;", operand);
    case 2: return fmt::format("out[{}] = {};", random() % 4, operand);
    case 3:
      return fmt::format("if (HIDE({}) > 2) {};", operand,
                         in_loop ? pick({"break", "continue"}) : "return");
    case 4:
      return fmt::format(
          "for (uint i = 0; i < (HIDE({}) & 3); i++, c = 0) {{ if (i > 2) break; {} }}", operand,
          inner(true));
    case 5: return fmt::format("if ({} < 4) {}", operand, inner(in_loop));
    default: {
      const std::string body = inner(in_loop);
      return fmt::format("if (HIDE({}) < 4) {} else {}", operand, body, inner(in_loop));
    }
  }
}

TEST(OpenValues, HidingValuesNeverRulesOutTheTrueOutput) {
  std::mt19937 random(14);
  size_t known_lanes = 0;
  for (int round = 0; round < 60; ++round) {
    std::string body = "uint a = 1, b = 6, c = 2, t[4] = {0, 1, 2, 3};";
    for (int count = 0; count < 3; ++count) body += random_statement(random, 2, false);
    body += "out[4] = a; out[5] = b; out[6] = c; out[7] = t[2];";
    const Judgement exact = judge_text(text_of({body, "#define HIDE(x) (x)"}));
    const Judgement open = judge_text(text_of({body, "#define HIDE(x) as_uint(native_sin(1.0f))"}));
    ASSERT_EQ(exact.verdict, Verdict::Defined) << body;
    ASSERT_EQ(open.verdict, Verdict::Defined) << body << open.reason;
    for (size_t lane = 0; lane < 8; ++lane) {
      const Allowed& allowed = open.expectations[0].lane(lane);
      EXPECT_TRUE(admits(allowed, Scalar::Int, exact.expectations[0].lane(lane).low))
          << lane << body;
      known_lanes += allowed.is_exact() ? 1 : 0;
    }
  }
  EXPECT_GT(known_lanes, 100);
}

}  // namespace
}  // namespace clhunt::oracle::testing
