// @clhunt 1
// @origin clhunt 0.1.0 seed 20005102 profile builds
// @title ptxas application ptx input, line 46; error   : Illegal call target, device function
// @+ expected
// @rule Function Qualifiers: a kernel may be called by another kernel.
// @severity serious
// @cures "without -cl-opt-disable"
// @kernel k
// @options -cl-opt-disable
// @global 1
// @local 1
// @outcome build-error "NVIDIA CUDA (NVIDIA H200) built only" "580.178.04" "build-error-66124980e9c6"
kernel void fn() {
  barrier(CLK_GLOBAL_MEM_FENCE);
}
kernel void k() {
  fn();
}
