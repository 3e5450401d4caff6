// C99 6.5 and 6.8: plain integer arithmetic, without overflow.
// @clhunt 1
// @origin clhunt 0.1.0 seed 1001278 profile loops
// @title Intel CPU: wrong value with nested loops: out[0] is 21169464, not -16
// @severity serious
// @cures "CL_CONFIG_CPU_VECTORIZER_MODE=1" "-cl-opt-disable" "volatile loads" "hide every constant"
// @+ "show the arguments as constants" "volatile variables"
// @+ "CL_CONFIG_LLVM_OPTIONS=-opt-disable=vplan-vec -opt-bisect-verbose=false" on Intel CPU
// @+ 2026.22.10.0.01_160000
// @pass vplan-vec
// @kernel k
// @global 1
// @local 1
// @arg out int[1] 0
// @arg a int 0
// @expect out -16
// @outcome wrong-result "Intel CPU" "2026.22.10.0.01_160000" "wrong-result-4fd0bfc18422"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome pass "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
kernel void k(global int* out, int a) {
  int b = get_global_id(0) + 8;
  int c = b;
  int d = 7;
  while (d) {
    d &= d - 1;
    int e = c;
    e &= 1;
    do {
      c -= 8;
      b += c << e;
    } while (++a < *out);
  }
  *out = b;
}
