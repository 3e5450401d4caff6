// Address Space Qualifiers: a local argument and a local variable are distinct objects.
// @clhunt 1
// @origin clhunt 0.1.0 seed 50000619 profile signatures
// @title Clover: wrong value with a barrier and local memory: out[0] is -1488277239, not 1
// @severity serious
// @cures none on Clover 22.3.6
// @kernel k
// @global 2
// @local 2
// @arg a local int[2]
// @arg b local int[1]
// @arg out int[2] 0
// @expect out 1
// @outcome wrong-result "Clover" "22.3.6" "wrong-result-4fd0bfc18422"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome pass "rusticl" "22.3.6"
kernel void k(local int* a, local int* b, global int* out) {
  int c = get_local_id(0);
  local int d[1];
  local int e[2];
  if (c)
    *d = 1;
  if (c)
    *b = 1;
  e[c] = 0xa74ab109u;
  barrier(CLK_LOCAL_MEM_FENCE);
  e[1];
  out[c] = *b;
}
