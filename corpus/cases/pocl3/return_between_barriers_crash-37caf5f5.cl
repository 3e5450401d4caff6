// @clhunt 1
// @origin clhunt 0.1.0 seed 102000092 profile barriers
// @title PoCL: SIGABRT in libpocl.so.2.10.0+0x8cb5e: Assertion `0 && "Incoming edges to non-entry
// @+ block!"' failed.
// @severity serious
// @cures "-cl-opt-disable" "show the arguments as constants" on PoCL 3.1+debian
// @kernel k
// @global 4
// @local 4
// @arg in int[1] 0
// @expect in 0
// @outcome crash "PoCL" "3.1+debian" "crash-68d4f677a25e"
// @outcome pass "PoCL" "7.1"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
// @outcome pass "ocloc compile -file {} -device skl" ""
kernel void k(global int* in) {
  if (*in)
    barrier(CLK_LOCAL_MEM_FENCE);
  else {
    barrier(CLK_LOCAL_MEM_FENCE);
    return;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (in[1] > 1)
    while (true)
      ;
}
