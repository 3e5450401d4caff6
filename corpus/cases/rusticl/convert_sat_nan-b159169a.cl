// Out-of-Range Behavior and Saturated Conversions: NaN is converted to 0.
// @clhunt 1
// @origin clhunt 0.1.0 seed 6000048 profile builtins
// @title rusticl: out[1].s1 is -9223372036854775808, expected 0
// @kernel k
// @global 2
// @local 2
// @arg in float2[2] 9.826683e-39 128 -30.242802 nan
// @arg out long2[2] 0
// @expect in 9.826683e-39 128 -30.242802 nan
// @expect out 0 128 -31 0
// @outcome wrong-result "rusticl" "22.3.6" "wrong-result-4fd0bfc18422"
// @outcome wrong-result "Oclgrind" "21.10" "wrong-result-4fd0bfc18422"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome wrong-result "Clover" "22.3.6" "wrong-result-4fd0bfc18422"
kernel void k(global float2* in, global long2* out) {
  out[get_global_id(0)] = convert_long2_sat_rtn(in[get_global_id(0)]);
}
