// Integer Functions: abs returns |x| as an unsigned value.
// @clhunt 1
// @title PoCL: `abs` of constants gives 0 for INT_MIN, not 0x80000000
// @severity serious
// @cures "-cl-opt-disable" "hide the operands of abs" "call abs in a wider type" "plain code for
// @+ abs" "hide every constant" on PoCL 3.1+debian
// @kernel k
// @global 1
// @local 1
// @arg out uint8[1] 0
// @expect out 1 2 3 4 0x80000000 6 7 8
// @outcome wrong-result "PoCL" "3.1+debian" "wrong-result-4fd0bfc18422"
// @outcome wrong-result "PoCL" "7.1" "wrong-result-4fd0bfc18422"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
kernel void k(global uint8* out) {
  *out = abs((int8)(1, 2, 3, 4, INT_MIN, 6, 7, 8));
}
