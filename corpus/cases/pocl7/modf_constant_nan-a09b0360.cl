// Edge Case Behavior, by way of C99 F.9.3.12: modf of a NaN stores a NaN.
// @clhunt 1
// @origin clhunt 0.1.0 seed 111500056 profile builtins
// @title PoCL: `modf` of constants stores 0, not nan
// @severity serious
// @cures "-cl-opt-disable" "call modf lane by lane" "call modf in a wider type" "plain code for
// @+ modf" on PoCL 7.1
// @kernel k
// @global 1
// @local 1
// @arg out float2[1] 0
// @expect out nan
// @outcome wrong-result "PoCL" "7.1" "wrong-result-4fd0bfc18422"
// @outcome wrong-result "PoCL" "3.1+debian" "wrong-result-4fd0bfc18422"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "rusticl" "22.3.6"
// @outcome crash "Clover" "22.3.6" "crash-9d4da5a1b289"
// @outcome pass "ocloc compile -file {} -device skl" ""
kernel void k(global float2* out) {
  modf((float2)NAN, out);
}
