// Relative Error as ULPs: half length is within 0.25 + 0.5n ulp.
// @clhunt 1
// @title Intel CPU: `length` of half3 gives inf for (-0.0915, 0.0952, -0.121), not 0.179..0.1792
// @severity serious
// @cures "call length in a wider type" on Intel CPU 2026.22.10.0.01_160000
// @kernel k
// @requires cl_khr_fp16
// @global 1
// @local 1
// @arg a half3[1] -0.0915 0.0952 -0.121
// @arg out half[1] 0
// @expect out 0.179..0.1792
// @outcome wrong-result "Intel CPU" "2026.22.10.0.01_160000" "wrong-result-4fd0bfc18422"
// @outcome unsupported "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome unsupported "PoCL" "3.1+debian"
// @outcome unsupported "PoCL" "7.1"
// @outcome unsupported "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void k(global const half3* a, global half* out) {
  *out = length(*a);
}
