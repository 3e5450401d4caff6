// @clhunt 1
// @origin clhunt 0.1.0 seed 19000035 profile modern
// @title Error(s) while linking:
// @rule cl_khr_subgroup_ballot: a device that lists the extension has all of its functions.
// @severity serious
// @cures none
// @kernel k
// @options -cl-std=CL3.0
// @requires __opencl_c_subgroups cl_khr_subgroup_ballot opencl-c-3.0
// @global 1
// @local 1
// @arg out int[1] 0
// @expect out 0
// @outcome build-error "PoCL" "7.1" "build-error-30d5d992a32f+sub_group_inverse_ballot"
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
kernel void k(global int* out) {
  *out = sub_group_inverse_ballot(sub_group_ballot(0));
}
