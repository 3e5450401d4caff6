// @clhunt 1
// @origin clhunt 0.1.0 seed 20002052 profile swarm
// @title SIGABRT in llvm::SelectionDAGISel::CannotYetSelect: LLVM ERROR: Cannot select:
// @+ 0x7f4cf8121bd0: v2i32,ch = AtomicLoad<("amdgpu-noclobber" load monotonic (s64) from %ir.29,
// @+ addrspace 1)> 0x7f4cf8121a80, 0x7f4cf8121b60
// @severity serious
// @cures "assignments for initialiser lists" "hide every constant"
// @kernel k
// @global 1
// @local 1
// @arg out int[1] 0
// @expect out 0
// @outcome crash "rusticl (AMD Radeon RX 7900 XTX (radeonsi, navi31)) with AMDGPU_GPU_ID=navi31 AMD_DEBUG=usellvm LD_PRELOAD=libamdgpu_noop_drm_shim.so RUSTICL_ENABLE=radeonsi" "26.1.6-1~bpo13+1" "crash-8489eb16d1ce+AtomicLoad"
// @outcome pass "rusticl" "26.1.6-1~bpo13+1" compared
kernel void k(global int* out) {
  volatile short3 a[3] = {(short3)1};
  a[get_global_id(0)] = 0;
  *out = a[0].x;
}
