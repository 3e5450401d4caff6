// @clhunt 1
// @origin clhunt 0.1.0 seed 6000129 profile idioms
// @title rusticl: SIGSEGV in libRusticlOpenCL.so.1.0.0+0x77b6b9
// @severity serious
// @cures "assignments for initialiser lists" "hide every constant" on rusticl 22.3.6
// @kernel k
// @global 1
// @local 1
// @arg out int[1] 0
// @arg a int 0
// @expect out 0
// @outcome crash "rusticl" "22.3.6" "crash-cce7ec04086c"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome build-error "Clover" "22.3.6" "build-error-31e8cba0f8ed"
typedef struct {
  ulong m[7];
  int m2[4];
} T;
kernel void k(global int* out, int a) {
  T b = {{1, 1, 0xf1c0fc5aa04e3bcbul}, {1, 0, a}};
  a += b.m2[1];
  *out = a;
}
