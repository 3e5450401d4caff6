// Additional Requirements Beyond C99 TC2: "sinpi(+n) returns +0 for positive integers n".
// @clhunt 1
// @origin clhunt 0.1.0 seed 50000015 profile builtins
// @title PoCL: `sinpi` of float2 gives -0.0 for 1, not 0
// @severity minor
// @cures none on PoCL 7.1
// @kernel k
// @global 4
// @local 4
// @arg out float2[4] 1
// @expect out 0
// @outcome wrong-result "PoCL" "7.1" "wrong-result-4fd0bfc18422"
// @outcome wrong-result "PoCL" "3.1+debian" "wrong-result-4fd0bfc18422"
// @outcome wrong-result "Oclgrind" "21.10" "wrong-result-4fd0bfc18422"
// @outcome pass "ocloc compile -file {} -device skl" ""
// @outcome pass "Intel CPU" "2026.22.10.0.01_160000"
// @outcome wrong-result "rusticl" "22.3.6" "wrong-result-4fd0bfc18422"
// @outcome wrong-result "Clover" "22.3.6" "wrong-result-4fd0bfc18422"
kernel void k(global float2* out) {
  out[get_global_id(0)] = sinpi(out[get_global_id(0)]);
}
