#include "reducer/slice.hpp"

#include <gmock/gmock.h>

#include "tests/reducer/sample.hpp"

namespace clhunt::reducer {
namespace {

std::optional<KernelRun> slice_of(const std::string& body, std::string_view output) {
  const KernelRun test = completed(
      "// @clhunt 1\n// @kernel k\n// @global 1\n// @local 1\n// @arg a int[2] 5 6\n"
      "// @arg b int[2] 7 8\n// @arg f float[2] 1.5 2.5\n"
      "kernel void k(global int* a, global int* b, global float* f) {\n" +
      body + "\n}\n");
  return slice_for_output(shared_frontend(), test, output, generic_capabilities());
}

TEST(Slice, KeepsOnlyWhatOneOutputDependsOn) {
  const std::string body =
      "int x = clz(a[1]); float whole; f[0] = fract(f[1], &whole); "
      "f[1] = whole; vstore2((int2)(x), 0, b); a[0] = x + 1;";
  const KernelRun of_a = slice_of(body, "a").value();
  EXPECT_EQ(squeezed(of_a.source),
            squeezed("kernel void k(global int* a) { int x = clz(a[1]); a[0] = x + 1; }"));
  EXPECT_EQ(of_a.arguments.size(), 1U);
  EXPECT_EQ(of_a.expectations, judged(of_a).expectations);

  const KernelRun of_f = slice_of(body, "f").value();
  EXPECT_TRUE(has_code(of_f, "f[0] = fract(f[1], &whole); f[1] = whole;"));
  EXPECT_FALSE(has_code(of_f, "clz"));
}

TEST(Slice, KeepsStoresToAnotherOutputThatAreReadBack) {
  const KernelRun slice =
      slice_of("b[0] = abs(a[1]); f[0] = ceil(f[0]) + floor(f[1]); a[0] = b[0]; b[1] = clz(a[0]);",
               "a")
          .value();
  EXPECT_TRUE(has_code(slice, "{ b[0] = abs(a[1]); a[0] = b[0]; }"));
}

TEST(Slice, GivesNothingIfTheOutputWouldChange) {
  EXPECT_FALSE(slice_of(
      "global int* p = b; b[0] = 1; f[0] = ceil(f[0]) + floor(f[1]) + trunc(f[1]); a[0] = *p;",
      "a"));
}

TEST(Slice, GivesNothingIfLittleWouldGoOrThereIsNoSuchOutput) {
  EXPECT_FALSE(slice_of("b[0] = f[0]; a[0] = b[0];", "a"));
  EXPECT_FALSE(slice_of("a[0] = 1;", "missing"));
}

}  // namespace
}  // namespace clhunt::reducer
