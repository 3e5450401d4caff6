// C99 6.9.1: each work-item has its own copy of an argument. The subscript is Clang's extension.
// @clhunt 1
// @origin clhunt 0.1.0 seed 1000045 profile loops
// @title Intel CPU: wrong value with a barrier and a vector subscript: out[0].s1 is 0, not 1
// @severity serious
// @cures "-cl-opt-disable" "group of one" "named lanes for vector subscripts" on Intel CPU
// @+ 2026.22.10.0.01_160000
// @kernel k
// @requires vector-subscript
// @global 2
// @local 2
// @arg a int2 1 0
// @arg out int2[2] 0
// @expect out 1 1 1 0
// @outcome wrong-result "Intel CPU" "2026.22.10.0.01_160000" "wrong-result-4fd0bfc18422"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome pass "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
kernel void k(int2 a, global int2* out) {
  a.y ^= a[get_local_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = a;
}
