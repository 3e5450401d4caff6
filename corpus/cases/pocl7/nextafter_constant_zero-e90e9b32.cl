// Math Functions: nextafter gives the next value in the direction of y.
// @clhunt 1
// @origin clhunt 0.1.0 seed 111501256 profile builtins
// @title PoCL: `nextafter` of float gives -1e-45 for (0, 1), not 1e-45
// @severity serious
// @cures "-cl-opt-disable" "plain code for nextafter" "show the arguments as constants" on PoCL 7.1
// @kernel k
// @requires float-denormals
// @global 1
// @local 1
// @arg out float[1] 1
// @expect out 1e-45
// @outcome wrong-result "PoCL" "7.1" "wrong-result-4fd0bfc18422"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome unsupported "rusticl" "22.3.6"
// @outcome unsupported "Clover" "22.3.6"
// @outcome pass "ocloc compile -file {} -device skl" ""
kernel void k(global float* out) {
  *out = nextafter(0.0f, *out);
}
