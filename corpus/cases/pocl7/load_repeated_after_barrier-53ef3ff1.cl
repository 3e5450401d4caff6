// C99 6.2.4: a variable keeps its value, whatever happens to the memory that it was read from.
// @clhunt 1
// @origin clhunt 0.1.0 seed 50000032 profile signatures
// @title PoCL: wrong value with a barrier: out[0] is 1, not 0
// @severity serious
// @cures "POCL_PREGION_VALUE_REMAT=0" "POCL_WORK_GROUP_METHOD=cbs" "volatile loads" "show the
// @+ arguments as constants" on PoCL 7.1
// @kernel k
// @global 1
// @local 1
// @arg out int[1] 1
// @arg out2 int[1] 0
// @expect out 0
// @expect out2 1
// @outcome wrong-result "PoCL" "7.1" "wrong-result-4fd0bfc18422"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
kernel void k(global int* out, global int* out2) {
  int a = out2[get_global_id(0)];
  *out2 = *out;
  barrier(CLK_LOCAL_MEM_FENCE);
  *out = a;
}
