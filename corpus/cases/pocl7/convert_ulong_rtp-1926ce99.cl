// Explicit Conversions: _rtp rounds towards positive infinity, here to 2 to the 64th.
// @clhunt 1
// @origin clhunt 0.1.0 seed 111000018 profile builtins
// @title PoCL: `convert_float16_rtp` of constants gives 0 for 0xfffffffffffffffb, not 1.8446744e+19
// @severity serious
// @cures "-cl-opt-disable" "hide the operands of convert_T_rtX" "call convert_T_rtX lane by lane"
// @+ "plain code for convert_T_rtX" "hide every constant" on PoCL 7.1
// @kernel k
// @global 1
// @local 1
// @arg out float16[1] 0
// @expect out 1.8446744e+19
// @outcome wrong-result "PoCL" "7.1" "wrong-result-4fd0bfc18422"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1" "" "Intel(R) Xeon(R) Processor @ 2.00GHz"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
kernel void k(global float16* out) {
  *out = convert_float16_rtp((ulong16)0xfffffffffffffffbul);
}
