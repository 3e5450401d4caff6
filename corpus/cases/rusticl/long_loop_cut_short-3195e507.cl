// C99 6.5 and 6.8: a loop runs until its condition fails.
// @clhunt 1
// @origin clhunt 0.1.0 seed 6000107 profile barriers
// @long-running 745396 steps for each work-item
// @title rusticl: wrong value with nested loops: out[0] is 509730, not 778750
// @severity serious
// @cures "show the arguments as constants" on rusticl 22.3.6
// @kernel k
// @global 1
// @local 1
// @arg out int[1] 0
// @arg in int[2] 11125 7
// @arg a int 0
// @expect out 778750
// @expect in 11125 7
// @outcome wrong-result "rusticl" "22.3.6" "wrong-result-4fd0bfc18422"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome wrong-result "Clover" "22.3.6" "wrong-result-4fd0bfc18422"
kernel void k(global int* out, global int* in, int a) {
  for (int i = 0; i < 11125; i++)
    for (int j = 0; j < in[1]; j++)
      a = a + 10;
  *out = a;
}
