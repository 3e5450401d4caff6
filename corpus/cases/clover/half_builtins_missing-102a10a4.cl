// @clhunt 1
// @origin clhunt 0.1.0 seed 50000529 profile floats
// @title Clover: SPIR-V parsing FAILED: Can't find clc function _Z4fmodDhDh
// @severity serious
// @cures "call fmod in a wider type" on Clover 22.3.6
// @kernel k
// @requires cl_khr_fp16
// @global 1
// @local 1
// @arg out int[1] 0
// @expect out 0
// @outcome build-error "Clover" "22.3.6" "build-error-83f67a7a005e"
// @outcome unsupported "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome unsupported "PoCL" "3.1+debian"
// @outcome unsupported "PoCL" "7.1"
// @outcome unsupported "rusticl" "22.3.6"
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void k(global int* out) {
  *out = fmod((half)1, (half)1.0f);
}
