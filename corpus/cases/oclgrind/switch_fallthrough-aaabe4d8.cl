// C99 6.5 and 6.8: a case falls through to the next.
// @clhunt 1
// @origin clhunt 0.1.0 seed 3001218 profile idioms
// @title Oclgrind: wrong value with a `switch`: out[3] is 8, not 11
// @severity serious
// @cures "-cl-opt-disable" "replace switch by if" "hide every constant" on Oclgrind 21.10
// @kernel k
// @global 4
// @local 4
// @arg out int[4] 0
// @arg in int[4] 0 4 5 8
// @expect out 0 5 5 11
// @expect in 0 4 5 8
// @outcome wrong-result "Oclgrind" "21.10" "wrong-result-4fd0bfc18422"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome pass "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
kernel void k(global int* out, global int* in) {
  int a = get_global_id(0);
  out[a] ^= in[a];
  switch (out[a] & 7) {
  case 0:
    ;
  case 4:
    out[a] += a;
  }
}
