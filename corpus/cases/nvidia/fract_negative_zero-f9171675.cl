// Additional Requirements Beyond C99 TC2: "fract(-0) returns -0".
// @clhunt 1
// @kernel k
// @global 1
// @local 1
// @arg in float[1] -0.0
// @arg out float[2] 1
// @expect out -0.0
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome wrong-result "NVIDIA CUDA (NVIDIA H200)" "580.178.04" "wrong-result-4fd0bfc18422"
kernel void k(global const float* in, global float* out) { out[0] = fract(*in, &out[1]); }
