// Math Functions: lgamma_r returns the sign of the gamma function in signp.
// @clhunt 1
// @kernel k
// @global 1
// @local 1
// @arg in float[1] 0.5
// @arg out int[1] 0
// @expect out 1
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome wrong-result "NVIDIA CUDA (NVIDIA H200)" "580.178.04" "wrong-result-4fd0bfc18422"
kernel void k(global const float* in, global int* out) { lgamma_r(*in, out); }
