// @clhunt 1
// @origin clhunt 0.1.0 seed 20000277 profile builtins
// @title `convert_short_sat` of int gives 32767 for -268435455, not -32768
// @rule Explicit Conversions: a saturating conversion clamps to the nearest value of its type.
// @+ Intel's runtime and PoCL 7.1 give the same wrong value for the module.
// @severity serious
// @cures "plain code for convert_T_sat"
// @kernel k
// @global 1
// @local 1
// @arg in int[1] -268435455
// @arg out short[1] 0
// @expect in -268435455
// @expect out -32768
// @outcome wrong-result "Intel CPU through clang-23 -c -fno-crash-diagnostics --target=spirv64v1.2 -o" "2026.22.10.0.01_160000" "wrong-result-4fd0bfc18422"
kernel void k(global int* in, global short* out) {
  *out = convert_short_sat(*in);
}
