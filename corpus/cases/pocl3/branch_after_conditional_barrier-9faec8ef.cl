// Synchronization Functions: every work-item reaches the same barriers, so each runs its own path.
// @clhunt 1
// @origin clhunt 0.1.0 seed 2000225 profile barriers
// @title PoCL: wrong value with a barrier in a branch: out[1].s0 is 0, not 1
// @severity serious
// @cures "-cl-opt-disable" "group of one" "repeat barriers at the end of their blocks" "move
// @+ barriers out of branches" "split vector operations" "hide every constant" "show the arguments
// @+ as constants" on PoCL 3.1+debian
// @kernel k
// @global 16
// @local 16
// @arg out int3[2] 0
// @arg in int[2] 1
// @expect out 0 0 0 1 1 1
// @outcome wrong-result "PoCL" "3.1+debian" "wrong-result-4fd0bfc18422"
// @outcome wrong-result "PoCL" "7.1" "wrong-result-4fd0bfc18422"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
kernel void k(global int3* out, global const int* in) {
  if (in[1]) {
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (get_local_id(0) == 1)
      out[1] = out[1] + (int3)1;
  } else
    out[1] = out[1] & 1023;
}
