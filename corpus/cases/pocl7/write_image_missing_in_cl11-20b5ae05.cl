// @clhunt 1
// @origin clhunt 0.1.0 seed 111500207 profile signatures
// @title PoCL: error: use of undeclared identifier '_cl_write_imageui'
// @severity serious
// @cures none on PoCL 7.1
// @kernel k
// @options -cl-std=CL1.1
// @requires __opencl_c_images
// @global 1
// @local 1
// @arg out image2d[8x2] rgba unsigned_int8 0
// @expect out 0
// @outcome build-error "PoCL" "7.1" "build-error-71ea4340a825"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "rusticl" "22.3.6"
// @outcome crash "Clover" "22.3.6" "crash-9d4da5a1b289"
// @outcome pass "ocloc compile -file {} -device skl" ""
kernel void k(write_only image2d_t out) {
  write_imageui(out, (int2)0, (uint4)0);
}
