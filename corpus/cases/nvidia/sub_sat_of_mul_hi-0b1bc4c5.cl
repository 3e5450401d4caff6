// @clhunt 1
// @rule Integer Functions: mul_hi gives the upper half of the product, here 17, and sub_sat gives
// @+ the difference, clamped only if it is out of range; here it subtracts 0.
// @observed out[3] is 0, not 17
// @severity serious
// @cures not measured: it needs an NVIDIA GPU
// @kernel k
// @global 4
// @local 4
// @arg out uint[4] 0
// @arg in uint[16] 0 0xc0efd202 0x812b56e8 8 65535 0x8f441417 0xa16ec986 12 0xb763323a 0xa6115d1d 6
// @expect out 0 0 9 17
// @expect in 0 0xc0efd202 0x812b56e8 8 65535 0x8f441417 0xa16ec986 12 0xb763323a 0xa6115d1d 6 0
// @+ 0xc0efd202 0x812b56e8 8 65535
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome wrong-result "NVIDIA CUDA (NVIDIA H200)" "580.178.04" "wrong-result-4fd0bfc18422"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome pass "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
kernel void k(global uint* out, global uint* in) {
  uint a = get_global_id(0);
  out[a] = sub_sat(mul_hi(28u, in[a + 3]), in[a + 8]);
}
