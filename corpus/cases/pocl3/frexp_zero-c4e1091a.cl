// Additional Requirements Beyond C99 TC2 and C99 F.9.3.4: frexp of zero stores 0.
// @clhunt 1
// @origin clhunt 0.1.0 seed 310000171 profile builtins
// @title PoCL: out[0].s4 is -1022, expected 0
// @severity serious
// @cures not measured: it needs a CPU with AVX-512
// @kernel k
// @requires cl_khr_fp64
// @global 1
// @local 1
// @arg in double8[1] 0
// @arg out int8[1] 0
// @expect in 0
// @expect out 0
// @outcome wrong-result "PoCL" "3.1+debian" "wrong-result-4fd0bfc18422"
// @outcome pass "PoCL" "7.1"
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome unsupported "rusticl" "22.3.6"
// @outcome crash "Clover" "22.3.6" "crash-9d4da5a1b289"
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
kernel void k(global double8* in, global int8* out) {
  int8 a;
  frexp(*in, &a);
  *out = a;
}
