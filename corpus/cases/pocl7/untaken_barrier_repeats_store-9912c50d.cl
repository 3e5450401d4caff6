// Synchronization Functions: every work-item reaches the same barriers, so each runs its own path.
// @clhunt 1
// @origin clhunt 0.1.0 seed 4214400938 profile loops
// @title PoCL: wrong value with a barrier in a branch: out[0] is 254, not 255
// @severity serious
// @cures "POCL_WORK_GROUP_METHOD=cbs" "POCL_WORK_GROUP_SPECIALIZATION=0" "move barriers out of
// @+ branches" "show the arguments as constants" on PoCL 7.1
// @kernel k
// @global 1
// @local 1
// @arg out uchar[1] 0
// @arg a uchar 1
// @expect out 255
// @outcome wrong-result "PoCL" "7.1" "wrong-result-4fd0bfc18422"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
kernel void k(global uchar* out, uchar a) {
  if (get_group_id(0))
    barrier(CLK_LOCAL_MEM_FENCE);
  *out = *out - 1;
}
