// @clhunt 1
// @rule The OpenCL C Programming Language, which adopts C99 6.5.16 and 6.7.3.1: a read after an
// @+ assignment gives the assigned value. restrict promises only that what is read through in is
// @+ not changed by other means, and out is another buffer.
// @observed out[0] is 4, not 31
// @severity serious
// @cures not measured: it needs an NVIDIA GPU
// @kernel k
// @global 1
// @local 1
// @arg out uint[1] 0
// @arg in uint[10] 1
// @arg n int 4
// @expect out 31
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome wrong-result "NVIDIA CUDA (NVIDIA H200)" "580.178.04" "wrong-result-4fd0bfc18422"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome pass "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
kernel void k(global uint* out, global const uint* restrict in, int n) {
  *out = 27;
  *out = n ? *out : in[9];
  *out ^= n;
}
