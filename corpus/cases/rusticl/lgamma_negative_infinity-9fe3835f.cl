// Edge Case Behavior (C99 F.9.5.3): lgamma(-inf) is +inf.
// @clhunt 1
// @title rusticl: `lgamma_r` of float gives -inf for -inf, not inf
// @severity minor
// @cures none on rusticl 22.3.6
// @kernel k
// @global 1
// @local 1
// @arg a float[1] -inf
// @arg out float[1] 0
// @expect out inf
// @outcome wrong-result "rusticl" "22.3.6" "wrong-result-4fd0bfc18422"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome crash "Clover" "22.3.6" "crash-9d4da5a1b289"
kernel void k(global const float* a, global float* out) {
  int sign;
  *out = lgamma_r(*a, &sign);
}
