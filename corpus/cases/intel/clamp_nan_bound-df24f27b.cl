// Common Functions: clamp is fmin(fmax(x, minval), maxval), and those skip a single NaN.
// @clhunt 1
// @title Intel CPU: `clamp` of float4 gives 0 for (-5, nan, 0), not -5
// @severity minor
// @cures "plain code for clamp" on Intel CPU 2026.22.10.0.01_160000
// @kernel k
// @global 1
// @local 1
// @arg a float4[1] -5
// @arg b float4[1] nan
// @arg c float4[1] 0
// @arg out float4[1] 0
// @expect out -5
// @outcome wrong-result "Intel CPU" "2026.22.10.0.01_160000" "wrong-result-4fd0bfc18422"
// @outcome wrong-result "Oclgrind" "21.10" "wrong-result-4fd0bfc18422"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome pass "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
kernel void k(global const float4* a, global const float4* b, global const float4* c, global float4* out) {
  *out = clamp(*a, *b, *c);
}
