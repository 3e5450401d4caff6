// C99 6.5.16.1: the lane holds the value that was assigned to it.
// @clhunt 1
// @origin clhunt 0.1.0 seed 116022771 profile vectors
// @title Oclgrind: wrong value: out[0].s0 is 0, not 1, after OCLGRIND FATAL ERROR: Unsupported
// @+ unsigned int size: 32 bytes
// @severity serious
// @cures "-cl-opt-disable" "show the arguments as constants" on Oclgrind 21.10
// @kernel k
// @global 1
// @local 1
// @arg in long3[1] 1
// @arg out long3[1] 0
// @expect out 1
// @outcome wrong-result "Oclgrind" "21.10" "wrong-result-fe841fdb8f58"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome pass "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
kernel void k(constant long3* in, global long3* out) {
  long3 a = in[get_global_id(0)];
  a.x = (int)in[get_global_id(0)].x;
  *out = a;
}
