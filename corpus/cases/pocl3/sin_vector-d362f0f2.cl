// Relative Error as ULPs: sin is within 4 ulp in each lane, whatever the others hold. cos, tan, sincos and their half_ forms fail alike.
// @clhunt 1
// @title PoCL: `sin` of float2 gives 0.010485568 for 1e-08, not 9.999996e-09..1.0000003e-08
// @severity serious
// @cures "call sin lane by lane" "call sin in a wider type" on PoCL 3.1+debian
// @kernel k
// @global 1
// @local 1
// @arg a float2[1] 1e-08 1e+30
// @arg out float2[1] 0
// @expect out 9.999996e-09..1.0000003e-08 -0.7911636..-0.7911632
// @outcome wrong-result "PoCL" "3.1+debian" "wrong-result-4fd0bfc18422"
// @outcome wrong-result "PoCL" "7.1" "wrong-result-4fd0bfc18422"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
kernel void k(global const float2* a, global float2* out) {
  *out = sin(*a);
}
