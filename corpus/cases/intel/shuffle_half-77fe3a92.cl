// Miscellaneous Vector Functions: shuffle takes half vectors with cl_khr_fp16; the symbol is missing.
// @clhunt 1
// @title Intel CPU: JIT session error: Symbols not found: [ _Z7shuffleDv2_DhDv8_t ]
// @severity serious
// @cures "plain code for shuffle" "show the arguments as constants" on Intel CPU
// @+ 2026.22.10.0.01_160000
// @kernel k
// @requires cl_khr_fp16
// @global 1
// @local 1
// @arg a half2[1] 1 2
// @arg b ushort8[1] 1 0
// @arg out half8[1] 0
// @expect out 2 1
// @outcome build-error "Intel CPU" "2026.22.10.0.01_160000" "build-error-fc28e43fbace"
// @outcome unsupported "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome unsupported "PoCL" "3.1+debian"
// @outcome unsupported "PoCL" "7.1"
// @outcome unsupported "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void k(global const half2* a, global const ushort8* b, global half8* out) {
  *out = shuffle(*a, *b);
}
