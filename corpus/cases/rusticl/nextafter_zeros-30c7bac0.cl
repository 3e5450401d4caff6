// C99 7.12.11.3: nextafter returns y if x equals y, so -0 for 0 and -0.
// @clhunt 1
// @origin clhunt 0.1.0 seed 117000007 profile builtins
// @title rusticl: out[3] is 0, expected -0.0
// @kernel k
// @global 4
// @local 4
// @arg out float[4] 0
// @arg in float[4] 7.092296 0.00021864918 5.497787 -0.0
// @expect out -0.0..1.1754944e-38 -0.0..1.1754944e-38 -0.0..1.1754944e-38 -0.0
// @expect in 7.092296 0.00021864918 5.497787 -0.0
// @outcome wrong-result "rusticl" "22.3.6" "wrong-result-4fd0bfc18422"
// @outcome pass "Oclgrind" "21.10"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome pass "PoCL" "3.1+debian"
// @outcome pass "PoCL" "7.1"
// @outcome wrong-result "Clover" "22.3.6" "wrong-result-4fd0bfc18422"
kernel void k(global float* out, global float* in) {
  int a = get_global_id(0);
  out[a] = nextafter(out[a], in[a]);
}
