// @clhunt 1
// @title SIGFPE in libRusticlOpenCL.so.1.0.0+0x1681447: the driver lacks fisnormal
// @severity serious
// @cures "show the arguments as constants" on rusticl (NVF0) 26.1.6-1~bpo13+1
// @kernel k
// @global 1
// @local 1
// @arg out int[1] 0
// @arg a float 1
// @expect out 1
// @outcome crash "rusticl (NVF0) with LD_PRELOAD=libnouveau_noop_drm_shim.so RUSTICL_ENABLE=nouveau" "26.1.6-1~bpo13+1" "crash-47450d097140+fisnormal"
kernel void k(global int* out, float a) {
  *out = isnormal(a);
}
