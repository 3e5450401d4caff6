#include <gmock/gmock.h>

#include <random>

#include "campaign/triage/sorting.hpp"
#include "campaign/triage/steering.hpp"
#include "campaign/triage/traits.hpp"
#include "testcase/case_text.hpp"

namespace clhunt::campaign {
namespace {

using testing::ElementsAre;

Case kernel_with(const std::string& body) {
  return {KernelRun{.source = "kernel void k(global int* p) { " + body + " }\n",
                    .kernel = "k",
                    .launch = {{4}, {4}, {}}}};
}

Traits traits_of(const Case& test) {
  static syntax::Frontend frontend;
  return campaign::traits_of(frontend, test, generic_capabilities());
}
Traits cause_of(const Case& test) { return campaign::cause_of(traits_of(test)); }

TEST(Detours, NeverDisableAPass) {
  using diagnosis::Answer;
  using Kind = diagnosis::Experiment::Kind;
  diagnosis::Evidence bug{.answers = {{{Kind::Pass, "LLVM=-opt-disable=vectorise"}, Answer::Cures}},
                          .is_complete = true};
  EXPECT_EQ(detour_round(bug), nullptr);

  bug.answers.push_back({{Kind::Switch, "VECTORISER=off"}, Answer::Cures});
  EXPECT_EQ(detour_round(bug), &bug.answers.back().experiment);
}

TEST(Traits, ACauseNamesWhatIsLeftInAReducedCase) {
  EXPECT_THAT(cause_of(kernel_with("*p = mad_sat((int2)(1), (int2)(2), (int2)(3)).x;")),
              ElementsAre("call:mad_sat"));
  EXPECT_THAT(cause_of(kernel_with("while (*p) vstore2(clz(vload2(0, p)), 0, p);")),
              ElementsAre("call:clz"));
  EXPECT_EQ(cause_of(kernel_with("*p = convert_int_sat_rtz(1.f);")),
            cause_of(kernel_with("*p = convert_char_sat(1.f);")));
  EXPECT_THAT(cause_of(kernel_with("if (*p) *p = 1; else barrier(1);")),
              ElementsAre("barrier", "barrier-in-branch", "branch"));
  EXPECT_THAT(cause_of(kernel_with("uchar c = 0; for (;;) while (c) c--;")),
              ElementsAre("loop", "narrow", "nested-loop"));
  EXPECT_THAT(cause_of(kernel_with("*p = 7 % *p;")), ElementsAre("operator:%", "type:int"));
}

TEST(Traits, ComeFromWhatTheSourceMeansAndNotFromItsSpelling) {
  EXPECT_THAT(cause_of(kernel_with(
                  "\n#define SYNC barrier(1)\n#if 0\n*p = clz(1);\n#endif\nwhile (*p) SYNC;")),
              ElementsAre("barrier", "barrier-in-loop", "loop"));
  EXPECT_EQ(cause_of(kernel_with("__local unsigned char c; *p = c;")),
            cause_of(kernel_with("local uchar c; *p = c;")));
  EXPECT_THAT(cause_of(kernel_with("size_t i = get_global_id(0); p[i] = as_int(1.f);")),
              ElementsAre("operator:as", "type:int"));
  EXPECT_THAT(cause_of(kernel_with("struct S { int a; } s = {1}; *p = s.a;")),
              ElementsAre("initialiser", "struct"));
}

TEST(Traits, AFlushThatNoWaitNeedsIsTheCause) {
  const std::string calls =
      "host-api\nthread\nq0 = queue\nb0 = buffer size=8 use-host-ptr\nread q0 b0 size=8\n";
  EXPECT_THAT(cause_of(testcase::parse_case(calls)), ElementsAre("api:use-host-ptr", "host-api"));
  EXPECT_THAT(cause_of(testcase::parse_case(calls + "flush q0\n")),
              ElementsAre("api:flush", "host-api"));
}

TEST(Traits, ACallbackIsTheCauseWhateverItsCommand) {
  const std::string calls = "host-api\nthread\nq0 = queue\nb0 = buffer size=8\n";
  EXPECT_EQ(cause_of(testcase::parse_case(calls + "write q0 b0 size=8 blocking callback\n")),
            cause_of(testcase::parse_case(calls + "read q0 b0 size=8 blocking callback\n")));
}

TEST(Traits, NameEarlierCasesAndALongRun) {
  Case test = kernel_with("*p = clz(*p);");
  test.earlier = {test};
  EXPECT_THAT(cause_of(test), ElementsAre("call:clz", "earlier-cases"));
  note_steps(test, 4'000'000);
  EXPECT_THAT(traits_of(test), testing::Contains("long-running"));
}

TEST(Steering, LearnsEachTriggerAndLeavesTheRestAlone) {
  std::mt19937 random(1);
  Steering steering;
  for (int test = 0; test < 600; ++test) {
    Traits traits = {"everywhere"};
    for (const char* trait : {"vload", "struct", "narrow", "loop", "switch", "goto"}) {
      if (random() % 3 == 0) traits.insert(trait);
    }
    const bool fails =
        traits.contains("vload") || (traits.contains("struct") && traits.contains("narrow"));
    steering.observe({traits, "mix", fails ? Yield::KnownFailure : Yield::Nothing});
  }
  steering.relearn({});
  EXPECT_LT(steering.offer({"everywhere", "vload"}, "mix"), 0.06);
  EXPECT_GT(steering.offer({"everywhere", "vload"}, "mix"), 0);
  EXPECT_LT(steering.offer({"everywhere", "struct", "narrow"}, "mix"), 0.06);
  EXPECT_EQ(steering.offer({"everywhere", "struct", "loop"}, "mix"), 1);
}

TEST(Steering, KeepsKnownFailuresRareEvenWhereMostKernelsWouldFail) {
  Steering steering;
  const auto kernel = [](int number) { return Traits{number % 5 == 0 ? "plain" : "vload"}; };
  for (int number = 0; number < 3000; ++number) {
    const bool fails = number % 60 == 1;
    steering.observe(
        {{fails ? "vload" : "plain"}, "mix", fails ? Yield::KnownFailure : Yield::Nothing});
  }
  steering.relearn({});
  double run = 0;
  double failing = 0;
  for (int number = 0; number < 10'000; ++number) {
    const double chance = steering.offer(kernel(number), "mix");
    run += chance;
    failing += kernel(number).contains("vload") ? chance : 0;
  }
  EXPECT_LT(failing / run, 0.05);
}

TEST(Steering, PrefersTheProfileThatFindsAsMuchInLessTime) {
  Steering steering;
  for (int test = 0; test < 1000; ++test) {
    const Yield yield = test % 100 == 0 ? Yield::NewFailure : Yield::Nothing;
    steering.observe({{}, "cheap", yield, 0.1});
    steering.observe({{}, "dear", yield, 0.3});
  }
  steering.relearn({});
  EXPECT_EQ(steering.offer({}, "cheap"), 1);
  EXPECT_NEAR(steering.offer({}, "dear"), 0.4, 0.02);
}

}  // namespace
}  // namespace clhunt::campaign
