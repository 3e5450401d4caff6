// @clhunt 1
// @origin clhunt 0.1.0 seed 113000404 profile builtins
// @title Clover: SIGABRT in libLLVM-15.so.1+0x3aa99eb: LLVM ERROR: Cannot emit physreg copy
// @+ instruction
// @severity serious
// @cures "show the arguments as constants" on Clover 22.3.6
// @kernel k
// @requires cl_khr_fp16
// @global 1
// @local 1
// @arg in float[1] 0
// @arg out half[1] 0
// @expect in 0
// @expect out 0
// @outcome crash "Clover" "22.3.6" "crash-e63a26dbb719"
// @outcome unsupported "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome unsupported "PoCL" "3.1+debian"
// @outcome unsupported "PoCL" "7.1"
// @outcome unsupported "rusticl" "22.3.6"
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void k(global float* in, global half* out) {
  *out = convert_half_rtn(*in);
}
