// C99 6.8.4.1: no work-item enters the branch, so all reach the store.
// @clhunt 1
// @origin clhunt 0.1.0 seed 110000410 profile barriers
// @title rusticl: wrong value with a barrier in a loop and a branch: out[8] is 0, not 1
// @severity serious
// @cures "LP_NATIVE_VECTOR_WIDTH=128" "group of one" on rusticl 22.3.6
// @kernel k
// @global 12
// @local 12
// @arg out int[12] 0
// @expect out 1
// @outcome wrong-result "rusticl" "22.3.6" "wrong-result-4fd0bfc18422"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome wrong-result "Clover" "22.3.6" "wrong-result-4fd0bfc18422"
kernel void k(global int* out) {
  if (get_global_id(0) >= 12)
    for (; get_local_size(0); 1)
      barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = 1;
}
