// @clhunt 1
// @origin clhunt 0.1.0 seed 19000019 profile loops
// @title wrong value with a loop: out[1] is -2, not -1
// @rule C99 Statements: the subtraction before the loop happens once.
// @severity serious
// @cures "POCL_WORK_GROUP_SPECIALIZATION=0" "-cl-opt-disable" "peel loops" "volatile loads" "hide
// @+ every constant" "show the arguments as constants" "volatile variables"
// @kernel k
// @global 1
// @local 1
// @arg out float[2] 0
// @arg in int[2] 1
// @expect out 1 -1
// @expect in 1
// @outcome wrong-result "PoCL" "7.1" "wrong-result-4fd0bfc18422"
kernel void k(global float* out, global int* in) {
  out[1] = out[1] - 1.0f;
  #pragma unroll
  for (int i = 0; i < in[1]; i++)
    out[i] = 1;
}
