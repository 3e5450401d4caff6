// @clhunt 1
// @origin clhunt 0.1.0 seed 20001307 profile rounding
// @title fatal error: error in backend: Cannot scavenge register in FI elimination!
// @severity serious
// @cures "without -cl-opt-disable" "hide every constant"
// @kernel k
// @options -cl-opt-disable
// @global 1
// @local 1
// @arg in int[1] 0
// @expect in 0
// @outcome build-error "clang-23 -c -fno-crash-diagnostics --target=amdgcn-amd-amdhsa -mcpu=gfx1201 -nogpulib {options} {}" "" "build-error-634cf97d3976"
kernel void k(global int* in) {
  int a[1024] = {1, 1, 1, 1, 1, 1, 0, 0x4000000};
}
