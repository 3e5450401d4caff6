// C99 6.7.8: the first element gets its initialiser.
// @clhunt 1
// @origin clhunt 0.1.0 seed 6000255 profile modern
// @title rusticl: wrong value with an array: out[0].s0 is 0, not 0xffffffff
// @severity serious
// @cures "assignments for initialiser lists" "hide every constant" on rusticl 22.3.6
// @kernel k
// @global 1
// @local 1
// @arg out uint3[1] 0
// @expect out 0xffffffff
// @outcome wrong-result "rusticl" "22.3.6" "wrong-result-4fd0bfc18422"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome crash "Clover" "22.3.6" "crash-eb63ef37001c"
kernel void k(global uint3* out) {
  uint3 a[4] = {(uint3)0xffffffffu};
  (uint3)(0);
  (int3)(4);
  *out = *a;
}
