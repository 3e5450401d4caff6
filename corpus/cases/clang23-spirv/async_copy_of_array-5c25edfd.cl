// @clhunt 1
// @origin clhunt 0.1.0 seed 20000515 profile memory
// @title the SPIR-V producer made an invalid module: Expected Destination to be a pointer to scalar
// @+ or vector of floating-point type or integer type.
// @rule SPIR-V: the pointers of OpGroupAsyncCopy lead to scalars or vectors.
// @severity serious
// @cures none
// @kernel k
// @global 1
// @local 1
// @arg out int[1] 0
// @expect out 1
// @outcome build-error "Intel CPU through clang-23 -c -fno-crash-diagnostics --target=spirv64v1.2 -o" "2026.22.10.0.01_160000" "build-error-05bacba3f509"
kernel void k(global int* out) {
  local int a[2];
  *a = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  event_t b = async_work_group_copy(out, a, 1, 0);
  wait_group_events(1, &b);
}
