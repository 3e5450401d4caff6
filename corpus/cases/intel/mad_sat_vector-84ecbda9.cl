// @clhunt 1
// @origin clhunt 0.1.0 seed 19000006 profile builtins
// @title `mad_sat` of int2 gives INT_MIN for (-7, 1, INT_MAX), not 2147483640
// @rule Integer Functions: mad_sat saturates only a result that is out of range.
// @severity serious
// @cures "call mad_sat lane by lane" "call mad_sat in a wider type" "plain code for mad_sat"
// @kernel k
// @global 2
// @local 2
// @arg out int2[2] 1960625679 -2147483648 0 -7
// @arg in int2[1] 1
// @arg in2 int2[1] 536870913 2147483647
// @expect out 2147483647 -1 536870913 2147483640
// @expect in 1
// @expect in2 536870913 2147483647
// @outcome wrong-result "Intel CPU" "2026.22.10.0.01_160000" "wrong-result-4fd0bfc18422"
kernel void k(global int2* out, global int2* in, global int2* in2) {
  out[get_global_id(0)] = mad_sat(out[get_global_id(0)], *in, *in2);
}
