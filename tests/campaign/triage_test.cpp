#include <gmock/gmock.h>

#include <random>

#include "campaign/model/same_bug.hpp"
#include "campaign/model/tuning.hpp"
#include "campaign/store/damage.hpp"
#include "campaign/triage/finding_book.hpp"
#include "campaign/triage/steering.hpp"
#include "campaign/triage/traits.hpp"
#include "process/scratch_folder.hpp"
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

TEST(Traits, ACauseNamesWhatIsLeftInAReducedCase) {
  EXPECT_THAT(cause_of(kernel_with("*p = mad_sat((int2)(1), (int2)(2), (int2)(3)).x;")),
              ElementsAre("call:mad_sat"));
  EXPECT_THAT(cause_of(kernel_with("while (*p) vstore2(clz(vload2(0, p)), 0, p);")),
              ElementsAre("call:clz"));
  EXPECT_EQ(cause_of(kernel_with("*p = convert_int_sat_rtz(1.f);")),
            cause_of(kernel_with("*p = convert_char_sat(1.f);")));
  EXPECT_EQ(cause_of(kernel_with("*p = tan(1.f);")), cause_of(kernel_with("*p = half_sin(1.f);")));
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

TEST(Traits, AFailureAfterEarlierCasesExplainsNoneWithout) {
  const Case alone = kernel_with("*p = clz(*p);");
  Case later = alone;
  later.earlier = {alone};
  EXPECT_FALSE(explains(cause_of(later), traits_of(alone)));
}

TEST(Traits, AShortLoopDoesNotExplainALongOne) {
  Case test = kernel_with("while (*p) --*p;");
  const Traits cause = cause_of(test);
  EXPECT_TRUE(explains(cause, traits_of(test)));
  note_steps(test, 4'000'000);
  EXPECT_FALSE(explains(cause, traits_of(test)));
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

class Book : public testing::Test {
 protected:
  static Failure wrong_result(uint64_t seed, const std::string& body) {
    return {"driver",
            seed,
            kernel_with(body),
            {.outcome = Outcome::WrongResult, .signature = "wrong"},
            traits_of(kernel_with(body))};
  }

  Finding claim_next() { return book_.claim(book_.next_to_reduce("driver")->id); }
  FindingBook::Settled reduce_next_to(const std::string& body) {
    Finding finding = claim_next();
    finding.state = FindingState::Reduced;
    return book_.settle(finding, kernel_with(body),
                        [](const Case& test) { return traits_of(test); });
  }
  bool is_repeat(const Finding& claimed, const std::string& body) {
    return book_.is_repeat(claimed, kernel_with(body), traits_of(kernel_with(body)));
  }

  process::ScratchFolder folder_;
  Store store_{folder_.path()};
  FindingBook book_{folder_.path(), store_, {}};
};

TEST_F(Book, AReductionHandsBackTheCasesThatItsCauseDoesNotExplain) {
  book_.add(wrong_result(1, "*p = clz(*p) + abs(1);"), {});
  EXPECT_TRUE(book_.attribute(wrong_result(2, "if (*p) *p = clz(2);"), false));
  EXPECT_TRUE(book_.attribute(wrong_result(3, "if (*p) *p = hadd(1, 2);"), false));

  const FindingBook::Settled settled = reduce_next_to("*p = clz(*p);");
  EXPECT_EQ(settled.finding.value().hits, 2U);
  EXPECT_THAT(settled.unexplained, ElementsAre(testing::Field(&Failure::seed, 3U)));
  EXPECT_FALSE(book_.attribute(settled.unexplained.at(0), false));
  EXPECT_TRUE(book_.attribute(wrong_result(4, "*p = clz(4) + hadd(1, 2);"), false));
}

TEST_F(Book, ACallThatFailsByItselfWaitsForNoOtherReduction) {
  book_.add(wrong_result(1, "while (*p) *p = clz(*p) + abs(1);"), {});
  EXPECT_FALSE(book_.attribute(wrong_result(2, "*p = hadd(1, 2);"), false));
  const Finding call = book_.add(wrong_result(2, "*p = hadd(1, 2);"), {}).value();
  EXPECT_TRUE(book_.attribute(wrong_result(3, "*p = hadd(3, *p);"), true));
  EXPECT_FALSE(book_.attribute(wrong_result(4, "*p = rhadd(3, *p);"), true));

  const Finding next = claim_next();
  EXPECT_EQ(next.id, call.id);
  EXPECT_EQ(next.hits, 2U);
}

TEST_F(Book, AReductionEndsOnceItCanOnlyRepeatAnEarlierFinding) {
  book_.add(wrong_result(1, "while (*p) *p = 1;"), {});
  reduce_next_to("while (*p) *p = 1;");
  book_.add(wrong_result(2, "while (*p) if (p[1]) *p = 2;"), {});
  const Finding second = claim_next();

  EXPECT_FALSE(is_repeat(second, "while (*p) if (p[1]) *p = 2;"));
  EXPECT_FALSE(is_repeat(second, "while (*p);"));
  EXPECT_TRUE(is_repeat(second, "while (*p) *p = 2 + p[1];"));
}

TEST_F(Book, AFindingWhoseTurnsTwiceEndedTheRunIsAbandoned) {
  const std::string id = book_.add(wrong_result(1, "while (*p) *p = 1;"), {}).value().id;
  claim_next();
  ASSERT_TRUE(book_.attribute(wrong_result(2, "while (*p) *p = 2;"), false));
  FindingBook second(folder_.path(), store_, store_.records().findings);
  EXPECT_EQ(second.findings().at(0).state, FindingState::Waiting);
  second.claim(id);
  const FindingBook third(folder_.path(), store_, store_.records().findings);
  EXPECT_EQ(third.findings().at(0).state, FindingState::Abandoned);
}

TEST_F(Book, TheFindingThatHasHadLeastTimeGoesNextUntilAllHaveHadEnough) {
  const Failure small = wrong_result(1, "*p = clz(*p);");
  const std::string a = book_.add(small, {}).value().id;
  const std::string b = book_.add(wrong_result(2, "*p = hadd(*p, 1) + p[1];"), {}).value().id;
  std::vector<std::string> order;
  while (book_.next_to_reduce("driver") != nullptr && order.size() < 20) {
    Finding finding = claim_next();
    order.push_back(finding.id);
    finding.reducing_seconds += finding.reducing_seconds + tuning::kFirstTurn.count();
    book_.settle(finding, read_stored_case(case_path(folder_.path(), finding)), {});
  }
  EXPECT_THAT(order, ElementsAre(a, b, a, b, a, b, a, b));
}

TEST_F(Book, TwoCasesOfOneSeedAreTwoSamples) {
  book_.add(wrong_result(1, "*p = clz(*p);"), {});
  for (const char* body : {"*p = clz(2);", "*p = clz(3);", "*p = clz(3);"})
    ASSERT_TRUE(book_.attribute(wrong_result(2, body), false));
  EXPECT_THAT(book_.findings().at(0).samples, testing::SizeIs(2));
}

TEST_F(Book, FindingsThatReduceToOneCauseAreMerged) {
  book_.add(wrong_result(1, "*p = clz(*p) + 1;"), {});
  reduce_next_to("*p = clz(*p);");
  const Finding second = book_.add(wrong_result(2, "*p = clz(*p) + 2;"), {}).value();
  EXPECT_FALSE(reduce_next_to("*p = clz((char)*p);").finding);
  EXPECT_THAT(store_.records().findings, ElementsAre(testing::Field(&Finding::hits, 2U)));
  EXPECT_FALSE(std::filesystem::exists(finding_folder(folder_.path(), second)));
}

TEST_F(Book, ABarrierMiscompileIsOneFindingWhateverItsSymptom) {
  const auto stray_write = [](uint64_t seed, const std::string& body) {
    return Failure{"driver",
                   seed,
                   kernel_with(body),
                   {.outcome = Outcome::MemoryError, .signature = "stray"},
                   traits_of(kernel_with(body))};
  };
  book_.add(wrong_result(1, "*p = clz(*p);"), {});
  reduce_next_to("*p = clz(*p);");
  book_.add(wrong_result(2, "if (*p) barrier(1);"), {});
  reduce_next_to("int2 v; if (*p) barrier(1);");
  EXPECT_TRUE(book_.attribute(stray_write(3, "if (*p) barrier(2);"), false));
  EXPECT_FALSE(book_.attribute(stray_write(4, "*p = clz(*p);"), false));
  book_.add(stray_write(5, "if (*p) barrier(3);"), {});
  EXPECT_FALSE(reduce_next_to("while (*p) if (*p) barrier(3);").finding);
}

}  // namespace
}  // namespace clhunt::campaign
