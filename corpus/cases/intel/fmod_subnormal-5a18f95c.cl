// Relative Error as ULPs: fmod is exact, and the device reports CL_FP_DENORM.
// @clhunt 1
// @origin clhunt 0.1.0 seed 300000655 profile builtins
// @title Intel CPU: out[6] is 1.159149e-38, expected 0
// @severity serious
// @cures not measured: it needs a CPU with AVX-512
// @kernel k
// @requires float-denormals
// @global 8
// @local 8
// @arg out float[8] 5.949204e-39 -0.1922588 7.17989e-39 -0.2261053 1601.8159 1.3970232 1.159149e-38
// @+ -0.0
// @expect out 0 -0.0 0 -0.0 0 0 0 nan
// @outcome wrong-result "Intel CPU" "2026.22.10.0.01_160000" "wrong-result-4fd0bfc18422"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome unsupported "rusticl" "22.3.6"
// @outcome unsupported "Clover" "22.3.6"
kernel void k(global float* out) {
  size_t a = get_global_id(0);
  out[a] = fmod(out[a], out[a]);
}
