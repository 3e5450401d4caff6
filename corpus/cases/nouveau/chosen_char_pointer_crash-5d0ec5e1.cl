// @clhunt 1
// @origin a mutant: type, operand, branch, conversion, graft
// @title SIGSEGV in libRusticlOpenCL.so.1.0.0+0x1996890
// @severity serious
// @cures not measured: its campaign ended first
// @kernel k
// @global 1
// @local 1
// @arg a char 0
// @arg b char 0
// @outcome crash "rusticl (NVF0) with LD_PRELOAD=libnouveau_noop_drm_shim.so RUSTICL_ENABLE=nouveau" "26.1.6-1~bpo13+1" "crash-84c582554ab4"
kernel void k(char a, char b) {
  char c;
  *(a ? &c : &a) = 0;
  c = b;
}
