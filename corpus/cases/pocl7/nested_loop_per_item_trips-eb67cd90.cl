// C99 6.5 and 6.8: each work-item makes its own number of trips.
// @clhunt 1
// @origin clhunt 0.1.0 seed 2942660140 profile barriers
// @title PoCL: wrong value with nested loops: out[0] is 1, not 0
// @severity serious
// @cures "-cl-opt-disable" "group of one" "peel loops" "hide every constant" "show the arguments as
// @+ constants" "volatile variables" on PoCL 7.1
// @kernel k
// @global 2
// @local 2
// @arg out int[4] 0
// @expect out 0 1 0 0
// @outcome wrong-result "PoCL" "7.1" "wrong-result-4fd0bfc18422"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
kernel void k(global int* out) {
  int a = get_global_id(0);
  for (int i = 0; i < (a & 1) + 1; i++) {
    for (; out[2]; 1)
      out[a] = 1;
    out[a] = i;
  }
}
