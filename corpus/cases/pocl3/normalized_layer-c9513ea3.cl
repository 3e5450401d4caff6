// Image Coordinates: the array coordinate is always un-normalized.
// @clhunt 1
// @title PoCL: wrong value with `read_imagef`: out[0] is 13, not 11
// @severity serious
// @cures none on PoCL 3.1+debian
// @kernel k
// @requires __opencl_c_images
// @global 1
// @local 1
// @arg img image2d_array[1x1x4] r float 10 11 12 13
// @arg s sampler normalized clamp_to_edge nearest
// @arg out float[1] 0
// @expect out 11
// @outcome wrong-result "PoCL" "3.1+debian" "wrong-result-4fd0bfc18422"
// @outcome pass "PoCL" "7.1"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "rusticl" "22.3.6"
// @outcome build-error "Clover" "22.3.6" "build-error-52c0345394b2"
kernel void k(read_only image2d_array_t img, sampler_t s, global float* out) {
  *out = read_imagef(img, s, (float4)(0.5f, 0.5f, 1, 0)).x;
}
