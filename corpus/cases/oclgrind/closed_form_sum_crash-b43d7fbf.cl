// @clhunt 1
// @origin clhunt 0.1.0 seed 3000011 profile idioms
// @title Oclgrind: SIGSEGV in _clGetKernelInfo: OCLGRIND FATAL ERROR: Unsupported constant int
// @+ size: 5 bytes
// @severity serious
// @cures "-cl-opt-disable" "unroll loops" "volatile variables" on Oclgrind 21.10
// @kernel k
// @global 1
// @local 1
// @arg out int[1] 0
// @arg a int 0
// @expect out 35
// @outcome crash "Oclgrind" "21.10" "crash-3710c9c7902c"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome pass "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
kernel void k(global int* out, int a) {
  for (int i = 0; i < 7; i++)
    for (int j = 0; j < i; j++)
      for (int l = 0; l < j; l++)
        a += l;
  *out = a;
}
