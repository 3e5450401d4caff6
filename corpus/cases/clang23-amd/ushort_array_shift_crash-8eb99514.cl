// @clhunt 1
// @origin clhunt 0.1.0 seed 20003050 profile rounding
// @title SIGSEGV in llvm::SIInstrInfo::copyPhysReg
// @severity serious
// @cures "-cl-opt-disable" "hide every constant" "show the arguments as constants" "volatile
// @+ variables"
// @kernel k
// @global 1
// @local 1
// @arg out int[1] 0
// @arg a int 0
// @expect out 1
// @outcome crash "clang-23 -c -fno-crash-diagnostics --target=amdgcn-amd-amdhsa -mcpu=gfx1201 -nogpulib {options} {}" "" "crash-e3f889dd31e5"
kernel void k(global int* out, int a) {
  ushort b[37] = {1};
  for (int i = 0; i < a; i++)
    b[i + 1] = b[i];
  *out = *b;
}
