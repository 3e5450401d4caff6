// Execution Model: every work-item runs its kernel to the end. No work-item reaches the barrier.
// @clhunt 1
// @origin clhunt 0.1.0 seed 300005935 profile barriers
// @title Intel CPU: wrong value with a barrier in a branch and a loop: out[0] is 917789355, not 1
// @severity serious
// @cures "group of one" "inline functions" on Intel CPU 2026.22.10.0.01_160000
// @kernel k
// @global 2
// @local 2
// @arg out int[2] 917789355 512
// @expect out 1
// @outcome wrong-result "Intel CPU" "2026.22.10.0.01_160000" "wrong-result-4fd0bfc18422"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
__attribute__((noinline)) int fn(int a) {
  if (a >= 24)
    barrier(CLK_LOCAL_MEM_FENCE);
  return 1;
}
kernel void k(global int* out) {
  int b = out[get_global_id(0)];
  while (b) {
    b >>= 1;
    fn(get_global_id(0));
  }
  out[get_global_id(0)] = 1;
}
