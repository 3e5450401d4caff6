// Explicit Conversions: _rtz rounds towards zero.
// @clhunt 1
// @title PoCL: `convert_double2_rtz` of constants gives -9.223372036854776e+18 for
// @+ -9223372036854775807, not -9.223372036854775e+18
// @severity serious
// @cures "-cl-opt-disable" "hide the operands of convert_T_rtX" "plain code for convert_T_rtX"
// @+ "hide every constant" on PoCL 3.1+debian
// @kernel k
// @requires cl_khr_fp64
// @global 1
// @local 1
// @arg out double2[1] 0
// @expect out -9.223372036854775e+18 9.223372036854775e+18
// @outcome wrong-result "PoCL" "3.1+debian" "wrong-result-4fd0bfc18422"
// @outcome wrong-result "PoCL" "7.1" "wrong-result-4fd0bfc18422"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome unsupported "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
kernel void k(global double2* out) {
  *out = convert_double2_rtz((long2)(-9223372036854775807L, LONG_MAX));
}
