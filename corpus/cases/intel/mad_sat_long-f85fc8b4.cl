// Integer Functions: mad_sat "returns a * b + c and saturates the result".
// @clhunt 1
// @title Intel CPU: `mad_sat` of long gives -9223372036854775784 for (5, 5, LONG_MAX), not LONG_MAX
// @severity serious
// @cures "plain code for mad_sat" on Intel CPU 2026.22.10.0.01_160000
// @kernel k
// @global 1
// @local 1
// @arg a long[1] 5
// @arg b long[1] 9223372036854775807
// @arg out long[1] 0
// @expect out 9223372036854775807
// @outcome wrong-result "Intel CPU" "2026.22.10.0.01_160000" "wrong-result-4fd0bfc18422"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome wrong-result "rusticl" "22.3.6" "wrong-result-4fd0bfc18422"
// @outcome wrong-result "Clover" "22.3.6" "wrong-result-4fd0bfc18422"
kernel void k(global const long* a, global const long* b, global long* out) {
  *out = mad_sat(*a, *a, *b);
}
