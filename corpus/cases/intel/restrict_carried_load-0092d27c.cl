// @clhunt 1
// @origin clhunt 0.1.0 seed 19003624 profile loops
// @title wrong value with a loop: out[9] is 5, not 6
// @rule C99 Statements: a trip reads what an earlier trip has stored.
// @severity serious
// @cures "CL_CONFIG_CPU_VECTORIZER_MODE=1" "-cl-opt-disable" "peel loops" "volatile loads" "hide
// @+ every constant" "show the arguments as constants" "volatile variables"
// @+ "CL_CONFIG_LLVM_OPTIONS=-opt-disable=vplan-vec -opt-bisect-verbose=false"
// @pass vplan-vec
// @kernel k
// @global 1
// @local 1
// @arg in int[4] 4 0 9 0
// @arg out int[16] 0
// @expect in 4 0 9 0
// @expect out 0 0 0 0 0 1 2 3 4 6 8 10 12 0 0 0
// @outcome wrong-result "Intel CPU" "2026.22.10.0.01_160000" "wrong-result-4fd0bfc18422"
kernel void k(global int* in, global int* restrict out) {
  for (int i = 0; i < in[2]; i++)
    out[i + 4] = out[i] + i;
}
