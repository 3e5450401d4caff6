// Integer Functions: min compares each lane with a scalar second argument.
// @clhunt 1
// @origin clhunt 0.1.0 seed 3002400 profile vectors
// @title Oclgrind: wrong value with `min` and a loop: out[1].s1 is -1, not 0
// @severity serious
// @cures "-cl-opt-disable" "call min lane by lane" "call min in a wider type" "plain code for min"
// @+ "hide every constant" "volatile variables" on Oclgrind 21.10
// @kernel k
// @global 2
// @local 2
// @arg out int2[2] 0
// @arg a int2 0
// @arg b int 0
// @expect out 0 0 -1 0
// @outcome wrong-result "Oclgrind" "21.10" "wrong-result-4fd0bfc18422"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome pass "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
kernel void k(global int2* out, int2 a, int b) {
  int c = get_local_id(0);
  while (true) {
    if (b >= 15)
      break;
    b++;
    a.x = 0 - get_local_id(0);
    a = min(a, b);
  }
  out[c] = a;
}
