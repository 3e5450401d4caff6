// Relational Functions: a subnormal float is not normal.
// @clhunt 1
// @origin clhunt 0.1.0 seed 116009833 profile builtins
// @title Oclgrind: `isnormal` of float2 gives -1 for 3.876474e-39, not 0
// @severity serious
// @cures none on Oclgrind 21.10
// @kernel k
// @global 4
// @local 4
// @arg in float2[4] 7.35482 0.69152004 3.8345282 2.9099061 1.1964707e-34 128 -22.183538
// @+ 3.876474e-39
// @arg out int2[4] 1
// @expect in 7.35482 0.69152004 3.8345282 2.9099061 1.1964707e-34 128 -22.183538 3.876474e-39
// @expect out -1 -1 -1 -1 -1 -1 -1 0
// @outcome wrong-result "Oclgrind" "21.10" "wrong-result-4fd0bfc18422"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome pass "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
kernel void k(global float2* in, global int2* out) {
  out[get_global_id(0)] = isnormal(in[get_global_id(0)]);
}
