// @clhunt 1
// @origin clhunt 0.1.0 seed 20000003 profile floats
// @title SIGFPE in libRusticlOpenCL.so.1.0.0+0x1681447: the driver lacks f2f16
// @rule Vector Data Load and Store Functions: vstore_half needs no extension.
// @severity serious
// @cures "show the arguments as constants"
// @kernel k
// @global 1
// @local 1
// @arg out half[1] 0
// @arg a float 0
// @expect out 0
// @outcome crash "rusticl (NVF0) with LD_PRELOAD=libnouveau_noop_drm_shim.so RUSTICL_ENABLE=nouveau" "26.1.6-1~bpo13+1" "crash-47450d097140+f2f16"
kernel void k(global half* out, float a) {
  vstore_half_rte(a, 0u, out);
}
