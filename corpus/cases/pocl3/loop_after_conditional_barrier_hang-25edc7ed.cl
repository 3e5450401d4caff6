// @clhunt 1
// @origin clhunt 0.1.0 seed 2001010 profile barriers
// @title PoCL: hang with a barrier in a branch and a loop: launch not done after 4s, spinning in
// @+ kernel code
// @severity serious
// @cures "-cl-opt-disable" "group of one" "repeat barriers at the end of their blocks" "move
// @+ barriers out of branches" "show the arguments as constants" on PoCL 3.1+debian
// @kernel k
// @global 2
// @local 2
// @arg a int 1
// @arg out int[2] 0
// @arg b int 0
// @expect out 1
// @outcome hang "PoCL" "3.1+debian" "hang-295cab73ff70"
// @outcome hang "PoCL" "7.1" "hang-295cab73ff70"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
kernel void k(int a, global int* out, int b) {
  if (a) {
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (get_local_id(0))
      a = 1 + b * 11;
  }
  for (int i = 0; i < a; i = 1)
    ;
  out[get_global_id(0)] = a;
}
