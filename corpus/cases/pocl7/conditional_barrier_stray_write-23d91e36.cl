// Synchronization Functions: the kernel writes only its own element.
// @clhunt 1
// @origin clhunt 0.1.0 seed 4214400927 profile barriers
// @title PoCL: stray write with a barrier in a branch: write outside out, at byte 64 of 64
// @severity serious
// @cures "POCL_WORK_GROUP_METHOD=cbs" "-cl-opt-disable" "group of one" "repeat barriers at the end
// @+ of their blocks" "move barriers out of branches" "show the arguments as constants" on PoCL 7.1
// @kernel k
// @global 16
// @local 16
// @arg in int[2] 1
// @arg out uint[16] 0
// @arg a uint 0
// @expect in 1
// @expect out 0 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff
// @+ 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff 0xffffffff
// @outcome memory-error "PoCL" "7.1" "memory-error-55aebd1f5df8"
// @outcome wrong-result "PoCL" "3.1+debian" "wrong-result-4fd0bfc18422"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
kernel void k(global int* in, global uint* out, uint a) {
  if (in[1]) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_global_id(0))
      if (in[1])
        a = a * 3 - 1;
  }
  out[get_global_id(0)] = a;
}
