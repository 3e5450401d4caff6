// @clhunt 1
// @origin clhunt 0.1.0 seed 20005460 profile swarm
// @title the SPIR-V producer: more than 4096 MiB of memory in use
// @severity serious
// @cures "show the arguments as constants" "volatile variables" on Intel CPU 2026.22.10.0.01_160000
// @+ through SPIR-V
// @kernel k
// @global 1
// @local 1
// @arg in uchar[32] 0
// @arg out int3[1] 0
// @arg a int3 0
// @arg b int 0
// @expect in 0
// @expect out 0
// @outcome out-of-memory "Intel CPU through clang-23 -c -fno-crash-diagnostics --target=spirv64v1.2 -o" "2026.22.10.0.01_160000" "out-of-memory-72b3f75716fd"
typedef struct {
  int3 m;
  int m2[2];
} T;
kernel void k(global T* in, global int3* out, int3 a, int b) {
  T c = *in;
  c.m2[b] = 0;
  a = c.m;
  a.z = (ushort)c.m.z;
  *out = a;
}
