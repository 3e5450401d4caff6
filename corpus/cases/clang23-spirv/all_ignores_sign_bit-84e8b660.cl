// @clhunt 1
// @origin clhunt 0.1.0 seed 20001148 profile builtins
// @title `all` of int2 gives 1 for (1, 1), not 0
// @rule Relational Functions: all tests the most significant bit of each lane. Intel's runtime and
// @+ PoCL 7.1 give the same wrong value for the module.
// @severity serious
// @cures "plain code for all"
// @kernel k
// @global 2
// @local 2
// @arg in int2[2] 1
// @arg out int[2] 0
// @expect in 1
// @expect out 0
// @outcome wrong-result "Intel CPU through clang-23 -c -fno-crash-diagnostics --target=spirv64v1.2 -o" "2026.22.10.0.01_160000" "wrong-result-4fd0bfc18422"
kernel void k(global int2* in, global int* out) {
  out[get_global_id(0)] = all(in[get_global_id(0)]);
}
