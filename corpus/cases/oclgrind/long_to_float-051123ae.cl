// Rounding Modes: a conversion to float rounds once, to nearest even.
// @clhunt 1
// @origin clhunt 0.1.0 seed 116025578 profile builtins
// @title Oclgrind: converting long to float gives 3.260837e+16 for 32608369890033663, not
// @+ 3.2608369e+16
// @severity serious
// @cures none on Oclgrind 21.10
// @kernel k
// @global 8
// @local 8
// @arg in long[8] -1 9007199254740993 -9007199254740992 9223372036854775807 3428190849760439793
// @+ 32608369890033663 -4 33554432
// @arg out float[8] 0
// @expect in -1 9007199254740993 -9007199254740992 9223372036854775807 3428190849760439793
// @+ 32608369890033663 -4 33554432
// @expect out -1 9007199000000000 -9007199000000000 9.223372e+18 3.428191e+18 3.2608369e+16 -4
// @+ 33554432
// @outcome wrong-result "Oclgrind" "21.10" "wrong-result-4fd0bfc18422"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome pass "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
kernel void k(global long* in, global float* out) {
  out[get_global_id(0)] = in[get_global_id(0)];
}
