// @clhunt 1
// @origin clhunt 0.1.0 seed 19008272 profile builtins
// @title `fdim` of constants gives nan for (inf, inf), not 0
// @rule Math Functions: fdim gives +0 unless x is greater than y.
// @severity serious
// @cures "-cl-opt-disable" "hide the operands of fdim" "plain code for fdim" "hide every constant"
// @+ "CL_CONFIG_LLVM_OPTIONS=-opt-disable=inline -opt-bisect-verbose=false"
// @pass inline
// @kernel k
// @requires cl_khr_fp16
// @global 1
// @local 1
// @arg out half[1] 0
// @expect out 0
// @outcome wrong-result "Intel CPU" "2026.22.10.0.01_160000" "wrong-result-4fd0bfc18422"
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void k(global half* out) {
  *out = fdim((half)INFINITY, (half)INFINITY);
}
