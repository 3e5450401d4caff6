// @clhunt 1
// @origin clhunt 0.1.0 seed 2942660195 profile swarm
// @title PoCL: SIGABRT in pocl::WorkitemHandler::fixUndominatedVariableUses: Could not find a
// @+ dominating alternative variable.
// @severity serious
// @cures "POCL_WORK_GROUP_METHOD=cbs" "replace switch by if" "show the arguments as constants" on
// @+ PoCL 7.1
// @kernel k
// @global 1
// @local 1
// @arg out int[2] 0
// @arg a int 0
// @expect out 2 0
// @outcome crash "PoCL" "7.1" "crash-8bf04a4a890b"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
kernel void k(global int* out, int a) {
  switch (out[1]) {
  case 0:
    ;
    barrier(CLK_LOCAL_MEM_FENCE);
    a = 1;
  case 1:
    a += 1;
  }
  *out = a;
}
