// @clhunt 1
// @origin clhunt 0.1.0 seed 20000107 profile floats
// @title the SPIR-V producer made an invalid module: Stride must be a 64-bit int scalar when
// @+ Addressing Model is Physical64
// @rule SPIR-V: the stride of OpGroupAsyncCopy has the width of an address.
// @severity serious
// @cures none
// @kernel k
// @global 1
// @local 1
// @arg out int[1] 0
// @expect out 0
// @outcome build-error "Intel CPU through clang-23 -c -fno-crash-diagnostics --target=spirv64v1.2 -o" "2026.22.10.0.01_160000" "build-error-91fe264cd48b"
kernel void k(global int* out) {
  local int a;
  event_t b = async_work_group_copy(&a, out, 1, 0);
  wait_group_events(1, &b);
}
