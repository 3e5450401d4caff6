// Additional Requirements Beyond C99 TC2: normalize replaces an infinite element by copysign(1.0, v[i]).
// @clhunt 1
// @title Intel CPU: `normalize` of float2 gives nan for (1, -inf), not -1.0000005..-0.9999995
// @severity serious
// @cures none on Intel CPU 2026.22.10.0.01_160000
// @kernel k
// @global 1
// @local 1
// @arg a float2[1] 1 -inf
// @arg out float2[1] 0
// @expect out -6e-45..6e-45 -1.0000005..-0.9999995
// @outcome wrong-result "Intel CPU" "2026.22.10.0.01_160000" "wrong-result-4fd0bfc18422"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome wrong-result "rusticl" "22.3.6" "wrong-result-4fd0bfc18422"
// @outcome wrong-result "Clover" "22.3.6" "wrong-result-4fd0bfc18422"
kernel void k(global const float2* a, global float2* out) {
  *out = normalize(*a);
}
