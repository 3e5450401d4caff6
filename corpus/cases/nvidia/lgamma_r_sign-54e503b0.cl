// @clhunt 1
// @rule Math Functions: lgamma_r stores the sign of the gamma function through its pointer, and
// @+ gamma(0.5) is positive.
// @observed out[0] is 0, not 1
// @severity serious
// @cures not measured: it needs an NVIDIA GPU
// @kernel k
// @global 1
// @local 1
// @arg in float[1] 0.5
// @arg out int[1] 0
// @expect out 1
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome wrong-result "NVIDIA CUDA (NVIDIA H200)" "580.178.04" "wrong-result-4fd0bfc18422"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome pass "rusticl" "22.3.6"
// @outcome crash "Clover" "22.3.6" "crash-9d4da5a1b289"
kernel void k(global const float* in, global int* out) { lgamma_r(*in, out); }
