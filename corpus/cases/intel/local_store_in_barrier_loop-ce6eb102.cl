// @clhunt 1
// @origin clhunt 0.1.0 seed 19005998 profile barriers
// @title wrong value with a barrier in a loop and local memory: out[0] is 15, not 0
// @rule C99 Expressions: a load gives the value that the same work-item has last stored.
// @note It fails with --env CL_CONFIG_CPU_VECTORIZER_MODE=1.
// @severity serious
// @cures "-cl-opt-disable" "without CL_CONFIG_CPU_VECTORIZER_MODE=1" "peel loops" "unroll loops"
// @+ "volatile loads" "hide every constant" "show the arguments as constants" "volatile variables"
// @+ "CL_CONFIG_LLVM_OPTIONS=-opt-disable=licm -opt-bisect-verbose=false"
// @pass licm
// @kernel k
// @global 1
// @local 1
// @arg out int[2] 0
// @arg a int 1
// @expect out 0
// @outcome wrong-result "Intel CPU with CL_CONFIG_CPU_VECTORIZER_MODE=1" "2026.22.10.0.01_160000" "wrong-result-4fd0bfc18422"
kernel void k(global int* out, int a) {
  int b = get_local_id(0);
  local int c[2];
  local int d;
  if (out[1])
    c[b] = a & 1;
  for (int i = 0; i < 1; i++) {
    barrier(CLK_LOCAL_MEM_FENCE);
    c[b] = 1;
    d = *c;
    a ^= d;
  }
  *out = a;
}
