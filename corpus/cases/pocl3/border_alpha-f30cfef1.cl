// Determining the Border Color: for CL_R it is (0, 0, 0, 1).
// @clhunt 1
// @title PoCL: wrong value with `read_imagef`: out[0].s3 is 0, not 1
// @severity serious
// @cures none on PoCL 3.1+debian
// @kernel k
// @requires __opencl_c_images
// @global 1
// @local 1
// @arg img image2d[2x2] r float 5
// @arg s sampler unnormalized clamp nearest
// @arg out float4[1] 0
// @expect out 0 0 0 1
// @outcome wrong-result "PoCL" "3.1+debian" "wrong-result-4fd0bfc18422"
// @outcome wrong-result "PoCL" "7.1" "wrong-result-4fd0bfc18422"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "rusticl" "22.3.6"
// @outcome crash "Clover" "22.3.6" "crash-9d4da5a1b289"
kernel void k(read_only image2d_t img, sampler_t s, global float4* out) {
  *out = read_imagef(img, s, (float2)(-3, 0));
}
