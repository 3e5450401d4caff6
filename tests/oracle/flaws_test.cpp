#include <gmock/gmock.h>

#include "tests/oracle/judging.hpp"

namespace clhunt::oracle::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::HasSubstr;

Problem problem_in(const Snippet& snippet) { return judge_text(text_of(snippet)).problem; }

TEST(Promises, ARestrictPointerMustBeTheOnlyWayToWhatIsWritten) {
  constexpr std::string_view kWrites =
      "int f(global int* restrict a, global int* b) { a[1] = 1; b[0] = 2; return a[1]; }";
  EXPECT_EQ(problem_in({"out[3] = f(out, out + in[1]);", kWrites}), Problem::BrokenPromise);
  EXPECT_EQ(problem_in({"out[3] = f(out, out); out[1] = 4;", kWrites}), Problem::None);
  EXPECT_EQ(
      problem_in({"out[3] = f(out, out);",
                  "int f(global int* restrict a, global int* restrict b) { return *a + *b; }"}),
      Problem::None);
  EXPECT_EQ(problem_in({"g(out);",
                        "void f(global int* restrict a) { *a = 1; } void g(global int* restrict b) "
                        "{ f(b); *b += 1; }"}),
            Problem::None);
  EXPECT_EQ(problem_in({"global int* restrict p = out; *p = 1; out[1] = out[0];"}),
            Problem::BrokenPromise);
  EXPECT_EQ(problem_in({"{ global int* restrict p = out; *p = 1; } out[1] = out[0];"}),
            Problem::None);
}

TEST(Promises, AttributesMustHold) {
  EXPECT_EQ(
      problem_in({"*out = f(out);", "__attribute__((const)) int f(global int* p) { return *p; }"}),
      Problem::BrokenPromise);
  EXPECT_EQ(
      problem_in({"*out = f(out);", "__attribute__((pure)) int f(global int* p) { return *p; }"}),
      Problem::None);
  EXPECT_EQ(problem_in({"int a; *out = f(&a);",
                        "int f(int* p) __attribute__((pure)); int f(int* p) { return *p = 1; }"}),
            Problem::BrokenPromise);
  EXPECT_EQ(
      problem_in(
          {"S s = {1}; *out = f(s);",
           "typedef struct { int a; } S; constant int c[2] = {1, 2};\n"
           "__attribute__((const)) int f(S s) { int t[2] = {s.a}; s.a = 0; return t[0] + c[1]; }"}),
      Problem::None);
  EXPECT_EQ(problem_in({"f();", "__attribute__((noreturn)) void f(void) {}"}),
            Problem::BrokenPromise);
  EXPECT_EQ(problem_in({"__builtin_assume(in[1] == 2);"}), Problem::BrokenPromise);
}

TEST(Printf, TakesOnlyWhatOpenClDefines) {
  for (const char* call :
       {R"(printf("%zu", ID);)", R"(printf("%lf", 1.0);)", R"(printf("%u", -1);)",
        R"(printf("%v2hlu", (int2)1);)", R"(constant char* s = "a"; printf("%s", s);)"}) {
    EXPECT_EQ(problem_in({call}), Problem::BadBuiltinCall) << call;
  }
  EXPECT_EQ(problem_in({R"(printf("%u %hhx %s", 1, (char)-1, "a");)"}), Problem::None);
  EXPECT_THAT(*judge_text(text_of({R"(printf("%zu", ID);)", "",
                                   "// @options -cl-std=CL3.1\n// @global 1\n"}))
                   .printed,
              ElementsAre("0"));
}

TEST(Flaws, AllAreListedWithTheGravestFirst) {
  const Judgement judgement =
      checked(text_of({"local int carry;\n"
                       "carry = 0;\n"
                       "barrier(CLK_LOCAL_MEM_FENCE);\n"
                       "out[ID] = carry + (INT_MAX + in[ID] < 0);\n"
                       "if (LID == 3) carry += 5;\n"
                       "out[ID + 8] = 1;",
                       "", kEightItems}));
  const int first = judgement.flaws.back().line - 1;
  const auto flaw = [first](Problem problem, int line) {
    return ::testing::AllOf(Field(&Flaw::problem, problem), Field(&Flaw::line, first + line));
  };
  EXPECT_THAT(judgement.flaws,
              ElementsAre(flaw(Problem::OutOfBounds, 5), flaw(Problem::DataRace, 4),
                          flaw(Problem::SignedOverflow, 3), flaw(Problem::DataRace, 1)));
  EXPECT_THAT(judgement.flaws.back().reason, HasSubstr("the same value"));
}

TEST(Flaws, AStoreToALaneIsCalledAWriteOfTheVector) {
  const Judgement judgement = judge_text(
      text_of({"global int2* v = (global int2*)out; if (ID == 0) v->x = 1; if (ID == 1) v->y = 2;",
               "", kFourItems}));
  EXPECT_THAT(judgement.reason,
              ::testing::AllOf(HasSubstr("a write of out"), HasSubstr("the whole vector"),
                               ::testing::Not(HasSubstr("a read"))));
}

TEST(Flaws, ASourceThatClangCannotReadHasOne) {
  const KernelRun rejected = {.source = "kernel void k() {\n  x = 1;\n}", .source_line = 10};
  const Judgement judgement = judge(shared_frontend(), rejected, {});
  EXPECT_EQ(judgement.problem, Problem::DoesNotBuild);
  EXPECT_EQ(judgement.line, 11);
  const KernelRun fatal = {.source = "#pragma clang __debug crash\n"};
  EXPECT_EQ(judge(shared_frontend(), fatal, {}).problem, Problem::FrontendFailed);
}

TEST(Limits, DeeperNestingIsCutOff) {
  std::string body = "out[0] = 1";
  for (int i = 0; i < 5000; ++i) body += " ^ 1";
  EXPECT_EQ(judge_text(text_of({body + ";"})).problem, Problem::Unsupported);
}

TEST(Limits, BracketsMayBeNestedAsDeepAsACaseAllows) {
  std::string nested = "*out = ";
  std::string chain = "*out = 0";
  for (int depth = 0; depth < 1990; ++depth) {
    nested += "(1 + ";
    chain += " + 1 + in[0]";
  }
  EXPECT_EQ(output_of(text_of({nested + "7" + std::string(1990, ')') + ";"})), "1997");
  EXPECT_EQ(output_of(text_of({chain + ";"})), "1990");
}

}  // namespace
}  // namespace clhunt::oracle::testing
