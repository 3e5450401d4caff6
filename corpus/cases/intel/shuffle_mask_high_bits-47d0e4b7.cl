// Miscellaneous Vector Functions: shuffle ignores the high bits of a mask element.
// @clhunt 1
// @origin clhunt 0.1.0 seed 1008343 profile vectors
// @title Intel CPU: `shuffle` of uint2 gives 0 for ((1, 1), (2, 2)), not 1
// @severity serious
// @cures "hide the operands of shuffle" "plain code for shuffle" "hide every constant" on Intel CPU
// @+ 2026.22.10.0.01_160000
// @kernel k
// @global 1
// @local 1
// @arg out uint[1] 0
// @arg a uint2 1
// @expect out 1
// @outcome wrong-result "Intel CPU" "2026.22.10.0.01_160000" "wrong-result-4fd0bfc18422"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome pass "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
kernel void k(global uint* out, uint2 a) {
  *out = shuffle(a, (uint2)(2)).x;
}
