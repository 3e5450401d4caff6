// @clhunt 1
// @rule Alignment of Types; Vector Literals: a 3-component vector takes the room of four
// @+ components, in an array too, and a literal of one scalar fills every component.
// @observed out[0] is (2, 2, 12), not (2, 2, 2)
// @severity serious
// @cures not measured: it needs an NVIDIA GPU
// @kernel k
// @global 1
// @local 1
// @arg in int[1] 1
// @arg out short3[1] 0
// @expect in 1
// @expect out 2
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome wrong-result "NVIDIA CUDA (NVIDIA H200)" "580.178.04" "wrong-result-4fd0bfc18422"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome pass "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
constant short3 a[3] = {(short3)(1), (short3)(2), (short3)(12)};
kernel void k(global int* in, global short3* out) {
  *out = a[*in & 1];
}
