// @clhunt 1
// @title SIGFPE in libRusticlOpenCL.so.1.0.0+0x1681447
// @note Register allocation fails first, with "no viable spill candidates left".
// @severity serious
// @cures "split vector operations" "show the arguments as constants" on rusticl (NVF0)
// @+ 26.1.6-1~bpo13+1
// @kernel k
// @global 1
// @local 1
// @arg out long16[1] 1
// @arg a long16 3
// @expect out 3
// @outcome crash "rusticl (NVF0) with LD_PRELOAD=libnouveau_noop_drm_shim.so RUSTICL_ENABLE=nouveau" "26.1.6-1~bpo13+1" "crash-47450d097140"
kernel void k(global long16* out, long16 a) {
  a ^= a % a;
  *out = a;
}
