// Edge Case Behavior (C99 F.9): a NaN argument gives a NaN.
// @clhunt 1
// @title PoCL: `exp2` of constants gives 0 for nan, not nan
// @severity serious
// @cures "-cl-opt-disable" "hide the operands of as_T" "hide the operands of exp2" "hide every
// @+ constant" on PoCL 3.1+debian
// @kernel k
// @global 1
// @local 1
// @arg out float[1] 0
// @expect out nan
// @outcome wrong-result "PoCL" "3.1+debian" "wrong-result-4fd0bfc18422"
// @outcome pass "PoCL" "7.1"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
kernel void k(global float* out) {
  *out = exp2(as_float(0x7fc00000u));
}
