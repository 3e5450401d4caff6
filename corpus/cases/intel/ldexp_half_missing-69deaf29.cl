// @clhunt 1
// @origin clhunt 0.1.0 seed 1003988 profile builtins
// @title Intel CPU: JIT session error: Symbols not found: [ _Z5ldexpDv2_Dhi ]
// @severity serious
// @cures "call ldexp lane by lane" "call ldexp in a wider type" on Intel CPU 2026.22.10.0.01_160000
// @kernel k
// @requires cl_khr_fp16
// @global 1
// @local 1
// @arg out half2[1] 0
// @expect out 0
// @outcome build-error "Intel CPU" "2026.22.10.0.01_160000" "build-error-fc28e43fbace"
// @outcome unsupported "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome unsupported "PoCL" "3.1+debian"
// @outcome unsupported "PoCL" "7.1"
// @outcome unsupported "rusticl" "22.3.6"
// @outcome crash "Clover" "22.3.6" "crash-53f50f807723"
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void k(global half2* out) {
  *out = ldexp(*out, 0);
}
