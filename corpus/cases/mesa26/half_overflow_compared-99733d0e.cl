// @clhunt 1
// @origin clhunt 0.1.0 seed 20000370 profile builtins
// @title wrong value with a helper function and a branch: out[0] is 1, not 65504
// @rule cl_khr_fp16: this device rounds to nearest, so the conversion gives -INFINITY, as it does
// @+ when the value is stored.
// @severity serious
// @cures none
// @kernel k
// @requires cl_khr_fp16 half-rounds-to-nearest
// @global 1
// @local 1
// @arg in int[1] -1073741824
// @arg out half[1] 0
// @expect in -1073741824
// @expect out 65504
// @outcome wrong-result "rusticl" "26.1.6-1~bpo13+1" "wrong-result-4fd0bfc18422"
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
half fn(int a) {
  if ((half)a > -INFINITY)
    return 1;
  return 65504.0f;
}
kernel void k(global int* in, global half* out) {
  *out = fn(*in);
}
