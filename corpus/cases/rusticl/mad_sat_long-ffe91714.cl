// Integer Functions: mad_sat "returns a * b + c and saturates the result".
// @clhunt 1
// @title rusticl: `mad_sat` of long gives LONG_MIN for (-3816295020590098760, 0, -5), not -5
// @severity serious
// @cures "plain code for mad_sat" on rusticl 22.3.6
// @kernel k
// @global 1
// @local 1
// @arg a long[3] -3816295020590098760 0 -5
// @arg out long[1] 0
// @expect out -5
// @outcome wrong-result "rusticl" "22.3.6" "wrong-result-4fd0bfc18422"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome wrong-result "Clover" "22.3.6" "wrong-result-4fd0bfc18422"
kernel void k(global const long* a, global long* out) {
  *out = mad_sat(a[0], a[1], a[2]);
}
