// @clhunt 1
// @origin a mutant: graft, conversion, graft
// @title the SPIR-V producer made an invalid module: Expected component type of Value to be
// @+ different from component type of Result Type: FConvert
// @rule Explicit Conversions: a value may be converted to its own type. SPIR-V's OpFConvert,
// @+ OpSConvert and OpUConvert must change the width.
// @severity serious
// @cures "plain code for convert_T"
// @kernel k
// @global 1
// @local 1
// @arg out float[1] 0
// @expect out 1
// @outcome build-error "Intel CPU through clang-23 -c -fno-crash-diagnostics --target=spirv64v1.2 -o" "2026.22.10.0.01_160000" "build-error-d9a3fa5848da"
kernel void k(global float* out) {
  *out = convert_float(1.0f);
}
