// Additional Requirements Beyond C99 TC2: "pown(x, 0) is 1 for any x", with no tolerance.
// @clhunt 1
// @title Intel CPU: `pown` of float16 gives 1.0000001 for (-9.999999, 0), not 1
// @severity minor
// @cures "call pown in a wider type" on Intel CPU 2026.22.10.0.01_160000
// @kernel k
// @global 1
// @local 1
// @arg a float16[1] -9.999999
// @arg b int16[1] 0
// @arg out float16[1] 0
// @expect out 1
// @outcome wrong-result "Intel CPU" "2026.22.10.0.01_160000" "wrong-result-4fd0bfc18422"
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000" "" "Intel(R) Xeon(R) Processor @ 2.00GHz"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome pass "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
kernel void k(global const float16* a, global const int16* b, global float16* out) {
  *out = pown(*a, *b);
}
