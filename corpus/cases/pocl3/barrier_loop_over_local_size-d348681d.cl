// Synchronization Functions: every work-item reaches the same barriers, so each runs its own path.
// @clhunt 1
// @origin clhunt 0.1.0 seed 2000438 profile barriers
// @title PoCL: wrong value with a barrier in a loop and local memory: out[0] is 1, not 8
// @severity serious
// @cures "POCL_WORK_GROUP_METHOD=repl" "-cl-opt-disable" "peel loops" "hide every constant"
// @+ "volatile variables" on PoCL 3.1+debian
// @kernel k
// @global 4
// @local 4
// @arg out int[1] 0
// @expect out 8
// @outcome wrong-result "PoCL" "3.1+debian" "wrong-result-4fd0bfc18422"
// @outcome pass "PoCL" "7.1"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
kernel void k(global int* out) {
  int a = get_local_id(0);
  local int b[4];
  b[a] = 8;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = 1; i < get_local_size(0); i *= 2) {
    if (a % (i * 2))
      b[a] = 1;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (a == 0)
    *out = *b;
}
