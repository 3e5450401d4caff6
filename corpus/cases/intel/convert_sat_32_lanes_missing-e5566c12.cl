// @clhunt 1
// @origin clhunt 0.1.0 seed 19000671 profile builtins
// @title JIT session error: Symbols not found: [ _Z18convert_long32_satDv32_m ]
// @rule Explicit Conversions: every integer type has a saturating conversion.
// @note It fails with --env CL_CONFIG_CPU_VECTORIZER_MODE=32.
// @severity serious
// @cures "CL_CONFIG_CPU_VECTORIZER_MODE=1" "-cl-opt-disable" "without
// @+ CL_CONFIG_CPU_VECTORIZER_MODE=32" "plain code for convert_T_sat"
// @+ "CL_CONFIG_LLVM_OPTIONS=-opt-disable=vplan-vec -opt-bisect-verbose=false"
// @pass vplan-vec
// @kernel k
// @global 1
// @local 1
// @arg out long[1] 0
// @expect out 0
// @outcome build-error "Intel CPU with CL_CONFIG_CPU_VECTORIZER_MODE=32" "2026.22.10.0.01_160000" "build-error-fc28e43fbace+convert_T_sat"
kernel void k(global long* out) {
  *out = convert_long_sat(get_global_id(0));
}
