// Integer Functions: abs_diff "returns |x - y| without modulo overflow".
// @clhunt 1
// @title PoCL: out[0].s0 is 0, expected 0x8000000000000011
// @kernel k
// @global 1
// @local 1
// @arg out ulong3[1] 0
// @expect out 0x8000000000000011 16 15
// @outcome wrong-result "PoCL" "3.1+debian" "wrong-result-4fd0bfc18422"
// @outcome wrong-result "PoCL" "7.1" "wrong-result-4fd0bfc18422"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
kernel void k(global ulong3* out) {
  *out = abs_diff((long3)(17), (long3)(LONG_MIN, 1, 2));
}
