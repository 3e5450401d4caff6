// @clhunt 1
// @origin clhunt 0.1.0 seed 20003091 profile idioms
// @title wrong value with a loop and an array: out[0] is -9, not -8
// @rule C99 Statements: each trip reads an element before the next overwrites it. Intel's runtime
// @+ and PoCL 7.1 give the same wrong value for the module.
// @severity serious
// @cures "-cl-opt-disable" "peel loops" "unroll loops" "hide every constant" "volatile variables"
// @kernel k
// @global 1
// @local 1
// @arg out int[1] 0
// @arg a int 0
// @expect out -8
// @outcome wrong-result "Intel CPU through clang-23 -c -fno-crash-diagnostics --target=spirv64v1.2 -o" "2026.22.10.0.01_160000" "wrong-result-4fd0bfc18422"
kernel void k(global int* out, int a) {
  int b[14];
  for (int i = 0; i < 14; i++)
    b[i] = i;
  for (int i = 0; i < 9; i++)
    b[i] = b[i + 1];
  a -= b[7];
  *out = a;
}
