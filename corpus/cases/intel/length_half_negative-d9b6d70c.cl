// Geometric Functions: length is the square root of the sum of squares.
// @clhunt 1
// @origin clhunt 0.1.0 seed 300001397 profile builtins
// @title Intel CPU: `length` of half gives -0.07697 for -0.07697, not 0.07697
// @severity serious
// @cures "call length in a wider type" "plain code for length" on Intel CPU 2026.22.10.0.01_160000
// @kernel k
// @requires cl_khr_fp16
// @global 2
// @local 2
// @arg out half[2] 1.612 -0.07697
// @expect out 1.612 0.07697
// @outcome wrong-result "Intel CPU" "2026.22.10.0.01_160000" "wrong-result-4fd0bfc18422"
// @outcome unsupported "PoCL" "3.1+debian"
// @outcome unsupported "PoCL" "7.1"
// @outcome unsupported "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome unsupported "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void k(global half* out) {
  out[get_global_id(0)] = length(out[get_global_id(0)]);
}
