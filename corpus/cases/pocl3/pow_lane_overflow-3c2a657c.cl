// Relative Error as ULPs: pow is within 16 ulp in each lane, whatever the others hold.
// @clhunt 1
// @origin clhunt 0.1.0 seed 310000264 profile builtins
// @title PoCL: out[1].s1 is 0, expected inf
// @severity serious
// @cures not measured: it needs a CPU with AVX-512
// @kernel k
// @requires cl_khr_fp64
// @global 2
// @local 2
// @arg in double8[2] 6.283185307179586 -708.3964185322641 1 -1.0834718619606882e+266
// @+ -7.052210898568775 1.730919930792688e+247 -0.0 65520.00000000001 -1075.0000000000002
// @+ 1.1630547716187604e-183 -1.7976931348623157e+308 0 6 0 inf -0.004880905151367187
// @arg out double8[2] 0
// @expect in 6.283185307179586 -708.3964185322641 1 -1.0834718619606882e+266 -7.052210898568775
// @+ 1.730919930792688e+247 -0.0 65520.00000000001 -1075.0000000000002 1.1630547716187604e-183
// @+ -1.7976931348623157e+308 0 6 0 inf -0.004880905151367187
// @expect out 103540.92043427176..103540.92043427221 nan 1 -8e-323..8e-323 nan inf 1 inf nan inf
// @+ -inf..-1.7976931348623125e+308 inf 3.253218784518676e-06..3.253218784518689e-06 0 1 nan
// @outcome wrong-result "PoCL" "3.1+debian" "wrong-result-4fd0bfc18422"
// @outcome pass "PoCL" "7.1"
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome unsupported "rusticl" "22.3.6"
// @outcome pass "Clover" "22.3.6"
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
kernel void k(global double8* in, global double8* out) {
  out[get_global_id(0)] = pow(in[get_global_id(0)], *in);
}
