// @clhunt 1
// @origin a mutant of 100-afaed39e44b89f73.cl: type, branch, rewrite
// @title the SPIR-V producer made an invalid module: LoopMerge must appear in a block
// @rule SPIR-V: OpLoopMerge comes just before its block's branch.
// @severity serious
// @cures "-cl-opt-disable" "peel loops" "unroll loops" on Intel CPU 2026.22.10.0.01_160000 through
// @+ SPIR-V
// @kernel k
// @global 1
// @local 1
// @outcome build-error "Intel CPU through clang-23 -c -fno-crash-diagnostics --target=spirv64v1.2 -o" "2026.22.10.0.01_160000" "build-error-f10927e41986"
kernel void k() {
  #pragma unroll 1
  for (int i = 0; i < 2; i++)
    switch (get_work_dim()) {
    case 1:
      barrier(CLK_LOCAL_MEM_FENCE);
    case 2:
      break;
    default:
      barrier(CLK_LOCAL_MEM_FENCE);
    }
}
