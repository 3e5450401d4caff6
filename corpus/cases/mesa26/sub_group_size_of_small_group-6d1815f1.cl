// @clhunt 1
// @origin clhunt 0.1.0 seed 20000410 profile modern
// @title wrong value with `get_sub_group_size`: out[0] is 8, not 1
// @rule Work-Item Functions: get_sub_group_size gives the number of work-items in the sub-group,
// @+ and this launch has one.
// @severity serious
// @cures none
// @kernel k
// @options -cl-std=CL3.0
// @requires __opencl_c_subgroups opencl-c-3.0
// @global 1
// @local 1
// @arg out int[1] 0
// @expect out 1
// @outcome wrong-result "rusticl" "26.1.6-1~bpo13+1" "wrong-result-4fd0bfc18422"
kernel void k(global int* out) {
  *out = get_sub_group_size();
}
