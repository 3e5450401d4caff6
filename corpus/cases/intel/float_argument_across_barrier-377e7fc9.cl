// Address Space Qualifiers: a kernel's argument is private to each work-item.
// @clhunt 1
// @origin clhunt 0.1.0 seed 50001032 profile barriers
// @title Intel CPU: out[0] is 16, expected -2
// @kernel k
// @global 2
// @local 2
// @arg in float[2] 1 -5
// @arg out int[2] 0
// @arg a float 1
// @expect in 1 -5
// @expect out -2 16
// @outcome wrong-result "Intel CPU" "2026.22.10.0.01_160000" "wrong-result-4fd0bfc18422"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome pass "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
kernel void k(global float* in, global int* out, float a) {
  a = 1.0f - in[get_global_id(0)] * 3;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = a;
}
