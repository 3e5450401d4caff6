// C99 F.9.5.4: tgamma(+0) returns +inf.
// @clhunt 1
// @origin clhunt 0.1.0 seed 50002523 profile builtins
// @title Clover: `tgamma` of constants gives 0 for 0, not inf
// @severity serious
// @cures none on Clover 22.3.6
// @kernel k
// @global 1
// @local 1
// @arg out float[1] 0
// @expect out inf
// @outcome wrong-result "Clover" "22.3.6" "wrong-result-4fd0bfc18422"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome pass "rusticl" "22.3.6"
kernel void k(global float* out) {
  *out = tgamma(0.0);
}
