// @clhunt 1
// @origin clhunt 0.1.0 seed 20000842 profile memory
// @title the SPIR-V producer made an invalid module: 3rd operand of LoopMerge: operand
// @+ PartialCount(256) requires SPIR-V version 1.4 or later
// @rule SPIR-V: the loop control PartialCount needs version 1.4, and the module says 1.2.
// @severity serious
// @cures "peel loops"
// @kernel k
// @global 1
// @local 1
// @outcome build-error "Intel CPU through clang-23 -c -fno-crash-diagnostics --target=spirv64v1.2 -o" "2026.22.10.0.01_160000" "build-error-da4a5b3756cc"
kernel void k() {
  #pragma unroll 4
  for (int i = 0; i < 1; i = get_local_size(0))
    ;
}
