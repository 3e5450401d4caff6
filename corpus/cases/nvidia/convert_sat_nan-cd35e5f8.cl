// Out-of-Range Behavior and Saturated Conversions: NaN is converted to 0.
// @clhunt 1
// @kernel k
// @requires cl_khr_fp64
// @global 1
// @local 1
// @arg out uint[1] 0
// @expect out 0
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome wrong-result "NVIDIA CUDA (NVIDIA H200)" "580.178.04" "wrong-result-4fd0bfc18422"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome unsupported "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
kernel void k(global uint* out) {
  *out = convert_uint_sat(as_double(0x7ff8000000000000ul));
}
