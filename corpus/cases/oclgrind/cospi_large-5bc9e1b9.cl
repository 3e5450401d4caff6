// Relative Error as ULPs: cospi is within 4 ulp for any argument.
// @clhunt 1
// @origin clhunt 0.1.0 seed 116000081 profile builtins
// @title Oclgrind: wrong value with `cospi`: out[0] is 0.591859, not 1
// @severity serious
// @cures none on Oclgrind 21.10
// @kernel k
// @requires cl_khr_fp64
// @global 1
// @local 1
// @arg out float[1] 0
// @expect out 1
// @outcome wrong-result "Oclgrind" "21.10" "wrong-result-4fd0bfc18422"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome unsupported "rusticl" "22.3.6"
// @outcome wrong-result "Clover" "22.3.6" "wrong-result-4fd0bfc18422"
kernel void k(global float* out) {
  *out = cospi(5.868309221506586e+255);
}
