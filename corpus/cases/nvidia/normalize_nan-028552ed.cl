// Additional Requirements Beyond C99 TC2: normalize returns NaNs if any element is a NaN.
// @clhunt 1
// @kernel k
// @global 1
// @local 1
// @arg out float[1] nan
// @expect out nan
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome wrong-result "NVIDIA CUDA (NVIDIA H200)" "580.178.04" "wrong-result-4fd0bfc18422"
kernel void k(global float* out) { *out = normalize(*out); }
