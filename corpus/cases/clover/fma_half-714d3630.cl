// Math Functions: fma is correctly rounded, and does not round the product.
// @clhunt 1
// @origin clhunt 0.1.0 seed 50000757 profile builtins
// @title Clover: `fma` of half gives -21.75 for (-11.31, -11.31, -149.8), not -21.78..-21.77
// @severity serious
// @cures none on Clover 22.3.6
// @kernel k
// @requires cl_khr_fp16
// @global 4
// @local 4
// @arg out half[4] 1 0 -11.31 6
// @arg in half[4] 0 11.67 -149.8 0.3264
// @expect out 1 11.67 -21.78..-21.77 36.3..36.34
// @expect in 0 11.67 -149.8 0.3264
// @outcome wrong-result "Clover" "22.3.6" "wrong-result-4fd0bfc18422"
// @outcome unsupported "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome unsupported "PoCL" "3.1+debian"
// @outcome unsupported "PoCL" "7.1"
// @outcome unsupported "rusticl" "22.3.6"
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void k(global half* out, global half* in) {
  int a = get_global_id(0);
  out[a] = fma(out[a], out[a], in[a]);
}
