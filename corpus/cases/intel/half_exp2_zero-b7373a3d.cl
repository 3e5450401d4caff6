// Additional Requirements Beyond C99 TC2: half_ functions keep the edge cases of C99 F.9, so exp2(-0) is exactly 1.
// @clhunt 1
// @title Intel CPU: `half_exp2` of float gives 0.99992806 for -0.0, not 1
// @severity minor
// @cures "plain code for half_exp2" on Intel CPU 2026.22.10.0.01_160000
// @kernel k
// @global 1
// @local 1
// @arg a float[1] -0.0
// @arg out float[1] 0
// @expect out 1
// @outcome wrong-result "Intel CPU" "2026.22.10.0.01_160000" "wrong-result-4fd0bfc18422"
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000" "" "Intel(R) Xeon(R) Processor @ 2.00GHz"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome pass "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
kernel void k(global const float* a, global float* out) {
  *out = half_exp2(*a);
}
