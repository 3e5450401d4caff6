// Math Functions: rint rounds to nearest even.
// @clhunt 1
// @origin clhunt 0.1.0 seed 50001875 profile builds
// @title Clover: wrong value with `rint`: out[1] is -17, not -18
// @severity serious
// @cures "LP_NATIVE_VECTOR_WIDTH=128" "plain code for rint" on Clover 22.3.6
// @kernel k
// @requires cl_khr_fp64
// @global 2
// @local 2
// @arg in double[8] 4 -22.5 8 0.5 -17.5 15.5 2
// @arg out int[2] 0
// @expect in 4 -22.5 8 0.5 -17.5 15.5 2 4
// @expect out 0 -18
// @outcome wrong-result "Clover" "22.3.6" "wrong-result-4fd0bfc18422"
// @outcome pass "Clover" "22.3.6" "" "Intel(R) Xeon(R) Processor @ 2.00GHz"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome unsupported "rusticl" "22.3.6"
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
kernel void k(global double* in, global int* out) {
  int a = get_global_id(0);
  out[a] = rint(in[a + 3]);
}
