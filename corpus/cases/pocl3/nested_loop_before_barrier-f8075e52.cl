// C99 6.5 and 6.8: each work-item makes its own number of trips.
// @clhunt 1
// @origin clhunt 0.1.0 seed 2001001 profile idioms
// @title PoCL: wrong value with a barrier and nested loops: out[1] is 0, not 1
// @severity serious
// @cures "-cl-opt-disable" "group of one" "peel loops" "hide every constant" "show the arguments as
// @+ constants" "volatile variables" on PoCL 3.1+debian
// @kernel k
// @global 2
// @local 2
// @arg out int[2] 8 1
// @arg a int 0
// @arg b int 1
// @expect out 0 1
// @outcome wrong-result "PoCL" "3.1+debian" "wrong-result-4fd0bfc18422"
// @outcome wrong-result "PoCL" "7.1" "wrong-result-4fd0bfc18422"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
kernel void k(global int* out, int a, int b) {
  int c = 0;
  do {
    for (int i = 0; i < c; i++)
      b = 0 > b;
    a = b;
  } while (++c < out[get_global_id(0)]);
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = a;
}
