// @clhunt 1
// @origin clhunt 0.1.0 seed 1001957 profile floats
// @title Intel CPU: JIT session error: Symbols not found: [ _Z17__ocl_reduce_faddDh ]
// @severity serious
// @cures "call dot in a wider type" "plain code for dot" on Intel CPU 2026.22.10.0.01_160000
// @kernel k
// @requires cl_khr_fp16
// @global 1
// @local 1
// @arg out half[1] 0
// @expect out -0.0..0
// @outcome build-error "Intel CPU" "2026.22.10.0.01_160000" "build-error-fc28e43fbace"
// @outcome unsupported "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome unsupported "PoCL" "3.1+debian"
// @outcome unsupported "PoCL" "7.1"
// @outcome unsupported "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void k(global half* out) {
  half a = 0.0f;
  *out = dot(a, a);
}
