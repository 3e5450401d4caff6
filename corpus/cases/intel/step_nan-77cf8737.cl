// Common Functions: step "returns 0.0 if x < edge, otherwise it returns 1.0".
// @clhunt 1
// @title Intel CPU: `step` of float4 gives 0 for (1, nan), not 1
// @severity minor
// @cures "call step lane by lane" "plain code for step" on Intel CPU 2026.22.10.0.01_160000
// @kernel k
// @global 1
// @local 1
// @arg a float4[1] 1
// @arg b float4[1] nan
// @arg out float4[1] 0
// @expect out 1
// @outcome wrong-result "Intel CPU" "2026.22.10.0.01_160000" "wrong-result-4fd0bfc18422"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome pass "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
kernel void k(global const float4* a, global const float4* b, global float4* out) {
  *out = step(*a, *b);
}
