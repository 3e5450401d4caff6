// @clhunt 1
// @origin clhunt 0.1.0 seed 50000725 profile barriers
// @title Intel CPU: SIGSEGV in llvm::InstCombinerImpl::visitPHINode
// @severity serious
// @cures "-cl-opt-disable" "plain code for convert_T" "peel loops" "unroll loops" "split vector
// @+ operations" "hide every constant" "show the arguments as constants" "volatile variables" on
// @+ Intel CPU 2026.22.10.0.01_160000
// @kernel k
// @global 1
// @local 1
// @arg out int[1] 0
// @arg a int 0
// @arg b int2 0
// @arg c float2 0
// @expect out 0
// @outcome crash "Intel CPU" "2026.22.10.0.01_160000" "crash-e67c834c9846"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome pass "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
kernel void k(global int* out, int a, int2 b, float2 c) {
  for (int i = 0; i < 2; i++) {
    if (a)
      if (*out) {
        for (int j = 0; j < 2; j++) {
          barrier(CLK_GLOBAL_MEM_FENCE);
          b = b + (convert_int2(c) == i);
          c = c - -(-(float2)(i) * 1.0f);
        }
        break;
      }
    b = convert_int2(c);
  }
  out[get_global_id(0)] = b.x;
}
