// Additional Requirements Beyond C99 TC2: atanpi(-0) is -0.
// @clhunt 1
// @title PoCL: `atanpi` of double16 gives 0 for -0.0, not -0.0
// @severity minor
// @cures none on PoCL 3.1+debian
// @kernel k
// @requires cl_khr_fp64
// @global 1
// @local 1
// @arg a double16[1] -0.0
// @arg out double16[1] 0
// @expect out -0.0
// @outcome wrong-result "PoCL" "3.1+debian" "wrong-result-4fd0bfc18422"
// @outcome wrong-result "PoCL" "7.1" "wrong-result-4fd0bfc18422"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome unsupported "rusticl" "22.3.6"
// @outcome wrong-result "Clover" "22.3.6" "wrong-result-4fd0bfc18422"
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
kernel void k(global const double16* a, global double16* out) {
  *out = atanpi(*a);
}
