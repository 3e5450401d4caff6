// Out-of-Range Behavior and Saturated Conversions: NaN is converted to 0.
// @clhunt 1
// @origin clhunt 0.1.0 seed 3000182 profile floats
// @title Oclgrind: out[5] is -2147483647, expected 1
// @kernel k
// @global 8
// @local 4
// @arg in float[8] 127.5 1.8446744e+19 9.223372e+18 -9.223372e+18 -1.5 nan -32769
// @arg out int[8] 0
// @arg a int 1
// @expect in 127.5 1.8446744e+19 9.223372e+18 -9.223372e+18 -1.5 nan -32769 127.5
// @expect out 126 2147483646 2147483646 -2147483647 -2 1 -32770 126
// @outcome wrong-result "Oclgrind" "21.10" "wrong-result-4fd0bfc18422"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome wrong-result "rusticl" "22.3.6" "wrong-result-4fd0bfc18422"
// @outcome wrong-result "Clover" "22.3.6" "wrong-result-4fd0bfc18422"
kernel void k(global float* in, global int* out, int a) {
  a ^= convert_int_sat_rtz(in[get_global_id(0)]);
  out[get_global_id(0)] = a;
}
