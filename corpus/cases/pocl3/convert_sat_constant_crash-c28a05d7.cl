// Out-of-Range Behavior and Saturated Conversions: _sat clamps any value; here the kernel crashes.
// @clhunt 1
// @title PoCL: SIGSEGV in kernel code
// @severity serious
// @cures "hide the operands of convert_T_rtX" "hide the operands of convert_T_sat" "hide every
// @+ constant" on PoCL 3.1+debian
// @kernel k
// @requires cl_khr_fp64
// @global 1
// @local 1
// @arg out uint[1] 0
// @expect out 0xffffffff
// @outcome crash "PoCL" "3.1+debian" "crash-6434da1762e5"
// @outcome pass "PoCL" "7.1"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome unsupported "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
kernel void k(global uint* out) {
  *out = convert_uint_sat_rte(0x1p938);
}
