// @clhunt 1
// @origin clhunt 0.1.0 seed 2000137 profile barriers
// @title PoCL: SIGSEGV in kernel code
// @severity serious
// @cures "-cl-opt-disable" "group of one" "show the arguments as constants" on PoCL 3.1+debian
// @kernel k
// @global 2
// @local 2
// @arg in int[2] 1
// @arg a int 1
// @expect in 1
// @outcome crash "PoCL" "3.1+debian" "crash-6434da1762e5"
// @outcome pass "PoCL" "7.1"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "rusticl" "22.3.6"
// @outcome crash "Clover" "22.3.6" "crash-eb63ef37001c"
kernel void k(global int* in, int a) {
  int b[2][2] = {0};
  if (get_local_id(0)) {
    if (in[1] < 1)
      return;
    b[1][a] ^= 1;
  }
  barrier(CLK_GLOBAL_MEM_FENCE);
}
