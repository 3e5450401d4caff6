// @clhunt 1
// @origin clhunt 0.1.0 seed 50001051 profile swarm
// @title Clover: [Error] At word No.48: "Variables can not have a function[7] storage class outside
// @+ of a function
// @severity serious
// @cures "hide every constant" on Clover 22.3.6
// @kernel k
// @global 1
// @local 1
// @arg out int[1] 0
// @expect out 0
// @outcome build-error "Clover" "22.3.6" "build-error-31e8cba0f8ed"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome crash "rusticl" "22.3.6" "crash-cce7ec04086c"
kernel void k(global int* out) {
  *out = (int16[3]) {0} [1].s0;
}
