// Integer Functions: mad_sat saturates the exact result.
// @clhunt 1
// @origin clhunt 0.1.0 seed 3000519 profile builtins
// @title Oclgrind: `mad_sat` of long2 gives LONG_MIN for (1, LONG_MIN, 1), not -9223372036854775807
// @severity serious
// @cures "plain code for mad_sat" on Oclgrind 21.10
// @kernel k
// @global 1
// @local 1
// @arg out long2[1] 1
// @arg in long2[1] -9223372036854775808 36028797018963969
// @expect out -9223372036854775807 36028797018963970
// @expect in -9223372036854775808 36028797018963969
// @outcome wrong-result "Oclgrind" "21.10" "wrong-result-4fd0bfc18422"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome wrong-result "rusticl" "22.3.6" "wrong-result-4fd0bfc18422"
// @outcome wrong-result "Clover" "22.3.6" "wrong-result-4fd0bfc18422"
kernel void k(global long2* out, global long2* in) {
  *out = mad_sat(*out, *in, *out);
}
