// @clhunt 1
// @origin clhunt 0.1.0 seed 6000067 profile aggregates
// @title rusticl: SIGSEGV in libRusticlOpenCL.so.1.0.0+0x7d044e
// @severity serious
// @cures "assignments for initialiser lists" "hide every constant" on rusticl 22.3.6
// @kernel k
// @global 1
// @local 1
// @arg out uchar[1] 0
// @arg a uchar 0
// @expect out 0
// @outcome crash "rusticl" "22.3.6" "crash-b507c0551760"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome crash "Clover" "22.3.6" "crash-eb63ef37001c"
kernel void k(global uchar* out, uchar a) {
  for (int i = 0; i; i) {
    uchar b[2] = {1};
    a += 1;
  }
  *out = a;
}
