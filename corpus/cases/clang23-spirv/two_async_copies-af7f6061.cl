// @clhunt 1
// @origin clhunt 0.1.0 seed 20000070 profile swarm
// @title the SPIR-V producer made an invalid module: Invalid instruction OpConstantNull starting at
// @+ word 139: expected no more operands after 3 words, but stated word count is 4.
// @rule SPIR-V: OpConstantNull has no operands.
// @severity serious
// @cures none
// @kernel k
// @global 1
// @local 1
// @arg out int[1] 0
// @expect out 0
// @outcome build-error "Intel CPU through clang-23 -c -fno-crash-diagnostics --target=spirv64v1.2 -o" "2026.22.10.0.01_160000" "build-error-5fee29e9bebb"
kernel void k(global int* out) {
  local int a;
  event_t b = async_work_group_strided_copy(&a, out, 1, 1, 0);
  wait_group_events(1, &b);
  event_t c = async_work_group_copy(&a, out, 1, 0);
  wait_group_events(1, &c);
}
