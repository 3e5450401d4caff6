// @clhunt 1
// @origin clhunt 0.1.0 seed 6000220 profile swarm
// @title rusticl: SIGSEGV in libLLVM-15.so.1+0xfab2ce
// @severity serious
// @cures "show the arguments as constants" on rusticl 22.3.6
// @kernel k
// @global 1
// @local 1
// @arg a struct uchar[24] 0
// @arg out int[1] 0
// @arg b int 0
// @arg c int 0
// @expect out 0
// @outcome crash "rusticl" "22.3.6" "crash-fa9b24eefe5b"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome crash "Clover" "22.3.6" "crash-fa9b24eefe5b"
typedef struct {
  int m;
  short m2[5];
  int m3;
  int m4;
} T;
kernel void k(T a, global int* out, int b, int c) {
  b ^= a.m2[c];
  *out = b;
}
