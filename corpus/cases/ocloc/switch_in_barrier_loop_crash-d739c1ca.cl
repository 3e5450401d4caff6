// @clhunt 1
// @origin clhunt 0.1.0 seed 5001002 profile swarm
// @title ocloc compile -file {} -device skl: SIGSEGV in libigc.so.1.0.1+0x2021c9
// @severity serious
// @cures "hide every constant" "show the arguments as constants" "volatile variables" on ocloc
// @+ compile -file {} -device skl
// @kernel k
// @global 1
// @local 1
// @arg out int2[1] 0
// @arg in int[1] 0
// @arg a int 0
// @expect out 0
// @expect in 0
// @outcome crash "ocloc compile -file {} -device skl" "" "crash-b4807ef23001"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome pass "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
kernel void k(global int2* out, global int* in, int a) {
  int2 b;
  for (int i = 1; i < *in; i *= 2) {
    b = b * 3 - (b ^ (int2)51 ^ b);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  switch (a) {
  case 1:
    out[1] = b;
  }
}
