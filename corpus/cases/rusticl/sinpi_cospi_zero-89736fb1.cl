// Additional Requirements Beyond C99 TC2: "sinpi(+n) returns +0" and "cospi(n + 0.5) is +0".
// @clhunt 1
// @title rusticl: wrong value with `cospi` and `sinpi`: out[0].s0 is -0.0, not 0
// @severity minor
// @cures none on rusticl 22.3.6
// @kernel k
// @global 1
// @local 1
// @arg a float[1] 1
// @arg b float[1] 0.5
// @arg out float2[1] 0
// @expect out 0
// @outcome wrong-result "rusticl" "22.3.6" "wrong-result-4fd0bfc18422"
// @outcome wrong-result "Oclgrind" "21.10" "wrong-result-4fd0bfc18422"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome wrong-result "PoCL" "3.1+debian" "wrong-result-4fd0bfc18422"
// @outcome wrong-result "PoCL" "7.1" "wrong-result-4fd0bfc18422"
// @outcome wrong-result "Clover" "22.3.6" "wrong-result-4fd0bfc18422"
kernel void k(global const float* a, global const float* b, global float2* out) {
  *out = (float2)(sinpi(*a), cospi(*b));
}
