// Common Functions: sign returns "-0.0 if x = -0.0".
// @clhunt 1
// @title rusticl: `sign` of float8 gives 0 for -0.0, not -0.0
// @severity minor
// @cures "plain code for sign" "show the arguments as constants" on rusticl 22.3.6
// @kernel k
// @global 1
// @local 1
// @arg a float8[1] -0.0
// @arg out float8[1] 0
// @expect out -0.0
// @outcome wrong-result "rusticl" "22.3.6" "wrong-result-4fd0bfc18422"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome wrong-result "Clover" "22.3.6" "wrong-result-4fd0bfc18422"
kernel void k(global const float8* a, global float8* out) {
  *out = sign(*a);
}
