// @clhunt 1
// @origin clhunt 0.1.0 seed 19008624 profile loops
// @title SIGSEGV in kernel code
// @note It fails with --env CL_CONFIG_CPU_TARGET_ARCH=corei7.
// @severity serious
// @cures "CL_CONFIG_CPU_VECTORIZER_MODE=1" "-cl-opt-disable" "without
// @+ CL_CONFIG_CPU_TARGET_ARCH=corei7" "group of one" "volatile loads" "hide every constant" "show
// @+ the arguments as constants" "volatile variables"
// @+ "CL_CONFIG_LLVM_OPTIONS=-opt-disable=vplan-vec -opt-bisect-verbose=false"
// @pass vplan-vec
// @kernel k
// @global 4
// @local 4
// @arg out int[4] 0
// @arg in int[4] 0
// @arg out2 int[4] 0
// @arg a int 0
// @expect out 1
// @expect in 0
// @expect out2 0
// @outcome crash "Intel CPU with CL_CONFIG_CPU_TARGET_ARCH=corei7" "2026.22.10.0.01_160000" "crash-6434da1762e5"
kernel void k(global int* out, global int* in, global int* out2, int a) {
  int b = (in[get_global_id(0)] & 1) + 1;
  for (int i = 0; i < (in[b] & 1); i++)
    a = 0;
  out[get_global_id(0)] = b;
  out2[get_global_id(0)] = a % 31;
}
