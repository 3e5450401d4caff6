// @clhunt 1
// @origin clhunt 0.1.0 seed 20000005 profile swarm
// @title SIGFPE in libRusticlOpenCL.so.1.0.0+0x1681447: the driver lacks pack_32_2x16_split
// @severity serious
// @cures "show the arguments as constants"
// @kernel k
// @global 1
// @local 1
// @arg out ushort2[1] 0
// @arg a int 0
// @expect out 0
// @outcome crash "rusticl (NVF0) with LD_PRELOAD=libnouveau_noop_drm_shim.so RUSTICL_ENABLE=nouveau" "26.1.6-1~bpo13+1" "crash-47450d097140+pack_32_2x16_split"
kernel void k(global ushort2* out, int a) {
  *out = a;
}
