// @clhunt 1
// @origin clhunt 0.1.0 seed 20006887 profile builds
// @title SIGSEGV in libnvidia-opencl.so.580.178.04+0x287dd1
// @rule Separate compilation: a program may call printf.
// @severity serious
// @cures none
// @kernel k
// @build compile-then-link
// @requires linker opencl-c-1.2
// @global 1
// @local 1
// @printed
// @outcome crash "NVIDIA CUDA (NVIDIA H200) built only" "580.178.04" "crash-e9da66e4591b"
kernel void k() {
  if (get_local_id(0))
    printf("line0 %5.2s.\n", "");
}
