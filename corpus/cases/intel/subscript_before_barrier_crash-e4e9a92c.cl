// @clhunt 1
// @origin clhunt 0.1.0 seed 1002049 profile builds
// @title Intel CPU: SIGSEGV in copyAndReplaceUses
// @severity serious
// @cures "-cl-opt-disable" "named lanes for vector subscripts" "hide every constant" "show the
// @+ arguments as constants"
// @+ "CL_CONFIG_LLVM_OPTIONS=-opt-disable=sycl-kernel-reduce-cross-barrier-values
// @+ -opt-bisect-verbose=false" on Intel CPU 2026.22.10.0.01_160000
// @pass sycl-kernel-reduce-cross-barrier-values
// @kernel k
// @requires vector-subscript
// @global 1
// @local 1
// @arg out int[1] 0
// @arg a int 0
// @arg b int2 0
// @expect out 0
// @outcome crash "Intel CPU" "2026.22.10.0.01_160000" "crash-75a2e79f8338"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome pass "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
kernel void k(global int* out, int a, int2 b) {
  b[get_local_id(0)] = b[get_local_id(0)] * 31;
  a ^= b.x;
  barrier(CLK_LOCAL_MEM_FENCE);
  *out = a;
}
