// Conversion Rules for Half-Precision Floating-Point Channel Data Type.
// @clhunt 1
// @title PoCL: wrong value with `write_imagef`: img[0] is 0, not 0.5
// @severity serious
// @cures none on PoCL 3.1+debian
// @kernel k
// @requires __opencl_c_images
// @global 1
// @local 1
// @arg img image2d[1x1] r half_float 0
// @expect img 0.5
// @outcome wrong-result "PoCL" "3.1+debian" "wrong-result-4fd0bfc18422"
// @outcome pass "PoCL" "7.1"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "rusticl" "22.3.6"
// @outcome crash "Clover" "22.3.6" "crash-9d4da5a1b289"
kernel void k(write_only image2d_t img) {
  write_imagef(img, (int2)(0), (float4)(0.5f));
}
