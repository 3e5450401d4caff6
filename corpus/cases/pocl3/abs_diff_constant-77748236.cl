// Integer Functions: abs_diff "returns |x - y| without modulo overflow".
// @clhunt 1
// @title PoCL: `abs_diff` of constants gives 0 for (17, LONG_MIN), not 0x8000000000000011
// @severity serious
// @cures "-cl-opt-disable" "hide the operands of abs_diff" "plain code for abs_diff" "hide every
// @+ constant" on PoCL 3.1+debian
// @kernel k
// @global 1
// @local 1
// @arg out ulong3[1] 0
// @expect out 0x8000000000000011 16 15
// @outcome wrong-result "PoCL" "3.1+debian" "wrong-result-4fd0bfc18422"
// @outcome wrong-result "PoCL" "7.1" "wrong-result-4fd0bfc18422"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
kernel void k(global ulong3* out) {
  *out = abs_diff((long3)(17), (long3)(LONG_MIN, 1, 2));
}
