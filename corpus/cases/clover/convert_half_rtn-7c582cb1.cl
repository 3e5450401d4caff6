// Rounding Modes: rounding toward negative infinity gives the largest finite value, not infinity.
// @clhunt 1
// @origin clhunt 0.1.0 seed 50002462 profile builtins
// @title Clover: `convert_half_rtn` of constants gives inf for 134217729, not 65504
// @severity serious
// @cures "plain code for convert_T_rtX" on Clover 22.3.6
// @kernel k
// @requires cl_khr_fp16
// @global 1
// @local 1
// @arg out half[1] 0
// @expect out 65504
// @outcome wrong-result "Clover" "22.3.6" "wrong-result-4fd0bfc18422"
// @outcome unsupported "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome unsupported "PoCL" "3.1+debian"
// @outcome unsupported "PoCL" "7.1"
// @outcome unsupported "rusticl" "22.3.6"
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void k(global half* out) {
  *out = convert_half_rtn(0x8000001);
}
