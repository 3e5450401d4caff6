// Equality Operators: a scalar comparison gives 1 or 0.
// @clhunt 1
// @origin clhunt 0.1.0 seed 3000535 profile vectors
// @title Oclgrind: wrong value with a vector subscript: out[0] is 255, not 1
// @severity serious
// @cures "-cl-opt-disable" "named lanes for vector subscripts" "show the arguments as constants" on
// @+ Oclgrind 21.10
// @kernel k
// @requires vector-subscript
// @global 1
// @local 1
// @arg out int[1] 0
// @arg a int2 0
// @arg b int 0
// @expect out 1
// @outcome wrong-result "Oclgrind" "21.10" "wrong-result-4fd0bfc18422"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome pass "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
kernel void k(global int* out, int2 a, int b) {
  a[b & 1] ^= 1;
  b += a.x != a.y;
  *out = b;
}
