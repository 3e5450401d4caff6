// Additional Requirements Beyond C99 TC2: "tanpi(n) is copysign(0.0, -n) for odd integers n".
// @clhunt 1
// @title PoCL: `tanpi` of double8 gives 0 for 5, not -0.0
// @severity minor
// @cures none on PoCL 3.1+debian
// @kernel k
// @requires cl_khr_fp64
// @global 1
// @local 1
// @arg a double8[1] 5
// @arg out double8[1] 0
// @expect out -0.0
// @outcome wrong-result "PoCL" "3.1+debian" "wrong-result-4fd0bfc18422"
// @outcome wrong-result "PoCL" "7.1" "wrong-result-4fd0bfc18422"
// @outcome wrong-result "Oclgrind" "21.10" "wrong-result-4fd0bfc18422"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome unsupported "rusticl" "22.3.6"
// @outcome wrong-result "Clover" "22.3.6" "wrong-result-4fd0bfc18422"
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
kernel void k(global const double8* a, global double8* out) {
  *out = tanpi(*a);
}
