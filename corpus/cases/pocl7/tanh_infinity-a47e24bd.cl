// Edge Case Behavior, by way of C99 F.9.2.6: tanh of an infinity is exactly 1 or -1.
// @clhunt 1
// @origin clhunt 0.1.0 seed 111000671 profile builtins
// @title PoCL: `tanh` of float gives -0.99999994 for -inf, not -1
// @severity minor
// @cures "call tanh in a wider type" on PoCL 7.1
// @kernel k
// @global 4
// @local 4
// @arg out float[4] -11.347656 -3.5 -inf 0.10719434
// @expect out -1.0000002..-0.9999997 -0.9981782..-0.99817765 -1 0.10678561..0.10678568
// @outcome wrong-result "PoCL" "7.1" "wrong-result-4fd0bfc18422"
// @outcome wrong-result "PoCL" "3.1+debian" "wrong-result-4fd0bfc18422"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
kernel void k(global float* out) {
  out[get_global_id(0)] = tanh(out[get_global_id(0)]);
}
