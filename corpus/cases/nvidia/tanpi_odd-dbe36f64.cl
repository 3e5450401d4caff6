// @clhunt 1
// @rule Additional Requirements Beyond C99 TC2: tanpi of an odd integer is a zero with the opposite
// @+ sign.
// @observed out[0] is 0, not -0.0
// @severity minor
// @cures not measured: it needs an NVIDIA GPU
// @kernel k
// @global 1
// @local 1
// @arg out float[1] 5
// @expect out -0.0
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome wrong-result "NVIDIA CUDA (NVIDIA H200)" "580.178.04" "wrong-result-4fd0bfc18422"
// @outcome wrong-result "Oclgrind" "21.10" "wrong-result-4fd0bfc18422"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome wrong-result "PoCL" "3.1+debian" "wrong-result-4fd0bfc18422"
// @outcome wrong-result "PoCL" "7.1" "wrong-result-4fd0bfc18422"
// @outcome wrong-result "rusticl" "22.3.6" "wrong-result-4fd0bfc18422"
// @outcome wrong-result "Clover" "22.3.6" "wrong-result-4fd0bfc18422"
kernel void k(global float* out) { *out = tanpi(*out); }
