// Out-of-Range Behavior and Saturated Conversions: NaN is converted to 0.
// @clhunt 1
// @title Intel CPU: out[0].s0 is 0x80000000, expected 0
// @kernel k
// @global 1
// @local 1
// @arg a float2[1] nan
// @arg out uint2[1] 0
// @expect out 0
// @outcome wrong-result "Intel CPU" "2026.22.10.0.01_160000" "wrong-result-4fd0bfc18422"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome wrong-result "rusticl" "22.3.6" "wrong-result-4fd0bfc18422"
// @outcome wrong-result "Clover" "22.3.6" "wrong-result-4fd0bfc18422"
kernel void k(global const float2* a, global uint2* out) {
  *out = convert_uint2_sat(*a);
}
