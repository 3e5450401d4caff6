// Common Functions: sign returns +0.0 for +0.0.
// @clhunt 1
// @origin clhunt 0.1.0 seed 116001826 profile builtins
// @title Oclgrind: `sign` of constants gives -0.0 for 0, not 0
// @severity minor
// @cures "plain code for sign" on Oclgrind 21.10
// @kernel k
// @global 1
// @local 1
// @arg out float[1] 0
// @expect out 0
// @outcome wrong-result "Oclgrind" "21.10" "wrong-result-4fd0bfc18422"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome pass "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
kernel void k(global float* out) {
  *out = sign(0.0f);
}
