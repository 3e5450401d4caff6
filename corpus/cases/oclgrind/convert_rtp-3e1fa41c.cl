// Explicit Conversions: _rtp rounds towards positive infinity.
// @clhunt 1
// @origin clhunt 0.1.0 seed 3000005 profile loops
// @title Oclgrind: `convert_int_rtp` of double gives -1 for -0.75, not 0
// @severity serious
// @cures "plain code for convert_T_rtX" on Oclgrind 21.10
// @kernel k
// @requires cl_khr_fp64
// @global 1
// @local 1
// @arg in double[32] 12.5 30 -3 -0.5 11 -24 24 2.5 22.5 -1 -0.5
// @arg out int[1] 0
// @expect in 12.5 30 -3 -0.5 11 -24 24 2.5 22.5 -1 -0.5
// @expect out 0
// @outcome wrong-result "Oclgrind" "21.10" "wrong-result-4fd0bfc18422"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome unsupported "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
kernel void k(global double* in, global int* out) {
  *out = convert_int_rtp(in[100 + 0x4dfa6576u & 28] * 0.25);
}
