// @clhunt 1
// @origin clhunt 0.1.0 seed 20000001 profile memory
// @title SIGFPE in libRusticlOpenCL.so.1.0.0+0x1681447
// @severity serious
// @cures none
// @kernel k
// @global 1
// @local 1
// @outcome crash "rusticl (NVF0) with LD_PRELOAD=libnouveau_noop_drm_shim.so RUSTICL_ENABLE=nouveau" "26.1.6-1~bpo13+1" "crash-47450d097140"
typedef struct {
  int m;
} T;
typedef struct __attribute__((packed)) {
  char m2;
  T m3;
} T2;
kernel void k() {
  local T2 a;
  a.m3.m ^= 1;
  barrier(CLK_LOCAL_MEM_FENCE);
}
