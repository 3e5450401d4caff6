// Additional Requirements Beyond C99 TC2: "fract(-0) returns -0" and "fract(-inf) returns -0".
// @clhunt 1
// @title PoCL: `fract` of float2 gives 0 for -0.0, not -0.0
// @severity minor
// @cures "plain code for fract" on PoCL 3.1+debian
// @kernel k
// @global 1
// @local 1
// @arg a float2[1] -0.0 -inf
// @arg out float2[1] 0
// @expect out -0.0
// @outcome wrong-result "PoCL" "3.1+debian" "wrong-result-4fd0bfc18422"
// @outcome wrong-result "PoCL" "7.1" "wrong-result-4fd0bfc18422"
// @outcome wrong-result "Oclgrind" "21.10" "wrong-result-4fd0bfc18422"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome wrong-result "rusticl" "22.3.6" "wrong-result-4fd0bfc18422"
// @outcome crash "Clover" "22.3.6" "crash-9d4da5a1b289"
kernel void k(global const float2* a, global float2* out) {
  float2 whole;
  *out = fract(*a, &whole);
}
