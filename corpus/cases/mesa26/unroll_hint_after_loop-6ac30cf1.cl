// @clhunt 1
// @origin a mutant: rewrite, loop, loop-shape, lanes
// @title Internal compilation error: spirv_to_nir failed
// @rule C99 Statements: both loops are valid, and end.
// @severity serious
// @cures "show the arguments as constants"
// @kernel k
// @global 1
// @local 1
// @arg out int[1] 0
// @arg a int 1
// @expect out 0
// @outcome build-error "rusticl (AMD Radeon Graphics (radeonsi, gfx1201, ACO)) with AMDGPU_GPU_ID=gfx1201 LD_PRELOAD=libamdgpu_noop_drm_shim.so RUSTICL_ENABLE=radeonsi" "26.1.6-1~bpo13+1" "build-error-14dd82cff311"
// @outcome build-error "rusticl" "26.1.6-1~bpo13+1" "build-error-14dd82cff311"
kernel void k(global int* out, int a) {
  do
    a = 1;
  while (*out);
  #pragma unroll 1
  do
    atomic_cmpxchg(out, 1, 1);
  while (a != 1);
}
