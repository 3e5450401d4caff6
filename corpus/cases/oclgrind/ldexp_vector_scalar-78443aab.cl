// Math Functions: ldexp scales each lane by a scalar exponent.
// @clhunt 1
// @origin clhunt 0.1.0 seed 116000714 profile builtins
// @title Oclgrind: `ldexp` of double2 gives inf for (1, 0), not 1
// @severity serious
// @cures "call ldexp lane by lane" on Oclgrind 21.10
// @kernel k
// @requires cl_khr_fp64
// @global 2
// @local 2
// @arg out double2[2] 1
// @expect out 1
// @outcome wrong-result "Oclgrind" "21.10" "wrong-result-4fd0bfc18422"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome unsupported "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
kernel void k(global double2* out) {
  out[get_global_id(0)] = ldexp(out[get_global_id(0)], 0);
}
