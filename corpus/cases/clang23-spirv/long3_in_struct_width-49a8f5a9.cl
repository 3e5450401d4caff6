// @clhunt 1
// @origin clhunt 0.1.0 seed 20005838 profile signatures
// @title the SPIR-V producer: fatal error: error in backend: Unsupported Integer width!
// @severity serious
// @cures "-cl-opt-disable" "show the arguments as constants" on Intel CPU 2026.22.10.0.01_160000
// @+ through SPIR-V
// @kernel k
// @requires vector-subscript
// @global 1
// @local 1
// @arg in uchar[64] 0
// @arg a long3 0
// @arg b int 0
// @arg c long2 0
// @arg out long2[1] 0
// @expect in 0
// @expect out 0
// @outcome build-error "Intel CPU through clang-23 -c -fno-crash-diagnostics --target=spirv64v1.2 -o" "2026.22.10.0.01_160000" "build-error-0c6096e18102"
typedef struct {
  long3 m;
} T;
kernel void k(global T* in, long3 a, int b, long2 c, global long2* out) {
  a = in[1].m;
  c.x = (int)in[1].m.y;
  c[b] = a.x;
  *out = c;
}
