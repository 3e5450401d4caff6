// Math Functions: a zero remainder "is given the same sign as x".
// @clhunt 1
// @title rusticl: `remainder` of float gives -0.0 for (0, 6e-39), not 0|nan
// @severity minor
// @cures "show the arguments as constants" on rusticl 22.3.6
// @kernel k
// @global 1
// @local 1
// @arg a float[2] 0 6e-39
// @arg out float[1] 0
// @expect out 0|nan
// @outcome wrong-result "rusticl" "22.3.6" "wrong-result-4fd0bfc18422"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome wrong-result "Clover" "22.3.6" "wrong-result-4fd0bfc18422"
kernel void k(global const float* a, global float* out) {
  *out = remainder(a[0], a[1]);
}
