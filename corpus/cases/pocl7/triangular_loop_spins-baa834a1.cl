// @clhunt 1
// @origin clhunt 0.1.0 seed 19000005 profile loops
// @title hang with nested loops: launch not done after 15s, spinning in kernel code
// @rule C99 Statements: these loops end.
// @severity serious
// @cures "POCL_WORK_GROUP_SPECIALIZATION=0" "-cl-opt-disable" "peel loops" "unroll loops" "hide
// @+ every constant" "show the arguments as constants" "volatile variables"
// @kernel k
// @global 1 2
// @local 1 2
// @arg out int2[2] 0
// @arg in int[2] 0
// @arg a int2 0
// @expect out 0
// @expect in 0
// @outcome hang "PoCL" "7.1" "hang-295cab73ff70"
kernel void k(global int2* out, global int* in, int2 a) {
  for (int i = 0; i < 4; i++)
    for (int j = 0; j < i; j++)
      for (int l = 0; l < in[1]; l++)
        a = a.xx;
  out[get_local_id(1)] = a;
}
