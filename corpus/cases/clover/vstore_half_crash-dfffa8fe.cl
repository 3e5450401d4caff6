// @clhunt 1
// @origin clhunt 0.1.0 seed 4000000 profile floats
// @title Clover: SIGABRT in libLLVMSPIRVLib.so.15+0x174792: Assertion `NumContainedTys &&
// @+ "Attempting to get element type of opaque pointer"' failed.
// @severity serious
// @cures none on Clover 22.3.6
// @kernel k
// @global 1
// @local 1
// @arg out half[1] 0
// @expect out 1023
// @outcome crash "Clover" "22.3.6" "crash-9d4da5a1b289"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome pass "rusticl" "22.3.6"
kernel void k(global half* out) {
  vstore_half_rtp(1023.0f, 0, out);
}
