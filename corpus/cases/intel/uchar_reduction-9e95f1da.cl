// C99 6.3.1.3 and 6.5.16.2: subtracting from a uchar wraps.
// @clhunt 1
// @origin clhunt 0.1.0 seed 104000919 profile memory
// @title Intel CPU: wrong value with a loop and an array: out[0] is 35, not 47
// @severity serious
// @cures "CL_CONFIG_CPU_VECTORIZER_MODE=1" "-cl-opt-disable" "peel loops" "hide every constant"
// @+ "show the arguments as constants" "volatile variables"
// @+ "CL_CONFIG_LLVM_OPTIONS=-opt-disable=vplan-vec -opt-bisect-verbose=false" on Intel CPU
// @+ 2026.22.10.0.01_160000
// @pass vplan-vec
// @kernel k
// @global 1
// @local 1
// @arg out int[1] 0
// @arg a uchar 0
// @arg b int 31
// @expect out 47
// @outcome wrong-result "Intel CPU" "2026.22.10.0.01_160000" "wrong-result-4fd0bfc18422"
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000" "" "Intel(R) Xeon(R) Processor @ 2.00GHz"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome pass "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
kernel void k(global int* out, uchar a, int b) {
  uchar c[33];
  for (int i = 0; i < 31; i++)
    c[i] = i;
  for (int i = 0; i < b; i++)
    a -= c[i];
  *out = a;
}
