// Address Space Qualifiers: a function's variable is private to each work-item.
// @clhunt 1
// @origin clhunt 0.1.0 seed 300000035 profile floats
// @title Intel CPU: wrong value with a barrier: out[0] is -2, not -6
// @severity serious
// @cures "-cl-opt-disable" "group of one" "volatile variables" on Intel CPU 2026.22.10.0.01_160000
// @kernel k
// @global 2
// @local 2
// @arg out int[2] 0
// @arg in float[2] 6 2
// @expect out -6 -2
// @expect in 6 2
// @outcome wrong-result "Intel CPU" "2026.22.10.0.01_160000" "wrong-result-4fd0bfc18422"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
kernel void k(global int* out, global float* in) {
  float a = -in[get_global_id(0)];
  barrier(CLK_GLOBAL_MEM_FENCE);
  out[get_global_id(0)] = a;
}
