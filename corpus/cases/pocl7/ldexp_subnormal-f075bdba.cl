// Relative Error as ULPs: ldexp is correctly rounded.
// @clhunt 1
// @origin clhunt 0.1.0 seed 111501456 profile builtins
// @title PoCL: `ldexp` of float4 gives 5.053e-42 for (1.8639024e-22, -65), not 5.052e-42
// @severity serious
// @cures "call ldexp lane by lane" "call ldexp in a wider type" on PoCL 7.1
// @kernel k
// @requires float-denormals
// @global 8
// @local 8
// @arg out float4[8] 1 0.69397354 -16777216 5 -3.3256612e-05 2.5 -88.72285 0.50000006 -0.015124359
// @+ -0.37927246 inf -4.027438e-39 -1.1754945e-38 -0.0 13.26036 -0.0002613071 7.086956 0 4.712389
// @+ 1.8639024e-22 3.141593 0.0056400304 -1.5 -65519.996 1.5 0 1.1338592 0 0.121534646 nan -6
// @+ 0.9925159
// @arg in int4[8] -2 546 -958 -25 872820 -9 -127 262143 443 -29 8 -171 27 -20 15 848 -2 -2147483648
// @+ -131 -65 -3 814909513 -29 -25 3 -4 -2 1463212715 -16 55 -36 -3
// @expect out 0.25 inf -0.0 1.4901161e-07 -inf 0.0048828125 -5.2146603e-37 inf -inf -7.0645e-10 inf
// @+ -0.0 -1.577722e-30 -0.0 434515.47 -inf 1.771739 0 1.731058e-39 5.052e-42 0.39269912 inf
// @+ -2.7939677e-09 -0.001952648 12 0 0.2834648 0 1.8544715e-06 nan -8.731149e-11 0.12406449
// @expect in -2 546 -958 -25 872820 -9 -127 262143 443 -29 8 -171 27 -20 15 848 -2 -2147483648 -131
// @+ -65 -3 814909513 -29 -25 3 -4 -2 1463212715 -16 55 -36 -3
// @outcome wrong-result "PoCL" "7.1" "wrong-result-4fd0bfc18422"
// @outcome wrong-result "PoCL" "3.1+debian" "wrong-result-4fd0bfc18422"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome unsupported "rusticl" "22.3.6"
// @outcome unsupported "Clover" "22.3.6"
// @outcome pass "ocloc compile -file {} -device skl" ""
kernel void k(global float4* out, global int4* in) {
  out[get_global_id(0)] = ldexp(out[get_global_id(0)], in[get_global_id(0)]);
}
