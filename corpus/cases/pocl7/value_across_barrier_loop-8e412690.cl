// @clhunt 1
// @origin clhunt 0.1.0 seed 19000014 profile swarm
// @title wrong value with a barrier in a loop: out[0] is -77, not 1
// @rule C99 Expressions: b is 0 and out[5] is not, so the result is 1.
// @severity serious
// @cures "POCL_WORK_GROUP_METHOD=cbs" "-cl-opt-disable" "group of one" "show the arguments as
// @+ constants" "volatile variables"
// @kernel k
// @global 2
// @local 2
// @arg out int[8] -77 -4
// @arg in int[1] 1
// @arg a int 0
// @expect out 1 1 -77 -4 -77 -4 -77 -4
// @expect in 1
// @outcome wrong-result "PoCL" "7.1" "wrong-result-4fd0bfc18422"
kernel void k(global int* out, global int* in, int a) {
  int b;
  for (int i = 0; i < *in; i++) {
    b = a % 32768;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  out[get_global_id(0)] = b || out[5];
}
