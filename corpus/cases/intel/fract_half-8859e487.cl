// Additional Requirements Beyond C99 TC2: "fract(+inf) returns +0" and "fract(-0) returns -0".
// @clhunt 1
// @title Intel CPU: `fract` of half8 gives 0.9995 for inf, not 0
// @severity minor
// @cures "plain code for fract" on Intel CPU 2026.22.10.0.01_160000
// @kernel k
// @requires cl_khr_fp16
// @global 1
// @local 1
// @arg a half8[1] inf -0.0
// @arg out half8[1] 0
// @expect out 0 -0.0
// @outcome wrong-result "Intel CPU" "2026.22.10.0.01_160000" "wrong-result-4fd0bfc18422"
// @outcome unsupported "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome unsupported "PoCL" "3.1+debian"
// @outcome unsupported "PoCL" "7.1"
// @outcome unsupported "rusticl" "22.3.6"
// @outcome crash "Clover" "22.3.6" "crash-9d4da5a1b289"
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void k(global const half8* a, global half8* out) {
  half8 whole;
  *out = fract(*a, &whole);
}
