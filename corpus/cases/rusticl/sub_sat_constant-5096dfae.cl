// Integer Functions: sub_sat "returns x - y and saturates the result".
// @clhunt 1
// @title rusticl: `sub_sat` of constants gives -59 for (116, -81), not 127
// @severity serious
// @cures "hide the operands of sub_sat" "call sub_sat lane by lane" "call sub_sat in a wider type"
// @+ "plain code for sub_sat" "hide every constant" on rusticl 22.3.6
// @kernel k
// @global 1
// @local 1
// @arg out char2[1] 0
// @expect out 127 -128
// @outcome wrong-result "rusticl" "22.3.6" "wrong-result-4fd0bfc18422"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome wrong-result "Clover" "22.3.6" "wrong-result-4fd0bfc18422"
kernel void k(global char2* out) {
  *out = sub_sat((char2)(116, -125), (char2)(-81, 100));
}
