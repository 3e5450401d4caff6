// @clhunt 1
// @rule Arithmetic Operators; Vector Components: % works on each component, and an assignment to
// @+ .zx stores both results and leaves .y alone.
// @observed out[0] is (1, 1, 1), not (0, 1, 0)
// @severity serious
// @cures not measured: it needs an NVIDIA GPU
// @kernel k
// @global 1
// @local 1
// @arg out long3[1] 0
// @arg a long3 1
// @expect out 0 1 0
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome wrong-result "NVIDIA CUDA (NVIDIA H200)" "580.178.04" "wrong-result-4fd0bfc18422"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome pass "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
kernel void k(global long3* out, long3 a) {
  a.zx = mul_hi((long2)0, a.zx) % 0x80000000l;
  *out = a;
}
