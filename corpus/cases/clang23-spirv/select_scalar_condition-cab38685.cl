// @clhunt 1
// @origin clhunt 0.1.0 seed 20000000 profile barriers
// @title the SPIR-V producer made an invalid module: Expected vector sizes of Result Type and the
// @+ condition to be equal: Select
// @rule SPIR-V before 1.4: the condition of OpSelect has as many components as the result.
// @severity serious
// @cures "-cl-opt-disable" "show the arguments as constants"
// @kernel k
// @global 1
// @local 1
// @arg a int2 0
// @arg out int2[1] 0
// @arg in int[2] 0
// @arg b int2 0
// @expect out 0
// @expect in 0
// @outcome build-error "Intel CPU through clang-23 -c -fno-crash-diagnostics --target=spirv64v1.2 -o" "2026.22.10.0.01_160000" "build-error-236681c1e3d1"
kernel void k(int2 a, global int2* out, global int* in, int2 b) {
  if (in[1])
    b = a;
  *out = b;
}
