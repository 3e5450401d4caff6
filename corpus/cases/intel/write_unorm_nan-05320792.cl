// Conversion Rules: the stored value is convert_uchar_sat_rte(f * 255.0f), which is 0 for NaN.
// @clhunt 1
// @title Intel CPU: img[0].s1 is 255, expected 0
// @kernel k
// @requires __opencl_c_images
// @global 1
// @local 1
// @arg img image2d[1x1] rgba unorm_int8 0
// @arg a float4[1] 0 nan
// @expect img 0
// @outcome wrong-result "Intel CPU" "2026.22.10.0.01_160000" "wrong-result-4fd0bfc18422"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome wrong-result "rusticl" "22.3.6" "wrong-result-4fd0bfc18422"
// @outcome crash "Clover" "22.3.6" "crash-9d4da5a1b289"
kernel void k(write_only image2d_t img, global const float4* a) {
  write_imagef(img, (int2)(0), *a);
}
