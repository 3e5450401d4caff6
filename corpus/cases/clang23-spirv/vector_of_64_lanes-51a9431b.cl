// @clhunt 1
// @origin clhunt 0.1.0 seed 20000005 profile swarm
// @title the SPIR-V producer made an invalid module: Illegal number of components (64) for
// @+ TypeVector
// @rule OpenCL SPIR-V Environment: a vector has 2, 3, 4, 8 or 16 components.
// @severity serious
// @cures "-cl-opt-disable"
// @kernel k
// @global 1
// @local 1
// @outcome build-error "Intel CPU through clang-23 -c -fno-crash-diagnostics --target=spirv64v1.2 -o" "2026.22.10.0.01_160000" "build-error-56033f392858"
char fn(int16* a) {
  return (*a).s0;
}
kernel void k() {}
