// Relative Error as ULPs: multiplication is IEEE 754 compliant, so inf * 0 is NaN and -2.5 * 0 is -0.
// @clhunt 1
// @title rusticl: `*` of float4 gives 0 for (inf, 0), not nan
// @severity serious
// @cures "show the arguments as constants" on rusticl 22.3.6
// @kernel k
// @global 1
// @local 1
// @arg a float4[1] inf -2.5
// @arg out float4[1] 0
// @expect out nan -0.0
// @outcome wrong-result "rusticl" "22.3.6" "wrong-result-4fd0bfc18422"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome wrong-result "Clover" "22.3.6" "wrong-result-4fd0bfc18422"
kernel void k(global const float4* a, global float4* out) {
  *out = *a * 0.0f;
}
