// C99 6.5 and 6.8: a function returns all three lanes.
// @clhunt 1
// @origin clhunt 0.1.0 seed 1000843 profile loops
// @title Intel CPU: wrong value with a helper function: out[1].s0 is 32629, not 1
// @severity serious
// @cures "CL_CONFIG_CPU_VECTORIZER_MODE=1" "-cl-opt-disable" "group of one" "inline functions"
// @+ "volatile variables" "CL_CONFIG_LLVM_OPTIONS=-opt-disable=vplan-vec -opt-bisect-verbose=false"
// @+ on Intel CPU 2026.22.10.0.01_160000
// @pass vplan-vec
// @kernel k
// @global 16
// @local 16
// @arg out uint3[16] 0
// @arg d uint3 0
// @expect out 0 0 0 1 1 1 2 2 2 3 3 3 4 4 4 5 5 5 6 6 6 7 7 7 8 8 8 9 9 9 10 10 10 11 11 11 12 12
// @+ 12 13 13 13 14 14 14 15 15 15
// @outcome wrong-result "Intel CPU" "2026.22.10.0.01_160000" "wrong-result-4fd0bfc18422"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome pass "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
__attribute__((noinline)) uint3 fn(uint3* a, uint3 b) {
  uint3 c = b;
  c += *a;
  return c;
}
kernel void k(global uint3* out, uint3 d) {
  d ^= fn(&d, get_global_id(0));
  out[get_global_id(0)] = d;
}
