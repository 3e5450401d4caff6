#include <gmock/gmock.h>

#include "runner/driver_messages.hpp"
#include "runner/merged_program.hpp"

namespace clhunt::runner {
namespace {

std::string oclgrind_cause(const std::string& function) {
  return without_details(fatal_message(
      "\nOCLGRIND FATAL ERROR (./src/core/WorkItem.cpp:1632)\nUndefined external function: " +
      function + "\nWhen creating kernel 'k'\n"));
}

TEST(LastWords, OneBugHasOneCauseWhateverItsTypes) {
  EXPECT_EQ(oclgrind_cause("llvm.fshl.v4i32"), oclgrind_cause("llvm.fshl.i8"));
  EXPECT_NE(oclgrind_cause("llvm.fshl.v4i32"), oclgrind_cause("llvm.usub.sat.v4i32"));
  EXPECT_EQ(without_details("LLVM ERROR: Cannot select: 0x55e0: v4f32 = fneg /a/b.cl:7"),
            without_details("LLVM ERROR: Cannot select: 0x77ab12: f64 = fneg /c/b.cl:19"));
  EXPECT_EQ(without_details("Symbols not found: [ _Z3expDh ]"),
            without_details("Symbols not found: [ _Z3powDv3_DhS_, _Z4fmodDhDh ]"));
  EXPECT_EQ(without_details("malloc(): invalid size (unsorted)"),
            without_details("double free or corruption (out)"));
}

TEST(LastWords, ArePrintable) {
  EXPECT_EQ(printable("a\x1b[0m \xff \xc3\xa9 \xed\xa0\x80\r\n", 100), "a?[0m ? \xc3\xa9 ???\n");
  EXPECT_EQ(printable("0123456789", 4), "01\n[...]\n89");
}

TEST(MergedProgram, RenamesWhatIsDeclaredAtFileScope) {
  const Case test{KernelRun{
      .source =
          "typedef struct { int a; } s0; enum { A, B = A }; constant int t[1] = {INT_MAX};\n"
          "kernel __attribute__((reqd_work_group_size(1, 1, 1))) void k(global int2* p) { s0 v = "
          "{t[B]}; p->s0 = abs(v.a); }",
      .kernel = "k"}};
  const MergedProgram merged = merge_sources(std::array{&test, &test});
  EXPECT_THAT(merged.kernels, testing::ElementsAre("k_t0", "k_t1"));
  EXPECT_THAT(
      merged.source,
      testing::EndsWith("typedef struct { int a; } s0_t1; enum { A_t1, B_t1 = A_t1 }; constant int "
                        "t_t1[1] = {INT_MAX};\n"
                        "kernel __attribute__((reqd_work_group_size(1, 1, 1))) void k_t1(global "
                        "int2* p) { s0_t1 v = {t_t1[B_t1]}; p->s0 = abs(v.a); }\n"));
}

}  // namespace
}  // namespace clhunt::runner
