// @clhunt 1
// @origin clhunt 0.1.0 seed 20000851 profile swarm
// @title wrong value with a loop: out[0] is 3299, not 1251
// @rule C99 Expressions: no operation here overflows. Intel's runtime and PoCL 7.1 give the same
// @+ wrong value for the module.
// @severity serious
// @cures "-cl-opt-disable" "unroll loops" "volatile loads" "hide every constant" "show the
// @+ arguments as constants" "volatile variables"
// @kernel k
// @global 1
// @local 1
// @arg out int[1] 0
// @arg a int 97
// @arg b int 1
// @arg c int 97
// @expect out 1251
// @outcome wrong-result "Intel CPU through clang-23 -c -fno-crash-diagnostics --target=spirv64v1.2 -o" "2026.22.10.0.01_160000" "wrong-result-4fd0bfc18422"
kernel void k(global int* out, int a, int b, int c) {
  for (int i = 0; i < 4; i++)
    c = c - *out & 1023;
  a = a + c * b;
  for (int i = 0; i < 2; i++)
    b += (c + a * 8) & 1023;
  *out = b;
}
