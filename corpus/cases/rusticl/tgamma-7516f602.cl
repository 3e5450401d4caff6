// Relative Error as ULPs: tgamma is within 16 ulp; C99 F.9.5.4: tgamma(-0) is -inf.
// @clhunt 1
// @title rusticl: `tgamma` of float4 gives 16066765000000 for 6.224036e-14, not
// @+ 16066729000000..16066762000000
// @severity serious
// @cures none on rusticl 22.3.6
// @kernel k
// @global 1
// @local 1
// @arg a float4[1] 6.224036e-14 -88.72283 -0.0 1
// @arg out float4[1] 0
// @expect out 16066729000000..16066762000000 -2.2e-44..2.2e-44 -inf 0.9999981..1.0000019
// @outcome wrong-result "rusticl" "22.3.6" "wrong-result-4fd0bfc18422"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome wrong-result "Clover" "22.3.6" "wrong-result-4fd0bfc18422"
kernel void k(global const float4* a, global float4* out) {
  *out = tgamma(*a);
}
